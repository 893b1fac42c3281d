import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spielleiter.beerace.game import GAME
from spielleiter.core.support.files import decode_text
from tests.beerace.support import faults, position, read, state_after

SWARMS = {"Anna": ["Summsi", "Flotte Biene 2", "Maja"], "Else": ["Brummer", "Max und Moritz"], "Jörg Groß": ["Wühler"]}
RACING = {"Summsi": (3, 2), "Flotte Biene 2": (1, None), "Brummer": (4, 3), "Max und Moritz": (4, 3), "Wühler": (4, 3)}
RACE = position(RACING, swarms=SWARMS)
OPENING = position(swarms=SWARMS, kujambel={"Anna": 1000, "Else": 500}, honey={"Anna": 12})


def understood(start, text, player="Anna"):
    reading = read(start, text, player)
    assert faults(reading) == []
    return list(reading.summary)


@pytest.mark.parametrize(
    "text",
    [
        "Summsi: 4",
        "SUMMSI :4",
        "Summsi 4",
        "Summsi – 4",
        "Summsi = vier",
        "Summsi:\t4",
        "Summsi:\u00a04\r\n",
        "\ufeffSummsi: 4",
        "**Summsi**: 4 Felder.",
        "„Summsi“: four fields",
        "- Summsi: 4",
        "• Summsi: 4",
        "1. Summsi: +4",
        "PS: Summsi: 4",
        "Summsi fliegt 4 Felder",
        "Summsi soll bitte 4 Felder nach vorne fliegen",
        "Zugbefehl für Summsi: 4",
        "Zug: Summsi 4",
        "Summsi: 4 (hoffentlich klappt es)",
        "Summsi: 4, danke!",
        "Summsi: 4 :-)",
        "Summsi: 4 snw",
        "Summsi:\n4",
        "Summsi: 4\nsummsi: vier",
        "Ich ziehe mit Summsi um 4 Felder vor.",
        "Bienenschwarm Summsi: 4",
        "4 Felder für Summsi",
        "Hallo zusammen! Summsi: 4. Bis bald",
        "Wenn Brummer so weitermacht, wird es eng. Hier meine Züge:\nSummsi: 4",
        "Falls es noch rechtzeitig ist:\nSummsi: 4",
        "Summsi: 4\nWenn du Zeit hast, ruf an.",
    ],
)
def test_a_move_order_is_understood_as_people_write_it(text):
    assert understood(RACE, text) == ["Summsi: 4"]


@pytest.mark.parametrize(
    ("text", "vote"),
    [
        ("Stimme Wühler: ja", "yes"),
        ("stimme WUEHLER: JA!", "yes"),
        (unicodedata.normalize("NFD", "Stimme Wühler: nein"), "no"),
        ("Stimme zu Wühler: Enthaltung", "abstain"),
        ("Vote on Wühler: abstain", "abstain"),
        ("Vote Wühler no", "no"),
        ("Wühler: dagegen", "no"),
        ("Stimme Wühler (3 Felder): j", "yes"),
        ("Ich stimme bei Wühler mit nein.", "no"),
        ("Ja zu Wühler", "yes"),
        ("Ich stimme für Wühler.", "yes"),
        ("Ich stimme gegen Wühler, tut mir leid.", "no"),
        ("Bei Wühler enthalte ich mich.", "abstain"),
        ("Bei Wühler stimme ich mit Ja", "yes"),
        ("I vote no on Wühler", "no"),
        ("Stimme Wühler: nein danke", "no"),
        ("- Wühler (Jörg Groß): 3 Felder – ja", "yes"),
        ("P.S. Stimme Wühler: ja\nVote Wühler: yes", "yes"),
    ],
)
def test_a_vote_is_understood_as_people_write_it(text, vote):
    assert understood(RACE, text) == [f"Vote Wühler: {vote}"]


@pytest.mark.parametrize(
    "text",
    [
        "Stimme Max und Moritz: ja; Flotte Biene 2: 3",
        "flotte  biene 2 3, Stimme Max und Moritz ja",
        "Flotte Biene 2: 3 Stimme Max und Moritz: ja",
        "Max und Moritz ja / Flotte Biene 2: 3",
        "Ich stimme für Max und Moritz. Ich ziehe Flotte Biene 2 um 3 Felder.",
        "Stimmen:\n- Max und Moritz: ja\nZüge:\n- Flotte Biene 2: 3",
    ],
)
def test_lists_and_several_instructions_on_a_line_are_understood(text):
    assert understood(RACE, text) == ["Vote Max und Moritz: yes", "Flotte Biene 2: 3"]


