import pytest

from spielleiter.core.postal import Played
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.rules import DATC, HOUSE
from spielleiter.diplomacy.model.state import opening
from tests.diplomacy.positions import STANDARD, position

STATE = position("G: A MUN, A RUH; R: A BER, A SIL; F: A PIC; I: F ION", "G: MUN, KIE; R: BER, MOS; F: PAR", "F1903M")
ORDERS = {
    "GERMANY": "A Mun S A Ruh - Bur, R: wenn Gal frei ist dann Tyr, Boh\nA Ruh - Bur\nAbbau: A Ruh, F Nwg",
    "RUSSIA": "A Ber - Mun\nA Sil S A Ber - Mun\nAufbau: A Mos, F Sev",
    "FRANCE": "A Pic - Bur",
}


def played(state=STATE, orders=ORDERS, rules=HOUSE):
    return Played(rules, state, orders, (), GAME.resolve(rules, state, orders).state)


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        (
            "de",
            ["Auswertung Herbst 1903", "Patt mit A Pic", "A Mun - Tyr", "Zwangsabbau", "Ausgeschieden: Italien."],
        ),
        ("en", ["Results of Autumn 1903", "stand-off with A Pic", "dislodged by A Ber", "Next: Spring 1904."]),
    ],
)
def test_text_and_html_tell_outcomes_with_their_reasons(language, phrases):
    report = GAME.report(played(), language)
    assert [phrase for phrase in phrases if phrase not in report.text or phrase not in report.html] == []


def test_the_report_shows_what_was_made_and_the_centres_by_year():
    report = GAME.report(played(), "en", [opening(STANDARD)])
    lines = [" ".join(line.split()) for line in report.text.splitlines()]
    assert {"Build: A Mos", "Disband: A Ruh", "Gained: Mun", "Lost: Mun", "Russia: 3 centres (+1)"} <= set(lines)
    assert {"1900 3 3 3 3 3 4 3", "1902 - - 1 2 - 2 -", "1903 - - 1 1 - 3 -"} <= set(lines)
    assert [picture.name for picture in report.pictures] == ["1903-2-Autumn-moves", "1904-1-Spring-position"]


def test_unused_retreats_builds_and_conditions_stay_secret():
    outcomes = GAME.resolve(HOUSE, STATE, ORDERS).outcomes()
    report = GAME.report(played(), "de")
    public = f"{report.text} {report.html} {GAME.disclose(played())} {outcomes}".lower()
    assert [secret for secret in ("boh", "gal", "wenn", "sev", "nwg") if secret in public] == []


@pytest.mark.parametrize(
    "text", ["A Ruh - Bue und danach Holland", "wenn Gal frei ist dann A Ruh - Hol", "Rükzug A Ruh: Hol"]
)
def test_of_a_faulty_order_no_more_is_published_than_the_fault(text):
    report = GAME.report(played(orders={"GERMANY": text}), "de")
    assert "Hol" not in report.text and "gemeint" not in report.text


def test_of_a_players_text_only_the_parsed_parts_reach_the_html():
    html = GAME.report(played(orders={"GERMANY": 'A Mun "-> Bue <script>'}), "en").html
    assert "A Mun - Bue" in html and "script" not in html


def test_under_datc_the_report_tells_what_the_next_phase_needs():
    first = played(rules=DATC)
    assert "A Mun may retreat to: Boh, Kie, Tyr" in GAME.report(first, "en").text
    second = played(first.after, {"GERMANY": "A MUN R TYR"}, DATC)
    assert "Builds due: 1" in GAME.report(second, "en").text
    assert "Build: A Mos" in GAME.report(played(second.after, {"RUSSIA": "A MOS B"}, DATC), "en").text
