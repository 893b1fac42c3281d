"""Cuts Natural Earth's land, and the water around it, into provinces along the sketched lines."""

import json
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import shapely
from projection import HEIGHT, WIDTH, Points, project
from scipy.interpolate import make_interp_spline
from shapely import Geometry, LineString, Point, Polygon

from spielleiter.diplomacy.drawing.sizes import GRID

FRAME = shapely.box(0, 0, WIDTH, HEIGHT)
_SMALLEST_ISLAND = 30
_SMALLEST_LAKE = 400
_CHANNEL_WIDTH = 4.4


def pixels(text: str) -> Points:
    return project(np.array([pair.split(",") for pair in text.split()], dtype=float))


def read_land(path: Path, channels: Iterable[str]) -> Geometry:
    """The land within the frame, without fjords and islets too small to be seen."""
    europe = shapely.box(-50, 15, 90, 75)
    outlines = [shapely.make_valid(polygon) & europe for polygon in _topojson_polygons(path)]
    land = shapely.make_valid(shapely.transform(shapely.union_all(outlines).segmentize(1), project)).buffer(0)
    land = _without_specks(land).buffer(1.1).buffer(-1.5).buffer(0.4)
    land -= shapely.union_all([curve(channel).buffer(_CHANNEL_WIDTH / 2) for channel in channels])
    return shapely.set_precision(_without_specks(land).simplify(0.33) & FRAME, GRID)


def _topojson_polygons(path: Path) -> Iterable[Polygon]:
    topology = json.loads(path.read_text(encoding="utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    for rings in topology["objects"]["land"]["geometries"][0]["arcs"]:
        shell, *holes = [np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in ring]) for ring in rings]
        # Eurasia crosses the date line.
        shell[:, 0] = np.unwrap(shell[:, 0], period=360)
        shell[:, 0] -= 360 * np.round(shell[:, 0].mean() / 360)
        yield Polygon(shell, holes)


def _without_specks(land: Geometry) -> Geometry:
    return shapely.union_all(
        [
            Polygon(part.exterior, [hole for hole in part.interiors if Polygon(hole).area > _SMALLEST_LAKE])
            for part in shapely.get_parts(land)
            if part.area > _SMALLEST_ISLAND
        ]
    )


def curve(text: str, roughness: float = 0) -> LineString:
    """A smooth line through the points, which meanders by about `roughness` pixels, the same way in every run."""
    points = pixels(text)
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    steps = np.linspace(0, along[-1], int(along[-1] / 2) + 2)
    line = make_interp_spline(along, points, k=min(2, len(points) - 1))(steps)
    random = np.random.default_rng(zlib.crc32(text.encode()))
    for wavelength, share in ((13, 1), (5, 0.5)):
        knots = np.linspace(0, along[-1], int(along[-1] / wavelength) + 3)
        offsets = random.uniform(-roughness, roughness, (len(knots), 2)) * share
        offsets[[0, -1]] = 0
        line += make_interp_spline(knots, offsets, k=2)(steps)
    line[[0, -1]] = points[[0, -1]]
    return shapely.set_precision(LineString(line).simplify(0.33), GRID)


def cut(
    area: Geometry, lines: Iterable[Geometry], seeds: Mapping[str, Points]
) -> tuple[dict[str, Geometry], list[Polygon]]:
    """The pieces of the area that hold each name's seeds, and the pieces that hold none."""
    edges = shapely.union_all([area.boundary, *lines], grid_size=GRID)
    pieces = shapely.get_parts(shapely.polygonize(shapely.get_parts(edges)))
    named: dict[str, list[Polygon]] = {name: [] for name in seeds}
    rest = []
    for piece in pieces:
        if (piece & area).area < piece.area / 2:
            continue
        names = [name for name, points in seeds.items() if any(piece.contains(Point(p)) for p in points)]
        if len(names) > 1:
            raise SystemExit(f"no border parts {' and '.join(names)}")
        (named[names[0]] if names else rest).append(piece)
    if missing := [name for name, found in named.items() if not found]:
        raise SystemExit(f"the place of {' and '.join(missing)} lies on the wrong side of the coast")
    return {name: shapely.union_all(found) for name, found in named.items()}, rest
