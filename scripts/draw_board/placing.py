"""Finds the arrows' courses, and room for labels and dislodged units."""

import numpy as np
import shapely
from projection import Points
from regions import FRAME
from shapely import Geometry, LineString, Point

from spielleiter.diplomacy.drawing.sizes import UNIT_RADIUS


def bend(start: Points, end: Points, within: Geometry, obstacles: Geometry, detour: float) -> Points:
    """The control point of a curve that keeps within an area, going up to `detour` pixels to save one outside."""
    chord = end - start
    normal = np.array([-chord[1], chord[0]])
    controls = np.array(
        [start + chord * along + normal * aside for along in (0.5, 0.3, 0.7) for aside in np.linspace(-0.9, 0.9, 31)]
    )
    curves = [course(start, control, end) for control in controls]
    x, y = shapely.get_coordinates(curves).reshape(len(curves), -1, 2).T
    toll = (
        1
        + detour * ~shapely.contains_xy(within, x, y)
        + 3 * shapely.contains_xy(obstacles, x, y)
        + 1000 * ~shapely.contains_xy(FRAME.buffer(-14), x, y)
    )
    cost = (np.hypot(np.diff(x, axis=0), np.diff(y, axis=0)) * toll[1:]).sum(axis=0)
    cost += 0.03 * np.hypot(*(controls - (start + end) / 2).T)
    return controls[cost.argmin()]


def label_spot(
    region: Geometry, foreign: Geometry, unit: Points, size: Points, taken: Geometry, arrows: Geometry
) -> Points:
    """The middle of a label near the unit: never on what is taken, and if possible inside and off the arrows.

    Where it cannot lie wholly inside, it would rather reach into the sea than into foreign land.
    """
    spots = _spots_around(unit, 66, region)
    boxes = shapely.box(*(spots - size / 2).T, *(spots + size / 2).T)
    free = ~shapely.intersects(boxes, taken)
    spots, boxes = spots[free], boxes[free]
    near = Point(unit).buffer(100)
    cost = (
        0.35 * shapely.area(shapely.difference(boxes, region.buffer(-2) & near))
        + 1.0 * shapely.area(shapely.intersection(boxes, (foreign & near).buffer(3)))
        + 0.4 * shapely.length(shapely.intersection(boxes, arrows & near))
        + np.hypot(*(spots - unit).T)
        + 0.25 * np.abs(spots - unit)[:, 0]
    )
    return spots[cost.argmin()]


def aside_spot(region: Geometry, unit: Points, taken: Geometry) -> Points:
    """Where a dislodged unit stands beside the one that took its place."""
    spots = _spots_around(unit, 60, FRAME.buffer(-UNIT_RADIUS))
    points = shapely.points(spots)
    away = np.hypot(*(spots - unit).T)
    outside = shapely.distance(points, region.buffer(-8))
    free = (shapely.distance(points, taken) > UNIT_RADIUS + 1) & (away > 2 * UNIT_RADIUS)
    return spots[free][(away + 2 * outside)[free].argmin()]


def course(start: Points, control: Points, end: Points) -> LineString:
    t = np.linspace(0, 1, 60)[:, None]
    return LineString((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end)


def _spots_around(middle: Points, reach: int, within: Geometry) -> Points:
    steps = np.arange(-reach, reach + 1, 2)
    spots = middle + np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return spots[shapely.contains_xy(within, *spots.T)]
