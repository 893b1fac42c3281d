"""Who is inspired. It follows from the ships' places, so it is not stored, but worked out for the ships in question.

A ship is compared with all others, 64 at a time. On a crowded board, `survey_crowd` first counts every ship's rivals
in the rows around it, and notes the inspired ships in `crowd`: a set for each 64 ships.
"""

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.jit.intrinsics import BYTE_LANES, bytes_other_than, count_bits, lowest_bit, points_within
from spielleiter.jit.spans import Span, stack_words
from spielleiter.lumen.engine.layout import MAX_FLEETS, MAX_SHIPS, MAX_SIZE, Board, PackedRules
from spielleiter.lumen.engine.ships import cell_of, ships_from

CROWD_SETS = MAX_SHIPS // BYTE_LANES


@subroutine
def survey_crowd(board: Board, rules: PackedRules, crowd: Span) -> None:
    """Prepare `stack_words(1, CROWD_SETS)` for `inspired_among`."""
    if _is_crowded(board, rules):
        _count_by_rows(board, rules, crowd)


@subroutine
def inspired_among(board: Board, rules: PackedRules, crowd: Span, first: int, ships: int) -> int:
    """The inspired ones of some ships of one set. Bit 0 stands for the ship `first`, in `ships` and in the result."""
    if _is_crowded(board, rules):
        return int(crowd[first // BYTE_LANES] >> first % BYTE_LANES & ships)
    return _compared_with_all(board, rules, first, ships)


@subroutine
def _is_crowded(board: Board, rules: PackedRules) -> bool:
    """If so, the radius is less than half the board's side, since a row holds at most 64 ships."""
    return bool(board.ship_count > BYTE_LANES * (2 * rules.inspiration_radius + 1) and rules.inspiration)


@subroutine
def _count_by_rows(board: Board, rules: PackedRules, crowd: Span) -> None:
    # For each fleet and row, a bit for each cell with another fleet's ship.
    rows = stack_words(MAX_FLEETS, MAX_SIZE)
    size, radius = board.size, rules.inspiration_radius
    for fleet in range(board.fleets):
        for y in range(size):
            rows[fleet, y] = 0
        for ship in range(board.ship_count):
            rows[fleet, board.ship_y[ship]] |= (board.ship_fleet[ship] != fleet) * (1 << board.ship_x[ship])
    for index in range(CROWD_SETS):
        crowd[index] = 0
    for ship in range(board.ship_count):
        rivals = 0
        for step in range(-radius, radius + 1):
            reach = radius - abs(step)
            left, y = board.ship_x[ship] - reach, board.ship_y[ship] + step
            left, y = left + size * (left < 0), y + size * (y < 0) - size * (y >= size)
            cells = ~(-2 << 2 * reach)
            # The second part wraps around the edge. It takes two shifts, because one by 64 is undefined.
            rivals += count_bits(rows[board.ship_fleet[ship], y] & (cells << left | cells >> 1 >> size - 1 - left))
        crowd[ship // BYTE_LANES] |= (rivals >= rules.inspiration_ships) << ship % BYTE_LANES


@subroutine
def _compared_with_all(board: Board, rules: PackedRules, first: int, ships: int) -> int:
    if not rules.inspiration or not ships:
        return 0
    # The length of a board's arrays is a multiple of 64.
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
    return _compared_with_all(board, rules, ship, int(np.int64(1))) != 0


@subroutine
def mark_inspired(board: Board, rules: PackedRules, plane: Span, value: int) -> None:
    """Write the value on the inspired ships' cells."""
    crowd = stack_words(1, CROWD_SETS)
    survey_crowd(board, rules, crowd)
    for first in range(0, board.ship_count, BYTE_LANES):
        ships = inspired_among(board, rules, crowd, first, ships_from(board, first))
        while ships:
            plane[cell_of(board, first + lowest_bit(ships))] = value
            ships &= ships - 1
