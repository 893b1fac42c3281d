"""The order types: `ParsedOrder` as written, `LegalOrder` after validation, `OrderOutcome` after adjudication."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from spielleiter.core.conditions import Branch
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.state import Stage

Verb = Literal["hold", "move", "support", "convoy"]
# What a list can hold instead of a place.
Instruction = Literal["dissolve", "alphabetical", "centres_first", "waive_one", "waive_rest", "nothing"]
Predicate = Literal[
    "ordered", "succeeds", "fails", "dislodged", "retreats", "dissolved", "empty", "occupied", "owns", "loses", "due"
]


class Flaw(Struct, frozen=True, gc=False):
    """Why something is invalid; `by` fills the placeholder in the cause's reason."""

    cause: Cause
    by: str = ""


class ParsedOrder(Struct, frozen=True, gc=False):
    """A movement order as written: any part may be missing or wrong."""

    line: int
    verb: Verb
    kind: str
    place: str
    target: str = ""
    other_kind: str = ""
    other: str = ""
    via: bool = False
    flaw: Flaw | None = None
    # Of a flawed order, at most its unit, its verb and its first target: what follows could be a secret.
    quote: str = ""
    # It may be a remark rather than an order, and so gives way to any other order for its unit.
    doubtful: bool = False
    # It may be a retreat, a build or a plan, so that it is published only if it counts.
    secret: bool = False

    def __str__(self) -> str:
        if self.flaw:
            return self.quote
        unit, other = f"{self.kind} {self.place}".strip(), f"{self.other_kind} {self.other}".strip()
        return _notation(self.verb, unit, other, self.target, self.via)


class LegalOrder(Struct, frozen=True, gc=False):
    """A legal movement order. The target of a fleet's move has its coast."""

    verb: Verb
    unit: BoardUnit
    target: str = ""
    other: BoardUnit | None = None
    via: bool = False

    def notation(self) -> str:
        unit, other = self.unit, f"{self.other.kind} {self.other.place}" if self.other else ""
        return _notation(self.verb, f"{unit.kind} {unit.place}", other, self.target, self.via)

    __str__ = notation


def _notation(verb: Verb, unit: str, other: str, target: str, via: bool) -> str:
    if verb == "hold":
        return f"{unit} H"
    if verb == "move":
        return f"{unit} - {target} VIA" if via else f"{unit} - {target}"
    letter = "S" if verb == "support" else "C"
    return f"{unit} {letter} {other} - {target}" if target else f"{unit} {letter} {other}"


class ListEntry(Struct, frozen=True, gc=False):
    """One item of a list of retreats, builds or disbands."""

    place: str = ""
    kind: str = ""
    instruction: Instruction | None = None
    # Whether a disband names its unit by where it stands after the moves; None leaves that to the rules.
    after_moves: bool | None = None
    flaw: Flaw | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.place}".strip()


class ConditionTest(Struct, frozen=True):
    """What a condition asks. An empty field does not narrow the question."""

    predicate: Predicate
    # A power's name, or `SELF`.
    power: str = ""
    order: ParsedOrder | None = None
    kind: str = ""
    places: tuple[str, ...] = ()
    any_place: bool = False
    # Builds due, or below zero disbands.
    number: int = 0
    negated: bool = False


SELF = "SELF"


class Clause(Branch[ConditionTest], frozen=True):
    """A branch of a retreat, build or disband list: its condition, if any, and its entries."""

    entries: Sequence[ListEntry] = ()
    line: int = 0


class RetreatList(Struct, frozen=True):
    line: int
    # Empty where the list is attached to an order: it holds even if that order has the wrong type.
    kind: str
    place: str
    clauses: Sequence[Clause]


class OrderSheet(Struct):
    """All orders and lists parsed from one power's text."""

    orders: list[ParsedOrder] = []
    retreats: list[RetreatList] = []
    # Instructions for the units that have no retreat list of their own.
    general_retreats: list[Clause] = []
    builds: list[Clause] = []
    disbands: list[Clause] = []


class OrderOutcome(Struct, frozen=True, gc=False):
    """The public result of one order, or of a missing one."""

    power: str
    stage: Stage
    # In `datc` notation; of an unreadable order, as much as may be published.
    order: str
    cause: Cause
    by: str = ""
    unit: BoardUnit | None = None
    # Where the unit retreated to, or tried to.
    target: str = ""
    dislodged_by: BoardUnit | None = None
    # Only of an invalid order.
    line: int = 0
