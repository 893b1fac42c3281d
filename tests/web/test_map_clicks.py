"""What a click on a Diplomacy map hits, in a browser."""

import pytest
import shapely

from spielleiter.diplomacy.drawing import Convoy, Hold, Move, Scene, Support, Unit, draw, geometry
from spielleiter.diplomacy.drawing.sizes import GRID
from spielleiter.diplomacy.model.board import ARMY, FLEET
from spielleiter.diplomacy.model.places import province_of
from tests.diplomacy.drawing.boards import address, board_of, png, scattered
from tests.diplomacy.drawing.reading import area
from tests.diplomacy.drawing.test_geometry import Map
from tests.diplomacy.positions import STANDARD

BOARDS = {
    "standard": lambda: STANDARD,
    "schematic": lambda: board_of(scattered(40, 1, tunnels=4)),
    "picture": lambda: board_of(scattered(25, 1, at=True) | {"picture": address(png(340, 340))}),
}
HITS = """points => {
    const top = document.querySelector("svg svg").y.baseVal.value;
    return points.map(([x, y]) => document.elementFromPoint(x, y + top).closest("[data-province]")?.dataset ?? {})
        .map(data => [data.province ?? null, data.unit ?? null]);
}"""


def hits(new_page, board, scene, points):
    page = new_page(viewport={"width": 2000, "height": 2000})
    page.set_content(f'<body style="margin:0">{draw(scene, "en", board)}')
    return page.evaluate(HITS, [list(point) for point in points])


@pytest.mark.parametrize("name", BOARDS)
def test_a_click_anywhere_in_a_province_gives_its_code_also_through_arrows(new_page, name):
    board = BOARDS[name]()
    shapes = geometry.load(board)
    regions = {code: area(data, GRID) for code, data in (shapes.outlines | shapes.seas).items()}
    if name == "standard":
        regions = Map().regions
    # A label that reaches over a border counts for its own province.
    labels = shapely.union_all([shapely.Point(spots.label).buffer(24) for spots in shapes.places.values()])
    frame = shapely.box(0, 0, shapes.width, shapes.height)
    wanted = [(code, shapes.places[code].label) for code in regions]
    for code, region in regions.items():
        rim = shapely.get_coordinates((region & frame).buffer(-3).boundary.segmentize(20) - labels)
        wanted += [(code, point) for point in [shapes.places[code].unit, *rim[:: 1 + len(rim) // 40].tolist()]]
    marks = [Move(code, min(others)) for code, others in board.neighbours.items() if others]
    found = hits(new_page, board, Scene("", marks=marks), [point for _, point in wanted])
    assert [(code, at, hit) for (code, at), (hit, _) in zip(wanted, found, strict=True) if hit != code] == []


@pytest.mark.parametrize("kind", [ARMY, FLEET])
@pytest.mark.parametrize("name", BOARDS)
def test_a_click_on_a_unit_gives_the_unit_and_its_province(new_page, name, kind):
    board = BOARDS[name]()
    units = [Unit(board.powers[0], "army" if kind == ARMY else "fleet", place) for place in board.steps[kind]]
    first = units[0].place
    marks = [mark for u in units for mark in (Hold(u.place), Support(u.place, first), Convoy(u.place, first, first))]
    points = [geometry.load(board).places[unit.place].unit for unit in units]
    assert hits(new_page, board, Scene("", units, marks=marks), points) == [
        [province_of(unit.place), f"{unit.power} {unit.kind} {unit.place}"] for unit in units
    ]


def test_a_click_on_impassable_land_gives_nothing(new_page):
    large = [part for part in shapely.get_parts(Map().impassable) if part.area > 500]
    points = [part.buffer(-3).representative_point().coords[0] for part in large]
    assert hits(new_page, STANDARD, Scene(""), points) == [[None, None]] * len(large) != []
