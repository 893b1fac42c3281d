"""Makes boards/standard.geometry.json from Natural Earth's coastlines and sketch.toml.

npm pack world-atlas@2.0.2 && tar xf world-atlas-2.0.2.tgz
python scripts/draw_board package/land-50m.json
"""

import argparse
import json
import tomllib
from itertools import combinations
from pathlib import Path

import msgspec
import numpy as np
import shapely
from placing import aside_spot, bend, course, label_spot
from projection import HEIGHT, WIDTH, Points
from regions import FRAME, curve, cut, pixels, read_land
from shapely import Geometry, LineString, Point

from spielleiter.diplomacy.drawing.sizes import CENTRE_RADIUS, GRID, UNIT_RADIUS, label_size
from spielleiter.diplomacy.model import geometry
from spielleiter.diplomacy.model.board import SHIPPED_BOARDS
from spielleiter.diplomacy.model.places import province_of

Sketch = dict[str, dict[str, str]]

_BORDER_ROUGHNESS = 2.2
_SMALLEST_HATCHED = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("land", type=Path, help="land-50m.json of the npm package world-atlas")
    sketch = tomllib.loads(Path(__file__).with_name("sketch.toml").read_text(encoding="utf-8"))
    board = make_board(read_land(parser.parse_args().land, sketch["channels"].values()), sketch)
    (SHIPPED_BOARDS / "standard.geometry.json").write_text(
        one_entry_a_line(msgspec.to_builtins(board)) + "\n", encoding="utf-8"
    )


def make_board(land: Geometry, sketch: Sketch) -> geometry.Geometry:
    provinces, impassable = cut_land(land, sketch)
    sea_borders = [curve(line) for line in sketch["sea_borders"].values()]
    seas, _ = cut(FRAME - land, sea_borders, {code: pixels(text) for code, text in sketch["sea"].items()})
    regions = provinces | seas
    units = spots(sketch["land"] | sketch["sea"] | sketch["coasts"])
    centres = spots(sketch["centres"])
    bends = find_bends(regions, units, set(sketch["land"]))
    countries = [
        shapely.union_all([provinces[code] for code in codes.split()]) for codes in sketch["countries"].values()
    ]
    return geometry.Geometry(
        width=WIDTH,
        height=HEIGHT,
        shallows=path(land.buffer(5).simplify(0.8) & FRAME),
        shore=path(land.boundary - FRAME.boundary),
        impassable=path(impassable),
        hatching=path(hatching(impassable)),
        # Their ends lie hidden under the land.
        sea_borders=path(shapely.union_all([line & FRAME for line in sea_borders])),
        country_borders=path(
            shapely.union_all([country.boundary for country in countries]) - land.boundary.buffer(0.5)
        ),
        canals=path(shapely.union_all([curve(line) & land for line in sketch["canals"].values()])),
        crossings=path(shapely.union_all([curve(line) for line in sketch["crossings"].values()])),
        outlines={code: path(province) for code, province in provinces.items()},
        seas={code: path(reaching_under(sea, land)) for code, sea in seas.items()},
        centres={code: whole(centre) for code, centre in centres.items()},
        places=find_places(land, regions, units, centres, bends),
        bends={f"{a} {b}": whole(control) for (a, b), control in bends.items()},
    )


def cut_land(land: Geometry, sketch: Sketch) -> tuple[dict[str, Geometry], Geometry]:
    """The provinces, and the land that belongs to none."""
    seeds = {code: pixels(f"{text} {sketch['outlying'].get(code, '')}") for code, text in sketch["land"].items()}
    seeds |= {code: pixels(text) for code, text in sketch["impassable"].items()}
    provinces, rest = cut(land, [curve(line, _BORDER_ROUGHNESS) for line in sketch["borders"].values()], seeds)
    impassable = [provinces.pop(code) for code in sketch["impassable"]]
    for piece in rest:
        # A border that crosses a ragged coast twice cuts off a scrap, which goes to its neighbour.
        shared = {code: (piece & province).length for code, province in provinces.items()}
        if any(shared.values()):
            provinces[max(shared, key=shared.__getitem__)] |= piece
        else:
            impassable.append(piece)
    return provinces, shapely.union_all(impassable)


