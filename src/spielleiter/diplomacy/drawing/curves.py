"""Curves as lists of points, which are easy to shorten and to measure."""

from collections.abc import Sequence
from itertools import pairwise

from spielleiter.core.support.svg import Point

Curve = list[Point]

# Long curves need more points to look smooth.
_FEWEST_STEPS = 10
_PIXELS_PER_STEP = 20


def direction(start: Point, end: Point) -> Point:
    return (end - start) / abs(end - start) if end != start else 1


def bent(start: Point, control: Point, end: Point) -> Curve:
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in _shares(start, end)]


def through(points: Sequence[Point]) -> Curve:
    """A smooth curve through all the points."""
    headings = [direction(a, b) for a, b in zip([points[0], *points[:-1]], [*points[1:], points[-1]], strict=True)]
    curve = [points[0]]
    for (start, end), (leaving, arriving) in zip(pairwise(points), pairwise(headings), strict=True):
        pull = abs(end - start) / 3
        a, b = start + leaving * pull, end - arriving * pull
        curve += [
            (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * a + t * b) + t**3 * end for t in _shares(start, end)[1:]
        ]
    return curve


def around(
    start: Point, control: Point, end: Point, obstacles: Sequence[tuple[Point, float]], bulges: Sequence[float]
) -> Curve:
    """The curve, pulled to its right by that of the bulges which best avoids the obstacles (middle and radius)."""
    middle = (start + end) / 2
    reach = abs(end - start) / 2 + abs(control - middle) / 2
    near = [(at, radius) for at, radius in obstacles if abs(at - middle) < reach + 2 * radius]

    def pulled(bulge: float) -> Curve:
        return bent(start, control + direction(start, end) * 1j * bulge, end)

    def cost(bulge: float) -> float:
        curve = pulled(bulge)
        return 0.12 * abs(bulge) + sum(max(0, radius - distance(at, curve)) for at, radius in near)

    return pulled(min(bulges, key=cost))


def distance(point: Point, curve: Curve) -> float:
    """From the point to the piece of the curve around the nearest of its points."""
    index = min(range(len(curve)), key=lambda i: abs(curve[i] - point))
    a, b = curve[max(index - 1, 0)], curve[min(index + 1, len(curve) - 1)]
    local = (point - a) / direction(a, b)
    return abs(local - min(max(local.real, 0), abs(b - a)))


def length(curve: Curve) -> float:
    return sum(abs(b - a) for a, b in pairwise(curve))


def point_at(curve: Curve, share: float) -> Point:
    return shortened(curve, share * length(curve), 0)[0]


def shortened(curve: Curve, at_start: float, at_end: float) -> Curve:
    """The curve without its ends. At least two points are left."""
    return _without_start(_without_start(curve, at_start)[::-1], at_end)[::-1]


def _shares(start: Point, end: Point) -> list[float]:
    steps = max(_FEWEST_STEPS, round(abs(end - start) / _PIXELS_PER_STEP))
    return [step / steps for step in range(steps + 1)]


def _without_start(curve: Curve, cut: float) -> Curve:
    for index, (a, b) in enumerate(pairwise(curve)):
        if cut < abs(b - a):
            return [a + direction(a, b) * cut, *curve[index + 1 :]]
        cut -= abs(b - a)
    return [curve[-1] - direction(curve[-2], curve[-1]), curve[-1]]
