"""Curves as lists of points, which are easy to shorten and to measure."""

from collections.abc import Sequence
from itertools import pairwise

from spielleiter.diplomacy.drawing.svg import Point

Curve = list[Point]

_STEPS = 14


def direction(start: Point, end: Point) -> Point:
    return (end - start) / abs(end - start) if end != start else 1


def bent(start: Point, control: Point, end: Point) -> Curve:
    shares = [step / _STEPS for step in range(_STEPS + 1)]
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares]


def through(points: Sequence[Point]) -> Curve:
    """A smooth curve through all the points."""
    headings = [direction(a, b) for a, b in zip([points[0], *points[:-1]], [*points[1:], points[-1]], strict=True)]
    curve = [points[0]]
    for (start, end), (leaving, arriving) in zip(pairwise(points), pairwise(headings), strict=True):
        pull = abs(end - start) / 3
        first, second = bent(start, start + leaving * pull, end - arriving * pull), bent(
            start + leaving * pull, end - arriving * pull, end
        )
        curve += [first[step] + (second[step] - first[step]) * step / _STEPS for step in range(1, _STEPS + 1)]
    return curve


def around(start: Point, end: Point, obstacles: Sequence[tuple[Point, float]]) -> Curve:
    """The flattest arc that keeps out of the obstacles, each a middle and a radius, as well as an arc can."""
    middle = (start + end) / 2
    near = [(at, radius) for at, radius in obstacles if abs(at - middle) < abs(end - start) / 2 + 2 * radius]

    def cost(curve: Curve) -> float:
        return length(curve) + 2 * sum(max(0, radius - abs(point - at)) for point in curve for at, radius in near)

    bulges = (0.1, -0.1, 0.25, -0.25, 0.45, -0.45, 0.7, -0.7)
    return min((bent(start, middle + (end - start) * 1j * bulge, end) for bulge in bulges), key=cost)


def length(curve: Curve) -> float:
    return sum(abs(b - a) for a, b in pairwise(curve))


def point_at(curve: Curve, share: float) -> Point:
    return shortened(curve, share * length(curve), 0)[0]


def shortened(curve: Curve, at_start: float, at_end: float) -> Curve:
    """The curve without its ends. At least two points are left."""
    return _without_start(_without_start(curve, at_start)[::-1], at_end)[::-1]


def _without_start(curve: Curve, distance: float) -> Curve:
    for index, (a, b) in enumerate(pairwise(curve)):
        if distance < abs(b - a):
            return [a + direction(a, b) * distance, *curve[index + 1 :]]
        distance -= abs(b - a)
    return [curve[-1] - direction(curve[-2], curve[-1]), curve[-1]]
