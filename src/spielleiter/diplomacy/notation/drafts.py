"""Lists while a text is being read: where each one ends, and which later lines go on with it."""

import re

from msgspec import Struct

from spielleiter.diplomacy.model.orders import ListEntry, OrderSheet, RetreatList
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation.general import ListKind
from spielleiter.diplomacy.notation.lists import read_clauses
from spielleiter.diplomacy.notation.moves import BEGINNING, ORDER
from spielleiter.diplomacy.notation.plain import plain_clause
from spielleiter.diplomacy.notation.prose import if_dislodged, opens_condition
from spielleiter.diplomacy.notation.spelling import near
from spielleiter.diplomacy.notation.tokens import TokenLine
from spielleiter.diplomacy.notation.vocabulary import Vocabulary

_KINDS: dict[str, ListKind] = {"R": "R", "B": "B", "D": "D"}
# What may end a list within a line: an order, another list's heading, a sign, or a count such as "bei 1 Abbau:".
_POSSIBLE_END = re.compile(
    rf"(?P<order>{BEGINNING}|KP(?:R|[BD](?![:K])))|(?P<list>0?[RBD](?=[:KAG(]|w{{1,6}}[AG])|0[RBD]|w?#[BD](?=:))"
    r"|(?P<plus>\+K)|(?P<minus>-KP(?:$|[,;]))"
)
_COUNT = re.compile("w[#w0][BD]")
_OTHER_STATEMENT = re.compile("[RBDW]|KP[RBD]")
_CONSEQUENT_ORDER = re.compile(f"(?<=[TE:,])(?={BEGINNING})")
_FINISHED_BRANCH = re.compile("[Tt]K?P,$")
_NAMED_LIST = re.compile("(?P<before>[T,#E])(?P<list>[RBD])(?P<colon>R?:)?")
_CONSEQUENCE = re.compile(r"[TEt:,](?:[+-]?K[Pw]|t?[PLXA]|0[RBD]?$)")
_UNFINISHED_BRANCH = re.compile("KP|P.?P|[T:]$|^I.?P")
_HAS_CONSEQUENCE = re.compile("[TE]|[wm][t,:]?K?P.?$")
_MOVE_OF = re.compile("K?(P)[-t]")
_WHOLE_ORDER = re.compile(r"(?=$|[,;.(R])")
_ENTRIES_AHEAD = re.compile(r"(?P<sign>[-+]?)(?:t?(?P<kind>K?)P|(?P<typo>Kw)|X|0[BD]?)(?=$|[,;.()&OEIM])")
_DANGLING = "K-t&OT:IE"


class _Draft(Struct):
    kind: ListKind
    line: int
    unit_kind: str = ""
    place: str = ""
    after_moves: bool | None = None
    # A list is either text still to be read, or one ready entry.
    pieces: list[str] = []
    entry: ListEntry | None = None
    last_role: str = ""
    # Its entries stand on lines of their own, under its heading.
    is_section: bool = False
    has_condition: bool = False
    awaits_consequence: bool = False
    # Its last line held a condition with its consequence.
    ends_in_branch: bool = False
    uses_plus: bool = False


