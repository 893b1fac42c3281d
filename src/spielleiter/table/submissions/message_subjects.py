"""Telling from its subject whether a mail is a message to other seats, such as `ST1111 – an Frankreich`."""

import re

from msgspec import Struct

from spielleiter.core.support.umlauts import fold
from spielleiter.table.model.messages import notices
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table, match_seat

_PREFIXES = re.compile(r"(?:\s*(?:re|aw|antw|antwort|fwd?|wg)\b[^:]{0,5}:)*", re.IGNORECASE)
_FORWARD = re.compile(r"\b(?:fwd?|wg)\b", re.IGNORECASE)
_PART = re.compile(r"[‐-―−|()\[\]]|(?<!\w)[-/]|[-/](?!\w)|[-/](?=(?:an|to) )|(?<!\ban)(?<!\bto):", re.IGNORECASE)
_TO = re.compile(r"(?P<lead>.*?)\b(?:an|to)\b[:\s]+(?P<names>.+)", re.IGNORECASE)
_FROM = re.compile(r"(?:nachricht von|message from) (.+)", re.IGNORECASE)
_LEAD = re.compile(r"\b(?:private|nachricht|brief|mail|post|message|letter|von|from)\b|[,;]", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[,;/+&]|\b(?:und|and)\b", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an|to|die|das|den|the) ", re.IGNORECASE)
_MASTER = re.compile(r"(?:spielleit\w+|gm|sl|game ?master)\b", re.IGNORECASE)
_EVERYBODY = ("alle", "all", "everybody", "everyone")
_LONGEST_SUBJECT = 500


class MessageSubject(Struct, frozen=True):
    # The addressees as written. There are none if the mail only forwards a message, or answers our confirmation.
    names: list[str]
    # Whether the subject may also be that of orders, so that the game master must decide.
    is_doubtful: bool = False


def read_message_subject(table: Table, seat: Seat, subject: str) -> MessageSubject | None:
    """`subject` is without the table's name. `None` means that the mail is no message."""
    position = table.position

    def find(name: str) -> str | None:
        return table.game.find_seat(position.state, name) if len(name) > 2 else None

    prefixes = _PREFIXES.match(subject)
    assert prefixes
    parts = [" ".join(part.split()) for part in _PART.split(subject[prefixes.end() : _LONGEST_SUBJECT])]
    names_round = table.game.named_round(position.rules, position.state, subject) is not None
    for index, part in enumerate(parts):
        if replied := _FROM.fullmatch(part):
            names = [replied[1]] if prefixes[0] and not _FORWARD.search(prefixes[0]) else []
            if names or not _TO.fullmatch(part):
                # Our subject names no round, so whoever adds one to a reply may mean it as orders.
                return MessageSubject(names, bool(names) and names_round)
        if find(part) or not (found := _TO.fullmatch(part)):
            continue
        names = _names(table, seat, found["names"])
        if not names or _MASTER.match(names[0]):
            continue
        lead = _LEAD.sub(" ", found["lead"]).strip()
        is_plain, is_known = not lead or find(lead) == seat.name, all(_is_seat(table, name) for name in names)
        if not is_plain and not is_known:
            continue
        later = parts[index + 1 :]
        if {notices.RECEIPT.en, notices.RECEIPT.de} & set(later):
            return MessageSubject([])
        names_more = any(find(each) not in (None, seat.name) for each in later)
        return MessageSubject(names, not is_plain or names_more or (names_round and not is_known))
    return None


def _is_seat(table: Table, name: str) -> bool:
    return name in table.seat_names or match_seat(table.game, table.position.state, name) is not None


def _names(table: Table, seat: Seat, listed: str) -> list[str]:
    listed = listed.strip(" .!")
    if listed in table.seat_names:
        return [listed]
    if fold(listed) in _EVERYBODY:
        return [name for name in table.surviving if name != seat.name and name in table.seats]
    return [_ARTICLE.sub("", name.strip()) for name in _BETWEEN_NAMES.split(listed) if name.strip()]
