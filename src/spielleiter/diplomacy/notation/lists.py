"""Lists of retreats, builds and disbands, with their conditions."""

import re
from collections.abc import Iterator
from typing import Literal

from spielleiter.core.conditions import (
    IF_WORDS,
    MAX_CONDITION_CHARACTERS,
    Grammar,
    read_branches,
    read_condition,
    unclear_tests,
)
from spielleiter.core.errors import printable
from spielleiter.diplomacy.board import COASTS
from spielleiter.diplomacy.causes import Cause
from spielleiter.diplomacy.notation.condition_tests import PLACE_LISTS, read_test
from spielleiter.diplomacy.notation.tokens import Line, scan
from spielleiter.diplomacy.notation.vocabulary import words
from spielleiter.diplomacy.orders import Clause, Entry, Flaw, Test

# As in a line's shape: retreats, builds, disbands.
ListKind = Literal["R", "B", "D"]

_FILLERS = words(
    "ich wir auf ab eine ein einen einheit zuerst erst danach noch auch zusätzlich weiteren weitere weiterer mehr "
    "wünsche möchte will ziehe ziehen wird werden erwünscht gewünscht nötig alle einheiten "
    "i we an unit first also further more want wish needed all units"
)
_DOUBTS = words(
    "nicht not nie never zuletzt last umgekehrt umgekehrter umgekehrte rückwärts absteigend absteigender reverse "
    "reversed backwards descending meiden avoid ohne without nur only eigene eigenen fremde fremden heimat own home"
)
_IN_OTHER_CASES = re.compile(
    r"(?:nichts?|not|nothing|kein\w{0,2}|no|ohne|without)\s(?:\w{1,12}\s){0,2}"
    r"(?:\w{0,12}(?:angabe|gegeben|nannt|befehl|befohlen|liste?|stated|given|specified|ordered)\w{0,2}|anders|anderes)\b",
    re.IGNORECASE,
)
_ITEM = re.compile(r"[^,.&O]+")
_TRAILING_LIST = re.compile(r"[-+,.:&OKPtnRrBDX0AZM()]*$")
_MOST_SPLITS = 8


def general_instruction(line: Line, start: int, end: int) -> Entry | None:
    """What words about the alphabet, or about global retreats, ask for."""
    shape = line.shape[start:end]
    if "A" not in shape and "G" not in shape:
        return None
    said = scan(_IN_OTHER_CASES.sub(" ", line.written(start, end)))
    asks = line.text[line.tokens[end - 1].end :].lstrip().startswith("?")
    if "G" in shape and "A" not in shape:
        return Entry(flaw=Flaw(Cause.GENERAL_REFUSED))
    if asks or said.words() & _DOUBTS or "0" in said.shape or "G" in shape:
        return Entry(flaw=Flaw(Cause.GENERAL_REFUSED if "G" in shape else Cause.UNREADABLE))
    return Entry(instruction="centres_first" if "Z" in shape else "alphabetical")


def refusal(line: Line, start: int, end: int, kind: str) -> Entry | None:
    """`kein Rückzug`, `ich verzichte auf Aufbauten`, `keine`."""
    kept = [token for token in line.tokens[start:end] if token.word not in _FILLERS and token.role not in ":()-,."]
    roles = "".join(sorted({token.role for token in kept}))
    if kind == "R" and roles in ("X", "RX", "0RX", "D"):
        return Entry(instruction="dissolve")
    if roles not in ("0", f"0{kind}"):
        return None
    if kind == "B":
        only_one = roles == "0" and any(token.value == "waive_one" for token in kept)
        return Entry(instruction="waive_one" if only_one else "waive_rest")
    return Entry(instruction="dissolve" if kind == "R" else "nothing")


def read_clauses(
    text: str, kind: ListKind, number: int, own: str = "", after_moves: bool | None = None
) -> list[Clause]:
    """`own` is the province of a retreating unit, and `after_moves` what a heading says about all its disbands."""
    grammar: Grammar[Test] = Grammar(
        lambda test: read_test(test, for_retreat=kind == "R"),
        lambda branch: _split(branch, grammar),
        (*IF_WORDS, "bei"),
        PLACE_LISTS,
    )
    clauses = []
    for branch in read_branches(_prepared(text), grammar):
        entries = tuple(_entries(scan(branch.consequence), kind, own, after_moves))
        if entries or branch.condition:
            clauses.append(
                Clause(branch.consequence, branch.condition, branch.wording, branch.otherwise, entries, number)
            )
    return clauses


