"""Orders as they were written, as they count, and as they came out."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from spielleiter.core.conditions import Branch
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.state import UNIT_NAMES, Stage, Unit

Verb = Literal["hold", "move", "support", "convoy"]
# What a list can hold in the stead of a place.
Instruction = Literal["dissolve", "alphabetical", "centres_first", "waive_one", "waive_rest", "nothing"]
Predicate = Literal[
    "ordered", "succeeds", "fails", "dislodged", "retreats", "dissolved", "empty", "occupied", "owns", "loses", "due"
]


class Flaw(Struct, frozen=True, gc=False):
    """Why something is invalid; `by` fills the gap in the cause's reason."""

    cause: Cause
    by: str = ""


class Order(Struct, frozen=True, gc=False):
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
    # As much of a flawed order as may be published: what follows could be a secret.
    quote: str = ""
    # It may be a remark rather than an order, and so gives way to any other order for its unit.
    doubtful: bool = False

    def __str__(self) -> str:
        if self.flaw:
            return self.quote
        unit, other = f"{self.kind} {self.place}".strip(), f"{self.other_kind} {self.other}".strip()
        return _notation(self.verb, unit, other, self.target, self.via)


class Command(Struct, frozen=True, gc=False):
    """A legal movement order. The target of a fleet's move has its coast."""

    verb: Verb
    unit: Unit
    target: str = ""
    other: Unit | None = None
    via: bool = False

    def notation(self) -> str:
        other = UNIT_NAMES[self.other.kind][self.other.place] if self.other else ""
        return _notation(self.verb, UNIT_NAMES[self.unit.kind][self.unit.place], other, self.target, self.via)

    __str__ = notation


def _notation(verb: Verb, unit: str, other: str, target: str, via: bool) -> str:
    if verb == "hold":
        return f"{unit} H"
    if verb == "move":
        return f"{unit} - {target} VIA" if via else f"{unit} - {target}"
    letter = "S" if verb == "support" else "C"
    return f"{unit} {letter} {other} - {target}" if target else f"{unit} {letter} {other}"


class Entry(Struct, frozen=True, gc=False):
    """One item of a list of retreats, builds or disbands."""

    place: str = ""
    kind: str = ""
    instruction: Instruction | None = None
    # Whether a disband names its unit by where it stands after the moves; None leaves that to the rules.
    after_moves: bool | None = None
    flaw: Flaw | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.place}".strip()


class Test(Struct, frozen=True):
    """What a condition asks. An empty field does not narrow the question."""

    predicate: Predicate
    # A power's name, or `SELF`.
    power: str = ""
    order: Order | None = None
    kind: str = ""
    places: tuple[str, ...] = ()
    any_place: bool = False
    # Builds due, or below zero disbands.
    number: int = 0
    negated: bool = False


SELF = "SELF"


class Clause(Branch[Test], frozen=True):
    entries: Sequence[Entry] = ()
    line: int = 0


class RetreatList(Struct, frozen=True):
    line: int
    # Empty where the list hangs on an order: it holds even if that order has the wrong type.
    kind: str
    place: str
    clauses: Sequence[Clause]


class Sheet(Struct):
    """All that one power's text orders."""

    orders: list[Order] = []
    retreats: list[RetreatList] = []
    # Instructions for the units that have no retreat list of their own.
    general_retreats: list[Clause] = []
    builds: list[Clause] = []
    disbands: list[Clause] = []


class Outcome(Struct, frozen=True, gc=False):
    """What everybody may know about one order, or about the lack of one."""

    power: str
    stage: Stage
    # In `datc` notation; of an unreadable order, as much as may be published.
    order: str
    cause: Cause
    by: str = ""
    unit: Unit | None = None
    # Where the unit retreated to, or tried to.
    target: str = ""
    dislodged_by: Unit | None = None
    # Only of an invalid order.
    line: int = 0
