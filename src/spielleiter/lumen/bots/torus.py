"""Geometry for compiled bots."""

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.engine.codes import STEP_X, STEP_Y
from spielleiter.lumen.engine.layout import Board


@subroutine
def distance(size: int, x: int, y: int, to_x: int, to_y: int) -> int:
    across, down = abs(to_x - x), abs(to_y - y)
    return min(across, size - across) + min(down, size - down)


@subroutine
def wrapped(coordinate: int, size: int) -> int:
    """A coordinate that is at most one map off, brought back onto the torus."""
    return coordinate + size if coordinate < 0 else coordinate - size if coordinate >= size else coordinate


@subroutine
def destination(board: Board, ship: int, order: int) -> tuple[int, int]:
    x, y = board.ship_x[ship] + STEP_X[order], board.ship_y[ship] + STEP_Y[order]
    return wrapped(x, board.size), wrapped(y, board.size)
