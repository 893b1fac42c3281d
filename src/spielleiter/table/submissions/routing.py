"""Finding a mail's table, seat and round from its sender and subject. The cost is the same for any number of tables."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from spielleiter.core.postal import says_no_wait
from spielleiter.core.support.times import Timestamp
from spielleiter.table.model import table_queries
from spielleiter.table.model.mail_status import HoldCause
from spielleiter.table.model.records import Mail, ResolvedRound, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import WORD, Table, table_by_id

MAX_NAME_WORDS = 5
_SEARCHED_WORDS = 30
_REPLY = re.compile(r"(?:re|aw|antw|antwort|fwd?|wg)\b[^:]{0,5}:", re.IGNORECASE)
_SEPARATOR = re.compile(r"[-‐-―−/:,;|()\[\]]")


class MailRoute(Struct, frozen=True):
    table: Table | None = None
    seat: Seat | None = None
    # The subject without the table's name.
    rest: str = ""
    names_table: bool = False
    cause: HoldCause | None = None


class ParsedSubject(Struct, frozen=True):
    """What a subject line says, for a sender whose table and seat are known."""

    round: Literal["this", "other"] | None
    names_other_seat: bool = False
    # One that is run elsewhere, since a table of ours would have been found.
    names_other_table: bool = False
    is_odd: bool = False


def route(store: Store, sender: str, subject: str, now: Timestamp) -> MailRoute:
    seats = {seat.table_id: seat for seat in table_queries.seats_of_sender(store, sender)}
    named = _named_tables(store, unicodedata.normalize("NFC", subject))
    if named:
        own = [number for number in named if number in seats]
    else:
        own = [number for number in seats if table_queries.is_running(store, number)]
    if len(own) > 1:
        return MailRoute(cause="table_unclear")
    if not own:
        return MailRoute(table_by_id(store, next(iter(named)), now) if named else None, cause="stranger")
    table, seat = table_by_id(store, own[0], now), seats[own[0]]
    if not table.is_current_player(seat):
        return MailRoute(table, cause="stranger")
    return MailRoute(table, seat, named.get(own[0], subject), bool(named))


def _named_tables(store: Store, subject: str) -> dict[int, str]:
    """Each table that the subject names, with the rest of the subject. `Liga 2` does not name `Liga`."""
    words = list(WORD.finditer(subject))[:_SEARCHED_WORDS]
    spans = {_key(run): (run[0].start(), run[-1].end()) for run in reversed(list(_runs(words)))}
    found = sorted((spans[key], number) for key, number in table_queries.ids_by_key(store, spans).items())
    return {
        number: f"{subject[:start]} {subject[end:]}"
        for (start, end), number in found
        if not any(other != number and wider[0] <= start and end <= wider[1] for wider, other in found)
    }


def _key(run: list[re.Match[str]]) -> str:
    return "".join(word[0] for word in run).casefold()


def _runs(words: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + MAX_NAME_WORDS) + 1):
            yield words[start:end]


def read_subject(table: Table, seat: Seat, found: MailRoute) -> ParsedSubject:
    position = table.position
    named_round = table.game.named_round(position.rules, position.state, found.rest)
    parts = [part.strip() for part in _SEPARATOR.split(found.rest) if part.strip()][:_SEARCHED_WORDS]
    # A seat's name may itself hold a dash.
    parts += [f"{first}-{second}" for first, second in pairwise(parts)]
    seats = {
        part: table.game.find_seat(position.state, part)
        for part in parts
        if table.game.named_round(position.rules, position.state, part) is None
    }
    names_own = seat.name in seats.values()
    # One or two letters are too often something else, as in `F-1901` or `Re`.
    names_other = not names_own and any(name and len(part) > 2 for part, name in seats.items())
    elsewhere = not found.names_table and _names_game_of_same_series(table, found.rest)
    return ParsedSubject(named_round, names_other, elsewhere, is_odd=not (found.names_table and named_round))


def subject_without_table(table: Table, mail: Mail) -> str:
    subject = unicodedata.normalize("NFC", mail.subject)
    return _named_tables(table.store, subject).get(table.row.id, subject)


def round_meant(table: Table, mail: Mail) -> int | None:
    """The only round for which the mail may count, or `None` if its subject names one that has not begun."""
    row, filed = table.row, mail.round if mail.table_id == table.row.id else None
    # What was written for the round after one that is taken back stays with that round.
    if mail.source not in ("mailbox", "file") or (filed and filed > row.round and mail.cause != "no_round"):
        return filed
    rest = subject_without_table(table, mail)
    named = table.game.named_round(table.position.rules, table.position.state, rest)
    if named == "this":
        return row.round
    if named is None and filed and filed <= row.round:
        return filed
    if named is None and mail.arrived >= row.opened:
        return row.round
    history = table.history()
    if named is None:
        return next((past.number for past in history if mail.arrived < past.resolved), row.round)
    return next((past.number for past in reversed(history) if _names(table, past, rest)), None)


def _names(table: Table, past: ResolvedRound, subject: str) -> bool:
    rules = table.rules_of(past)
    return table.game.named_round(rules, table.game.read_state(rules, past.state), subject) == "this"


def _names_game_of_same_series(table: Table, subject: str) -> bool:
    """Whether the subject names another game of the same series, such as `ST2222` at the table `ST1111`."""
    # A single letter before a number is more likely a round.
    series = re.fullmatch(r"(\D{2,})\d+", table.row.key)
    words = list(WORD.finditer(subject))[:_SEARCHED_WORDS]
    return series is not None and any(re.fullmatch(rf"{series[1]}\d+", _key(run)) for run in _runs(words))


def asks_not_to_wait(subject: str) -> bool:
    """Whether the subject says snw. A reply's subject is quoted text, and does not count."""
    return says_no_wait(subject) and not _REPLY.match(subject)
