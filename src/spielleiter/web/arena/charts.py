"""Where things go in the charts. The templates draw them."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

Point = tuple[float, float]


class Axis(Struct, frozen=True):
    low: float
    high: float
    ticks: list[int]

    @classmethod
    def around(cls, values: Iterable[float], most_ticks: int = 6) -> "Axis":
        """With ticks at round numbers."""
        known = list(values) or [0]
        low, high = min(known), max(max(known), min(known) + 1)
        rough = max(1.0, (high - low) / most_ticks)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        return cls(low, high, list(range(math.ceil(low / step) * step, math.floor(high) + 1, step)))

    def percent(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)


class Line(Struct, frozen=True):
    name: str
    points: Sequence[Point]
    # The outline of its interval, if that is shown.
    band: Sequence[Point] = ()


class LineChart(Struct, frozen=True):
    x: Axis
    y: Axis
    lines: Sequence[Line]

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "LineChart":
        points = [point for line in lines for point in line.points]
        heights = [y for line in lines for _, y in [*line.points, *line.band]] or [0]
        margin = max(10.0, (max(heights) - min(heights)) / 20)
        y = Axis.around([min(heights) - margin, max(heights) + margin])
        return cls(Axis.around([0, *(x for x, _ in points)]), y, lines)

    def path(self, points: Sequence[Point]) -> str:
        """In a square of side 100."""
        return " ".join(f"{self.x.percent(x)},{100 - self.y.percent(y):.2f}" for x, y in points)
