import textwrap

import pytest

from tests.beerace.support import faults, position, read, state_after

SWARMS = {"Anna": ["Summsi", "Maja"], "Else": ["Max und Moritz"], "Jörg Groß": ["Brummer"], "Dora": []}
RACING = {"Summsi": (5, None), "Brummer": (4, 3), "Max und Moritz": (2, 1)}
# Brummer flies to field 7, which brings Anna and Else 3 jars each; Max und Moritz stays.
OTHERS = {
    "Else": "Stimme Brummer: ja\nStimme Max und Moritz: ja",
    "Jörg Groß": "Stimme Brummer: nein\nStimme Max und Moritz: Enthaltung",
}
RACE = position(RACING, swarms=SWARMS, honey={"Anna": 2})


def distance(order, start=RACE):
    return state_after(start, Anna=f"Stimme Brummer: ja\nSummsi: {order}", **OTHERS).racing["Summsi"].order


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("Brummer fliegt", True),
        ("brummer nicht fliegt", False),
        ("Brummer does not fly", False),
        ("Max und Moritz flies", False),
        ("Max und Moritz stehen bleibt", True),
        ("Summsi stays", True),
        ("Maja fliegt", False),
        ("Feld Brummer = 7", True),
        ("Feld Brummer<7", False),
        ("field Brummer <= 7", True),
        ("7 > Feld Max und Moritz", True),
        ("Feld Brummer ≥ 8", False),
        ("Feld Brummer != Feld Summsi", True),
        ("das Feld von Brummer größer als 6 ist", True),
        ("Honig Anna >= 5", True),
        ("Honig Else mindestens 4", False),
        ("honey Else < field Summsi", True),
        ("Joerg Gross bei Brummer nein stimmt", True),
        ("Else bei Brummer mit Nein stimmt", False),
        ("Else votes yes on Max und Moritz", True),
        ("Jörg Groß sich bei Max und Moritz enthält", True),
        ("Dora abstains on Brummer", False),
        ("Brummer in dieser Runde angenommen wird", True),
        ("Max und Moritz is rejected", True),
        ("Brummer auf Feld 7 steht", True),
        ("Brummer mindestens auf Feld 8 steht", False),
        ("Brummer vor Summsi liegt", True),
        ("Brummer is behind Summsi", False),
        ("Anna mehr als 4 Gläser hat", True),
        ("Anna has at least 6 jars", False),
        ("Else für Brummer stimmt", True),
        ("Else votes against Brummer", False),
        ("Brummer fliegt und Summsi fliegt", False),
        ("Summsi flies or Brummer flies", True),
        ("Brummer fliegt oder Summsi fliegt und Maja fliegt", True),
        ("(Brummer fliegt oder Summsi fliegt) und Maja fliegt", False),
        ("nicht (Summsi fliegt oder Maja fliegt)", True),
    ],
)
def test_a_condition_tests_the_results_of_the_round_in_which_it_is_sent(condition, holds):
    order = f"wenn {condition} dann 5, sonst 4; "
    assert faults(read(RACE, f"Summsi: {order}")) == []
    assert distance(order) == (5 if holds else 4)


@pytest.mark.parametrize(
    "order",
    [
        "if Brummer flies then 5 else 2",
        "wenn Summsi fliegt dann 1; wenn Feld Brummer = 7 dann 5, sonst 2",
        "when Brummer flies then 5, if not 2",
        "wenn Summsi fliegt dann 2, wenn nicht, dann ziehe ich 5 Felder",
        "2, außer wenn Brummer fliegt, dann 5",
        "5 unless field Brummer = 1, then 2",
        "wenn Summsi fliegt dann 1\n\nwenn Maja fliegt dann 2\n\nsonst 5",
        "wenn Summsi fliegt dann 1,\nwenn Brummer fliegt dann\n5, sonst 2",
        "5, wenn Brummer fliegt, sonst 2",
        "falls Brummer fliegt, 5; ansonsten 2",
        "wenn Brummer fliegt dann fünf Felder, sonst zwei",
        "wenn Summsi fliegt dann 1; wenn Brummer fliegt dann 5; wenn Honig Anna > 0 dann 6; sonst 2",
        "wenn Summsi fliegt dann 1, sonst wenn Brummer fliegt dann 5, sonst 2",
        "wenn Summsi fliegt dann 1; 5",
        "wenn Summsi fliegt dann 1,\nsonst 5\nWenn ihr mögt, gibt es Kuchen.",
        "wenn Feld Brummer\n> 3 dann\n5, sonst 2",
        "\n  wenn Summsi fliegt dann 1\n  wenn Brummer fliegt dann 5\n  sonst 2\nViele Grüße",
    ],
)
def test_the_first_true_branch_counts_however_it_is_written_or_wrapped(order):
    assert distance(order) == 5


