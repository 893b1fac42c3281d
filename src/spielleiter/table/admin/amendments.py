"""Changing a table's settings, rules or position from the coming round on, and removing a table."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import structs
from msgspec.structs import asdict

from spielleiter.core.errors import BadSetting, LocalizedError, unknown
from spielleiter.core.events import Amendment, RuleChange
from spielleiter.core.settings import Settings, as_values, changed
from spielleiter.core.support.name_list import without_controls
from spielleiter.core.support.times import DAY, HOUR, Timestamp, regular_wall_clock
from spielleiter.table.admin import seating
from spielleiter.table.admin.backup import safety_backup
from spielleiter.table.admin.consequences import AT_ONCE, Consequences, Mode, on_table
from spielleiter.table.admin.facts import filled_in
from spielleiter.table.admin.opening import changed_settings
from spielleiter.table.admin.players_file import aliases, read_name
from spielleiter.table.bots.choosing import built_in_bot
from spielleiter.table.model import mail_queries, outbox_queries, table_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.settings import TableSettings, describe_settings
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_named
from spielleiter.table.outgoing.announcements import access_lines, announce, how_to_write, send_notice
from spielleiter.table.submissions.judging import reread_mails


def change_settings(table: Table, settings: Mapping[str, object], rules: Mapping[str, object]) -> bool:
    """Returns whether anything changed."""
    table.require_running()
    old_settings, old_rules = table.settings, table.position.rules
    table.row.settings = changed_settings(table.game, old_settings, settings)
    if table.settings.stand_in:
        built_in_bot(table.game, table.settings.stand_in)
    bears_names = not table.game.fixed_seats and any(seat.name == seat.player for seat in table.seats.values())
    if bears_names and table.settings.anonymous and not old_settings.anonymous:
        raise LocalizedError.of(refusals.NAMES_ARE_PUBLIC)
    if table.settings.period_days != old_settings.period_days:
        table.row.rhythm = _last_regular(table, old_settings)
    if rule_changes := _differences(old_rules, changed(old_rules, rules)):
        table.add_event(RuleChange(rule_changes))
    lines = [describe_settings(table.settings)[name] for name in _differences(old_settings, table.settings)]
    lines += [describe_settings(table.position.rules)[name] for name in rule_changes]
    if lines:
        news = [
            notices.SETTING_CHANGED.format(round=table.round_title, name=name, value=value) for name, value in lines
        ]
        was_on = old_settings.messages
        announce(table, notices.NEWS, *news, personal=lambda seat: None if was_on else how_to_write(table, seat))
        reread_mails(table)
    if table.settings.passwords and not old_settings.passwords:
        for seat in table.seats.values():
            send_notice(table, seat, notices.YOUR_ACCESS, *access_lines(table, seat))
    return bool(lines)


def _last_regular(table: Table, settings: TableSettings) -> str:
    """The coming round's deadline before any grace or delay, from which a new period counts."""
    row, zone = table.row, settings.time_zone
    # A period is an hour shorter where the clocks go forward.
    earliest = row.deadline - settings.period_days * DAY + HOUR + 1
    return regular_wall_clock(row.rhythm, settings.period_days, zone, earliest)


def _differences(old: Settings, new: Settings) -> dict[str, object]:
    return {name: value for name, value in asdict(new).items() if value != getattr(old, name)}


def game_act(table: Table, name: str) -> type[Settings]:
    if name not in table.game.acts:
        raise BadSetting(unknown("act", name, table.game.acts))
    return table.game.acts[name].form


def amend(table: Table, act: str, form: Settings, email: str | None = None) -> None:
    """Performs one of the game's own acts. `email` is the address of a player whom the act adds."""
    table.require_running()
    values = {
        name: without_controls(value) if isinstance(value, str) else value for name, value in as_values(form).items()
    }
    player = read_name(str(values["player"])) if act == table.game.joining_act else None
    if player and table.settings.anonymous:
        unused = (alias for alias in aliases(table.language) if alias not in table.seat_names)
        values["player"] = next(alias for alias in unused if not table.was_seat(alias))
    names, seats = set(table.seat_names), dict(table.seats)
    table.add_event(Amendment(act, values))
    added = [name for name in table.seat_names if name not in names]
    if email and len(added) != 1:
        raise LocalizedError.of(refusals.ACT_TAKES_NO_ADDRESS)
    for namesake in filter(None, map(table.former_player, added)):
        seating.set_aside_mails(table, namesake)
        seating.unseat(table, namesake)
    for name, seat in seats.items():
        if name not in table.seat_names:
            seating.say_farewell(table, seat, notices.YOU_ARE_REMOVED)
    news = notices.AMENDED.format(act=table.game.acts[act].title, values=filled_in(changed(form, values)))
    if email:
        addresses = seating.free_addresses(table, added[0], email)
        seating.seat_new_player(table, added[0], player or added[0], addresses, news)
    else:
        announce(table, notices.NEWS, news)
    reread_mails(table)


def remove_table(store: Store, name: str, now: Timestamp, mode: Mode = AT_ONCE) -> tuple[Consequences, Path | None]:
    """Makes a backup first and returns its path too, except for a table that sends no mail, such as a demo."""
    table = table_named(store, name, now)
    tried = on_table(table, _remove, structs.replace(mode, dry_run=True))
    if mode.dry_run:
        return tried, None
    kept = safety_backup(store, "remove", now) if table.settings.send_mail else None
    return on_table(table, _remove, mode), kept


def _remove(table: Table) -> None:
    """A game has begun once a player has written or been sent anything. Its players must then be told of its end."""
    store, row = table.store, table.row
    has_begun = (
        row.round > 1
        or outbox_queries.count_to_players(store, row.id, "sent")
        or mail_queries.count_from_players(store, row.id)
    )
    if has_begun and row.settings.send_mail:
        if not row.finished:
            raise LocalizedError.of(refusals.STILL_RUNNING, name=row.name)
        if account_of(store) and outbox_queries.count_to_players(store, row.id, "waiting"):
            raise LocalizedError.of(refusals.MAIL_UNSENT, name=row.name)
    table_queries.delete_table(store, row.id)
