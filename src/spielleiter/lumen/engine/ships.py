"""Sets of a board's ships, as numbers with a bit for each of 64 ships. Bit 0 stands for the ship `first`.

Which ship comes next in a list is hard to predict, so a loop over a set's bits is quicker than a test of each ship.
"""

from spielleiter.jit.compiler import subroutine
from spielleiter.jit.intrinsics import BYTE_LANES, bytes_other_than
from spielleiter.lumen.engine.layout import Board


@subroutine
def ships_from(board: Board, first: int) -> int:
    """All ships from `first` on. There must be one."""
    return -1 if board.ship_count - first >= BYTE_LANES else int(~(-1 << board.ship_count - first))


@subroutine
def ships_of(board: Board, first: int, fleet: int) -> int:
    """`first` is a multiple of 64."""
    return ships_from(board, first) & ~bytes_other_than(board.ship_fleet, first, fleet)


@subroutine
def cell_of(board: Board, ship: int) -> int:
    cell: int = board.ship_y[ship] * board.size + board.ship_x[ship]
    return cell
