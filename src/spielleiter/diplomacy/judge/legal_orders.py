"""All legal orders of a position."""

from collections.abc import Iterator, Mapping

from spielleiter.core.codec import Json
from spielleiter.diplomacy.judge.convoys import Routes, convoy_destinations
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.orders import LegalOrder
from spielleiter.diplomacy.model.places import Province
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State


def legal_orders_by_unit(state: State, power: str) -> dict[BoardUnit, list[LegalOrder]]:
    """Each unit's movement orders. A support names no coast, and so holds for either."""
    by_sea = {unit: convoy_destinations(state.board, state.units, unit) for _, unit in sorted(state.units.items())}
    return {unit: list(_orders_of(state.board, unit, by_sea)) for unit in state.units_of(power)}


def _orders_of(board: Board, unit: BoardUnit, by_sea: Mapping[BoardUnit, Routes]) -> Iterator[LegalOrder]:
    reach = board.reach[unit.kind][unit.place]
    yield LegalOrder("hold", unit)
    yield from (LegalOrder("move", unit, place) for place in board.steps[unit.kind][unit.place])
    yield from (LegalOrder("move", unit, shore, via=True) for shore in by_sea[unit])
    for other, shores in by_sea.items():
        if other is unit:
            continue
        if other.province in reach:
            yield LegalOrder("support", unit, "", other)
        targets = set(reach & board.reach[other.kind][other.place])
        for shore, routes in shores.items():
            if shore in reach and any(unit.province not in route for route in routes):
                targets.add(shore)
            if any(unit.province in route for route in routes):
                yield LegalOrder("convoy", unit, shore, other)
        for target in sorted(targets):
            yield LegalOrder("support", unit, target, other)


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
        listed["moves"] = {str(unit): list(map(str, each)) for unit, each in legal_orders_by_unit(state, power).items()}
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
        homes = list(state.board.homes[power]) if due is None else state.free_homes(power) if due > 0 else []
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
