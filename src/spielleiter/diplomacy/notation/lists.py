"""Lists of retreats, builds and disbands, with their conditions. Shapes are explained in `vocabulary`."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from spielleiter.core.conditions import (
    IF_WORDS,
    MAX_CONDITION_CHARACTERS,
    Grammar,
    read_branches,
    read_condition,
    unclear_tests,
)
from spielleiter.core.errors import printable
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Clause, ConditionTest, Flaw, ListEntry
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation.context import Token
from spielleiter.diplomacy.notation.general import FILLERS, ListKind, refusal, retreat_rule
from spielleiter.diplomacy.notation.predicates import place_lists, read_retreat_test, read_test
from spielleiter.diplomacy.notation.rewording import reworded
from spielleiter.diplomacy.notation.tokens import TokenLine, scan
from spielleiter.diplomacy.notation.vocabulary import Vocabulary

_ITEM = re.compile(r"[^,.&O]+")
_ITEM_SHAPES = {"R": re.compile("(?:K?P|X)*"), "B": re.compile("P*|(?:KP)*"), "D": re.compile("(?:PM?)*|(?:KPM?)*")}
_ENTRY = re.compile("(?P<kind>K?)(?P<place>P)(?P<when>M?)|X")
_REMARK = re.compile(r"\([nt]?w[wnt]*\)")
_RULE = re.compile("[AG]")
_LIST_ROLES = "-+,.:&OKPtnRrBDX0AZM()"
_MOST_SPLITS = 8


def _split(vocabulary: Vocabulary, branch: str) -> tuple[str, str]:
    """Where a condition without `dann` ends: at the first point before a list at which it can be read."""
    if _is_readable(vocabulary, branch):
        return branch, ""
    line = scan(vocabulary, branch[: 4 * MAX_CONDITION_CHARACTERS])
    text = line.text + branch[4 * MAX_CONDITION_CHARACTERS :]
    first = len(line.tokens)
    while first > 1 and (line.shape[first - 1] in _LIST_ROLES or line.tokens[first - 1].word in FILLERS):
        first -= 1
    marked = [index for index, role in enumerate(line.shape) if index and role in ":,t"]
    tail = range(first, len(line.shape))
    # "retreats to Gal" is one phrase.
    points = [
        at for at in sorted({*tail[:_MOST_SPLITS], *marked[:_MOST_SPLITS]}) if line.shape[at - 1 : at + 1] != "Rt"
    ]
    starts = [line.tokens[point].start for point in points]
    start = next((start for start in starts if _is_readable(vocabulary, text[:start].strip(" ,:"))), None)
    if start is None:
        likely = _likely_list(line.shape, first)
        start = len(text) if likely == len(line.shape) else line.tokens[likely].start
    return text[:start], text[start:]


def _likely_list(shape: str, first: int) -> int:
    """Where the list begins after an unreadable condition, which may itself end in places and in talk of retreats."""
    first = max(first, shape.rstrip("r").rfind("r") + 1)
    for marks in (":", ",t"):
        found = [at for at in range(first, len(shape)) if shape[at] in marks and shape[at - 1 : at + 1] != "Rt"]
        if found:
            return found[0]
    return first


def _is_readable(vocabulary: Vocabulary, condition: str) -> bool:
    return not unclear_tests(read_condition(condition, _grammar(vocabulary, False)))


@lru_cache(maxsize=128)
def _grammar(vocabulary: Vocabulary, for_retreats: bool) -> Grammar[ConditionTest]:
    read = partial(read_retreat_test if for_retreats else read_test, vocabulary)
    return Grammar(read, partial(_split, vocabulary), (*IF_WORDS, "bei"), place_lists(vocabulary))


def read_clauses(
    vocabulary: Vocabulary, text: str, kind: ListKind, number: int, own: str = "", after_moves: bool | None = None
) -> list[Clause]:
    """`own` is the province of a retreating unit, and `after_moves` what a heading says about all its disbands."""
    clauses = []
    for branch in read_branches(reworded(text), _grammar(vocabulary, kind == "R")):
        entries = tuple(_entries(scan(vocabulary, branch.consequence), kind, own, after_moves))
        if entries or branch.condition:
            clauses.append(
                Clause(branch.consequence, branch.condition, branch.wording, branch.otherwise, entries, number)
            )
    return clauses


def _entries(line: TokenLine, kind: ListKind, own: str, after_moves: bool | None) -> Iterator[ListEntry]:
    shape = line.shape
    if "g" in shape and "P" not in shape[shape.index("g") :]:
        shape = shape[: shape.index("g")]
    rule_from = len(shape)
    if kind == "R" and (rule := _RULE.search(shape)) and "P" not in shape[rule.start() :]:
        rule_from = shape.rfind("P") + 1
    for item in _ITEM.finditer(shape, 0, rule_from):
        if refused := refusal(line, *item.span(), kind):
            yield refused
        else:
            yield from _item(line, _telling_tokens(line, *item.span(), kind), kind, own, after_moves)
    if general := retreat_rule(line, rule_from, len(shape)):
        yield general


def _telling_tokens(line: TokenLine, start: int, end: int, kind: ListKind) -> list[Token]:
    """Words in brackets are a remark, unless they could be meant as a coast or as the time of a disband."""
    skipped = "-+#:()tnmTY" + ("Rr" if kind == "R" else kind)
    remarks = {
        index
        for remark in _REMARK.finditer(line.shape, start, end)
        if line.tokens[remark.start() - 1].value not in line.vocabulary.board.coasts and kind != "D"
        for index in range(*remark.span())
    }
    return [
        token
        for index, token in enumerate(line.tokens[start:end], start)
        if token.role not in skipped and token.word not in FILLERS and index not in remarks
    ]


def _item(line: TokenLine, tokens: list[Token], kind: ListKind, own: str, after_moves: bool | None) -> list[ListEntry]:
    """What stands between two commas: usually one entry. With any unknown word in it, none of it is read."""
    shape = "".join(token.role for token in tokens)
    if not _ITEM_SHAPES[kind].fullmatch(shape):
        strange = [token for token in tokens if token.role in "wL"]
        if len(strange) != 1 or "P" in shape:
            return [ListEntry(flaw=Flaw(Cause.UNREADABLE))]
        cause = Cause.AMBIGUOUS_PLACE if strange[0].role == "L" else Cause.UNKNOWN_PLACE
        return [ListEntry(flaw=Flaw(cause, printable(line.text[strange[0].start : strange[0].end][:30])))]
    entries = []
    for match in _ENTRY.finditer(shape):
        if not match["place"]:
            entries.append(ListEntry(instruction="dissolve"))
            continue
        place = tokens[match.start("place")].value
        written_kind = tokens[match.start()].value if match["kind"] and kind != "R" else ""
        after = tokens[match.start("when")].value == "after" if match["when"] else after_moves
        # "A Mun - Ruh" as a retreat names the unit once more.
        if province_of(place) != own or match.end() == len(shape):
            entries.append(ListEntry(place, written_kind, None, after))
    return entries
