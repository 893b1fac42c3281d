"""Distances and neighbourhoods on the chart."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import Chart

Field = NDArray[np.float32]


@part
def steps_between(chart: Chart, cell: int, other: int) -> Any:
    """In single precision, which halves the time of loops over all cells."""
    size = np.float32(chart.size)
    across, down = abs(chart.x[cell] - chart.x[other]), abs(chart.y[cell] - chart.y[other])
    return min(across, size - across) + min(down, size - down)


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
