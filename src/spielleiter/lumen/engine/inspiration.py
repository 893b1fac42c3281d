"""Who is inspired. It follows from the ships' places, so it is not stored, but worked out for the ships in question."""

from spielleiter.jit.compiler import subroutine
from spielleiter.jit.intrinsics import LANES, count_bits, lanes_other_than, lanes_within
from spielleiter.lumen.engine.layout import Board, PackedRules


@subroutine
def is_inspired(board: Board, rules: PackedRules, ship: int) -> bool:
    """Compares the ship with 64 others at a time. The length of a board's arrays is a multiple of that."""
    if not rules.inspiration:
        return False
    x, y, fleet = board.ship_x[ship], board.ship_y[ship], board.ship_fleet[ship]
    rivals = first = 0
    while True:
        near = lanes_within(board.ship_x, board.ship_y, first, x, y, board.size, rules.inspiration_radius)
        near &= lanes_other_than(board.ship_fleet, first, fleet)
        first += LANES
        if first >= board.ship_count:
            # Shift out the lanes past the last ship.
            return bool(rivals + count_bits(near << first - board.ship_count) >= rules.inspiration_ships)
        rivals += count_bits(near)
