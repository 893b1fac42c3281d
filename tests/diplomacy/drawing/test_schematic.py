import json
import os
import subprocess
import sys
from functools import cache
from itertools import combinations

import msgspec
import networkx as nx
import pytest
import shapely
from shapely import Point

from spielleiter.core.errors import Refused
from spielleiter.core.pictures import to_png
from spielleiter.diplomacy.drawing import Convoy, Move, Scene, Unit, draw, geometry, palette, with_map
from spielleiter.diplomacy.drawing.layout import SceneLayout
from spielleiter.diplomacy.drawing.sizes import CENTRE_RADIUS, GRID, UNIT_RADIUS, label_size
from spielleiter.diplomacy.model.board import FLEET, shipped_board
from spielleiter.diplomacy.model.places import province_of
from tests.diplomacy.drawing.boards import address, board_of, content_of, png, scattered, undrawn_standard
from tests.diplomacy.drawing.reading import area, parse
from tests.diplomacy.positions import STANDARD
from tests.support import shared

PLANAR = {
    "two provinces": lambda: content_of(nx.path_graph(2)),
    "no borders": lambda: content_of(nx.empty_graph(4)),
    "three parts": lambda: content_of(nx.disjoint_union_all([nx.wheel_graph(7), nx.path_graph(3), nx.empty_graph(1)])),
    "islands in one sea": lambda: content_of(nx.star_graph(9), {0}),
    "a grid": lambda: content_of(nx.grid_2d_graph(4, 5)),
    "a tree": lambda: content_of(nx.balanced_tree(2, 3)),
    "long codes": lambda: scattered(20, 1, code="WWWWWWWWWW{}".format),
    "34 powers": lambda: scattered(49, 2, powers=34),
    "standard": undrawn_standard,
}
OTHERS = {
    "all border all": lambda: content_of(nx.complete_graph(8)),
    "a tube": lambda: content_of(nx.cartesian_product(nx.path_graph(12), nx.cycle_graph(3))),
    "a long chain": lambda: content_of(nx.path_graph(110)),
    "tunnels": lambda: scattered(50, 3, tunnels=5),
    "points": lambda: scattered(36, 4, tunnels=3, at=True),
    "points on a grid": lambda: on_grid(content_of(nx.triangular_lattice_graph(3, 6))),
    "a picture": lambda: scattered(25, 5, at=True) | {"picture": address(png(340, 340))},
    "hundred": lambda: json.loads(shared("data/boards/hundred.json").read_bytes()),
}
BOARDS = PLANAR | OTHERS


def on_grid(content):
    for number, province in enumerate(content["provinces"].values()):
        province["at"] = divmod(number, 4)
    return content


class Drawn:
    def __init__(self, content):
        self.board = board_of(content)
        self.shapes = geometry.load(self.board)
        self.picture = parse(draw(Scene(""), "en", self.board))
        self.paths = {path.get("data-province"): path for path in self.picture.iterfind(".//path[@data-province]")}
        self.regions = {code: area(path.get("d"), GRID) for code, path in self.paths.items()}
        self.borders = {frozenset({a, b}) for a, others in self.board.neighbours.items() for b in others}
        self.words = [text.text for text in self.picture.iter("text")]

    def within(self, pixels):
        pairs = combinations(self.regions, 2)
        return {frozenset({a, b}) for a, b in pairs if shapely.dwithin(self.regions[a], self.regions[b], pixels)}


@cache
def drawn(name):
    return Drawn(BOARDS[name]())


@pytest.mark.parametrize("name", BOARDS)
def test_each_border_is_shown_once_by_touching_or_by_a_line_and_nothing_else_comes_close(name):
    found = drawn(name)
    assert found.regions.keys() == found.board.provinces.keys()
    touching, lines = found.within(0), {frozenset({link.origin, link.target}) for link in found.shapes.links}
    assert touching | lines == found.borders and not touching & lines
    assert found.within(10) <= found.borders
    assert all((found.regions[a] & found.regions[b]).length > 10 for a, b in touching)
    regions = list(found.regions.values())
    assert sum(region.area for region in regions) == pytest.approx(shapely.union_all(regions).area)
    for link in found.shapes.links:
        assert found.regions[link.origin].contains(Point(link.curve[0]))
        assert found.regions[link.target].contains(Point(link.curve[2]))


@pytest.mark.parametrize("name", PLANAR)
def test_a_planar_board_needs_no_lines(name):
    assert drawn(name).shapes.links == []


def test_one_bridge_is_given_up_for_the_four_borders_that_cross_it():
    assert [(link.origin, link.target) for link in drawn("hundred").shapes.links] == [("CAL", "LON")]


