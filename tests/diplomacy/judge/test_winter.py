import pytest

from tests.diplomacy.positions import STANDARD, play, position, units_of

TAKE_BELGIUM = "A Ruh - Bel\n"


def built(text, year=1903, **rules):
    """Germany has one build, and a second if it takes Belgium."""
    state = position("G: A HOL, A RUH, F HEL", "G: BER, KIE, MUN, HOL", f"F{year}M")
    after = play(state, rules=rules, G=text).state
    return ", ".join(str(unit) for unit in after.units_of("GERMANY") if unit.place in ("BER", "KIE", "MUN"))


def survivors(units, centres, text="", profile="house", **rules):
    state = position(f"R: {units}", f"R: {centres}", "F1903M" if profile == "house" else "W1903A")
    return units_of(play(state, profile, rules, R=text), "R")


@pytest.mark.parametrize(
    ("text", "builds"),
    [
        ("Aufbau: F Kie, A Mun", "F KIE"),
        (TAKE_BELGIUM + "Aufbau: F Kie, A Kie, A Mun", "F KIE, A MUN"),
        ("Aufbau: F Mun, A Par, A Hol, Kie, Mun", "A MUN"),
        (TAKE_BELGIUM, ""),
        ("Aufbau: wenn ich Bel bekomme dann F Kie; sonst A Mun", "A MUN"),
        (TAKE_BELGIUM + "Aufbau: wenn ich Bel bekomme dann F Kie; sonst A Mun", "F KIE"),
        (TAKE_BELGIUM + "Aufbau: wenn ich Bel bekomme dann F Kie; wenn Ruh frei ist dann A Ber", "A BER, F KIE"),
        ("Aufbau: wenn ich Hol verliere dann F Kie; wenn Frankreich Bel besitzt dann A Ber", "F KIE"),
        ("Aufbau: bei 2 Aufbauten: F Kie, F Ber; bei 1 Aufbau: A Mun", "A MUN"),
        (TAKE_BELGIUM + "Aufbau: bei 1 Aufbau: A Mun; bei 2 Aufbauten: F Kie, F Ber", "F BER, F KIE"),
    ],
)
def test_builds_are_priorities_and_missing_ones_are_forfeited(text, builds):
    assert built(text) == builds


@pytest.mark.parametrize(
    ("text", "year", "builds"),
    [("", 1904, "A BER, F KIE"), ("+F Ber", 1904, "F BER, F KIE"), ("kein Aufbau", 1904, ""), ("", 1905, "")],
)
def test_beginners_builds_are_filled_with_the_starting_units_until_1904(text, year, builds):
    assert built(TAKE_BELGIUM + text, year, beginners=True) == builds


@pytest.mark.parametrize(
    ("profile", "text", "fleet"),
    [
        ("house", "Aufbau: F StP", "F STP/SC"),
        ("house", "Aufbau: StP/nc", "F STP/NC"),
        ("datc", "F STP B", ""),
        ("datc", "F STP/NC B", "F STP/NC"),
        ("datc", "WAIVE\nA STP B", ""),
    ],
)
def test_a_fleet_in_st_petersburg_needs_its_coast(profile, text, fleet):
    assert units_of(play(position("", "R: STP", "W1903A"), profile, R=text), "R") == fleet


def test_builds_see_the_board_after_the_retreats():
    state = position("G: A RUH; F: A BUR, A BEL", "G: KIE; F: PAR, BEL", "F1903M")
    text = "A Ruh xxx, R: Hol\nAufbau: wenn A Ruh sich nach Hol zurückzieht und ich Hol bekomme dann F Kie; sonst A Kie"
    assert units_of(play(state, G=text, F="A Bur - Ruh, A Bel S A Bur - Ruh"), "G") == "A HOL, F KIE"


@pytest.mark.parametrize(
    ("disband", "rules", "left"),
    [
        ("Abbau: A Ukr", {}, "A UKR"),
        ("Abbau: A Ukr (nach dem Zug)", {}, "A GAL"),
        ("Abbau: A Ukr", {"disband_names": "end"}, "A GAL"),
        ("Abbau: A Gal, F Ukr, A Mos, A Ukr", {}, "A GAL"),
        ("Abbau: wenn A Ukr - Gal gelingt dann A Mos; sonst A Ukr", {}, "A GAL"),
    ],
)
def test_a_disband_names_where_its_unit_stood_before_the_moves(disband, rules, left):
    assert survivors("A MOS, A UKR", "MOS", f"A Ukr - Gal\nA Mos - Ukr\n{disband}", **rules) == left


