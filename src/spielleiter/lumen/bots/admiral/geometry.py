"""Distances and neighbourhoods on the chart."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import Chart

Field = NDArray[np.float32]
# x, y and the size of the map.
Spot = tuple[Any, Any, Any]


@part
def reached(chart: Chart, cell: int, move: int) -> Any:
    """As a 64-bit number like other cells: Numba compiles a function anew for each type that it is given."""
    return np.int64(chart.beside[cell, move])


@part
def spot_of(chart: Chart, cell: int) -> Spot:
    return chart.x[cell], chart.y[cell], np.float32(chart.size)


@part
def steps_from(spot: Spot, chart: Chart, cell: int) -> Any:
    """With the spot looked up beforehand, a loop over all cells can take eight of them at once."""
    x, y, size = spot
    across, down = abs(chart.x[cell] - x), abs(chart.y[cell] - y)
    return min(across, size - across) + min(down, size - down)


@part
def steps_between(chart: Chart, cell: int, other: int) -> Any:
    return steps_from(spot_of(chart, other), chart, cell)


@part
def add_home(chart: Chart, port: int) -> None:
    spot = spot_of(chart, port)
    for cell in range(chart.cells):
        chart.home_steps[cell] = min(chart.home_steps[cell], steps_from(spot, chart, cell))


@part
def nearest_port(chart: Chart, fleet: int, cell: int) -> int:
    nearest, fewest = cell, 1e9
    for index in range(chart.port_count):
        port = chart.ports[index]
        steps = steps_between(chart, cell, port)
        if chart.port[port] == fleet and steps < fewest:
            nearest, fewest = port, steps
    return nearest


@part
def mean_factor(decay: float) -> float:
    """What turns the sums of `spread` into means."""
    return ((1 - decay) / (1 + decay)) ** 2


@part
def spread(chart: Chart, field: Field, decay: np.float32) -> None:
    """Replace each cell by the sum of all cells, weighted by `decay` to the power of their distance.

    That weight is a product of one factor for each axis, so running sums along columns and then rows give it.
    """
    size = chart.size
    carried = chart.carried
    for _ in range(2):
        for line in range(size):
            carried[0, line] = carried[1, line] = 0
        for cell in range(chart.cells):
            chart.blurred[cell] = -field[cell]
        # The first lap only gathers what comes round the torus.
        for step in range(2 * size):
            ahead = np.uint32(step % size * size)
            back = np.uint32((size - 1 - step % size) * size)
            counts = np.float32(step >= size)
            for line in range(np.uint32(size)):
                carried[0, line] = carried[0, line] * decay + field[ahead + line]
                carried[1, line] = carried[1, line] * decay + field[back + line]
                chart.blurred[ahead + line] += counts * carried[0, line]
                chart.blurred[back + line] += counts * carried[1, line]
        for y in range(size):
            for x in range(size):
                field[np.uint32(x * size + y)] = chart.blurred[np.uint32(y * size + x)]
