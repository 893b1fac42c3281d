"""States as JSON. Reading refuses everything that the kernel could not safely take."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused, one_of
from spielleiter.lumen.engine.checks import max_bank, max_cell, max_ship_id, require_range
from spielleiter.lumen.engine.codes import NOBODY, STILL_IN
from spielleiter.lumen.engine.ending import note_leads, rank_fleets
from spielleiter.lumen.engine.layout import Board, new_boards, packed, records_in
from spielleiter.lumen.engine.twister import draws
from spielleiter.lumen.rules import FLEET_COUNTS, MAX_TURNS, SIZES, Rules
from spielleiter.lumen.state import State, header_of

# The limits at a given turn are checked later.
Amount = Annotated[int, Meta(ge=0, le=max_bank(MAX_TURNS))]
RoundNumber = Annotated[int, Meta(ge=0, le=MAX_TURNS)]
Cell = tuple[int, int]


class ShipData(Struct, forbid_unknown_fields=True):
    id: Amount
    x: int
    y: int
    cargo: int = 0


class FleetExit(Struct, forbid_unknown_fields=True):
    last_round_alive: RoundNumber
    bank: Amount = 0
    expelled: bool = False


class FleetData(Struct, forbid_unknown_fields=True):
    yard: Cell
    bank: Amount = 0
    relays: list[Cell] = []
    ships: list[ShipData] = []
    out: FleetExit | msgspec.UnsetType = msgspec.UNSET
    # For `tie_break`: the fleets whose bank was lower when it last differed from this one's, and then the lot.
    ahead_of: list[int] = []
    lot: Annotated[int, Meta(ge=0, lt=2**32)] | None = None


class StateData(Struct, kw_only=True, forbid_unknown_fields=True):
    turn: RoundNumber = 0
    cells: list[list[Amount]]
    start_cells: list[list[Amount]] | None = None
    next_ship: Amount | None = None
    fleets: list[FleetData]
    ranks: list[int] | msgspec.UnsetType | None = msgspec.UNSET


def write_state(state: State) -> Json:
    board, ships, relays = state.record, state.ships, state.relays
    fleets = [
        FleetData(
            yard=state.yards[fleet],
            bank=state.banks[fleet],
            relays=[(relay.x, relay.y) for relay in relays if relay.fleet == fleet],
            ships=[ShipData(ship.id, ship.x, ship.y, ship.cargo) for ship in ships if ship.fleet == fleet],
            out=_exit_of(board, fleet),
            ahead_of=np.flatnonzero(board["ahead"][fleet, : state.fleets]).tolist(),
            lot=int(board["lot"][fleet]),
        )
        for fleet in range(state.fleets)
    ]
    data = StateData(
        turn=state.turn,
        cells=state.cells.tolist(),
        start_cells=state.grid("start_cells").tolist(),
        next_ship=int(board["next_ship"]),
        fleets=fleets,
        ranks=state.per_fleet("rank") if state.over else msgspec.UNSET,
    )
    return msgspec.json.decode(msgspec.json.encode(data))


def _exit_of(board: Board, fleet: int) -> FleetExit | msgspec.UnsetType:
    if board["last_alive"][fleet] == STILL_IN:
        return msgspec.UNSET
    return FleetExit(int(board["last_alive"][fleet]), int(board["exit_bank"][fleet]), bool(board["expelled"][fleet]))


def read_state(rules: Rules, plain: Json) -> State:
    data = convert(plain, StateData, "the state")
    size = len(data.cells)
    if size not in SIZES:
        raise Refused(f"the state's cells have {size} rows; the size must be {one_of(SIZES)}")
    if len(data.fleets) not in FLEET_COUNTS:
        raise Refused(f"the state has {len(data.fleets)} fleets; it must have {one_of(FLEET_COUNTS)}")
    memory = new_boards(1, size, len(data.fleets))
    board = records_in(memory, size)[0]
    board["turn"], board["port"] = data.turn, NOBODY
    _read_grid(board, "cells", data.cells)
    _read_grid(board, "start_cells", data.cells if data.start_cells is None else data.start_cells)
    board["lumen_left"] = board["cells"].sum()
    for fleet, given in enumerate(data.fleets):
        _read_fleet(board, fleet, given)
    _read_ships(board, data, rules)

    fitted = packed(rules, size)
    note_leads(header_of(memory))
    if data.ranks or data.turn >= fitted["turns"]:
        board["over"] = True
        rank_fleets(header_of(memory), fitted)
    return State.of_memory(rules, size, memory)


def _read_grid(board: Board, field: str, rows: list[list[int]]) -> None:
    size = int(board["size"])
    if len(rows) != size or any(len(row) != size for row in rows):
        raise Refused(f"the state's {field} must be a square of size {size} × {size}")
    grid = np.array(rows)
    require_range(f"the state's {field}", grid, 0, max_cell(int(board["turn"])))
    board[field] = grid


def _require_on_board(board: Board, what: str, x: int, y: int) -> None:
    size = int(board["size"])
    if not (0 <= x < size and 0 <= y < size):
        raise Refused(f"{what} at ({x}, {y}) is off the board; x and y must be from 0 to {size - 1}")


def _read_fleet(board: Board, fleet: int, given: FleetData) -> None:
    for x, y in (given.yard, *given.relays):
        _require_on_board(board, f"a port of fleet {fleet}", x, y)
        if board["port"][y, x] != NOBODY:
            raise Refused(f"two ports are on the cell ({x}, {y}); a cell holds one yard or relay at most")
        board["port"][y, x] = fleet
    for x, y in given.relays:
        board["relay_x"][board["relay_count"]], board["relay_y"][board["relay_count"]] = x, y
        board["relay_count"] += 1
    board["yard_x"][fleet], board["yard_y"][fleet] = given.yard
    banks = [given.bank, given.out.bank if given.out else 0]
    require_range(f"the bank of fleet {fleet}", banks, 0, max_bank(int(board["turn"])))
    board["bank"][fleet] = given.bank
    board["lot"][fleet] = draws(0, fleet + 1)[fleet] if given.lot is None else given.lot
    for other in given.ahead_of:
        if other == fleet or not 0 <= other < board["fleets"]:
            raise Refused(f"ahead_of of fleet {fleet} must list other fleets, not {other}")
        board["ahead"][fleet, other] = True
    board["last_alive"][fleet] = STILL_IN
    if given.out:
        if given.out.expelled and given.ships:
            raise Refused(f"fleet {fleet} is expelled, so it cannot have ships")
        board["last_alive"][fleet] = given.out.last_round_alive
        board["exit_bank"][fleet] = given.out.bank
        board["expelled"][fleet] = given.out.expelled


def _read_ships(board: Board, data: StateData, rules: Rules) -> None:
    ships = [(ship, fleet) for fleet, given in enumerate(data.fleets) for ship in given.ships]
    require_range("a ship's id", [ship.id for ship, _ in ships], 0, max_ship_id(data.turn))
    require_range("next_ship", data.next_ship or 0, 0, max_ship_id(data.turn) + 1)
    last_id, taken = -1, set()
    for index, (ship, fleet) in enumerate(sorted(ships, key=lambda entry: entry[0].id)):
        _require_on_board(board, f"ship {ship.id}", ship.x, ship.y)
        if ship.id == last_id:
            raise Refused(f"two ships have the id {ship.id}; each needs its own")
        if (ship.x, ship.y) in taken:
            raise Refused(f"two ships are on the same cell ({ship.x}, {ship.y}); a cell holds one ship at most")
        if not 0 <= ship.cargo <= rules.hold:
            raise Refused(f"the cargo of ship {ship.id} must be from 0 to the hold of {rules.hold}, not {ship.cargo}")
        board["ship_id"][index] = last_id = ship.id
        board["ship_x"][index], board["ship_y"][index] = ship.x, ship.y
        board["ship_fleet"][index], board["ship_cargo"][index] = fleet, ship.cargo
        taken.add((ship.x, ship.y))
    if data.next_ship is not None and data.next_ship <= last_id:
        raise Refused(f"next_ship must be above the highest ship id, {last_id}, not {data.next_ship}")
    board["ship_count"] = len(ships)
    board["next_ship"] = last_id + 1 if data.next_ship is None else data.next_ship
