"""Opening a table: its first position, the seating and the opening mails."""

import re
import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.codec import decode
from spielleiter.core.errors import BadSetting, LocalizedError, quoted
from spielleiter.core.game import MAX_SEED
from spielleiter.core.position import Position
from spielleiter.core.postal import AnyPostal, Entrant
from spielleiter.core.replay import Replay
from spielleiter.core.settings import as_values, changed, settings_of
from spielleiter.core.support.files import text_of_file
from spielleiter.core.support.times import Timestamp, parse_time, written_wall_clock
from spielleiter.core.text import joined
from spielleiter.table.admin.players_file import Applicant, aliases, read_name, read_players
from spielleiter.table.admin.wishes import FindSeat, allot, read_wishes
from spielleiter.table.bots.choosing import ChosenBot, built_in_bot
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import TableRow
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import WORD, Table, find_table, match_seat, name_key
from spielleiter.table.outgoing.announcements import send_opening
from spielleiter.table.submissions.routing import MAX_NAME_WORDS

_NAME = re.compile(r"[^\W_](?:[\w .-]{0,38}[^\W_])?")


class TableSpec(Struct, kw_only=True):
    """What the game master specifies for a new table."""

    name: str
    game: AnyPostal
    # The content of the players file.
    players: bytes
    deadline: str
    profile: str | None = None
    rules: Mapping[str, object] = {}
    settings: Mapping[str, object] = {}
    beginners: bool = False
    # A position as JSON, to start from.
    state: bytes | None = None
    seed: int | None = None
    # It takes each seat that the players leave open.
    bot: ChosenBot | None = None


def default_settings(game: AnyPostal) -> TableSettings:
    return changed(TableSettings(), game.table_defaults)


def changed_settings(game: AnyPostal, settings: TableSettings, changes: Mapping[str, object]) -> TableSettings:
    new, usual = changed(settings, changes), default_settings(game)
    for name in game.unused_table_settings:
        if getattr(new, name) not in (getattr(settings, name), getattr(usual, name)):
            raise LocalizedError.of(refusals.UNUSED_SETTING, name=name, game=game.title)
    return new


def open_table(store: Store, plan: TableSpec, now: Timestamp) -> Table:
    name = _checked_name(plan.name)
    seed = secrets.randbelow(MAX_SEED) if plan.seed is None else plan.seed
    if not 0 <= seed <= MAX_SEED:
        raise BadSetting(f"seed must be a whole number from 0 to {MAX_SEED}, not {quoted(seed)}")
    rules = plan.game.profiles.load(plan.profile, plan.rules)
    game = plan.game.for_rules(rules)
    settings = changed_settings(game, default_settings(game), plan.settings)
    if plan.beginners and "beginners" in settings_of(game.profiles.declaration):
        rules = changed(rules, {"beginners": True})
    elif plan.beginners:
        settings = changed(settings, {"point_out_faults": True})
    if settings.stand_in:
        built_in_bot(game, settings.stand_in)
    deadline = parse_time(plan.deadline, settings.time_zone)
    position, applicants = _first_position(replace(plan, game=game), rules, settings, seed)
    seating, wishes = _seat(position, game, applicants, settings, seed, plan.bot)
    row = TableRow(
        name=name,
        key=name_key(name),
        game=game.name,
        created=now,
        settings=settings,
        beginning=Replay.begin(position, game.profiles.label(plan.profile), seed, {}),
        rules=as_values(position.rules),
        state=game.write_state(position.state),
        rhythm=written_wall_clock(plan.deadline, settings.time_zone),
        deadline=deadline,
        due=0,
    )
    with store.transaction():
        if twin := find_table(store, name, now):
            raise LocalizedError.of(refusals.TABLE_EXISTS, name=twin.name)
        table = Table(store, store.save(row), now)
        table.log(notices.OPENED.format(seed=seed))
        for seat, applicant in seating.items():
            table.add_seat(seat, applicant.name, applicant.addresses, applicant.bot.stored if applicant.bot else None)
            if seat in wishes:
                table.log(notices.ALLOTTED.format(player=applicant.name, seat=table.title(seat), rank=wishes[seat]))
        send_opening(table, list(table.seats.values()))
    return table


def _checked_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not _NAME.fullmatch(name) or len(WORD.findall(name)) > MAX_NAME_WORDS:
        raise LocalizedError.of(refusals.BAD_TABLE_NAME, name=quoted(text), n=MAX_NAME_WORDS)
    return name