@pytest.mark.parametrize(
    ("units", "centres", "rules", "left"),
    [
        ("A UKR, A BOH", "MOS", {}, "A UKR"),
        ("A UKR, A POR", "POR", {}, "A UKR"),
        ("A UKR, A POR", "POR", {"disband_distance": "owned"}, "A POR"),
        ("F RUM, A UKR", "RUM", {}, "F RUM"),
        ("F RUM, A UKR", "RUM", {"disband_spares_centres": False}, "A UKR"),
        ("A ARM, F BLA", "MOS", {}, "A ARM"),
        ("A SIL, A PRU", "MOS", {}, "A SIL"),
        ("F BAL, F NWG", "MOS", {}, "F BAL"),
        ("F BAL, F NWG", "MOS", {"disband_alphabet": "codes"}, "F NWG"),
        ("F PRU, A SIL", "MOS", {}, "A SIL"),
        ("F BER, A BOH", "BER", {}, "A BOH"),
        ("F BER, A BOH", "BER", {"disband_fleet_routes": False}, "F BER"),
    ],
)
def test_forced_disbands_go_by_distance_then_centre_then_fleet_then_name(units, centres, rules, left):
    assert survivors(units, centres, **rules) == left


def test_a_disband_follows_its_unit_into_the_retreat_and_passes_over_one_that_was_destroyed():
    state = position("G: A MUN, A HOL, A PIC; R: A BER, A KIE", "G: HOL", "F1903M")
    attack = "A Ber - Mun\nA Kie S A Ber - Mun"
    assert units_of(play(state, G="A Mun xxx, R: Ruh\nAbbau: A Mun, A Hol", R=attack), "G") == "A PIC"
    assert units_of(play(state, G="Abbau: A Mun, A Hol", R=attack), "G") == "A PIC"


def test_the_first_false_branch_applies_to_disbands_whatever_the_builds_say():
    text = "Aufbau: wenn Mos besetzt ist dann A War\nAbbau: wenn Mos frei ist dann A Mos; wenn Ukr frei ist dann A Ukr"
    assert survivors("A MOS, A UKR", "MOS", text) == "A UKR"


def test_a_beginner_gets_the_fleet_of_st_petersburg_on_the_south_coast():
    assert survivors("A UKR", "MOS, SEV, STP, WAR", beginners=True) == "A MOS, F SEV, F STP/SC, A UKR"


def test_too_few_disbands_are_topped_up_by_force():
    assert survivors("A MOS, A UKR, A BOH", "MOS", "Abbau: A Mos") == "A UKR"


def test_under_datc_forced_disbands_measure_from_the_centres_owned():
    assert survivors("A UKR, A GAS", "POR", profile="datc") == "A GAS"


def test_centres_change_hands_only_in_autumn():
    owners = [
        play(position("G: A RUH", "F: BEL", phase), G=TAKE_BELGIUM).state.owners for phase in ("S1903M", "F1903M")
    ]
    assert owners == [{"BEL": "FRANCE"}, {"BEL": "GERMANY"}]


@pytest.mark.parametrize(
    ("centres", "phase"), [("G: MUN, BER", "W1903A"), ("G: MUN", "S1904M"), ("G: MUN, HOL", "S1904M")]
)
def test_a_winter_in_which_nobody_can_do_anything_is_skipped(centres, phase):
    assert str(play(position("G: A MUN", centres, "F1903M"), "datc").state.phase) == phase


def test_a_victory_comes_only_in_autumn_and_before_any_build():
    centres = "G: " + ", ".join(sorted(STANDARD.centres)[:18])
    assert str(play(position("G: A RUH", centres)).state.phase) == "F1903M"
    assert units_of(play(position("G: A RUH", centres, "F1903M"), G="Aufbau: A Ber"), "G") == "A RUH"


@pytest.mark.parametrize(("text", "phase"), [(TAKE_BELGIUM, "COMPLETED"), ("", "S1904M")])
def test_eighteen_centres_win(text, phase):
    state = position("G: A RUH", "G: " + ", ".join(sorted(STANDARD.centres - {"BEL"})[:17]), "F1903M")
    assert str(play(state, G=text).state.phase) == phase