@pytest.mark.parametrize("name", BOARDS)
def test_units_labels_and_centres_lie_in_their_provinces_and_cover_nothing(name):
    found = drawn(name)
    shapes, things = found.shapes, []
    for place, spots in shapes.places.items():
        (x, y), (width, height) = spots.label, label_size(place)
        things += [shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)]
        things += [Point(spots.unit).buffer(UNIT_RADIUS), Point(spots.aside).buffer(UNIT_RADIUS - 5)]
        assert found.regions[province_of(place)].contains(Point(spots.unit)), place
        assert "/" in place or found.regions[place].contains(Point(x, y)), place
    for code, at in shapes.centres.items():
        things.append(Point(at).buffer(CENTRE_RADIUS))
        assert found.regions[code].contains(Point(at)), code
    assert sum(thing.area for thing in things) == pytest.approx(shapely.union_all(things).area)
    assert shapely.box(0, 0, shapes.width, shapes.height).contains(shapely.union_all(things))


def test_seas_coasts_and_inland_have_their_own_colours():
    fills = [drawn("standard").paths[code].get("fill") for code in ("NTH", "BEL", "MUN")]
    assert fills == [palette.SEA, palette.LAND, palette.INLAND]


def test_a_named_coast_lies_toward_its_seas():
    found = drawn("standard")
    for place in ("STP/NC", "STP/SC", "BUL/EC", "BUL/SC", "SPA/NC", "SPA/SC"):
        spots = found.shapes.places[place]
        water = shapely.union_all([found.regions[sea] for sea in STANDARD.reach[FLEET][place] & STANDARD.seas])
        assert water.distance(Point(spots.unit)) < 2 * UNIT_RADIUS, place
        assert (water | found.regions[place[:3]]).contains(Point(spots.label)), place


def test_a_line_to_a_named_coast_ends_at_that_coast():
    content = undrawn_standard()
    content["provinces"]["STP"]["coasts"]["SC"].append("ADR")
    content["provinces"]["ADR"]["fleet"].append("STP/SC")
    shapes = Drawn(content).shapes
    (link,) = shapes.links
    assert abs(complex(*link.curve[2]) - complex(*shapes.places["STP/SC"].unit)) < 3 * UNIT_RADIUS


def test_known_provinces_show_where_north_is():
    at = {code: spots.unit for code, spots in drawn("standard").shapes.places.items()}
    assert at["POR"][0] < at["MUN"][0] < at["SEV"][0] and at["NWY"][1] < at["MUN"][1] < at["TUN"][1]


def test_a_one_way_border_has_an_arrow_and_a_strait_has_water():
    content = content_of(nx.wheel_graph(5), {0})
    content["provinces"]["P1"]["army"] = []
    content["provinces"]["P2"]["army"].remove("P1")
    found = Drawn(content)
    assert [(k.origin, k.target, k.units, k.one_way) for k in found.shapes.links] == [("P4", "P1", "army", True)]
    assert {"One way only", "Fleets only"} <= set(found.words)
    assert not {"One way only", "Fleets only"} & set(drawn("standard").words)


def test_the_legend_has_34_powers_in_different_colours_above_the_map():
    found = drawn("34 powers")
    assert len(set(found.board.colours.values())) == 34
    entries = [group for group in found.picture.findall("g") if group.find("circle") is not None]
    assert [group[0].get("fill") for group in entries] == [*found.board.colours.values(), palette.WHITE]
    corners = {tuple(map(float, group.get("transform")[10:-1].split())) for group in entries}
    assert len(corners) == 35
    assert all(x + 120 < found.shapes.width and y + 14 < float(found.picture.find("svg").get("y")) for x, y in corners)


def test_a_powers_name_stays_text():
    content = content_of(nx.path_graph(2))
    content["powers"]["POWER0"]["english"] = '<script>"&</text>'
    assert '<script>"&</text>' in Drawn(content).words


def test_a_convoyed_arrow_passes_its_fleet():
    board = drawn("islands in one sea").board
    marks = [Move("P1", "P5", convoyed=True), Convoy("P0", "P1", "P5")]
    arrow = SceneLayout(board, Scene("", [Unit("POWER0", "army", "P1")], marks=marks)).arrow(marks[0])
    fleet = complex(*geometry.load(board).places["P0"].unit)
    assert min(abs(point - fleet) for point in arrow) == pytest.approx(UNIT_RADIUS + 7, abs=4)


