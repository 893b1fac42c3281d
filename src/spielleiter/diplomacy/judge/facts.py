"""Judging conditions against what has happened so far in a round."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from spielleiter.core.conditions import applying, truth
from spielleiter.diplomacy.judge.explanation import explain
from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.model.causes import CARRIED_OUT
from spielleiter.diplomacy.model.orders import SELF, Clause, Command, Entry, Order, Test
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import Stage, State, Unit

# Decides a power's condition that the facts leave open.
Decide = Callable[[str, Stage, Clause], bool]


class Facts(Struct, frozen=True):
    rules: Rules
    # The board on which the retreats, or the builds and disbands, are to be made.
    state: State
    decide: Decide
    # None in a round that has no moves.
    movement: Movement | None = None
    # Where the dislodged units went, by the province that they left.
    retreated: Mapping[str, str] = {}

    def entries(self, power: str, clauses: Sequence[Clause]) -> list[Entry]:
        """Of all clauses that apply, in their order; if none does, of the first one."""
        if len(clauses) == 1:
            return list(clauses[0].entries)

        def holds(clause: Clause) -> bool:
            value = truth(clause.condition, lambda test: self._judge(test, power)) if clause.condition else True
            return self.decide(power, self.state.phase.stage, clause) if value is None else value

        return [entry for clause in list(applying(clauses, holds)) or clauses[:1] for entry in clause.entries]

    def _judge(self, test: Test, author: str) -> bool | None:
        power = author if test.power == SELF else test.power
        if test.predicate == "due":
            value = self.state.balances()[power] == test.number
        elif test.predicate in ("empty", "occupied", "owns", "loses"):
            value = (any if test.any_place else all)(self._is_so(test, power, place) for place in test.places)
        elif self.movement is None or test.order is None:
            return None
        else:
            value = any(
                self._happened(test, test.order, unit, self.movement)
                for province, unit in self.movement.units.items()
                if test.order.place[:3] in ("", province)
                and power in ("", unit.power)
                and self.rules.accepts_kind(test.order.kind, unit.kind)
            )
        return value != test.negated

    def _is_so(self, test: Test, power: str, place: str) -> bool:
        if test.predicate in ("owns", "loses"):
            return (self.state.owners.get(place[:3]) == power) == (test.predicate == "owns")
        unit = self.state.units.get(place[:3])
        if unit is None or test.predicate == "empty":
            return unit is None and test.predicate == "empty"
        return power in ("", unit.power) and test.kind in ("", unit.kind) and _covers(place, unit.place)

    def _happened(self, test: Test, order: Order, unit: Unit, movement: Movement) -> bool:
        province = unit.place[:3]
        if test.predicate == "dislodged":
            return province in movement.dislodgers
        if test.predicate == "dissolved":
            return province in movement.dislodgers and province not in self.retreated
        if test.predicate == "retreats":
            return province in self.retreated and (not order.target or _covers(order.target, self.retreated[province]))
        command = movement.commands.get(province) or Command("hold", unit)
        if not _is_meant(order, command):
            return False
        carried_out = explain(movement, command)[0] in CARRIED_OUT
        return test.predicate == "ordered" or carried_out == (test.predicate == "succeeds")


def _covers(named: str, actual: str) -> bool:
    """Coasts count only where both have one."""
    return named == actual if "/" in named and "/" in actual else named[:3] == actual[:3]


def _is_meant(order: Order, command: Command) -> bool:
    other = command.other.place if command.other else ""
    return order.verb == command.verb and order.other[:3] == other[:3] and _covers(order.target, command.target)
