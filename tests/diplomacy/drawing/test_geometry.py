from itertools import combinations

import pytest
import shapely
from shapely import LineString, Point

from spielleiter.diplomacy.drawing import Scene, draw, geometry
from spielleiter.diplomacy.drawing.sizes import CENTRE_RADIUS, GRID, UNIT_RADIUS, label_size
from spielleiter.diplomacy.model.board import ARMY, FLEET
from tests.diplomacy.drawing.reading import area, lines, parse
from tests.diplomacy.positions import STANDARD

BOARD = geometry.load(STANDARD)
FRAME = shapely.box(0, 0, BOARD.width, BOARD.height)
PLACES = STANDARD.steps[ARMY].keys() | STANDARD.steps[FLEET].keys()

# Neighbours that water parts on the map. A crossing is drawn between them.
STRAITS = {frozenset({"DEN", "SWE"})}
# Waters that belong to no sea, since fleets pass them by way of the first province: the Belts with the Sound, and the
# Sea of Marmara with its two straits.
INNER_WATERS = [{"DEN", "SWE", "BAL", "SKA"}, {"CON", "AEG", "BLA"}]
# A border shorter than this many pixels could be taken for a corner.
SHORTEST_BORDER = 8


class Map:
    """The regions as the eye finds them: filled land, and water between the shore and the sea borders."""

    def __init__(self):
        picture = parse(draw(Scene(""), "en"))
        self.land = {
            path.get("data-province"): area(path.get("d"), GRID) for path in picture.find(".//g[@data-part='land']")
        }
        self.impassable = area(picture.find(".//path[@data-part='impassable']").get("d"), GRID)
        borders = map(LineString, lines(picture.find(".//path[@data-part='sea-borders']").get("d"), GRID))
        self.water = FRAME - shapely.union_all([*self.land.values(), self.impassable])
        self.waters = list(shapely.get_parts(self.water - shapely.union_all(list(borders)).buffer(0.05)))
        self.labels = {
            text.text: Point(float(text.get("x")), float(text.get("y")) - 5)
            for text in picture.iterfind(".//g[@data-part='labels']//text")
        }
        self.seas = {
            code: next(part for part in self.waters if part.contains(self.labels[code])) for code in STANDARD.seas
        }
        self.regions = self.land | self.seas

    def shore(self, place):
        """A province's shore; of two coasts, the one where the place's fleet stands."""
        shore = self.land[place[:3]].boundary & self.water.buffer(0.1)
        if "/" not in place:
            return shore
        coasts = sorted(shapely.get_parts(shore.buffer(0.2)), key=lambda coast: -coast.area)[:2]
        return shore & min(coasts, key=Point(BOARD.places[place].unit).distance)


@pytest.fixture(scope="module")
def drawn():
    return Map()


def pairs(steps):
    return {frozenset({place, step}) for place, targets in steps.items() for step in targets}


def touching(shapes):
    return {frozenset({a, b}) for a, b in combinations(shapes, 2) if shapely.dwithin(shapes[a], shapes[b], 0.3)}


def label_box(place):
    (x, y), (width, height) = BOARD.places[place].label, label_size(place)
    return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def test_the_map_has_the_places_and_centres_of_the_board(drawn):
    assert drawn.regions.keys() == STANDARD.provinces.keys()
    assert BOARD.places.keys() == PLACES
    assert BOARD.centres.keys() == STANDARD.centres


def test_no_two_regions_overlap(drawn):
    shapes = [*drawn.regions.values(), drawn.impassable]
    assert sum(shape.area for shape in shapes) == pytest.approx(shapely.union_all(shapes).area, abs=1)


def test_land_provinces_touch_exactly_where_armies_can_move(drawn):
    assert touching(drawn.land) == pairs(STANDARD.steps[ARMY]) - STRAITS


def test_seas_and_shores_touch_exactly_where_fleets_can_move(drawn):
    shores = {place: drawn.shore(place) for place in PLACES - STANDARD.seas - STANDARD.coasts.keys()}
    assert {place for place, shore in shores.items() if not shore.is_empty} == STANDARD.steps[
        FLEET
    ].keys() - STANDARD.seas
    assert touching(shores | drawn.seas) == pairs(STANDARD.steps[FLEET]) - STRAITS


def test_every_border_is_long_enough_to_be_seen(drawn):
    lengths = {
        (a, b): (drawn.regions[a].boundary & drawn.regions[b].buffer(0.3)).length for a, b in touching(drawn.regions)
    }
    assert {pair: length for pair, length in lengths.items() if length < SHORTEST_BORDER} == {}


def test_a_crossing_is_drawn_over_each_strait(drawn):
    crossings = map(LineString, lines(BOARD.crossings, GRID))
    assert {frozenset(c for c, land in drawn.land.items() if land.intersects(line)) for line in crossings} == STRAITS


def test_only_the_inner_waters_belong_to_no_sea(drawn):
    nameless = [part for part in drawn.waters if part.area > 150 and part not in drawn.seas.values()]
    shores = [{code for code, region in drawn.regions.items() if region.distance(part) < 0.3} for part in nameless]
    assert sorted(map(sorted, shores)) == sorted(map(sorted, INNER_WATERS))


def test_switzerland_is_impassable(drawn):
    inland = [part for part in shapely.get_parts(drawn.impassable) if part.distance(drawn.water) > 1]
    assert [{code for code, land in drawn.land.items() if land.intersects(part)} for part in inland] == [
        {"BUR", "MAR", "MUN", "PIE", "TYR"}
    ]


def test_units_labels_and_centres_lie_in_their_provinces(drawn):
    points = [(place, Point(spots.unit)) for place, spots in BOARD.places.items()]
    points += [(code, Point(centre)) for code, centre in BOARD.centres.items()]
    points += [(code, drawn.labels[code]) for code in STANDARD.provinces]
    assert [place for place, point in points if not drawn.regions[place[:3]].contains(point)] == []


def test_a_dislodged_unit_stands_at_least_partly_in_its_province(drawn):
    away = {place: drawn.regions[place[:3]].distance(Point(spots.aside)) for place, spots in BOARD.places.items()}
    assert {place for place, distance in away.items() if distance > UNIT_RADIUS / 2} == set()


def test_a_fleet_on_one_of_two_coasts_stands_at_its_shore(drawn):
    for place in (place for coasts in STANDARD.coasts.values() for place in coasts):
        assert drawn.shore(place).distance(Point(BOARD.places[place].unit)) < UNIT_RADIUS + 3, place


def test_no_unit_covers_a_label_a_centre_or_another_unit():
    fixed = [label_box(place) for place in BOARD.places]
    fixed += [Point(centre).buffer(CENTRE_RADIUS) for centre in BOARD.centres.values()]
    assert not any(a.intersects(b) for a, b in combinations(fixed, 2))
    taken = shapely.union_all(fixed)
    spots = [(place, Point(at)) for place, spots in BOARD.places.items() for at in (spots.unit, spots.aside)]
    assert [place for place, point in spots if taken.distance(point) < UNIT_RADIUS] == []
    crowded = [(a, b) for (a, p), (b, q) in combinations(spots, 2) if p.distance(q) < 1.5 * UNIT_RADIUS]
    assert crowded == []