class Drafts:
    def __init__(self) -> None:
        self._all: list[_Draft] = []
        self._open: _Draft | None = None
        self._retreating: set[str] = set()
        self._gap = False
        self.section_is_empty = False

    def __bool__(self) -> bool:
        return bool(self._all)

    def has_retreats(self, province: str) -> bool:
        return province in self._retreating

    def open_section(self) -> None:
        self._open, self.section_is_empty = None, True

    def close(self) -> None:
        self._open = None

    def note_gap(self) -> None:
        self._gap = True

    def add_plain(self, kind: str, number: int, entry: ListEntry, place: str = "") -> None:
        self._all.append(_Draft(_KINDS[kind], number, place=place, entry=entry))
        self._open = None

    def begin(
        self, kind: str, line: TokenLine, at: int, unit_kind: str = "", place: str = "", after_moves: bool | None = None
    ) -> int:
        """Start a list whose entries begin here, and return where it ends in this line."""
        draft = self._open = _Draft(_KINDS[kind], line.number, unit_kind, place, after_moves)
        draft.is_section = not line.shape[at : at + 3].strip(":Y")
        self._all.append(draft)
        self._retreating.add(province_of(place))
        self.section_is_empty = False
        return self._take(draft, line, at, "")

    def go_on(self, line: TokenLine, at: int) -> tuple[int, int] | None:
        """If the line belongs to the open list: where that ends in it, and the line in which it began."""
        draft = self._open
        if draft is None or at == len(line.shape) or (joint := self._joint(draft, line, at)) is None:
            return None
        return self._take(draft, line, at, joint), draft.line

    def _joint(self, draft: _Draft, line: TokenLine, at: int) -> str | None:
        """What joins the line to the list, if it goes on with it."""
        shape = line.shape[at:]
        if shape[0] in "IE" or (opens_condition(line, at) and _COUNT.match(shape)):
            return " " if self._is_branch(draft, line, at) else None
        if draft.last_role in ("T", "E") and not self._gap and _is_own_retreat(draft, line, at):
            return " "
        order = ORDER.match(shape)
        if (order and _WHOLE_ORDER.match(shape, order.end())) or _OTHER_STATEMENT.match(shape):
            return None
        if draft.pieces and not self._gap and (draft.awaits_consequence or draft.last_role in _DANGLING):
            return " " if re.search("[PLXA0T]", shape) else None
        entries = _ENTRIES_AHEAD.match(shape)
        if not entries or (self._gap and draft.pieces and not (draft.is_section and entries["kind"])):
            return None
        # A sign or a bullet sets an entry apart from the branch above it.
        joint = "; " if draft.ends_in_branch and (at or entries["sign"]) else ", "
        waives = shape.startswith(("0B", "0D"))
        if draft.kind == "R":
            return None if entries["kind"] or entries["typo"] or waives else joint
        if entries["sign"] == "+" or waives:
            return joint if (draft.kind == "B") == ("D" not in entries[0]) else None
        # Below builds, a dash is a bullet only where the list stands under its heading; else it signs a disband.
        is_bullet = (draft.is_section and not self._gap and not draft.uses_plus) or not draft.pieces
        return None if entries["sign"] and draft.kind == "B" and not is_bullet else joint

    def _is_branch(self, draft: _Draft, line: TokenLine, at: int) -> bool:
        """Whether a line that opens with `wenn`, `bei` or `sonst` is more of this list, rather than chatter."""
        shape = line.shape[at:]
        opens_retreats = if_dislodged(line, at) and set(shape) & set("Rr")
        if _leads_to_a_move(draft, line, at) or (opens_retreats and not (draft.kind == "R" and draft.has_condition)):
            return False
        named = _NAMED_LIST.search(shape)
        if named and named["list"] != draft.kind and (named["before"] == "#" or not named["colon"]):
            return False
        if _CONSEQUENCE.search(shape):
            return not self._gap or "T" in shape or shape.count("w") < 3
        if shape.endswith(("Tw", "Ew", "tw")):
            return bool(near(line.vocabulary, line.tokens[-1].word, "P"))
        return shape in ("E", "E:") or (not self._gap and shape[0] != "E" and bool(_UNFINISHED_BRANCH.search(shape)))

    def _take(self, draft: _Draft, line: TokenLine, at: int, joint: str) -> int:
        end = self._end(draft, line, at)
        shape = line.shape[at:end]
        self._gap = False
        if shape.strip(":Y") or draft.pieces:
            draft.pieces += [joint, line.written(at, end)]
            draft.last_role = shape[-1:] or draft.last_role
            opened = shape.rfind("I")
            waiting = draft.awaits_consequence or opened >= 0
            draft.awaits_consequence = waiting and not _HAS_CONSEQUENCE.search(shape, max(opened, 0))
            draft.ends_in_branch = (opened >= 0 or "E" in shape or "#" in shape) and shape[-1:] in ("P", ")", "X")
            draft.uses_plus |= "+" in shape
        return end

    def _end(self, draft: _Draft, line: TokenLine, at: int) -> int:
        shape, scanned = line.shape, at
        for found in _POSSIBLE_END.finditer(shape, at):
            start = found.start()
            draft.has_condition |= "I" in shape[scanned:start]
            scanned = start
            before = shape[start - 1] if start > at else ""
            if found["order"]:
                apart = before in ",;.)" if draft.has_condition else before in ",;.)&" or shape[start] == "K"
                if before and apart and not _is_own_retreat(draft, line, start) and not _is_test(shape, start, draft):
                    return start
            elif before and before in ",;.()PX" and self._starts_other_list(draft, line, found):
                return start
        draft.has_condition |= "I" in shape[scanned:]
        return len(shape)

    def _starts_other_list(self, draft: _Draft, line: TokenLine, found: re.Match[str]) -> bool:
        if not found["list"]:
            return draft.kind != ("B" if found["plus"] else "D") and not (found["minus"] and draft.is_section)
        last = found.end() - 1
        if line.shape[last] != draft.kind:
            return True
        return draft.kind == "R" and (line.tokens[last].value == "all" or line.shape[last + 1 : last + 2] == "K")

    def finish(self, vocabulary: Vocabulary, sheet: OrderSheet) -> None:
        for draft in self._all:
            if draft.entry:
                clauses = [plain_clause(draft.line, draft.entry)]
            else:
                clauses = read_clauses(
                    vocabulary,
                    "".join(draft.pieces),
                    draft.kind,
                    draft.line,
                    province_of(draft.place),
                    draft.after_moves,
                )
            if draft.kind != "R":
                (sheet.builds if draft.kind == "B" else sheet.disbands).extend(clauses)
            elif clauses and draft.place:
                sheet.retreats.append(RetreatList(draft.line, draft.unit_kind, draft.place, clauses))


def _leads_to_a_move(draft: _Draft, line: TokenLine, at: int) -> bool:
    """Whether a branch has a move for its consequence. One that follows a finished branch is an order of its own."""
    shape = line.shape
    for found in _CONSEQUENT_ORDER.finditer(shape, at):
        order = ORDER.match(shape, found.start())
        if order and _WHOLE_ORDER.match(shape, order.end()) and not _is_own_retreat(draft, line, found.start()):
            return not _FINISHED_BRANCH.search(shape, at, found.start())
    return False


def _is_own_retreat(draft: _Draft, line: TokenLine, at: int) -> bool:
    """`A Mun - Ruh` within the retreats of A Mun."""
    match = _MOVE_OF.match(line.shape, at)
    return bool(match and draft.place and province_of(line.tokens[match.start(1)].value) == province_of(draft.place))


def _is_test(shape: str, at: int, draft: _Draft) -> bool:
    """An order that a verb follows is part of a condition."""
    order = ORDER.match(shape, at)
    return draft.has_condition and order is not None and shape.startswith(("w", "m"), order.end())