def _prepared(text: str) -> str:
    """Without the bracket that closes around the list, and without an `if necessary`, which is no condition."""
    text = re.sub(r"(?i)n['’]t\b", " not", text.replace("[", "(").replace("]", ")")).rstrip(" .,;")
    text = re.sub(
        r"(?i)\b(?:falls|wenn|if|bei) (?:nötig|noetig|möglich|moeglich|necessary|needed|possible|bedarf)\b", "", text
    )
    return text[:-1] if text.endswith(")") and text.count(")") > text.count("(") else text


def _split(branch: str, grammar: Grammar[Test]) -> tuple[str, str]:
    """Where a condition without `dann` ends: at the first point before a list at which it can be read."""
    line = scan(branch[: 4 * MAX_CONDITION_CHARACTERS])
    if not unclear_tests(read_condition(branch, grammar)):
        return branch, ""
    tail = _TRAILING_LIST.search(line.shape)
    first = max(tail.start() if tail else len(line.shape), 1)
    marked = [index for index, role in enumerate(line.shape) if index and role in ":,t"]
    points = sorted({*range(first, len(line.shape))[:_MOST_SPLITS], *marked[:_MOST_SPLITS]})
    starts = [line.tokens[point].start for point in points]
    text = line.text + branch[4 * MAX_CONDITION_CHARACTERS :]
    for start in starts:
        if not unclear_tests(read_condition(text[:start].strip(" ,:"), grammar)):
            return text[:start], text[start:]
    likely = [point for point in marked if point >= first] or [point for point in points if point >= first]
    start = line.tokens[likely[0]].start if likely else len(text)
    return text[:start], text[start:]


def _entries(line: Line, kind: ListKind, own: str, after_moves: bool | None) -> Iterator[Entry]:
    shape = line.shape
    if "g" in shape and "P" not in shape[shape.index("g") :]:
        shape = shape[: shape.index("g")]
    general_from = len(shape)
    if kind == "R" and re.search("[AG]", shape):
        last_place = shape.rfind("P", 0, re.search("[AG]", shape).start())  # type: ignore[union-attr]
        general_from = len(shape) if "P" in shape[last_place + 1 :] else last_place + 1
    for item in _ITEM.finditer(shape, 0, general_from):
        if refused := refusal(line, *item.span(), kind):
            yield refused
        else:
            yield from _item(line, *item.span(), kind, own, after_moves)
    if general := general_instruction(line, general_from, len(shape)):
        yield general


def _item(line: Line, start: int, end: int, kind: ListKind, own: str, after_moves: bool | None) -> list[Entry]:
    """What stands between two commas: usually one entry. With any unknown word in it, none of it is read."""
    skipped = "-+#:()tnmTY" + ("Rr" if kind == "R" else kind)
    remarks = {
        index
        for remark in re.finditer(r"\(w+\)", line.shape[start:end])
        if line.tokens[start + remark.start() - 1].value not in COASTS and kind != "D"
        for index in range(start + remark.start(), start + remark.end())
    }
    tokens = [
        token
        for index, token in enumerate(line.tokens[start:end], start)
        if token.role not in skipped and token.word not in _FILLERS and index not in remarks
    ]
    shape = "".join(token.role for token in tokens)
    if not re.fullmatch({"R": "(?:K?P|X)*", "B": "(?:K?P)*", "D": "(?:K?PM?)*"}[kind], shape):
        strange = [token for token in tokens if token.role in "wL"]
        if len(strange) != 1 or "P" in shape:
            return [Entry(flaw=Flaw(Cause.UNREADABLE))]
        cause = Cause.AMBIGUOUS_PLACE if strange[0].role == "L" else Cause.UNKNOWN_PLACE
        return [Entry(flaw=Flaw(cause, printable(line.text[strange[0].start : strange[0].end][:30])))]
    entries = []
    for match in re.finditer("(K?)(P)(M?)|X", shape):
        if not match[2]:
            entries.append(Entry(instruction="dissolve"))
            continue
        place = tokens[match.start(2)].value
        written_kind = tokens[match.start()].value if match[1] and kind != "R" else ""
        after = tokens[match.start(3)].value == "after" if match[3] else after_moves
        # "A Mun - Ruh" as a retreat names the unit once more.
        if place[:3] != own or match.end() == len(shape):
            entries.append(Entry(place, written_kind, None, after))
    return entries
