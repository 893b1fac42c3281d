"""All legal orders of a position."""

from collections.abc import Iterator, Mapping

from spielleiter.core.codec import Json
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.judge.validation import manned_routes
from spielleiter.diplomacy.model.board import ARMY, COASTS, FLEET, HOMES, NEIGHBOURS, REACH, SEAS, SHORES, STEPS
from spielleiter.diplomacy.model.orders import Command
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State, Unit

Routes = Mapping[str, list[frozenset[str]]]


def voyages(units: Mapping[str, Unit], army: Unit) -> Routes:
    """The shores to which the fleets on the board could carry an army, each with its routes."""
    if army.kind != ARMY or army.place not in SHORES:
        return {}
    seas = [sea for sea in NEIGHBOURS[army.place] & SEAS if sea in units]
    for sea in seas:
        seas += [other for other in NEIGHBOURS[sea] & SEAS if other in units and other not in seas]
    shores = {shore for sea in seas for shore in NEIGHBOURS[sea] & SHORES} - {army.place}
    return {shore: manned_routes(units, army.place, shore) for shore in sorted(shores)}


def legal_commands(state: State, power: str) -> dict[Unit, list[Command]]:
    """Each unit's movement orders. A support names no coast, and so holds for either."""
    by_sea = {unit: voyages(state.units, unit) for _, unit in sorted(state.units.items())}
    return {unit: list(_commands(unit, by_sea)) for unit in state.units_of(power)}


def _commands(unit: Unit, by_sea: Mapping[Unit, Routes]) -> Iterator[Command]:
    reach = REACH[unit.kind][unit.place]
    yield Command("hold", unit)
    yield from (Command("move", unit, place) for place in STEPS[unit.kind][unit.place])
    yield from (Command("move", unit, shore, via=True) for shore in by_sea[unit])
    for other, shores in by_sea.items():
        if other is unit:
            continue
        if other.place[:3] in reach:
            yield Command("support", unit, "", other)
        targets = set(reach & REACH[other.kind][other.place])
        for shore, routes in shores.items():
            if shore in reach and any(unit.place not in route for route in routes):
                targets.add(shore)
            if any(unit.place in route for route in routes):
                yield Command("convoy", unit, shore, other)
        for target in sorted(targets):
            yield Command("support", unit, target, other)


def possible_builds(power: str, homes: list[str]) -> list[Unit]:
    return [
        Unit(power, kind, place)
        for home in homes
        for kind, places in ((ARMY, [home]), (FLEET, COASTS.get(home, [home])))
        for place in places
        if place in STEPS[kind]
    ]


def options(rules: Rules, state: State, power: str) -> Json:
    """In `datc` notation. Before the moves, retreats and builds are all those that might turn out to be possible."""
    stage, wanted = state.phase.stage, stages(rules, state.phase)
    listed: dict[str, Json] = {}
    if "movement" in wanted:
        listed["moves"] = {str(unit): list(map(str, each)) for unit, each in legal_commands(state, power).items()}
        if "retreat" in wanted:
            listed["retreats"] = {
                str(unit): [f"{unit} R {place}" for place in STEPS[unit.kind][unit.place]]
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
        homes = list(HOMES[power]) if due is None else state.free_homes(power) if due > 0 else []
        listed["builds"] = [f"{unit} B" for unit in possible_builds(power, homes)] + ["WAIVE"] * bool(homes)
        listed["disbands"] = [f"{unit} D" for unit in state.units_of(power) if due is None or due < 0]
        listed["due"] = due
    return listed


def every_order(listed: Json) -> list[str]:
    """The orders of `options`, one after another."""
    by_unit = [order for key in ("moves", "retreats") for orders in listed.get(key, {}).values() for order in orders]
    return [*by_unit, *listed.get("builds", ()), *listed.get("disbands", ())]
