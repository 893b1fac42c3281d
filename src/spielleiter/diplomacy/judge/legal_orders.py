"""All legal orders of a position."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from spielleiter.core.codec import Json
from spielleiter.diplomacy.judge.convoys import convoying_fleets, shortest_route
from spielleiter.diplomacy.judge.fleet_network import Fleets, fleet_network
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.orders import LegalOrder, Verb
from spielleiter.diplomacy.model.places import Province
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State

# Orders of one unit that differ only in their targets: the verb, whether by convoy, the other unit, and the targets.
_Group = tuple[Verb, bool, BoardUnit | None, Sequence[str]]
_SIGNS = {"support": "S", "convoy": "C"}
_NO_TARGET = ("",)


class _Convoys:
    """All that the fleets of a position could do for its armies."""

    def __init__(self, board: Board, fleets: Fleets, armies: frozenset[Province]) -> None:
        self.network = network = fleet_network(board, fleets)
        at_shore = [army for army in armies if board.fleet_neighbours[army] & fleets]
        network.prepare(at_shore)
        self.shores = {army: network.destinations(army) for army in at_shore}
        # For each fleet, where it may carry each army.
        self.carried: dict[Province, dict[Province, Sequence[Province]]] = {fleet: {} for fleet in fleets}
        for army in self.shores:
            for fleet, targets in network.targets(army).items():
                self.carried[fleet][army] = targets
        self.reached = {army: frozenset(shores) for army, shores in self.shores.items()}


# All powers of a position share one.
_cached_convoys = lru_cache(maxsize=4)(_Convoys)


def _convoys(state: State) -> _Convoys:
    board, units = state.board, state.units
    armies = frozenset([code for code in board.shores.intersection(units) if units[code].kind == ARMY])
    return _cached_convoys(board, convoying_fleets(board, units), armies)


def legal_orders_by_unit(state: State, power: str) -> dict[BoardUnit, list[LegalOrder]]:
    """Each unit's movement orders. A support names no coast, and so holds for either."""
    convoys = _convoys(state)
    return {
        unit: [
            LegalOrder(verb, unit, target, other, via)
            for verb, via, other, targets in _groups(state, convoys, unit)
            for target in targets
        ]
        for unit in state.units_of(power)
    }


def _written_orders(state: State, convoys: _Convoys, unit: BoardUnit) -> list[str]:
    """What `str` gives for the unit's legal orders, several times quicker."""
    written, name = [], str(unit)
    for verb, via, other, targets in _groups(state, convoys, unit):
        start = f"{name} {_SIGNS[verb]} {other.kind} {other.place}" if other else name
        if via:
            written += [f"{start} - {target} VIA" for target in targets]
        elif targets is _NO_TARGET:
            written.append(start if other else f"{start} H")
        else:
            start += " - "
            written += [start + target for target in targets]
    return written


def _groups(state: State, convoys: _Convoys, unit: BoardUnit) -> Iterator[_Group]:
    board, units = state.board, state.units
    reach = board.reach[unit.kind][unit.place]
    yield "hold", False, None, _NO_TARGET
    yield "move", False, None, board.steps[unit.kind][unit.place]
    yield "move", True, None, convoys.shores.get(unit.province, ())
    carried = convoys.carried.get(unit.province, {})
    landings = _supportable_landings(board, convoys, unit)
    near = reach.union(carried, landings, *map(board.approaches.__getitem__, reach))
    for province in sorted(near.intersection(units) - {unit.province}):
        other = units[province]
        if province in reach:
            yield "support", False, other, _NO_TARGET
        if province in carried:
            yield "convoy", False, other, carried[province]
        if targets := (reach & board.reach[other.kind][other.place]).union(landings.get(province, ())):
            yield "support", False, other, sorted(targets)


def _supportable_landings(board: Board, convoys: _Convoys, unit: BoardUnit) -> Mapping[Province, Collection[Province]]:
    """For each army, the shores in the unit's reach to which other fleets could carry it."""
    network, fleet, reach = convoys.network, unit.province, board.reach[unit.kind][unit.place]
    found: dict[Province, Collection[Province]] = {}
    for army, reached in convoys.reached.items():
        shores: Collection[Province] = reach & reached
        if shores and army in convoys.carried.get(fleet, ()):
            # A fleet on the target shore is no part of a route to it, which takes a search of its own.
            held = network.fleets.intersection(shores)
            shores = network.destinations_without(fleet, army, (reach & reached) - held)
            shores += [shore for shore in held if shortest_route(board, network.fleets - {fleet}, army, shore)]
        if shores:
            found[army] = shores
    return found


def possible_builds(board: Board, power: str, homes: list[Province]) -> list[BoardUnit]:
    return [
        BoardUnit.at(power, kind, place)
        for home in homes
        for kind, places in ((ARMY, [home]), (FLEET, board.coasts.get(home, [home])))
        for place in places
        if place in board.steps[kind]
    ]


def options(rules: Rules, state: State, power: str) -> Json:
    """In `datc` notation. Before the moves, retreats and builds are all those that might turn out to be possible."""
    stage, wanted = state.phase.stage, stages(rules, state.phase)
    listed: dict[str, Json] = {}
    if "movement" in wanted:
        convoys = _convoys(state)
        listed["moves"] = {str(unit): _written_orders(state, convoys, unit) for unit in state.units_of(power)}
        if "retreat" in wanted:
            listed["retreats"] = {
                str(unit): [f"{unit} R {place}" for place in state.board.steps[unit.kind][unit.place]]
                for unit in state.units_of(power)
            }
    elif stage == "retreat":
        listed["retreats"] = {
            str(unit): [*(f"{unit} R {place}" for place in state.retreats[province]), f"{unit} D"]
            for province, unit in sorted(state.dislodged.items())
            if unit.power == power
        }
    if "winter" in wanted:
        due = state.adjustments().get(power, 0) if stage == "winter" else None
        homes = list(state.board.build_sites[power]) if due is None else state.free_homes(power) if due > 0 else []
        listed["builds"] = [f"{unit} B" for unit in possible_builds(state.board, power, homes)] + ["WAIVE"] * bool(
            homes
        )
        listed["disbands"] = [f"{unit} D" for unit in state.units_of(power) if due is None or due < 0]
        listed["due"] = due
    return listed


def every_order(listed: Json) -> list[str]:
    """The orders of `options`, one after another."""
    by_unit = [order for key in ("moves", "retreats") for orders in listed.get(key, {}).values() for order in orders]
    return [*by_unit, *listed.get("builds", ()), *listed.get("disbands", ())]
