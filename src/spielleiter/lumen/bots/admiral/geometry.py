"""Distances, neighbours and blurring on the torus."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.records import Workspace

Field = NDArray[np.float32]
# x, y and the size of the map.
Point = tuple[Any, Any, Any]


@subroutine
def neighbour_of(work: Workspace, cell: int, move: int) -> Any:
    """As a 64-bit number like other cells: Numba compiles a function anew for each type that it is given."""
    return np.int64(work.neighbour[cell, move])


@subroutine
def point_of(work: Workspace, cell: int) -> Point:
    return work.x[cell], work.y[cell], np.float32(work.size)


@subroutine
def steps_from(point: Point, work: Workspace, cell: int) -> Any:
    """With the point looked up beforehand, a loop over all cells can take eight of them at once."""
    x, y, size = point
    across, down = abs(work.x[cell] - x), abs(work.y[cell] - y)
    return min(across, size - across) + min(down, size - down)


@subroutine
def steps_between(work: Workspace, cell: int, other: int) -> Any:
    return steps_from(point_of(work, other), work, cell)


@subroutine
def add_port_steps(work: Workspace, port: int) -> None:
    point = point_of(work, port)
    for cell in range(work.cells):
        work.home_steps[cell] = min(work.home_steps[cell], steps_from(point, work, cell))


@subroutine
def nearest_port(work: Workspace, fleet: int, cell: int) -> int:
    nearest, fewest = cell, 1e9
    for index in range(work.port_count):
        port = work.ports[index]
        steps = steps_between(work, cell, port)
        if work.port[port] == fleet and steps < fewest:
            nearest, fewest = port, steps
    return nearest


@subroutine
def mean_factor(decay: float) -> float:
    """What turns the sums of `blur` into means."""
    return ((1 - decay) / (1 + decay)) ** 2


@subroutine
def blur(work: Workspace, field: Field, decay: np.float32) -> None:
    """Replace each cell by the sum of all cells, weighted by `decay` to the power of their distance.

    That weight is a product of one factor for each axis, so running sums along columns and then rows give it.
    """
    size = work.size
    carried = work.carried
    for _ in range(2):
        for line in range(size):
            carried[0, line] = carried[1, line] = 0
        for cell in range(work.cells):
            work.blurred[cell] = -field[cell]
        # The first lap only gathers what comes round the torus.
        for row in range(size):
            for side in range(2):
                start = np.uint32((size - 1 - row if side else row) * size)
                for line in range(np.uint32(size)):
                    carried[side, line] = carried[side, line] * decay + field[start + line]
        for row in range(size):
            for side in range(2):
                start = np.uint32((size - 1 - row if side else row) * size)
                for line in range(np.uint32(size)):
                    carried[side, line] = carried[side, line] * decay + field[start + line]
                    work.blurred[start + line] += carried[side, line]
        for y in range(size):
            for x in range(size):
                field[np.uint32(x * size + y)] = work.blurred[np.uint32(y * size + x)]