@pytest.mark.parametrize(
    "text",
    [
        "Stimme Max und Moritz, Wühler: nein",
        "Max und Moritz und Wühler: nein",
        "Nein: Max und Moritz, Wühler",
        "I vote against Max und Moritz and Wühler.",
    ],
)
def test_one_vote_can_go_to_several_swarms(text):
    assert understood(RACE, text) == ["Vote Max und Moritz: no", "Vote Wühler: no"]


@pytest.mark.parametrize(
    "text",
    [
        "Start:\n- Max und Moritz\n- Brummer\nUmtausch:\nKujambel",
        "Am Start: Max und Moritz (frei),\nBrummer (500 Kujambel)\nUmwandlung: Honig in Kujambel",
        "Ich melde Max und Moritz und Brummer an.\nIch tausche meinen Honig in Kujambel um.",
        "Start: Max und Moritz, Brummer\nUmtausch: Kujambel",
        "ENTER: max und moritz and brummer.\nConvert: kujambel",
        "Start Max und Moritz und Brummer\nUmtausch in Kujambel",
        "Meldung: Max und Moritz; Brummer, Umtausch: alles in Kujambeln",
    ],
)
def test_entries_and_conversions_are_understood_as_people_write_them(text):
    assert understood(OPENING, text, "Else") == ["Convert: kujambel", "Enter: Max und Moritz, Brummer"]


@pytest.mark.parametrize(
    "text",
    [
        "Hallo Jörg,",
        "SPQR - Anna - Runde 7",
        "Runde: 7",
        "Hier meine Befehle für Runde 7:",
        "Stimme dir zu, Else!",
        "Brummer ist ja schnell.",
        "Summsi war in Runde 3 so langsam",
        "-- \nAnna\nTel: 0171 234567\nhttps://example.org/anna",
        "PS: Wenn ihr mögt, treffen wir uns um 20:15.",
        "> Summsi: 3",
        "",
    ],
)
def test_prose_is_no_fault_and_no_order(text):
    reading = read(RACE, text)
    assert (faults(reading), reading.has_orders, list(reading.summary)) == ([], False, [])


@pytest.mark.parametrize(
    "text",
    [
        "Summsi auf Feld 5",
        "Stimme für Brummer",
        "Starter: Maja",
        "Honig: Kujambel",
        "Maja",
        "Wenn Brummer fliegt:",
        "Summsi: los, meine Nr. 1!",
        "Treffen: 8",
        "Hummel 3",
        "Start: morgen",
        "wenn Else auch ja stimmt",
        "Punkte wären mir für den Honig lieber",
    ],
)
def test_a_doubtful_line_is_reported_but_neither_makes_a_submission_nor_spoils_an_order(text):
    assert not read(RACE, text).has_orders
    reading = read(RACE, f"Summsi: 4\n\n{text}")
    assert (len(faults(reading)), list(reading.summary)) == (1, ["Summsi: 4"])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Sumsi: 4", "no swarm “Sumsi”"),
        ("Stimme Hummel: ja", "no swarm “Hummel”"),
        ("Summsi: 7", "distance of 7"),
        ("Summsi: 3 oder 4", "one distance"),
        ("Summsi: 4,5", "one distance"),
        ("Summsi: 4 (oder doch 5)", "one distance"),
        ("Summsi: wenn Brummer fliegt", "one distance"),
        ("Summsi: wenn Brummer fliegt dann 8, sonst 9", "distance of 8"),
        ("Brummer: 2", "belongs to Else"),
        ("Maja: 2", "not in this race"),
        ("Summsi: 3\nSummsi: 4", "something different"),
        ("Summsi: 3\nSummsi: 7", "something different"),
        ("Stimme Brummer: ja\nVote Brummer: no", "something different"),
        ("Stimme Brummer: vielleicht", "yes, no or abstain"),
        ("Stimme Brummer: ja, wenn Else bei Brummer ja stimmt", "cannot be conditional"),
        ("Stimme Brummer: ja (nur wenn es regnet)", "cannot be conditional"),
        ("Brummer: wenn Summsi fliegt dann ja,\nsonst nein", "cannot be conditional"),
        ("Wenn Wühler fliegt, Stimme Brummer: ja", "cannot be conditional"),
        ("If Wühler flies:\nVote Brummer: yes\nelse\nVote Brummer: no", "cannot be conditional"),
        ("Stimme Brummer: ja,\nwenn Wühler fliegt", "cannot be conditional"),
        ("Stimme Flotte Biene 2: ja", "no move order of Flotte Biene 2"),
        ("Start: Maja", "opens a race"),
        ("Umtausch: halb und halb", "either into points"),
    ],
)
def test_a_bad_order_is_told_to_its_author_and_counts_as_not_given(text, told):
    reading = read(RACE, text)
    assert told in faults(reading)[0]
    assert reading.has_orders and all(fault.always_told for line in reading.lines for fault in line.faults)
    assert state_after(RACE, Anna=text) == state_after(RACE)


