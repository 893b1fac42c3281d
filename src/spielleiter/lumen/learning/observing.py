"""One fleet's view of a board, written by compiled code.

Every byte is written each time. Checking that a caller has left a reused array alone would take longer than that.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.intrinsics import BYTE_LANES, count_bits, lowest_bit, quotient
from spielleiter.jit.spans import Span, copy_bytes, items_from, span
from spielleiter.lumen.engine.codes import NOBODY, NORTH, RELAY, WAIT
from spielleiter.lumen.engine.inspiration import mark_inspired
from spielleiter.lumen.engine.kernel import fuel_to_leave, relay_price
from spielleiter.lumen.engine.layout import MAX_SIZE, Board, PackedRules, aligned_bytes
from spielleiter.lumen.engine.ships import cell_of, ships_from, ships_of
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
PLANE_COUNT = len(PLANES)


def blank_observations(size: int, *shape: int) -> Observation:
    """Not initialised, and in the order in which `write_observation` takes them."""
    planes = (*shape, PLANE_COUNT, size, size)
    return {
        "planes": aligned_bytes(math.prod(planes), np.empty).reshape(planes),
        "numbers": np.empty((*shape, len(NUMBERS)), np.float32),
        "action_mask": np.empty((*shape, mask_length(size)), np.int8),
    }


@compiled
def write_observation(board: Board, rules: PackedRules, fleet: int, planes: Bytes, numbers: Floats, mask: Mask) -> None:
    write_common_planes(board, rules, span(planes))
    write_fleet_view(board, rules, fleet, span(planes), span(numbers), span(mask))


@subroutine
def write_common_planes(board: Board, rules: PackedRules, planes: Span) -> None:
    """Write the planes that all fleets see alike, and clear the others."""
    area = board.area
    for cell in range(area):
        planes[LUMEN * area + cell] = _level(board.cells[cell])
    for cell in range(area):
        planes[START_LUMEN * area + cell] = _level(board.start_cells[cell])
    for place in range(OWN_SHIPS * area, PLANE_COUNT * area):
        planes[place] = 0
    mark_inspired(board, rules, items_from(planes, INSPIRED * area), FULL)


@subroutine
def _level(amount: int) -> np.int32:
    """Rounded up, so that only an empty cell is 0. It stays in 32 bits, which fits more cells into an instruction."""
    capped = min(np.int32(amount), np.int32(FULL * LUMEN_PER_LEVEL))
    return np.int32(np.uint32(capped + LUMEN_PER_LEVEL - 1) // np.uint32(LUMEN_PER_LEVEL))


@subroutine
def write_fleet_view(board: Board, rules: PackedRules, fleet: int, planes: Span, numbers: Span, mask: Span) -> None:
    """The rest of an observation, after `write_common_planes`."""
    build, own_count = board.area * ORDER_CHOICES, 0
    copy_bytes(mask, span(_EMPTY_MASK), build)
    mask[build], mask[build + 1] = True, board.bank[fleet] >= rules.ship_cost
    for first in range(0, board.ship_count, BYTE_LANES):
        own = ships_of(board, first, fleet)
        _write_ships(board, rules, first, ships_from(board, first) & ~own, planes, RIVAL_SHIPS, RIVAL_CARGO)
        _write_ships(board, rules, first, own, planes, OWN_SHIPS, OWN_CARGO)
        _allow_orders(board, rules, first, own, board.bank[fleet], mask)
        own_count += count_bits(own)
    _write_ports(board, fleet, planes)
    _write_numbers(board, rules, fleet, own_count, numbers)


@subroutine
def _write_ships(board: Board, rules: PackedRules, first: int, ships: int, planes: Span, there: int, load: int) -> None:
    while ships:
        ship = first + lowest_bit(ships)
        ships &= ships - 1
        cell = cell_of(board, ship)
        planes[there * board.area + cell] = FULL
        planes[load * board.area + cell] = min(FULL, quotient(board.ship_cargo[ship] * FULL, rules.hold))


@subroutine
def _write_ports(board: Board, fleet: int, planes: Span) -> None:
    size, area = board.size, board.area
    planes[OWN_YARD * area + board.yard_y[fleet] * size + board.yard_x[fleet]] = FULL
    for other in range(board.fleets):
        cell = board.yard_y[other] * size + board.yard_x[other]
        planes[(OWN_PORTS if other == fleet else RIVAL_PORTS) * area + cell] = FULL
    for relay in range(board.relay_count):
        cell = board.relay_y[relay] * size + board.relay_x[relay]
        planes[(OWN_PORTS if board.port[cell] == fleet else RIVAL_PORTS) * area + cell] = FULL


@subroutine
def _write_numbers(board: Board, rules: PackedRules, fleet: int, own_ships: int, numbers: Span) -> None:
    rival_bank = 0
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
def _allow_orders(board: Board, rules: PackedRules, first: int, ships: int, bank: int, mask: Span) -> None:
    while ships:
        ship = first + lowest_bit(ships)
        ships &= ships - 1
        place = cell_of(board, ship) * ORDER_CHOICES
        can_move = board.ship_cargo[ship] >= fuel_to_leave(board, rules, ship)
        mask[place + RELAY] = can_become_relay(board, rules, ship, bank)
        for order in range(NORTH, RELAY):
            mask[place + order] = can_move


@subroutine
def can_become_relay(board: Board, rules: PackedRules, ship: int, budget: int) -> bool:
    return bool(relay_price(board, rules, ship) <= budget and board.port[cell_of(board, ship)] == NOBODY)
