"""Geometry for compiled bots."""

from spielleiter.jit.compiler import subroutine
from spielleiter.jit.spans import span
from spielleiter.lumen.engine.layout import Board, PackedRules


@subroutine
def distance(size: int, x: int, y: int, to_x: int, to_y: int) -> int:
    across, down = abs(to_x - x), abs(to_y - y)
    return min(across, size - across) + min(down, size - down)


@subroutine
def wrapped(coordinate: int, size: int) -> int:
    """A coordinate that is at most one map off, brought back onto the torus."""
    return coordinate + size if coordinate < 0 else coordinate - size if coordinate >= size else coordinate


@subroutine
def destination(board: Board, rules: PackedRules, ship: int, order: int) -> tuple[int, int]:
    return span(rules.next_x)[order, board.ship_x[ship]] + 0, span(rules.next_y)[order, board.ship_y[ship]] + 0
