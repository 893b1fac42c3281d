"""Parses a single instruction, without regard to its author or the round."""

import re
from typing import Literal

from msgspec import Struct

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import CONVERSION_WORDS, ENTRY_WORDS, Names, name_key
from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation.conditions import ConditionalOrder, read_conditional
from spielleiter.beerace.notation.values import CONDITIONAL, contains_value, read_conversion, read_distance, read_vote
from spielleiter.core.postal import Fault

Kind = Literal["move", "vote", "entry", "conversion"]


class MoveOrder(Struct, frozen=True):
    swarm: str
    distance: int | ConditionalOrder


class VoteOrder(Struct, frozen=True):
    swarm: str
    vote: Vote


class EntryOrder(Struct, frozen=True):
    """Enters swarms for a race. `unknown` holds the listed names that are no swarm."""

    swarms: tuple[str, ...]
    unknown: tuple[str, ...] = ()


class ConversionOrder(Struct, frozen=True):
    """Chooses what the player's honey is converted into."""

    into: Conversion


class InvalidInstruction(Struct, frozen=True):
    """An instruction that cannot be used. If its topic is known, it still contradicts other lines on that topic."""

    fault: Fault
    kind: Kind | None = None
    swarm: str = ""


class PossibleOrder(Struct, frozen=True):
    """Prose that may have been meant as an order. It is reported, but does not make a mail a submission."""

    fault: Fault


Instruction = MoveOrder | VoteOrder | EntryOrder | ConversionOrder | InvalidInstruction | PossibleOrder

