import pytest

from tests.diplomacy.positions import causes, moves, play, position, units_of

CONVOY = "E: A LON - BEL, F NTH C A LON - BEL"
SITUATIONS = {
    "equal moves stand off": ("G: A MUN - BUR; F: A PAR - BUR", {"MUN": "stand_off A PAR", "PAR": "stand_off A MUN"}),
    "support wins": (
        "G: A MUN - BUR, A RUH S A MUN - BUR; F: A PAR - BUR",
        {"MUN": "moved", "PAR": "overpowered A MUN"},
    ),
    "a holding unit repels its equal": ("G: A MUN - BUR; F: A BUR H", {"MUN": "repelled A BUR", "BUR": "held"}),
    "neighbours cannot swap": ("G: A MUN - BUR; F: A BUR - MUN", {"MUN": "stand_off A BUR"}),
    "a ring moves": ("G: A MUN - BUR, A RUH - MUN; F: A BUR - RUH", {"MUN": "moved", "BUR": "moved", "RUH": "moved"}),
    "an outsider stops a ring": (
        "G: A MUN - BUR, A RUH - MUN; F: A BUR - RUH, A PAR - BUR",
        {"MUN": "stand_off A PAR", "RUH": "own_unit A MUN", "BUR": "repelled A RUH"},
    ),
    "an attack cuts support": (
        "G: A MUN - BUR, A BEL S A MUN - BUR; F: A BUR H, A RUH - BEL",
        {"BEL": "cut RUH", "MUN": "repelled A BUR"},
    ),
    "the target of a support cannot cut it": (
        "G: A MUN - BUR, A RUH S A MUN - BUR; F: A BUR - RUH",
        {"RUH": "supported", "MUN": "moved"},
    ),
    "dislodging cuts any support": (
        "G: A MUN - BUR, A RUH S A MUN - BUR; F: A BUR - RUH, A BEL S A BUR - RUH, A PAR - BUR",
        {"RUH": "no_retreat_order", "MUN": "stand_off A PAR"},
    ),
    "a power does not cut its own support": (
        "G: A MUN - BUR, A RUH S A MUN - BUR, A KIE - RUH; F: A BUR H",
        {"RUH": "supported", "MUN": "moved"},
    ),
    "a power does not dislodge itself": ("G: A MUN - BUR, A RUH S A MUN - BUR, A BUR H", {"MUN": "own_unit A BUR"}),
    "nor does it help others to": ("G: A MUN - BUR; F: A BUR H, A PAR S A MUN - BUR", {"MUN": "owners_support A BUR"}),
    "a beleaguered unit stays": (
        "G: A MUN - BUR, A RUH S A MUN - BUR; F: A PAR - BUR, A GAS S A PAR - BUR; I: A BUR H",
        {"BUR": "held", "MUN": "stand_off A PAR"},
    ),
    "a moving unit gets no support in holding": ("G: A MUN - BUR, A RUH S A MUN", {"RUH": "not_matching A MUN"}),
    "a support for the other coast fails": (
        "F: F MAO - SPA/NC, F POR S F MAO - SPA/SC",
        {"POR": "other_coast F MAO"},
    ),
    "a convoy carries an army": (CONVOY, {"LON": "moved", "NTH": "convoyed"}),
    "a convoy must be ordered": ("E: A LON - BEL, F NTH H", {"LON": "no_convoy"}),
    "a dislodged fleet breaks it": (f"{CONVOY}; G: F HEL - NTH, F DEN S F HEL - NTH", {"LON": "convoy_broken F NTH"}),
    "one surviving route is enough": (
        f"{CONVOY}, F ENG C A LON - BEL; G: F HEL - NTH, F DEN S F HEL - NTH",
        {"LON": "moved"},
    ),
    "an own convoy lets neighbours swap": (
        "G: A HOL - BEL, F NTH C A HOL - BEL; F: A BEL - HOL",
        {"HOL": "moved", "BEL": "moved"},
    ),
    "a foreign convoy kidnaps nobody": (
        "G: A HOL - BEL; E: F NTH C A HOL - BEL; F: A BEL - HOL",
        {"HOL": "stand_off A BEL", "NTH": "over_land A HOL"},
    ),
    "via never falls back to land": ("G: A HOL - BEL VIA; E: F NTH H", {"HOL": "no_convoy"}),
    "a paradox fails the convoy": (
        "F: A BRE - LON, F ENG C A BRE - LON; E: F WAL - ENG, F LON S F WAL - ENG",
        {"BRE": "paradox", "LON": "supported", "WAL": "moved"},
    ),
    "a fleet that no route needs cannot convoy": (f"{CONVOY}, F HEL C A LON - BEL", {"HEL": "fleet_not_needed"}),
    "a coastal fleet cannot convoy": ("T: A SMY - BUL, F CON C A SMY - BUL", {"CON": "not_at_sea"}),
    "a move without fleets is a hold that can be supported": (
        "E: A YOR - BEL, A LON S A YOR",
        {"YOR": "no_fleets BEL", "LON": "supported"},
    ),
    "a support must reach its aim": ("I: A ROM - VEN, F NAP S A ROM - VEN", {"NAP": "unreachable VEN"}),
    "a fleet keeps to its coast": ("F: F GAS - SPA/SC", {"GAS": "unreachable SPA/SC"}),
}


