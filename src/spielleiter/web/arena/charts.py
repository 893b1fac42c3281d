"""The rating charts: their axes, and their lines as SVG."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from spielleiter.core.support import svg
from spielleiter.core.support.charts import Axis

Point = tuple[float, float]
# The lines are drawn in a square of this side, which the page stretches.
_SIDE = 1000


def percent(value: float, axis: Axis) -> float:
    """The value's position along the axis, for CSS."""
    return round(axis.place(value, 0, 100), 2)


def rating_axis(intervals: Iterable[tuple[float, float]]) -> Axis:
    """For the intervals beside a table of ratings."""
    return Axis.around((end for interval in intervals for end in interval), 5)


class RatingLine(Struct, frozen=True):
    name: str
    points: Sequence[Point]
    # The outline of its interval, if that is shown.
    band: Sequence[Point] = ()


class LineChart(Struct, frozen=True):
    x: Axis
    y: Axis
    lines: Sequence[RatingLine]

    @classmethod
    def of(cls, lines: Sequence[RatingLine]) -> "LineChart":
        points = [point for line in lines for point in line.points]
        heights = [y for line in lines for _, y in [*line.points, *line.band]] or [0]
        margin = max(10.0, (max(heights) - min(heights)) / 20)
        y = Axis.around([min(heights) - margin, max(heights) + margin])
        return cls(Axis.around([0, *(x for x, _ in points)]), y, lines)

    def to_svg(self) -> str:
        """The lines and their intervals. The template adds the axes, and the style sheet the colours."""
        groups = [self._draw_line(line, number) for number, line in enumerate(self.lines)]
        return svg.element("svg", *groups, viewBox=f"0 0 {_SIDE} {_SIDE}", preserveAspectRatio="none")

    def _draw_line(self, line: RatingLine, number: int) -> str:
        band = [self._shape("polygon", line.band)] if line.band else []
        # The last point twice, so that a single one shows as a dot.
        curve = self._shape("polyline", [*line.points, *line.points[-1:]], single=len(line.points) == 1)
        title = svg.element("title", svg.plain(line.name))
        return svg.element("g", title, *band, curve, style=f"--colour: var(--c{number})")

    def _shape(self, name: str, points: Sequence[Point], single: bool = False) -> str:
        placed = [(self.x.place(x, 0, _SIDE), self.y.place(y, _SIDE, 0)) for x, y in points]
        written = " ".join(f"{svg.number(x)},{svg.number(y)}" for x, y in placed)
        return svg.element(name, points=written, **({"class": "single"} if single else {}))