@pytest.mark.parametrize(
    "order",
    [
        "wenn Else nett ist dann 6, sonst 3",
        "wenn Else nett ist 3, sonst 6",
        "wenn 1 Gegner zickt dann 3, sonst 6",
        "6 wenn Brummer auf Feld 1, sonst 3",
        "wenn Brummer fliegt dann 6; wenn es regnet dann 3; sonst 5",
        "wenn Brummer fliegt oder es regnet dann 6, sonst 3",
        "wenn Hummel fliegt dann 3, sonst 6",
        "wenn Honig Zoe > 1 dann 3, sonst 6",
        "wenn Brummer fliegt dann 6; wenn Feld Maja > 1 dann 3",
        "wenn Brummer 2 befiehlt dann 3, sonst 6",
        "wenn Brummer nächste Runde fliegt dann 6, sonst 3",
        "wenn Brummer fliegt dann 5 oder 3, sonst 4",
        "wenn es regnet dann 0, sonst 3",
        "6; wenn Brummer fliegt dann 3",
        "wenn Brummer fliegt dann drei oder vier, sonst 5",
        "wenn Brummer fliegt dann 5, außer Feld Brummer > 1, sonst 3",
        "wenn Anna 5 Gläser hat dann 6, sonst 3",
        "wenn Brummer in der nächsten Runde vor Summsi liegt dann 6, sonst 3",
    ],
)
def test_an_unclear_condition_gives_the_smallest_proposal_and_says_so(order):
    assert distance(order) == 3
    assert "smallest proposed distance counts: 3" in faults(read(RACE, f"Summsi: {order}"))[0]


@pytest.mark.parametrize(
    "text",
    [
        "Wenn {} fliegt, dann Summsi: 5, sonst Summsi: 2",
        "if {} flies then Summsi 5 else 2",
        "Wenn {} fliegt:\n  Summsi: 5\nsonst:\n  Summsi: 2",
        "Falls {} fliegt,\nSummsi 5\nsonst 2",
    ],
)
def test_a_condition_may_stand_before_the_swarm(text):
    for swarm, expected in [("Brummer", 5), ("Max und Moritz", 2)]:
        state = state_after(RACE, Anna=f"Stimme Brummer: ja\n{text.format(swarm)}", **OTHERS)
        assert state.racing["Summsi"].order == expected


@pytest.mark.parametrize(("setting", "result"), [("smallest", 4), ("void", None)])
def test_where_no_branch_applies_the_smallest_proposal_counts_or_by_setting_none(setting, result):
    start = position(RACING, swarms=SWARMS, rules={"no_branch": setting})
    assert distance("wenn Feld Brummer > 20 dann 6; wenn Feld Brummer > 10 dann 4", start) == result


def test_a_branch_of_7_fields_is_void_only_where_it_applies():
    assert distance("wenn Brummer fliegt dann 7, sonst 2") is None
    assert distance("wenn Summsi fliegt dann 7, sonst 2") == 2


@pytest.mark.parametrize(("condition", "result"), [("Feld Brummer = 1 und Honig Anna = 0", 6), ("Feld Maja = 1", 2)])
def test_in_an_opening_round_conditions_see_the_entries_and_the_conversion(condition, result):
    state = state_after(position(swarms=SWARMS, honey={"Anna": 15}), Anna=f"Summsi: wenn {condition} dann 6, sonst 2")
    assert state.racing["Summsi"].order == result


@pytest.mark.parametrize(
    "order",
    [
        "wenn Summsi fliegt oder nicht Max und Moritz stehen bleibt dann 1; wenn Feld Summsi < 2 oder Honig Else > "
        "Feld Brummer dann 2; wenn Jörg Groß bei Brummer nein stimmt und Brummer fliegt, dann 5, sonst 3",
        "if Else votes no on Brummer then 1, if Max und Moritz flies or field Brummer >= 8 then 2 else 5",
    ],
)
def test_a_long_order_means_the_same_wherever_a_mail_program_wraps_it(order):
    for width in range(20, 80):
        assert distance(textwrap.fill(order, width)) == 5, textwrap.fill(order, width)
