"""What a text says about retreats, builds or disbands as a whole. Shapes are explained in `vocabulary`."""

import re
from typing import Literal

from msgspec import Struct

from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ListEntry
from spielleiter.diplomacy.notation.moves import BEGINNING
from spielleiter.diplomacy.notation.tokens import TokenLine, scan
from spielleiter.diplomacy.notation.vocabulary import words

# As in a line's shape: retreats, builds, disbands.
ListKind = Literal["R", "B", "D"]

# Words that change nothing in a list.
FILLERS = words(
    "ich wir sie es auf ab eine ein einen einheit zuerst erst danach noch auch zusätzlich außerdem weiteren weitere "
    "weiterer mehr wünsche möchte will ziehe ziehen wird werden erwünscht gewünscht nötig alle einheiten "
    "meine i we my do it an unit first also further more additionally want wish needed all units"
)
# With one of these, words about the alphabet may mean anything.
_DOUBTS = words(
    "nicht not nie never zuletzt last umgekehrt umgekehrter umgekehrte rückwärts absteigend absteigender reverse "
    "reversed backwards descending meiden avoid ohne without nur only eigene eigenen fremde fremden heimat own home"
)
_IN_OTHER_CASES = re.compile(
    r"(?:nichts?|not|nothing|kein\w{0,2}|no|ohne|without)\s(?:\w{1,12}\s){0,2}"
    r"(?:\w{0,12}(?:angabe|gegeben|nannt|befehl|befohlen|liste?|stated|given|specified|ordered)\w{0,2}|anders|anderes)\b",
    re.IGNORECASE,
)
_END_OF_REMARK = re.compile(rf"{BEGINNING}|[BD](?::|w{{0,2}}K)|0[BD]|\+?KP|$")
_END_OF_CLAUSE = re.compile("[,;.]|$")
_LONGEST_REMARK = 60
_FOR_BUILDS_AND_DISBANDS: tuple[ListKind, ...] = ("B", "D")


class GeneralStatement(Struct, frozen=True):
    kind: ListKind
    entry: ListEntry
    end: int


def read_statement(line: TokenLine, at: int, under_retreats: bool) -> GeneralStatement | None:
    """`Rückzüge alphabetisch`, `keine Aufbauten`. Under a heading for retreats, they need not be named again."""
    end = _remark_end(line, at)
    if is_retreat_rule(line, at, under_retreats) and (rule := retreat_rule(line, at, end)):
        return GeneralStatement("R", rule, end)
    clause = _END_OF_CLAUSE.search(line.shape, at, end)
    end = clause.start() if clause else end
    shape = line.shape[at:end]
    for kind in _FOR_BUILDS_AND_DISBANDS:
        named = kind in shape or (kind == "B" and line.tokens[at].value == "waive_one")
        if named and (entry := refusal(line, at, end, kind)):
            return GeneralStatement(kind, entry, end)
    entry = refusal(line, at, end, "R") if "R" in shape else None
    return GeneralStatement("R", entry, end) if entry else None


def _remark_end(line: TokenLine, at: int) -> int:
    found = _END_OF_REMARK.search(line.shape, at + 1, at + _LONGEST_REMARK)
    return found.start() if found else at + 1


def is_retreat_rule(line: TokenLine, at: int, under_retreats: bool) -> bool:
    shape = line.shape[at : _remark_end(line, at)]
    about_retreats = "R" in shape or "r" in shape or (under_retreats and shape[:1] not in ("E", "I"))
    return about_retreats and ("A" in shape or "G" in shape) and "P" not in shape


def retreat_rule(line: TokenLine, start: int, end: int) -> ListEntry | None:
    """What words about the alphabet, or about global retreats, ask for."""
    shape = line.shape[start:end]
    if "G" in shape:
        return ListEntry(flaw=Flaw(Cause.GENERAL_REFUSED))
    if "A" not in shape:
        return None
    said = scan(line.vocabulary, _IN_OTHER_CASES.sub(" ", line.written(start, end)))
    asks = line.text[line.tokens[end - 1].end :][:5].lstrip().startswith("?")
    if asks or said.words() & _DOUBTS or "0" in said.shape:
        return ListEntry(flaw=Flaw(Cause.UNREADABLE))
    return ListEntry(instruction="centres_first" if "Z" in shape else "alphabetical")


def refusal(line: TokenLine, start: int, end: int, kind: ListKind) -> ListEntry | None:
    """`kein Rückzug`, `ich verzichte auf Aufbauten`, `keine`."""
    kept = [token for token in line.tokens[start:end] if token.word not in FILLERS and token.role not in ":()-,.T"]
    roles = "".join(sorted({"0" if token.word in ("nicht", "not") else token.role for token in kept}))
    if kind == "R" and roles in ("X", "RX", "0RX", "D", "DR"):
        return ListEntry(instruction="dissolve")
    if roles not in ("0", f"0{kind}"):
        return None
    if kind == "B":
        only_one = roles == "0" and any(token.value == "waive_one" for token in kept)
        return ListEntry(instruction="waive_one" if only_one else "waive_rest")
    return ListEntry(instruction="dissolve" if kind == "R" else "nothing")