def find_bends(regions: dict[str, Geometry], units: dict[str, Points], land: set[str]) -> dict[tuple[str, str], Points]:
    # An arrow to a coast should come by water, not across its province.
    open_to = {
        place: (regions[place] if place in regions else Point(unit).buffer(40)).buffer(2).simplify(2)
        for place, unit in units.items()
    }
    bends = {}
    for a, b in combinations(sorted(units), 2):
        first, second = regions[province_of(a)], regions[province_of(b)]
        if first is not second and first.intersects(second):
            others = [
                Point(unit) for place, unit in units.items() if province_of(place) not in map(province_of, (a, b))
            ]
            obstacles = shapely.union_all(others).buffer(UNIT_RADIUS + 6, quad_segs=3)
            bends[a, b] = bend(units[a], units[b], open_to[a] | open_to[b], obstacles, 0.9 if {a, b} & land else 2)
    return bends


def find_places(
    land: Geometry,
    regions: dict[str, Geometry],
    units: dict[str, Points],
    centres: dict[str, Points],
    bends: dict[tuple[str, str], Points],
) -> dict[str, geometry.PlacePoints]:
    dots = [Point(centre).buffer(CENTRE_RADIUS + 2) for centre in centres.values()]
    arrows = shapely.union_all([course(units[a], control, units[b]) for (a, b), control in bends.items()])
    # At sea, a fleet may wear the wide ring of a convoy.
    discs = [Point(unit).buffer(UNIT_RADIUS + (4 if land.contains(Point(unit)) else 7)) for unit in units.values()]
    labels, boxes = {}, []
    for place, unit in units.items():
        size = np.array(label_size(place))
        taken = shapely.union_all([*discs, *dots, *boxes])
        region = regions[province_of(place)]
        if "/" in place:
            # A coast is named in the water before it.
            region = region.buffer(26) - land
        labels[place] = label_spot(region, land - region, unit, size, taken, arrows)
        boxes.append(shapely.box(*labels[place] - size / 2, *labels[place] + size / 2))
    places, asides = {}, []
    for place, unit in units.items():
        neighbours = [disc for other, disc in zip(units, discs, strict=True) if other != place]
        aside = aside_spot(regions[province_of(place)], unit, shapely.union_all([*boxes, *dots, *neighbours, *asides]))
        asides.append(Point(aside).buffer(UNIT_RADIUS / 2))
        places[place] = geometry.PlacePoints(unit=whole(unit), aside=whole(aside), label=whole(labels[place]))
    return places


def reaching_under(sea: Geometry, land: Geometry) -> Geometry:
    """The sea with its coast moved inland, where the land hides it and it needs few points."""
    hidden = sea.buffer(12) & land.buffer(-0.1)
    parts = shapely.get_parts((sea.buffer(0.6) | hidden).buffer(-0.5).buffer(0.5))
    return shapely.union_all([shapely.Polygon(part.exterior).simplify(2) for part in parts if part.intersects(sea)])


def hatching(area: Geometry) -> Geometry:
    large = shapely.union_all([part for part in shapely.get_parts(area) if part.area > _SMALLEST_HATCHED])
    lines = [LineString([(x, 0), (x - HEIGHT, HEIGHT)]) for x in range(0, WIDTH + HEIGHT, 8)]
    return shapely.union_all(lines) & large


def spots(texts: dict[str, str]) -> dict[str, Points]:
    return {name: pixels(text)[0].round() for name, text in texts.items()}


def whole(point: Points) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def path(shape: Geometry) -> str:
    """Short SVG path data: whole steps of the grid, each relative to the last point."""
    closed = shapely.get_dimensions(shape) == 2
    lines = shapely.get_rings(shapely.get_parts(shape)) if closed else shapely.get_parts(shapely.line_merge(shape))
    data = ""
    for line in lines:
        points = (shapely.get_coordinates(line) / GRID).round().astype(int)
        steps = " ".join(f"{dx} {dy}" for dx, dy in np.diff(points[:-1] if closed else points, axis=0) if dx or dy)
        if steps:
            data += f"M{points[0, 0]} {points[0, 1]}l{steps}{'z' if closed else ''}"
    return data.replace(" -", "-")


def one_entry_a_line(value: object, depth: int = 2) -> str:
    if not depth or not isinstance(value, dict):
        return json.dumps(value)
    return "{\n" + ",\n".join(f'"{key}": {one_entry_a_line(item, depth - 1)}' for key, item in value.items()) + "\n}"


if __name__ == "__main__":
    main()