_VOTE_PREFIX = re.compile(
    r"(?:(?:ich|meine|i|my) )?(?:stimmen?|abstimmung|votum|votes?)\b(?: (?:bei|f(?:ü|ue)r|zu|(?:ü|ue)ber|on|for)\b)? ?",
    re.IGNORECASE,
)
_MOVE_PREFIX = re.compile(
    r"(?:(?:meine?|my) )?(?:(?:bienenschwarm)?(?:zug)?befehle?|zug|z(?:ü|ue)ge|(?:bienen)?schwarm"
    r"|swarm|moves?|(?:move )?orders?)\b(?: (?:f(?:ü|ue)r|for)\b)? ?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"runde|round|rennen|race|betreff|subject|tel|telefon|phone|fax")
_LIST_SEPARATOR = re.compile(r"[,;]")
_AND = re.compile(r" (?:und|and|&|\+) ", re.IGNORECASE)
_VOTE_MENTION = re.compile(
    r"\b(?:ja|nein|yes|no)\W*$|^(?:ja|nein|yes|no)(?::| (?:zu|bei|fuer|on|to|for)\b)"
    r"|\b(?:stimme|vote|enthalte|enthaltung|abstain|dafuer|dagegen)\b"
)
_TIME_OF_DAY = re.compile(r"[0-9]:[0-9]{2}")
_BRANCH = re.compile(r"\b(?:dann|then|sonst|else) [0-9]\b(?![.:,][0-9]| ?uhr)")
_VOTE_BRANCH = re.compile(r"(?:^|\b(?:dann|then|sonst|else) )(?:ja|nein|enthaltung|yes|no|abstain)\b")
_STRAY_CONDITION = re.compile(r"(?:wenn|falls|sofern|if) (?:.* )?(?:stimmt|fliegt|bleibt|flies|stays|votes \w+)\W*")
_CONVERSION_MENTION = re.compile(r"tausch|convert|wandel|^ich (?:moechte|will|nehme)|^i (?:want|take)")
_CLOSING_REMARK = re.compile(r" ?\([^()]*\)[ .!]*$")


def read_instruction(text: str, names: Names) -> Instruction | None:
    """Parse normalized text (see `names.normalize`). Returns None for prose."""
    return _with_colon(text, names) or _without_colon(text, names) or _possible_order(text, names)


def starts_instruction(text: str, names: Names) -> bool:
    """Return whether the text begins with a keyword or a swarm, followed by a colon."""
    head, colon, _ = text.partition(":")
    return bool(colon) and (name_key(head) in (*ENTRY_WORDS, *CONVERSION_WORDS) or _read_head(head, names) is not None)


def _read_head(head: str, names: Names) -> tuple[Kind | None, str] | None:
    """Parse the part before the colon into the kind of instruction (if a keyword gives it) and the swarm."""
    head = head.strip()
    for spelling in (head, head.rpartition(" (")[0]):
        if swarm := names.swarms.find(spelling):
            return None, swarm
        if (prefix := _VOTE_PREFIX.match(spelling)) and (swarm := names.swarms.find(spelling[prefix.end() :])):
            return "vote", swarm
        if (prefix := _MOVE_PREFIX.match(spelling)) and (swarm := names.swarms.find(spelling[prefix.end() :])):
            return "move", swarm
    return None


def _with_colon(text: str, names: Names) -> Instruction | None:
    head, colon, value = (part.strip() for part in text.partition(":"))
    if not colon:
        return None
    if name_key(head) in ENTRY_WORDS:
        entries = _entries(value, names)
        if entries.swarms or any(map(names.swarms.nearest, entries.unknown[:3])):
            return entries
        return PossibleOrder(unknown_swarm(value, names)) if value else None
    if name_key(head) in CONVERSION_WORDS:
        into = read_conversion(value)
        return (
            ConversionOrder(into)
            if into
            else InvalidInstruction(messages.UNREADABLE_CONVERSION, "conversion")
            if value
            else None
        )
    if topic := _read_head(head, names):
        return _swarm_instruction(*topic, value, names)
    prefix = _VOTE_PREFIX.match(head) or _MOVE_PREFIX.match(head)
    if prefix and prefix.end() == len(head):
        inner = value.replace(":", " ", 1)
        return _without_colon(inner, names) or (
            InvalidInstruction(messages.NOT_UNDERSTOOD) if _is_value(value) else None
        )
    if _is_value(value) and not _HEADING.fullmatch(name_key(head)) and not _TIME_OF_DAY.search(text):
        name = head[prefix.end() :] if prefix else head
        fault = unknown_swarm(name, names)
        return InvalidInstruction(fault) if prefix or names.swarms.nearest(name) else PossibleOrder(fault)
    # An entry or a conversion with an unknown keyword.
    lacks_keyword = is_swarm_list(value, names) or read_conversion(value)
    return PossibleOrder(messages.NOT_UNDERSTOOD) if lacks_keyword else None


def is_swarm_list(text: str, names: Names) -> bool:
    """Whether the text is a list of swarms and nothing else."""
    entries = _entries(text, names)
    return bool(entries.swarms) and not entries.unknown


def _is_value(text: str) -> bool:
    distance = read_distance(text)
    if distance is not None:
        return abs(distance) < 100
    return bool(read_vote(text) or (CONDITIONAL.match(text) and _BRANCH.search(name_key(text))))


def _swarm_instruction(kind: Kind | None, swarm: str, value: str, names: Names) -> Instruction:
    if kind != "move" and (vote := read_vote(value)):
        return VoteOrder(swarm, vote)
    if kind != "vote" and (distance := read_distance(value)) is not None:
        return MoveOrder(swarm, distance)
    conditional = CONDITIONAL.search(value)
    if kind == "vote" or (kind is None and _VOTE_BRANCH.search(name_key(value))):
        return InvalidInstruction(messages.CONDITIONAL_VOTE if conditional else messages.UNREADABLE_VOTE, "vote", swarm)
    if conditional and (order := read_conditional(value, names)).proposals:
        return MoveOrder(swarm, order)
    if kind or CONDITIONAL.match(value) or contains_value(value.partition(" ")[0]):
        return InvalidInstruction(messages.UNREADABLE_DISTANCE, "move", swarm)
    return PossibleOrder(messages.NOT_UNDERSTOOD)


def _without_colon(text: str, names: Names) -> Instruction | None:
    """Parse only unambiguous forms: `Summsi 4`, `Ich stimme bei Brummer mit ja`, `Start Summsi`."""
    first, _, rest = text.partition(" ")
    rest = rest.lstrip("-=> ")
    if name_key(first) in ENTRY_WORDS and is_swarm_list(rest, names):
        return _entries(rest, names)
    if name_key(first) in CONVERSION_WORDS and (into := read_conversion(rest)):
        return ConversionOrder(into)
    for match in list(names.swarms.pattern.finditer(text))[:2]:
        if topic := _read_head(text[: match.end()], names):
            value = text[match.end() :].lstrip("-=>→ ")
            if topic[0] or read_vote(value) or read_distance(value) is not None or _is_conditional(value):
                return _swarm_instruction(*topic, value, names) if value else None
    return None


def _is_conditional(text: str) -> bool:
    return bool(CONDITIONAL.search(text) and _BRANCH.search(name_key(text)))


def _possible_order(text: str, names: Names) -> PossibleOrder | None:
    """Detect prose that resembles an order."""
    name, _, value = text.partition(" ")
    mistyped = (value.isdigit() and len(value) == 1) or (_is_value(value) and names.swarms.nearest(name))
    if mistyped and name.isalpha() and not _HEADING.fullmatch(name_key(name)) and not names.swarms.find(name):
        return PossibleOrder(unknown_swarm(name, names))
    rest, mentions = names.swarms.pattern.subn("", text)
    rest = name_key(rest)
    number = re.search(r"(?<![\w.:,])(?<!runde )(?<!round )[0-9]{1,2}\b(?![.:][0-9])", rest)
    suspicious = (
        (mentions and (number or _VOTE_MENTION.search(rest) or re.search(r"\b(?:starte[nt]?|melde|enter)\b", rest)))
        or (_VOTE_PREFIX.match(text) and re.search(r"\b(?:ja|nein|enthaltung|yes|no|abstain)\W*$", rest))
        or (_CONVERSION_MENTION.search(rest) and re.search("kujambel|punkt|point", rest))
        or _is_conditional(text)
        or (mentions and not rest.strip(" ,.;"))
        or _STRAY_CONDITION.fullmatch(rest)
    )
    return PossibleOrder(messages.NOT_UNDERSTOOD) if suspicious else None


def _entries(text: str, names: Names) -> EntryOrder:
    swarms: list[str] = []
    unknown: list[str] = []
    for item in filter(None, map(str.strip, _LIST_SEPARATOR.split(text))):
        if swarm := names.swarms.find(item) or names.swarms.find(_CLOSING_REMARK.sub("", item)):
            swarms.append(swarm)
        elif _AND.sub("", f" {names.swarms.pattern.sub('', item)} ").strip(" .!"):
            # Not only names: each part between `und` is looked up separately.
            for part in _AND.split(item):
                swarm = names.swarms.find(part)
                (swarms if swarm else unknown).append(swarm or part)
        else:
            swarms += names.swarms.mentioned(item)
    return EntryOrder(tuple(dict.fromkeys(swarms)), tuple(dict.fromkeys(unknown)))


def unknown_swarm(name: str, names: Names) -> Fault:
    nearest = names.swarms.nearest(name)
    hint = messages.DID_YOU_MEAN.format(name=nearest) if nearest else None
    return messages.fault(messages.UNKNOWN_SWARM.format(name=messages.excerpt(name)), hint)
