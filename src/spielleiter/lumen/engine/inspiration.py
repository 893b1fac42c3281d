"""Who is inspired. It follows from the ships' places, so it is not stored, but worked out for the ships in question."""

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.jit.intrinsics import BYTE_LANES, bytes_other_than, count_bits, lowest_bit, points_within
from spielleiter.jit.spans import Span
from spielleiter.lumen.engine.layout import Board, PackedRules
from spielleiter.lumen.engine.ships import cell_of, ships_from


@subroutine
def inspired_among(board: Board, rules: PackedRules, first: int, ships: int) -> int:
    """The inspired ones of some ships. Bit 0 stands for the ship `first`, in `ships` and in the result."""
    if not rules.inspiration or not ships:
        return 0
    # A ship is compared with 64 others at a time. The length of a board's arrays is a multiple of that.
    last = board.ship_count - 1 & -BYTE_LANES
    inspired, last_ships = 0, ships_from(board, last)
    while ships:
        bit = lowest_bit(ships)
        ships &= ships - 1
        rivals = count_bits(_rivals_near(board, rules, first + bit, last) & last_ships)
        others = last
        while others:
            others -= BYTE_LANES
            rivals += count_bits(_rivals_near(board, rules, first + bit, others))
        inspired |= (rivals >= rules.inspiration_ships) << bit
    return inspired


@subroutine
def _rivals_near(board: Board, rules: PackedRules, ship: int, first: int) -> int:
    xs, ys, fleets = board.ship_x, board.ship_y, board.ship_fleet
    near = points_within(xs, ys, first, xs[ship], ys[ship], board.size, rules.inspiration_radius)
    return near & bytes_other_than(fleets, first, fleets[ship])


@subroutine
def is_inspired(board: Board, rules: PackedRules, ship: int) -> bool:
    return inspired_among(board, rules, ship, int(np.int64(1))) != 0


@subroutine
def mark_inspired(board: Board, rules: PackedRules, plane: Span, value: int) -> None:
    """Write the value on the inspired ships' cells."""
    for first in range(0, board.ship_count, BYTE_LANES):
        ships = inspired_among(board, rules, first, ships_from(board, first))
        while ships:
            plane[cell_of(board, first + lowest_bit(ships))] = value
            ships &= ships - 1
