"""Changing a table's settings, rules or position from the coming round on, and removing a table."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import asdict

from spielleiter.core.errors import BadSetting, LocalizedError, printable, unknown
from spielleiter.core.events import Amendment, RuleChange
from spielleiter.core.settings import Settings, as_values, changed
from spielleiter.core.text import Text, joined
from spielleiter.table.admin import forms
from spielleiter.table.admin.backup import safety_backup
from spielleiter.table.admin.seating import set_address
from spielleiter.table.model import table_queries
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import TableRow
from spielleiter.table.model.settings import TableSettings, describe_settings
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_named
from spielleiter.table.model.times import DAY, HOUR, Timestamp, next_regular, wall_clock
from spielleiter.table.outgoing.announcements import access_lines, announce, send_notice
from spielleiter.table.submissions.judging import reread_mails


def change_settings(table: Table, settings: Mapping[str, object], rules: Mapping[str, object]) -> bool:
    """Returns whether anything changed."""
    table.require_running()
    old_settings, old_rules = table.settings, table.position.rules
    table.row.settings = changed(old_settings, settings)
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
        announce(table, notices.NEWS, *news)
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
    return wall_clock(next_regular(row.rhythm, settings.period_days, zone, earliest), zone)


def _differences(old: Settings, new: Settings) -> dict[str, object]:
    return {name: value for name, value in asdict(new).items() if value != getattr(old, name)}


def game_act(table: Table, name: str) -> type[Settings]:
    if name not in table.game.acts:
        raise BadSetting(unknown("act", name, table.game.acts))
    return table.game.acts[name].form


def amend(table: Table, act: str, form: Settings, email: str | None = None) -> None:
    """Performs one of the game's own acts. `email` is the address of a player whom the act adds."""
    table.require_running()
    before = set(table.seat_names)
    table.add_event(Amendment(act, as_values(form)))
    given = [line for name, line in describe_settings(form).items() if getattr(form, name)]
    listed = joined("; ", (joined(": ", line) for line in given))
    values = Text(printable(listed.en), printable(listed.de))
    announce(table, notices.NEWS, notices.AMENDED.format(act=table.game.acts[act].title, values=values))
    added = [seat for seat in table.seat_names if seat not in before]
    if email and len(added) != 1:
        raise LocalizedError.of(refusals.ACT_TAKES_NO_ADDRESS)
    if email:
        set_address(table, forms.SetAddress(added[0], email))
    reread_mails(table)


def remove_table(store: Store, name: str, now: Timestamp) -> Path | None:
    """Makes a backup first and returns its path, except for a table that sends no mail, such as a demo."""
    kept = safety_backup(store, "remove", now) if _removable(store, name, now).settings.send_mail else None
    with store.transaction():
        table_queries.delete_table(store, _removable(store, name, now).id)
    return kept


def _removable(store: Store, name: str, now: Timestamp) -> TableRow:
    row = table_named(store, name, now).row
    if not row.finished and row.round > 1 and row.settings.send_mail:
        raise LocalizedError.of(refusals.STILL_RUNNING, name=row.name)
    return row
