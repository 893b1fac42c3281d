"""Evaluates the conditions in retreat, build and disband lists against the results of the round so far."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from spielleiter.core.conditions import applying, truth
from spielleiter.diplomacy.judge.explanation import explain
from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.causes import CARRIED_OUT
from spielleiter.diplomacy.model.orders import SELF, Clause, ConditionTest, LegalOrder, ListEntry, ParsedOrder
from spielleiter.diplomacy.model.places import Place, Province, coast_of, province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import Stage, State

# Decides a power's condition that the facts leave open.
Decide = Callable[[str, Stage, Clause], bool]


class RoundFacts(Struct, frozen=True):
    """What conditions can see when retreats, or builds and disbands, are chosen."""

    rules: Rules
    # The board on which the retreats, or the builds and disbands, are to be made.
    state: State
    decide: Decide
    # None in a round that has no moves.
    movement: Movement | None = None
    # Where the dislodged units went, by the province that they left.
    retreated: Mapping[Province, Place] = {}

    def entries(self, power: str, clauses: Sequence[Clause]) -> list[ListEntry]:
        """The entries of all clauses that apply, in order; if none applies, those of the first clause."""
        if len(clauses) == 1:
            return list(clauses[0].entries)

        def holds(clause: Clause) -> bool:
            value = truth(clause.condition, lambda test: self._judge(test, power)) if clause.condition else True
            return self.decide(power, self.state.phase.stage, clause) if value is None else value

        return [entry for clause in list(applying(clauses, holds)) or clauses[:1] for entry in clause.entries]

    def _judge(self, test: ConditionTest, author: str) -> bool | None:
        power = author if test.power == SELF else test.power
        if test.predicate == "due":
            value = self.state.balances()[power] == test.number
        elif test.predicate in ("empty", "occupied", "owns", "loses"):
            value = (any if test.any_place else all)(self._holds_for_place(test, power, place) for place in test.places)
        elif self.movement is None or test.order is None:
            return None
        else:
            value = any(
                self._holds_for_unit(test, test.order, unit, self.movement)
                for province, unit in self.movement.units.items()
                if province_of(test.order.place) in ("", province)
                and power in ("", unit.power)
                and self.rules.accepts_kind(test.order.kind, unit.kind)
            )
        return value != test.negated

    def _holds_for_place(self, test: ConditionTest, power: str, place: str) -> bool:
        if test.predicate in ("owns", "loses"):
            return (self.state.owners.get(province_of(place)) == power) == (test.predicate == "owns")
        unit = self.state.units.get(province_of(place))
        if unit is None or test.predicate == "empty":
            return unit is None and test.predicate == "empty"
        return power in ("", unit.power) and test.kind in ("", unit.kind) and _same_place(place, unit.place)

    def _holds_for_unit(self, test: ConditionTest, order: ParsedOrder, unit: BoardUnit, movement: Movement) -> bool:
        province = unit.province
        if test.predicate == "dislodged":
            return province in movement.dislodgers
        if test.predicate == "dissolved":
            return province in movement.dislodgers and province not in self.retreated
        if test.predicate == "retreats":
            return province in self.retreated and (
                not order.target or _same_place(order.target, self.retreated[province])
            )
        legal_order = movement.legal_orders.get(province) or LegalOrder("hold", unit)
        if not _describes(order, legal_order):
            return False
        carried_out = explain(movement, legal_order)[0] in CARRIED_OUT
        return test.predicate == "ordered" or carried_out == (test.predicate == "succeeds")


def _same_place(named: str, actual: str) -> bool:
    """Coasts count only where both have one."""
    return named == actual if coast_of(named) and coast_of(actual) else province_of(named) == province_of(actual)


def _describes(order: ParsedOrder, legal_order: LegalOrder) -> bool:
    other = legal_order.other.place if legal_order.other else ""
    return (
        order.verb == legal_order.verb
        and province_of(order.other) == province_of(other)
        and _same_place(order.target, legal_order.target)
    )
