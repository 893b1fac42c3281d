import pytest

from spielleiter.diplomacy.drawing import Convoy, Dislodged, Move, Retreat, Scene, Support, Unit, curves, geometry
from spielleiter.diplomacy.drawing.layout import SceneLayout
from spielleiter.diplomacy.drawing.sizes import UNIT_RADIUS
from tests.diplomacy.positions import STANDARD

BOARD = geometry.load(STANDARD)


def at(place):
    return complex(*BOARD.places[place].unit)


def layout(*marks, units=()):
    return SceneLayout(STANDARD, Scene("", units, marks=marks))


def passes(curve, place):
    return curves.distance(at(place), curve) < UNIT_RADIUS + 10


@pytest.mark.parametrize(("letter", "kind"), [("A", "army"), ("F", "fleet")])
def test_every_legal_attack_has_a_visible_arrow_on_the_map_from_unit_to_unit(letter, kind):
    for origin, targets in STANDARD.steps[letter].items():
        for target in targets:
            move = Move(origin, target)
            arrow = layout(move, units=[Unit("ITALY", kind, origin), Unit("FRANCE", kind, target)]).arrow(move)
            assert abs(arrow[0] - at(origin)) <= UNIT_RADIUS, move
            assert UNIT_RADIUS - 2 <= abs(arrow[-1] - at(target)) <= UNIT_RADIUS + 2, move
            assert curves.length(arrow) > 20, move
            assert all(0 < p.real < BOARD.width and 0 < p.imag < BOARD.height for p in arrow), move


def test_an_arrow_starts_at_the_fleet_also_if_the_order_leaves_out_its_coast():
    move = Move("STP", "BOT")
    assert abs(layout(move, units=[Unit("RUSSIA", "fleet", "STP/SC")]).arrow(move)[0] - at("STP/SC")) < UNIT_RADIUS


@pytest.mark.parametrize("coast", ["SPA/NC", "SPA/SC"])
def test_an_arrow_ends_at_the_coast_that_was_named(coast):
    move = Move("MAO", coast)
    assert layout(move).arrow(move)[-1] == pytest.approx(at(coast))


def test_arrows_that_meet_head_on_do_not_cover_each_other():
    there, back = Move("MUN", "BUR", failed=True), Move("BUR", "MUN", failed=True)
    both = layout(there, back)
    assert curves.distance(curves.point_at(both.arrow(there), 0.5), both.arrow(back)) > 15


def test_the_lines_of_units_that_support_each_other_do_not_cover_each_other():
    both = layout(Support("RUM", "BUL"), Support("BUL", "RUM"))
    middle = curves.point_at(both.hold_support_line("RUM", "BUL"), 0.5)
    assert curves.distance(middle, both.hold_support_line("BUL", "RUM")) > 15


def test_a_support_ends_on_the_arrow_that_it_supports():
    move = Move("PAR", "BUR")
    scene = layout(move, Support("MAR", "PAR", "BUR"))
    assert curves.distance(scene.move_support_line("MAR", move)[-1], scene.arrow(move)) < 1


def test_a_convoyed_move_leads_past_its_fleets_in_whatever_order_they_are_given():
    move = Move("LON", "TUN", convoyed=True)
    convoys = [Convoy(sea, "LON", "TUN") for sea in ("WES", "ENG", "MAO", "BAL")]
    arrow = layout(move, *convoys).arrow(move)
    assert [passes(arrow, convoy.place) for convoy in convoys] == [True, True, True, False]


@pytest.mark.parametrize(("broken", "sound"), [("ENG", "NTH"), ("NTH", "ENG")])
def test_of_two_routes_a_convoyed_move_takes_the_one_that_held(broken, sound):
    move = Move("LON", "BEL", convoyed=True)
    arrow = layout(move, Convoy(broken, "LON", "BEL", failed=True), Convoy(sound, "LON", "BEL")).arrow(move)
    assert passes(arrow, sound) and not passes(arrow, broken)


def test_a_dislodged_unit_makes_way_only_for_a_unit_in_its_own_place():
    loser, winner = Unit("FRANCE", "fleet", "SPA/NC"), Unit("ITALY", "fleet", "SPA/NC")
    assert layout(Dislodged(loser)).positions == {loser: at("SPA/NC")}
    assert layout(Dislodged(loser), units=[Unit("ITALY", "army", "SPA")]).positions[loser] == at("SPA/NC")
    assert layout(Dislodged(loser), units=[winner]).positions == {
        winner: at("SPA/NC"),
        loser: complex(*BOARD.places["SPA/NC"].aside),
    }


def test_a_retreat_starts_at_the_dislodged_unit():
    retreat = Retreat(Unit("FRANCE", "army", "BUR"), "GAS")
    scene = layout(retreat, units=[Unit("GERMANY", "army", "BUR")])
    assert abs(scene.retreat_arrow(retreat)[0] - scene.positions[retreat.unit]) < UNIT_RADIUS


@pytest.mark.parametrize(("letter", "kind"), [("A", "army"), ("F", "fleet")])
def test_a_retreat_leads_around_the_attacker(letter, kind):
    for origin, targets in STANDARD.steps[letter].items():
        for target in targets:
            retreat = Retreat(Unit("FRANCE", kind, origin), target)
            arrow = layout(retreat, units=[Unit("GERMANY", kind, origin)]).retreat_arrow(retreat)
            assert curves.distance(at(origin), arrow) > UNIT_RADIUS, retreat
            assert all(0 < p.real < BOARD.width and 0 < p.imag < BOARD.height for p in arrow), retreat
