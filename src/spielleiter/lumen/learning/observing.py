"""One fleet's view of a board, written by compiled code."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.intrinsics import quotient
from spielleiter.jit.spans import Span, span
from spielleiter.lumen.engine.codes import NOBODY, NORTH, RELAY, WAIT
from spielleiter.lumen.engine.inspiration import mark_inspired
from spielleiter.lumen.engine.kernel import cell_of, fuel_to_leave, relay_price
from spielleiter.lumen.engine.layout import MAX_SIZE, Board, PackedRules
from spielleiter.lumen.learning.encoding import (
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

# The mask of a map on which one can only wait.
_EMPTY_MASK = np.tile(np.arange(ORDER_CHOICES) == WAIT, MAX_SIZE**2).view(np.int8)
_PLANE_COUNT = len(PLANES)


def blank_observations(size: int, *shape: int) -> Observation:
    """Not initialised, and in the order in which `write_observation` takes them."""
    return {
        "planes": np.empty((*shape, len(PLANES), size, size), np.uint8),
        "numbers": np.empty((*shape, len(NUMBERS)), np.float32),
        "action_mask": np.empty((*shape, mask_length(size)), np.int8),
    }


@compiled
def write_observation(board: Board, rules: PackedRules, fleet: int, planes: Bytes, numbers: Floats, mask: Mask) -> None:
    """Writes every byte, so it does not matter what the arrays held."""
    _write_cell_planes(board, span(planes))
    _write_fleet_planes(board, rules, fleet, span(planes))
    _write_numbers(board, rules, fleet, span(numbers))
    _write_mask(board, rules, fleet, span(mask))


@subroutine
def _write_cell_planes(board: Board, planes: Span) -> None:
    area = board.area
    for cell in range(area):
        planes[LUMEN * area + cell] = _level(board.cells[cell])
    for cell in range(area):
        planes[START_LUMEN * area + cell] = _level(board.start_cells[cell])


@subroutine
def _level(amount: int) -> np.int32:
    """Rounded up, so that only an empty cell is 0. It stays in 32 bits, which fits more cells into an instruction."""
    capped = min(np.int32(amount), np.int32(FULL * LUMEN_PER_LEVEL))
    return np.int32(np.uint32(capped + LUMEN_PER_LEVEL - 1) // np.uint32(LUMEN_PER_LEVEL))


@subroutine
def _write_fleet_planes(board: Board, rules: PackedRules, fleet: int, planes: Span) -> None:
    size, area = board.size, board.area
    for place in range(OWN_SHIPS * area, _PLANE_COUNT * area):
        planes[place] = 0
    for ship in range(board.ship_count):
        cell, own = cell_of(board, ship), board.ship_fleet[ship] == fleet
        load = min(FULL, quotient(board.ship_cargo[ship] * FULL, rules.hold))
        planes[(OWN_SHIPS if own else RIVAL_SHIPS) * area + cell] = FULL
        planes[(OWN_CARGO if own else RIVAL_CARGO) * area + cell] = load
    mark_inspired(board, rules, planes, INSPIRED * area, FULL)
    planes[OWN_YARD * area + board.yard_y[fleet] * size + board.yard_x[fleet]] = FULL
    for other in range(board.fleets):
        cell = board.yard_y[other] * size + board.yard_x[other]
        planes[(OWN_PORTS if other == fleet else RIVAL_PORTS) * area + cell] = FULL
    for relay in range(board.relay_count):
        cell = board.relay_y[relay] * size + board.relay_x[relay]
        planes[(OWN_PORTS if board.port[cell] == fleet else RIVAL_PORTS) * area + cell] = FULL


@subroutine
def _write_numbers(board: Board, rules: PackedRules, fleet: int, numbers: Span) -> None:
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


@subroutine
def _write_mask(board: Board, rules: PackedRules, fleet: int, mask: Span) -> None:
    build, empty = board.area * ORDER_CHOICES, span(_EMPTY_MASK)
    for place in range(build):
        mask[place] = empty[place]
    # Whose ship comes next is hard to predict, so a rival's cell is written too, with zeros.
    for ship in range(board.ship_count):
        first, own = cell_of(board, ship) * ORDER_CHOICES, board.ship_fleet[ship] == fleet
        can_move = own & (board.ship_cargo[ship] >= fuel_to_leave(board, rules, ship))
        for order in range(NORTH, RELAY):
            mask[first + order] = can_move
        mask[first + RELAY] = own & can_become_relay(board, rules, ship, board.bank[fleet])
    mask[build], mask[build + 1] = True, board.bank[fleet] >= rules.ship_cost


@subroutine
def can_become_relay(board: Board, rules: PackedRules, ship: int, budget: int) -> bool:
    on_port = board.port[board.ship_y[ship], board.ship_x[ship]] != NOBODY
    return not on_port and relay_price(board, rules, ship) <= budget