def _first_position(
    plan: TableSpec, rules: Any, settings: TableSettings, seed: int
) -> tuple[Position, list[Applicant]]:
    game = plan.game
    applicants = read_players(plan.players, game, _fixed_seat_finder(game, rules))
    if not applicants:
        raise LocalizedError.of(refusals.NO_PLAYERS)
    if not game.fixed_seats:
        applicants = _with_own_seats(applicants, settings, seed, has_position=plan.state is not None)
    entrants = [Entrant(applicant.seat, applicant.columns) for applicant in applicants]
    # Where the players' own columns make the first state, a given position stands in for them.
    if game.fixed_seats or plan.state is None:
        rules, state = game.open_table(rules, _placeholder_entrants(game) or entrants)
    if plan.state is not None:
        state = game.read_state(rules, decode(text_of_file(plan.state, "the position"), dict[str, Any], "the position"))
    position = Position(game, game.fitted(rules, state), state)
    if position.is_over:
        raise LocalizedError.of(refusals.POSITION_IS_FINAL)
    return position, applicants


def _with_own_seats(
    applicants: list[Applicant], settings: TableSettings, seed: int, *, has_position: bool
) -> list[Applicant]:
    """Without fixed seats, a seat bears its player's name; if anonymous, an alias or a name in the position."""
    if not settings.anonymous:
        return [replace(applicant, seat=applicant.name) for applicant in applicants]
    if not has_position:
        shuffled = Random(seed).sample(applicants, len(applicants))
        return [replace(each, seat=alias) for each, alias in zip(shuffled, aliases(settings.language), strict=False)]
    if any(applicant.seat.casefold() in ("", applicant.name.casefold()) for applicant in applicants):
        raise LocalizedError.of(refusals.NAMES_ARE_PUBLIC)
    return applicants


def _placeholder_entrants(game: AnyPostal) -> list[Entrant]:
    return [Entrant(seat) for seat in game.fixed_seats]


def _fixed_seat_finder(game: AnyPostal, rules: Any) -> FindSeat:
    if not game.fixed_seats:
        return lambda name: None
    _, state = game.open_table(rules, _placeholder_entrants(game))
    return lambda name: match_seat(game, state, name)


def _seat(
    position: Position,
    game: AnyPostal,
    applicants: Sequence[Applicant],
    settings: TableSettings,
    seed: int,
    bot: ChosenBot | None,
) -> tuple[dict[str, Applicant], dict[str, int]]:
    """The player of each seat, and the rank that the seat had on their wish list."""
    seats = game.seats(position.state)
    seating: dict[str, Applicant] = {}
    for applicant in applicants:
        if asked := applicant.seat:
            seat = match_seat(game, position.state, asked)
            if seat is None or seat in seating:
                raise LocalizedError.of(
                    refusals.SEAT_UNAVAILABLE,
                    name=applicant.name,
                    seat=quoted(asked),
                    free=joined(", ", (game.seat_title(seat) for seat in seats if seat not in seating)),
                )
            seating[seat] = applicant
    waiting = [applicant for applicant in applicants if applicant not in seating.values()]
    needed = [seat for seat in game.surviving(position.rules, position.state) if seat not in seating]
    free = [seat for seat in seats if seat not in seating]
    if not game.fixed_seats or len(waiting) == len(free):
        needed = free
    if bot:
        waiting += [Applicant(read_name(bot.name), [], bot=bot)] * (len(needed) - len(waiting))
    if len(waiting) != len(needed):
        raise LocalizedError.of(
            refusals.WRONG_PLAYER_COUNT,
            given=len(applicants),
            n=len(seating) + len(needed),
            free=joined(", ", map(game.seat_title, needed)) if needed else "–",
        )
    ranks = [_ranks(position, game, applicant, settings) for applicant in waiting]
    allotted = allot(ranks, needed, seed)
    wishes = {
        seat: rank[seat] for seat, rank, applicant in zip(allotted, ranks, waiting, strict=True) if applicant.wishes
    }
    return seating | dict(zip(allotted, waiting, strict=True)), wishes


def _ranks(position: Position, game: AnyPostal, applicant: Applicant, settings: TableSettings) -> dict[str, int]:
    seats = game.fixed_seats
    try:
        listed = read_wishes(
            applicant.wishes, seats, lambda name: match_seat(game, position.state, name), game.seat_title
        )
    except LocalizedError as error:
        raise LocalizedError.of(refusals.ABOUT_PLAYER, name=applicant.name, why=error.text) from None
    last = max(listed.values(), default=0) + 1 if settings.unlisted_rank == "next" or not listed else len(seats)
    return {seat: listed.get(seat, last) for seat in seats}
