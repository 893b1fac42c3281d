"""One fleet's view of a board, written by compiled code."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import as_index, quotient
from spielleiter.lumen.engine.codes import NOBODY, NORTH, RELAY, WAIT
from spielleiter.lumen.engine.kernel import fuel_to_leave, relay_price
from spielleiter.lumen.engine.layout import Board, PackedRules
from spielleiter.lumen.learning.encoding import (
    BUILD_CHOICES,
    CELL_UNIT,
    FULL,
    HOLDS_UNIT,
    INSPIRED,
    LUMEN,
    LUMEN_LEFT,
    LUMEN_PER_LEVEL,
    NUMBERS,
    ORDER_CHOICES,
    OWN_BANK,
    OWN_CARGO,
    OWN_PORTS,
    OWN_SHIP_COUNT,
    OWN_SHIPS,
    OWN_YARD,
    PLANES,
    RIVAL_BANK,
    RIVAL_CARGO,
    RIVAL_PORTS,
    RIVAL_SHIP_COUNT,
    RIVAL_SHIPS,
    SHIPS_UNIT,
    START_LUMEN,
    TIME_LEFT,
    mask_length,
)

Observation = dict[str, NDArray[Any]]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.int8]
Floats = NDArray[np.float32]

# Four cells on which one can only wait, as three words: a row of every size holds a whole number of these.
_FOUR_EMPTY_CELLS = tuple(np.tile(np.arange(ORDER_CHOICES) == WAIT, 4).view(np.int64).tolist())


def blank_observations(size: int, *shape: int) -> Observation:
    """Not initialised, and in the order in which `write_observation` takes them."""
    return {
        "planes": np.empty((*shape, len(PLANES), size, size), np.uint8),
        "numbers": np.empty((*shape, len(NUMBERS)), np.float32),
        "action_mask": np.empty((*shape, mask_length(size)), np.int8),
    }


@compiled
def write_observation(board: Board, rules: PackedRules, fleet: int, planes: Bytes, numbers: Floats, mask: Mask) -> None:
    _write_cell_planes(board, planes)
    _write_fleet_planes(board, rules, fleet, planes)
    _write_numbers(board, rules, fleet, numbers)
    _write_mask(board, rules, fleet, mask)


@compiled
def _write_cell_planes(board: Board, planes: Bytes) -> None:
    for y in range(board.size):
        for x in range(board.size):
            planes[LUMEN, y, x] = _level(board.cells[y, x])
        for x in range(board.size):
            planes[START_LUMEN, y, x] = _level(board.start_cells[y, x])


@compiled
def _level(amount: int) -> np.int32:
    """Rounded up, so that only an empty cell is 0. It stays in 32 bits, which fits more cells into an instruction."""
    capped = min(np.int32(amount), np.int32(FULL * LUMEN_PER_LEVEL))
    return np.int32(np.uint32(capped + LUMEN_PER_LEVEL - 1) // np.uint32(LUMEN_PER_LEVEL))


@compiled
def _write_fleet_planes(board: Board, rules: PackedRules, fleet: int, planes: Bytes) -> None:
    rest = planes[OWN_SHIPS:].reshape(-1)
    for index in range(len(rest)):
        rest[index] = 0
    for ship in range(board.ship_count):
        x, y, own = as_index(board.ship_x[ship]), as_index(board.ship_y[ship]), board.ship_fleet[ship] == fleet
        planes[OWN_SHIPS if own else RIVAL_SHIPS, y, x] = FULL
        planes[OWN_CARGO if own else RIVAL_CARGO, y, x] = min(FULL, quotient(board.ship_cargo[ship] * FULL, rules.hold))
        planes[INSPIRED, y, x] = FULL * board.ship_inspired[ship]
    planes[OWN_YARD, board.yard_y[fleet], board.yard_x[fleet]] = FULL
    for other in range(board.fleets):
        planes[OWN_PORTS if other == fleet else RIVAL_PORTS, board.yard_y[other], board.yard_x[other]] = FULL
    for relay in range(board.relay_count):
        x, y = board.relay_x[relay], board.relay_y[relay]
        planes[OWN_PORTS if board.port[y, x] == fleet else RIVAL_PORTS, y, x] = FULL


@compiled
def _write_numbers(board: Board, rules: PackedRules, fleet: int, numbers: Floats) -> None:
    own_ships = rival_bank = 0
    for ship in range(board.ship_count):
        own_ships += board.ship_fleet[ship] == fleet
    for other in range(board.fleets):
        if other != fleet:
            rival_bank = max(rival_bank, board.bank[other])
    numbers[TIME_LEFT] = 1 - board.turn / rules.turns
    numbers[LUMEN_LEFT] = board.lumen_left / (board.size * board.size * CELL_UNIT)
    numbers[OWN_BANK] = board.bank[fleet] / (rules.hold * HOLDS_UNIT)
    numbers[RIVAL_BANK] = rival_bank / (rules.hold * HOLDS_UNIT)
    numbers[OWN_SHIP_COUNT] = own_ships / SHIPS_UNIT
    numbers[RIVAL_SHIP_COUNT] = (board.ship_count - own_ships) / SHIPS_UNIT


@compiled
def _write_mask(board: Board, rules: PackedRules, fleet: int, mask: Mask) -> None:
    words = mask[:-BUILD_CHOICES].view(np.int64)
    for four in range(len(words) // 3):
        words[3 * four], words[3 * four + 1], words[3 * four + 2] = _FOUR_EMPTY_CELLS
    for ship in range(board.ship_count):
        if board.ship_fleet[ship] == fleet:
            first = (board.ship_y[ship] * board.size + board.ship_x[ship]) * ORDER_CHOICES
            can_move = board.ship_cargo[ship] >= fuel_to_leave(board, rules, ship)
            for order in range(NORTH, RELAY):
                mask[first + order] = can_move
            mask[first + RELAY] = can_become_relay(board, rules, ship, board.bank[fleet])
    mask[-2], mask[-1] = True, board.bank[fleet] >= rules.ship_cost


@compiled
def can_become_relay(board: Board, rules: PackedRules, ship: int, budget: int) -> bool:
    on_port = board.port[board.ship_y[ship], board.ship_x[ship]] != NOBODY
    return not on_port and relay_price(board, rules, ship) <= budget