@pytest.mark.parametrize("profile", ["datc", "house"])
@pytest.mark.parametrize("situation", SITUATIONS)
def test_each_order_comes_out_with_its_cause(situation, profile):
    orders, expected = SITUATIONS[situation]
    found = causes(moves(orders, profile, round="season"))
    assert {province: found[province] for province in expected} == expected


def test_a_unit_retreats_neither_to_its_attacker_nor_into_a_stand_off():
    played = moves("G: A MUN H; F: A BUR - MUN, A RUH S A BUR - MUN; I: A VEN - TYR; A: A VIE - TYR")
    assert (str(played.state.phase), played.state.retreats) == ("S1903R", {"MUN": ["BER", "BOH", "KIE", "SIL"]})


def test_a_unit_may_retreat_to_where_a_convoyed_attacker_came_from():
    played = moves("F: A BEL H; G: A HOL - BEL VIA, F NTH C A HOL - BEL, A RUH S A HOL - BEL")
    assert "HOL" in played.state.retreats["BEL"]


def test_a_unit_with_nowhere_to_go_is_destroyed_without_a_retreat_phase():
    played = moves("I: A POR H; F: A SPA - POR, F MAO S A SPA - POR")
    assert (str(played.state.phase), causes(played)["POR"]) == ("F1903M", "no_way_out")


@pytest.mark.parametrize(
    ("profile", "orders", "fleets"),
    [
        ("house", "F Mao - Spa", "F POR, F SPA/SC"),
        ("house", "F Mao - Spa\nF Por S F Mao - Spa/nc", "F POR, F SPA/NC"),
        ("datc", "F Mao - Spa", "F MAO, F POR"),
    ],
)
def test_a_missing_coast_is_that_of_the_own_support_or_else_south(profile, orders, fleets):
    assert units_of(play(position("F: F MAO, F POR"), profile, F=orders), "F") == fleets


@pytest.mark.parametrize(
    "support",
    ["F Bre S F Mao - Spa/nc", "F Por S A Mao - Spa/nc", "F Gas S F Mao - Spa/nc", "A Por S F Mao - Spa/nc"],
)
def test_an_invalid_support_is_a_hold_and_names_no_coast(support):
    played = play(position("F: F MAO, F POR, F BRE"), F=f"F Mao - Spa\n{support}")
    assert units_of(played, "F") == "F BRE, F POR, F SPA/SC"


def test_the_only_possible_coast_needs_no_name_and_a_wrong_coast_on_the_unit_is_ignored():
    played = play(position("F: F GAS, F STP/SC"), "datc", F="F GAS - SPA\nF STP/NC - BOT")
    assert units_of(played, "F") == "F BOT, F SPA/NC"


@pytest.mark.parametrize(
    ("orders", "rules", "army"),
    [
        ("F Mun - Ruh", {}, "A MUN"),
        ("F Mun - Ruh", {"wrong_type": "ignored"}, "A RUH"),
        ("Mun - Ruh", {}, "A RUH"),
        ("A Mun - Ruh\nA München -> Ruhr", {}, "A RUH"),
        ("A Mun - Ruh\nA Mun - Bur", {}, "A MUN"),
        ("A Mun - Ruh\nA Mun - Bue", {}, "A MUN"),
        ("A Mun - Ruh\nA Mun - Bur", {"two_orders": "first"}, "A RUH"),
        ("A Mun - Ruh\nA Mun - Bur", {"two_orders": "last"}, "A BUR"),
        ("A Mun - Rhu", {}, "A MUN"),
        ("A Mun - Burg", {}, "A MUN"),
        ("wenn Bur frei ist dann A Mun - Bur", {}, "A MUN"),
        ("> A Mun - Bur\nA Mun - Ruh", {}, "A RUH"),
        ("A Mun - Ruh\n\nAnna Meier, München - Kiel", {}, "A RUH"),
    ],
)
def test_an_unclear_order_is_a_hold_and_is_never_corrected(orders, rules, army):
    assert units_of(play(position("G: A MUN"), rules=rules, G=orders), "G") == army


@pytest.mark.parametrize(("allowed", "armies"), [(True, "A MUN, A RUH"), (False, "A RUH")])
def test_a_setting_decides_whether_a_garbled_move_can_be_supported(allowed, armies):
    orders = "G: A MUN - XYZ, A RUH S A MUN; R: A BER - MUN, A SIL S A BER - MUN"
    assert units_of(moves(orders, "house", support_invalid_moves=allowed), "G") == armies


def test_orders_for_foreign_and_missing_units_are_reported_with_their_line():
    outcomes = play(position("G: A MUN; F: A PAR"), G="A Par - Bur\nA Ber - Sil").outcomes()
    assert [(each["cause"], each.get("line")) for each in outcomes if each["power"] == "GERMANY"] == [
        ("no_order", None),
        ("foreign_unit", 1),
        ("no_unit", 2),
    ]