def test_prose_below_an_order_is_no_branch_of_it():
    assert read(RACE, "Summsi: 4\nIf we meet on Sunday then 3 of us can come.").summary == ["Summsi: 4"]


def test_a_mistyped_name_gets_a_hint():
    assert read(RACE, "Stimme Brumer: ja").lines[0].faults[0].hint.de == "Meinst du Brummer?"


def test_by_setting_the_last_of_two_different_lines_counts():
    reading = read(position(RACING, swarms=SWARMS, rules={"contradictions": "last"}), "Summsi: 3\nSummsi: 4")
    assert (list(reading.summary), [bool(line.faults) for line in reading.lines]) == (["Summsi: 4"], [True, False])


def test_the_checker_explains_each_line_and_names_what_is_missing():
    reading = read(RACE, "Hallo!\nStimme Brummer: nein\nSummsi: wenn Wühler fliegt dann 1,\nsonst 6\nsnw")
    assert [[meaning.de for meaning in line.understood] for line in reading.lines] == [
        [],
        ["Stimme zu Brummer (3 Felder): nein"],
        ["Zugbefehl für Summsi: wenn Wühler fliegt dann 1; sonst 6"],
        [],
        [],
    ]
    assert [fault.text.en for fault in reading.faults] == [
        "You have not voted on Summsi, Max und Moritz, Wühler (¶4).",
        "There is no valid move order for Flotte Biene 2 (¶3).",
    ]
    assert reading.complete and reading.no_wait


def test_a_denied_snw_is_none():
    assert not read(RACE, "Summsi: 4\nkein snw").no_wait


def test_the_checker_names_the_defaults_of_an_opening_round():
    first, second = read(OPENING, "Summsi: 2").notes
    assert "Nomic points" in first.en and "Summsi starts" in second.en


def test_the_checker_says_which_entries_fail_and_why():
    reading = read(position(kujambel={"Anna": 700}), "Start: Maja und Hummel, Wabe, Willi, Summsi")
    assert reading.lines[0].understood[0].en == "Entered: Maja, Willi (fees: 500 Kujambel)"
    assert faults(reading) == [
        "There is no swarm “Hummel”.",
        "Wabe belongs to Cem.",
        "Summsi does not start: the fee is 500 Kujambel, and you have 200 left (¶2).",
    ]


@pytest.mark.parametrize(
    "name",
    ["Dr. Summ", "B-52", "7", "1. Geschwader", "Anna's (alte) Garde", "Stimme des Volkes", "İz", "Biene_1", "蜂"],
)
def test_an_odd_name_can_be_entered_ordered_voted_on_and_tested(name):
    opened, _ = position(swarms={"Anna": ["Summsi", name]}).advance({"Anna": f"Start: {name}\n{name}: 2"})
    text = f"Stimme {name}: nein\n{name}: wenn {name} fliegt und Feld {name} = 3 dann 5, sonst 1"
    assert state_after(opened, Anna=text).pending() == {name: 5}


PIECES = [
    *("|", "\t", "Schwarm | Zug\n", "alle", "Rest", "dito", '"', "Runde", "?", "~~", "[x]", "\n\n", "\n--\n", "snw"),
    *("Summsi", "Brummer", "Max und Moritz", "Else", "Stimme", "Start", "Umtausch", "ja", "Punkte", "Feld", "Honig"),
    *("wenn", "dann", "sonst", "und", "nicht", "fliegt", "bei", "stimmt", "3", "7", "-", ">", ":", ",", ";", "(", ")"),
    *("\n", "\nSummsi:", "\nSummsi: wenn", "dann 4", "Brummer fliegt", "{x}", "²", "٣"),
    *("\nwenn", "\nsonst", "außer", "ich", "für", "gegen", "§", ".", "/", "hat", "vor", "liegt", "Stimme Brummer: ja"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3).map(decode_text), max_size=25).map(" ".join))
@example("Summsi: " + "9" * 5000)
@example("wenn " + ", " * 24_000)
@example("Summsi: wenn " + "(" * 3000 + " dann 2")
@example("Summsi: " + "wenn a dann 1 " * 300)
def test_any_text_can_be_read_and_its_summary_means_the_same(text):
    for start in (RACE, OPENING):
        summary = GAME.read(start.rules, start.state, "Anna", text).summary
        assert state_after(start, Anna="\n".join(summary)) == state_after(start, Anna=text)
