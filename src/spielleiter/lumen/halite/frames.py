"""Rounds as the frames of a `.hlt` replay. Writing one and checking one both use these."""

from spielleiter.lumen.engine import codes
from spielleiter.lumen.halite import hlt
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.lumen.state import State

_DIRECTIONS = {"N": "n", "S": "s", "E": "e", "W": "w", "O": "o"}


def opening_frame(generated: State, start: State) -> hlt.Frame:
    """It carries whatever a snapshot put on the generated map."""
    events: list[hlt.FrameEvent] = [hlt.Construct(0, hlt.Location(x, y), fleet) for fleet, x, y in start.relays]
    events += [hlt.Spawn(ship.cargo, ship.id, hlt.Location(ship.x, ship.y), ship.fleet) for ship in start.ships]
    return hlt.Frame(_cells(generated, start), dict(enumerate(start.banks)), {}, events, {}, _deposited(start))


def round_frame(resolution: LumenResolution) -> hlt.Frame:
    before, after = resolution.before, resolution.state
    moves = {
        fleet: _commands(resolution.orders.get(str(fleet), Orders()))
        for fleet, expelled in enumerate(after.per_fleet("expelled"))
        if not expelled
    }
    banks = dict(enumerate(after.banks))
    return hlt.Frame(_cells(before, after), banks, _entities(before), _events(resolution), moves, _deposited(after))


def closing_frame(final: State) -> hlt.Frame:
    return hlt.Frame([], dict(enumerate(final.banks)), _entities(final), [], {}, _deposited(final))


def _cells(before: State, after: State) -> list[hlt.ChangedCell]:
    cells = after.cells
    y, x = (before.cells != cells).nonzero()
    return list(map(hlt.ChangedCell, cells[y, x].tolist(), x.tolist(), y.tolist()))


def _deposited(state: State) -> dict[int, int]:
    return {fleet: row[codes.DELIVERED] + row[codes.SALVAGED] for fleet, row in enumerate(state.per_fleet("totals"))}


def _entities(state: State) -> dict[int, dict[int, hlt.Entity]]:
    entities: dict[int, dict[int, hlt.Entity]] = {fleet: {} for fleet in range(state.fleets)}
    for ship_id, fleet, x, y, cargo, inspired in state.ships:
        entities[fleet][ship_id] = hlt.Entity(cargo, inspired != 0, x, y)
    return entities


def _commands(orders: Orders) -> list[hlt.FrameCommand]:
    commands: list[hlt.FrameCommand] = [
        hlt.ConstructCommand(ship) if letter == "R" else hlt.MoveCommand(_DIRECTIONS[letter], ship)  # type: ignore[arg-type]
        for ship, letter in orders.ships.items()
    ]
    return [*commands, hlt.SpawnCommand()] if orders.build else commands


def _events(resolution: LumenResolution) -> list[hlt.FrameEvent]:
    events: list[hlt.FrameEvent] = []
    if resolution.any_fleet_has(codes.RELAYS):
        events += [
            hlt.Construct(outcome.ship.id, hlt.Location(outcome.x, outcome.y), outcome.ship.fleet)
            for outcome in resolution.ship_outcomes()
            if outcome.fate == codes.BECAME_RELAY
        ]
    for fleet, ship in enumerate(resolution.per_fleet("built_id")):
        if ship != codes.NOBODY:
            events.append(hlt.Spawn(0, ship, hlt.Location(*resolution.before.yards[fleet]), fleet))
    return events + [hlt.Shipwreck(hlt.Location(*cell), ships) for cell, ships in resolution.wrecks().items()]
