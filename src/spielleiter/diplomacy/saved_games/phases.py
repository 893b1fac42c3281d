"""Splits a game into phases, and spells their orders so that the package comes to the same result."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.protocol.negotiation import Message
from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.judge.rounds import RoundResolution, stages
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import LegalOrder, OrderOutcome
from spielleiter.diplomacy.model.places import ARMY, Province, province_of
from spielleiter.diplomacy.model.rules import DATC, Rules
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.saved_games.record import Record, RoundInput

# The package's word for what became of an order; it has none for success.
_RESULTS = {
    **dict.fromkeys(
        [Cause.STAND_OFF, Cause.OVERPOWERED, Cause.REPELLED, Cause.OWN_UNIT, Cause.OWNERS_SUPPORT], ("bounce",)
    ),
    **dict.fromkeys([Cause.NO_CONVOY, Cause.CONVOY_BROKEN, Cause.PARADOX], ("no convoy",)),
    **dict.fromkeys([Cause.NOT_MATCHING, Cause.OTHER_COAST, Cause.OVER_LAND], ("void",)),
    **dict.fromkeys([Cause.DISSOLVED, Cause.NO_RETREAT_ORDER], ("disband",)),
    Cause.CUT: ("cut",),
    Cause.RETREAT_CLASH: ("bounce", "disband"),
}


class PlayedPhase(Struct, frozen=True):
    """A position, each power's orders in it, and each unit's results."""

    state: State
    orders: dict[str, list[str]]
    results: dict[str, list[str]]
    messages: tuple[Message, ...] = ()
    movement: Movement | None = None


def phase_rules(rules: Rules) -> Rules:
    """The standard rules, with these rules' board and victory."""
    return replace(DATC, board=rules.board, centres_to_win=rules.centres_to_win)


def phases_of(record: Record) -> Iterator[PlayedPhase]:
    """Every phase that was played, then the coming one.

    The package does not see that a unit which a convoyed army dislodged has nowhere to go, so it gets a retreat phase
    in which that unit is disbanded.
    """
    phases = [phase for turn in record.turns for phase in _phases_of_round(turn)]
    phases.append(PlayedPhase(record.state, {}, {}, record.messages))
    yield phases[0]
    for before, phase in pairwise(phases):
        trapped = _trapped(before.movement) if before.movement else {}
        if trapped and phase.state.phase.stage == "retreat":
            yield _with_disbands(phase, trapped)
            continue
        if trapped:
            retreat = replace(before.state, phase=replace(before.state.phase, stage="retreat"), units=phase.state.units)
            yield _with_disbands(PlayedPhase(retreat, {}, {}), trapped)
        yield phase


def _trapped(movement: Movement) -> dict[Province, BoardUnit]:
    return {
        province: movement.units[province]
        for province, attacker in sorted(movement.dislodgers.items())
        if attacker in movement.routes and not movement.retreat_options(province, movement.units_after())
    }


def _with_disbands(phase: PlayedPhase, trapped: Mapping[Province, BoardUnit]) -> PlayedPhase:
    state, orders, results = phase.state, dict(phase.orders), dict(phase.results)
    for unit in trapped.values():
        orders[unit.power] = [*orders.get(unit.power, ()), f"{unit} D"]
        results[str(unit)] = ["disband"]
    retreats = {**state.retreats, **dict.fromkeys(trapped, ())}
    state = replace(state, dislodged={**state.dislodged, **trapped}, retreats=retreats)
    return replace(phase, state=state, orders=orders, results=results)


def _phases_of_round(turn: RoundInput) -> Iterator[PlayedPhase]:
    """Only orders that counted are written, also those that the rules filled in. So the lists stay secret."""
    played, state, rules, messages = turn.resolve(), turn.state, phase_rules(turn.rules), turn.messages
    for stage in stages(turn.rules, state.phase):
        if state.phase.stage != stage:
            continue
        movement = played.movement if stage == "movement" else None
        phase = RoundInput(
            rules, state, _texts(_movement_orders(movement) if movement else _later_orders(played, stage))
        )
        _, again = as_the_package_plays(phase)
        if movement and again.movement and _effect(movement) != _effect(again.movement):
            phase = replace(phase, orders=_texts(_movement_orders(movement, only_effective=True)))
            again = phase.resolve()
        results = {
            str(each.unit): _results(each) for each in again.typed_outcomes() if each.stage == stage and each.unit
        }
        orders = {power: text.split("\n") for power, text in phase.orders.items()}
        yield PlayedPhase(state, orders, results, messages, movement)
        state, messages = again.state, ()


def _effect(movement: Movement) -> object:
    units = movement.units_after()
    return units, {province: movement.retreat_options(province, units) for province in movement.dislodgers}


def _results(outcome: OrderOutcome) -> list[str]:
    return [*_RESULTS.get(outcome.cause, ()), *["dislodged"] * bool(outcome.dislodged_by)]


def _later_orders(played: RoundResolution, stage: str) -> Iterator[tuple[str, str]]:
    for outcome in played.later_outcomes:
        if outcome.stage == stage and outcome.unit and outcome.cause is not Cause.NO_WAY_OUT:
            disbands = stage == "retreat" and not outcome.target
            yield outcome.power, f"{outcome.unit} D" if disbands else outcome.order


def _movement_orders(movement: Movement, only_effective: bool = False) -> Iterator[tuple[str, str]]:
    """With `only_effective`, a hold stands for each void support and each move whose army was not carried."""
    for province, order in sorted(movement.legal_orders.items()):
        if only_effective and _is_void(movement, order):
            yield order.unit.power, str(LegalOrder("hold", order.unit))
        elif order.verb == "support":  # The package drops a support's coast.
            yield order.unit.power, str(replace(order, target=province_of(order.target)))
        else:
            yield order.unit.power, str(replace(order, via=province in movement.routes))


def _is_void(movement: Movement, order: LegalOrder) -> bool:
    province = order.unit.province
    if order.verb == "support" and order.other:
        return province not in movement.supporters.get(order.other.province, ())
    return province in movement.not_arriving


def as_the_package_plays(turn: RoundInput) -> tuple[RoundInput, RoundResolution]:
    """There, an army that is sent to a neighbour by a convoy that nobody ordered goes over land. Here it stays.

    Returns the phase with orders that say so where it matters, and its resolution.
    """
    played = turn.resolve()
    movement, reach = played.movement, turn.state.board.reach[ARMY]
    if movement is None:
        return turn, played
    walking = {army for army, fleets in movement.routes.items() if not fleets and movement.targets[army] in reach[army]}
    if not walking:
        return turn, played
    idle = {fleet for army in walking for fleet in movement.convoying_fleets.get(army, ())}
    orders = [
        LegalOrder("hold", order.unit)
        if province in idle
        else replace(order, via=order.via and province not in walking)
        for province, order in movement.legal_orders.items()
    ]
    reworded = replace(turn, orders=_texts((order.unit.power, str(order)) for order in orders))
    again = reworded.resolve()
    return (turn, played) if again.state == played.state else (reworded, again)


def _texts(orders: Iterable[tuple[str, str]]) -> dict[str, str]:
    lines: dict[str, list[str]] = {}
    for power, order in orders:
        lines.setdefault(power, []).append(order)
    return {power: "\n".join(own) for power, own in lines.items()}
