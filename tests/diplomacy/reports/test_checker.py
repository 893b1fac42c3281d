import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spielleiter.core.conditions import MAX_NESTING
from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.core.referee.manual import receipt
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.rules import HOUSE
from tests.diplomacy.positions import position

STATE = position("G: A MUN, F KIE; R: A BER, A SIL", "G: MUN, KIE, HOL; R: BER, MOS", "F1903M")
COMPLETE = "Deutschland\nA Mun xxx, R: Ruh\nF Kie - Den\nAufbau: A Kie"
SAMPLES = " ".join(file.read_text("utf-8") for file in sorted((Path(__file__).parents[1] / "notation/texts").iterdir()))
WORDS = sorted(set(re.findall(r"\w+|[^\w ]", SAMPLES)))
KEYWORDS = ["A", "F", "Mun", "Kie", "Ruh", "-", "S", "xxx", ",", ";", ":", "(", ")", "\n", "R", "wenn", "dann", "sonst"]


def read(text):
    return GAME.read(HOUSE, STATE, "GERMANY", text)


def told(text, language="en"):
    return "\n".join(receipt(read(text), language))


def test_a_good_text_is_understood_line_by_line():
    reading = read(f"Hallo!\n{COMPLETE}\nsnw")
    assert [[each.de for each in line.understood] for line in reading.lines] == [
        [],
        ["Überschrift"],
        ["A Mun xxx", "Rückzug A Mun: Ruh"],
        ["F Kie - Den"],
        ["Aufbau: A Kie"],
        ["set no wait"],
    ]
    assert (reading.complete, reading.no_wait, reading.named_seat) == (True, True, "GERMANY")
    assert (reading.summary, reading.faults, reading.notes) == (["A MUN H", "F KIE - DEN"], [], [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("A Mun - Bue", "A Mun holds: no province is called Bue. Did you mean Ber (Berlin) or Bur (Burgundy)?"),
        ("A Mun - Liv", "Liv is ambiguous. Did you mean Lvn (Livonia) or Lvp (Liverpool)?"),
        ("F Mun - Ruh", "wrong unit type: it is A Mun"),
        ("A Ber - Pru", "A Ber belongs to another power"),
        ("A Mun xxx", "F Kie has no order."),
        ("A Mun xxx", "A Mun could be dislodged, and has no retreat."),
        ("A Mun xxx", "Builds may be due"),
        ("A Mun xxx", "Please put your power's name above the orders."),
        ("Deutschland F1903\nA Mun xxx", "heading of another season"),
        ("A Mun xxx, R: Par", "entry skipped: the unit cannot reach Par"),
        ("Rückzüge global", "are not accepted"),
        ("Aufbau: Kie", "must say A or F"),
        ("Abbau: A Ruh", "there is no unit in Ruh"),
        ("> A Mun - Ruh", "quoted text does not count"),
        ("A Mun xxx, R: wenn A Boh - Tyr gelingt dann Ruh", "asks about a unit that is not there"),
        ("Aufbau: wenn ich Sil verliere dann A Kie", "asks who owns Sil, but that is no supply centre"),
        ("A Mun xxx, R: wenn ich Den bekomme dann Ruh", "looks at its own or a later phase"),
        ("Aufbau: wenn Russland A Mos aufbaut dann A Kie", "looks at its own or a later phase"),
        (f"Aufbau: wenn {'(' * (MAX_NESTING + 1)}Ruh frei ist{')' * (MAX_NESTING + 1)} dann A Kie", "nested more than"),
        (f"Aufbau: wenn {'Ruh frei ist und ' * 40}Ruh frei ist dann A Kie", "longer than 500"),
        ("x" * (MAX_ORDER_CHARACTERS + 1), "was not read"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named(text, fault):
    assert fault in told(text)


def test_an_unclear_condition_is_told_even_where_other_faults_are_not():
    [line] = read("A Mun - Bue, R: wenn es regnet dann Ruh").lines
    assert [fault.always_told for fault in line.faults] == [False, True]


@pytest.mark.parametrize(
    ("text", "has_orders", "complete"),
    [("Danke, bis morgen!", False, False), ("A Mun xxx", True, False), ("A Mun - Xyz\nA Kie - Den", True, True)],
)
def test_a_text_is_complete_if_it_names_every_unit_even_wrongly(text, has_orders, complete):
    assert (read(text).has_orders, read(text).complete) == (has_orders, complete)


@pytest.mark.parametrize(
    ("line", "no_wait"), [("SNW", True), ("set no wait", True), ("kein snw", False), ("> snw", False)]
)
def test_set_no_wait_counts_unless_it_is_denied_or_quoted(line, no_wait):
    assert read(f"{COMPLETE}\n{line}").no_wait is no_wait


@pytest.mark.parametrize(
    ("heading", "power"),
    [
        *[(name, "GERMANY") for name in ("Deutsches Reich", "D", "Germany:", "ST1111 – Deutschland – H1903")],
        *[(name, "AUSTRIA") for name in ("Österreich-Ungarn", "ÖU", "Oesterreich")],
        *[(name, "TURKEY") for name in ("Osmanisches Reich", "OR", "Tuerkei")],
        *[(name, "RUSSIA") for name in ("Rußland", "R")],
        *[("Großbritannien", "ENGLAND"), ("E", "ENGLAND"), ("F", "FRANCE"), ("I", "ITALY")],
        ("Frankreich ist böse", None),
    ],
)
def test_the_heading_names_a_power(heading, power):
    assert read(f"{heading}\nA Mun xxx").named_seat == power


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(KEYWORDS) | st.text(max_size=3), max_size=25).map(" ".join))
def test_no_text_raises_or_loses_a_unit(text):
    assert read(text).lines
    played = GAME.resolve(replace(HOUSE, unclear_condition="false"), STATE, {"GERMANY": text})
    assert {outcome["unit"] for outcome in played.outcomes() if "unit" in outcome} >= {"A MUN", "F KIE"}


@settings(max_examples=300)
@given(
    st.sampled_from(["A Mun", "F Kie", "Aufbau: A Kie", "Rückzug A Mun:"]), st.lists(st.sampled_from(WORDS), max_size=5)
)
def test_a_line_that_starts_like_an_order_is_understood_or_reported(start, rest):
    line = read(" ".join([start, "- Ruh" * (":" not in start) or "Ruh", *rest])).lines[0]
    assert line.understood or line.faults