def test_the_map_is_the_same_in_another_process_and_for_another_order_of_the_file():
    content = BOARDS["tunnels"]()
    content["provinces"] = {code: p | {"army": p["army"][::-1]} for code, p in reversed(content["provinces"].items())}
    code = (
        "import sys, msgspec; from spielleiter.diplomacy.drawing import geometry;"
        "from spielleiter.diplomacy.model.board import load_board;"
        "sys.stdout.buffer.write(msgspec.json.encode(geometry.load(load_board(sys.stdin.buffer.read()))))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    made = subprocess.check_output([sys.executable, "-c", code], input=json.dumps(content).encode(), env=environment)
    assert made == msgspec.json.encode(drawn("tunnels").shapes)


def stored(name):
    return msgspec.json.decode(msgspec.json.encode(with_map(drawn(name).board).file))


def test_a_stored_map_is_drawn_without_a_layout():
    code = (
        "import sys; from spielleiter.diplomacy.drawing import Scene, draw, with_map;"
        "from spielleiter.diplomacy.model.board import load_board;"
        "board = load_board(sys.stdin.buffer.read()); assert with_map(board) is board;"
        "print(draw(Scene(''), 'en', board), end=''); assert not {'scipy', 'networkx'} & sys.modules.keys()"
    )
    svg = subprocess.check_output([sys.executable, "-c", code], input=json.dumps(stored("tunnels")), text=True)
    assert svg == draw(Scene(""), "en", drawn("tunnels").board)


def test_a_stored_map_is_made_anew_after_a_border_was_edited():
    content = stored("two provinces")
    content["provinces"]["P0"]["army"] = []
    assert [link.one_way for link in with_map(board_of(content)).file.geometry.links] == [True]


def test_a_set_up_has_the_map_of_its_base():
    duel = shipped_board("france-austria")
    assert with_map(duel) is duel and geometry.load(duel) is geometry.load(STANDARD)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shore": '"/><script>'}, "shore"),
        ({"width": 10**9}, "width"),
        ({"centres": {"P0": [1, 10**9], "P1": [1, 1]}}, "centres"),
        ({"places": {}}, "`places` lacks 'P0'"),
        ({"seas": {"<b>": ""}}, "`seas` should not have '<b>'"),
        (
            {"links": [{"origin": "P0", "target": "X", "curve": [[0, 0]] * 3, "units": "army", "one_way": False}]},
            "`links` should not have 'X'",
        ),
    ],
)
def test_a_damaged_stored_map_is_refused(change, message):
    content = stored("two provinces")
    content["geometry"] |= change
    with pytest.raises(Refused, match=message):
        with_map(board_of(content))


def test_units_stand_at_the_authors_points_on_the_picture():
    found = drawn("a picture")
    image = found.picture.find(".//image")
    assert image.get("href") == found.board.file.picture and float(image.get("width")) == found.shapes.width
    for code, province in found.board.provinces.items():
        assert abs(complex(*found.shapes.places[code].unit) - complex(*province.at) * found.shapes.width / 340) < 6
    svg = draw(Scene(""), "en", found.board)
    assert to_png(svg, 100) != to_png(svg.replace("<image", "<g"), 100)


def test_a_few_points_turn_the_whole_map():
    content = undrawn_standard()
    for code, at in {"POR": (9, 1), "SEV": (1, 4), "NWY": (6, 8)}.items():
        content["provinces"][code]["at"] = at
    found = Drawn(content)
    at = {code: spots.unit for code, spots in found.shapes.places.items()}
    assert at["BRE"][0] > at["MUN"][0] > at["ANK"][0] and at["SWE"][1] > at["MUN"][1] > at["TUN"][1]
    assert len(found.within(0)) > 0.95 * len(found.borders)


@pytest.mark.parametrize(
    ("points", "picture", "message"),
    [
        ([(5, 5), (5, 5), (90, 90)], False, "P0 and P1: their points `at` lie too close"),
        ([(5, 5), (5, 5), None], False, "P0 and P1: their points `at` lie too close"),
        ([(5, 5), (50, 50), None], True, "P2: with a picture, every province needs"),
        ([(5, 5), (50, 50), (50, 101)], True, "P2: `at` lies outside the picture of 100 x 100"),
    ],
)
def test_points_that_cannot_be_drawn_are_refused(points, picture, message):
    content = content_of(nx.path_graph(3)) | {"picture": address(png(100, 100)) if picture else None}
    for province, at in zip(content["provinces"].values(), points, strict=True):
        province["at"] = at
    with pytest.raises(Refused, match=message):
        with_map(board_of(content))


def test_a_map_on_a_flat_picture_can_be_stored():
    content = content_of(nx.path_graph(2)) | {"picture": address(png(2000, 100))}
    content["provinces"]["P0"]["at"], content["provinces"]["P1"]["at"] = (500, 50), (1500, 50)
    shapes = with_map(board_of(content)).file.geometry
    assert (shapes.width, shapes.height) == (1000, 50)
