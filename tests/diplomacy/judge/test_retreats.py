import pytest

from spielleiter.core.events import Ruling
from spielleiter.core.postal import RulingNeeded
from tests.diplomacy.positions import causes, play, position, units_of

# Munich falls. Bohemia, Burgundy, Kiel, Ruhr and Tyrolia are open; Galicia sees a stand-off.
UNITS = "G: A MUN; R: A BER, A SIL, A UKR; A: A BUD; F: A PAR"
OTHERS = {"R": "A Ber - Mun\nA Sil S A Ber - Mun\nA Ukr - Gal", "A": "A Bud - Gal", "F": "A Par - Pic"}
RAIN = "A Mun xxx, R: wenn es regnet dann Tyr; sonst Ruh"


def retreat(text, phase="S1903M", events=(), **rules):
    return units_of(play(position(UNITS, "G: TRI", phase), rules=rules, events=events, G=text, **OTHERS), "G")[2:]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("A MUN – BOH, R: TYR, RUH", "BOH"),
        ("A MUN – SIL, R: TYR, RUH", "TYR"),
        ("A Mun xxx, R: Ber, Sil, Lon, Tir, Ruh", "RUH"),
        ("F Mun - Lon, R: Ruh", "RUH"),
        ("A Mun xxx", ""),
        ("A Mun xxx, R: Ber, Sil", ""),
        ("A Mun xxx, R: Ber, ex, Ruh", ""),
        ("A Mun - Sil\nRückzug A Mun: Ruh", "RUH"),
        ("A Mun - Sil\nRückzug A Sil: Ruh", ""),
        ("Rückzüge in alphabetischer Reihenfolge", "BOH"),
        ("Rückzüge, sofern nicht anders angegeben, alphabetisch VZ zuerst", "KIE"),
        ("A Mun xxx, R: Tyr\nRückzüge alphabetisch", "TYR"),
        ("A Mun xxx, R: Ber\nRückzüge alphabetisch", ""),
        ("Rückzüge global", ""),
        ("Rückzüge nach Ludomaniac", ""),
        ("A Mun xxx, R: Tyr\nRückzüge global", "TYR"),
        ("Rückzüge alphabetisch\nRückzüge alphabetisch, VZ zuerst", ""),
    ],
)
def test_the_first_possible_retreat_counts_and_without_one_the_unit_is_disbanded(text, place):
    assert retreat(text) == place


def test_two_units_that_choose_one_province_are_both_disbanded():
    played = play(
        position("G: A MUN; I: A VEN; R: A BER, A SIL; A: A TRI, F ADR"),
        G="A Mun xxx, R: Tyr, Ruh",
        I="A Ven xxx, R: Tyr, Rom",
        R=OTHERS["R"],
        A="A Tri - Ven\nF Adr S A Tri - Ven",
    )
    assert (causes(played)["MUN"], units_of(played, "G"), units_of(played, "I")) == ("retreat_clash A VEN", "", "")


@pytest.mark.parametrize(("alphabet", "fleet"), [("codes", "F BAL"), ("german", "F DEN"), ("english", "F BAL")])
def test_a_setting_chooses_the_alphabet_of_retreats(alphabet, fleet):
    state = position("G: F KIE; R: A BER, A MUN")
    played = play(state, rules={"alphabet": alphabet}, G="Rückzüge alphabetisch", R="A Ber - Kie, A Mun S A Ber - Kie")
    assert units_of(played, "G") == fleet


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("Russland A Ukr - Gal zieht", True),
        ("Österreich A Ukr - Gal zieht", False),
        ("A Ukr - Gal gelingt", False),
        ("A Ukr - Gal scheitert", True),
        ("A Ukr - War scheitert", False),
        ("A Par - Pic klappt", True),
        ("A Mun vertrieben wird", True),
        ("A Bud is dislodged", False),
        ("Gal frei ist", True),
        ("Pic besetzt ist", True),
        ("Russland in Mun steht", True),
        ("eine russische Einheit in Pic steht", False),
        ("nicht Gal frei ist oder Par frei ist", True),
        ("Par frei ist oder Gal frei ist und Pic frei ist", True),
        ("(Par frei ist oder Gal frei ist) und Pic frei ist", False),
        ("Gal frei ist oder es regnet", True),
    ],
)
def test_a_condition_is_judged_on_the_moves(test, holds):
    assert retreat(f"A Mun xxx, R: wenn {test} dann Tyr; sonst Ruh") == ("TYR" if holds else "RUH")


@pytest.mark.parametrize(
    ("listed", "place"),
    [
        ("wenn Gal frei ist dann Ber; wenn Par frei ist dann Kie; sonst Ruh", "KIE"),
        ("wenn Gal frei ist dann Ber; sonst Ruh", ""),
        ("wenn Pic frei ist dann Tyr; wenn Par frei ist dann Kie", "KIE"),
        ("wenn Pic frei ist dann Tyr; wenn Bud frei ist dann Kie", "TYR"),
        ("wenn Pic frei ist dann Tyr; Kie", "KIE"),
    ],
)
def test_all_true_branches_apply_and_of_only_false_ones_the_first(listed, place):
    assert retreat(f"A Mun xxx, R: {listed}") == place


@pytest.mark.parametrize("test", ["es regnet", "ich Tri verliere", "A Bud sich nach Vie zurückzieht"])
def test_a_condition_that_is_unreadable_or_looks_ahead_waits_for_a_ruling(test):
    text = f"A Mun xxx, R: falls {test} nach Tyr, sonst nach Ruh"
    with pytest.raises(RulingNeeded, match=test) as needed:
        retreat(text)
    [question] = needed.value.questions
    assert [retreat(text, events=[Ruling(question.key, answer)]) for answer in (True, False)] == ["TYR", "RUH"]


def test_no_ruling_is_needed_where_it_changes_nothing_or_unclear_counts_as_false():
    assert retreat("A Mun xxx, R: wenn es regnet dann Ber, Ruh; sonst Ruh") == "RUH"
    assert retreat(RAIN, unclear_condition="false") == "RUH"


@pytest.mark.parametrize(
    ("text", "phase", "place"),
    [
        ("A Mun xxx", "F1904M", "BOH"),
        ("A Mun xxx", "S1905M", ""),
        ("A Mun xxx, R: Ber", "S1903M", "BOH"),
        ("Rückzüge global", "S1903M", "BOH"),
        ("A Mun xxx, kein Rückzug", "S1903M", ""),
        ("A Mun xxx\nKeine Rückzüge", "S1903M", ""),
    ],
)
def test_beginners_retreat_alphabetically_until_1904_unless_they_refuse(text, phase, place):
    assert retreat(text, phase, beginners=True) == place


@pytest.mark.parametrize(
    ("order", "army"),
    [("A MUN R RUH", "A RUH"), ("A MUN R BER", ""), ("A MUN D", ""), ("A MUN R RUH\nA MUN R TYR", "")],
)
def test_under_datc_retreats_are_a_round_of_their_own(order, army):
    dislodged = play(position(UNITS), "datc", **OTHERS).state
    played = play(dislodged, "datc", G=order)
    assert (units_of(played, "G"), str(played.state.phase)) == (army, "F1903M")
