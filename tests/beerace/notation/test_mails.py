"""Model-written awkward texts, each with what it must come to."""

import pytest

from tests.beerace.support import faults, position, read

SWARMS = {"Anna": ["Summsi", "Maja"], "Bodo": ["Brummer"], "Spieler C": ["Wühler"]}
RACE = position({"Summsi": (3, 2), "Maja": (4, None), "Brummer": (4, 5), "Wühler": (6, 3)}, swarms=SWARMS, turn=6)
OPENING = position(swarms=SWARMS, kujambel={"Anna": 900}, honey={"Anna": 20})
IF_BRUMMER = "Summsi: if Brummer flies then 5; else 2"


def short(reading):
    """The summary, with `Brummer+` for a yes, `-` for a no and `=` for an abstention."""
    text = ", ".join(sorted(reading.summary, key=lambda line: (not line.startswith("Vote"), line)))
    return text.replace("Vote ", "").replace(": yes", "+").replace(": no", "-").replace(": abstain", "=")


UNDERSTOOD = [
    ("Summsi 3, Maja 4", "Maja: 4, Summsi: 3"),
    ("Summsi: 3 (wie immer)", "Summsi: 3"),
    ("Ja Brummer, nein Wühler", "Brummer+, Wühler-"),
    ("Gegen Brummer, weil er vorn liegt", "Brummer-"),
    ("Bodo hat mich zwar geärgert, aber egal:\nBrummer: ja", "Brummer+"),
    ("Ich hätte gern:\nSummsi: 3", "Summsi: 3"),
    ("Summsi: 4\n\nSummsi soll sich mal anstrengen!", "Summsi: 4"),
    ("Brummer (Bodo, 5 Felder): nein", "Brummer-"),
    ("Falls ich nichts mehr schicke:\nStimme Brummer: ja", "Brummer+"),
    ("Variante 1 (falls Brummer fliegt):\nSummsi: 5\nVariante 2 (sonst):\nSummsi: 2", IF_BRUMMER),
    ("Ich stimme allen Anträgen zu.", "Brummer+, Summsi+, Wühler+"),
    ("Ich enthalte mich bei allen Abstimmungen außer bei Summsi (ja).", "Brummer=, Summsi+, Wühler="),
    ("überall nein, außer bei meinem eigenen", "Brummer-, Wühler-"),
    ("I'm voting no on Brummer and yes on the rest. Summsi moves 4.", "Brummer-, Summsi+, Wühler+, Summsi: 4"),
    ("Summsi: ~~5~~ 3", "Summsi: 3"),
    ("Brummer: [ ] ja [x] nein", "Brummer-"),
    ("Summsi ..... 4", "Summsi: 4"),
    ("Meine Antwort auf Runde 6:\nSummsi: 4", "Summsi: 4"),
    ("Stimme Brummer: ja\nSorry, dass ich so spät bin, ich hatte 2 Prüfungen.", "Brummer+"),
    ("Summsi: 5 wenn Brummer fliegt, 2 wenn nicht", IF_BRUMMER),
    ("Fliegt Brummer, zieht Summsi 5, sonst 2.", IF_BRUMMER),
    ("überall ja", "Brummer+, Summsi+, Wühler+"),
    ("überall ja, außer bei Brummer: nein", "Brummer-, Summsi+, Wühler+"),
    ("Ich stimme überall mit Ja, außer bei Brummer, da enthalte ich mich.", "Brummer=, Summsi+, Wühler+"),
    ("Alle nein, nur Wühler ja", "Brummer-, Summsi-, Wühler+"),
    ("Ja zu allem außer Brummer (nein)", "Brummer-, Summsi+, Wühler+"),
    ("Brummer nein, sonst überall ja", "Brummer-, Summsi+, Wühler+"),
    ("Stimme Brummer: nein\nRest: Enthaltung", "Brummer-, Summsi=, Wühler="),
    ("Bei meinen eigenen ja, bei allen anderen nein.", "Brummer-, Summsi+, Wühler-"),
    ("Yes to everything except Brummer: no", "Brummer-, Summsi+, Wühler+"),
    ("Ich stimme gegen alle.", "Brummer-, Summsi-, Wühler-"),
    ("Alle meine Schwärme fliegen 3 Felder", "Maja: 3, Summsi: 3"),
    ("Summsi und Maja je 4", "Maja: 4, Summsi: 4"),
    ("Brummer 5 Felder: nein", "Brummer-"),
    ("Brummer (5): nein\nWühler (Spieler C), 3 Felder: ja", "Brummer-, Wühler+"),
    ("Summsi 2 Felder: ja\nSummsi: 6", "Summsi+, Summsi: 6"),
    ("Summsi: ja, neuer Zug 4", "Summsi+, Summsi: 4"),
    ('Stimme Brummer: nein\n  "    Wühler:  "', "Brummer-, Wühler-"),
    ("Summsi: 4\nMaja: dito", "Maja: 4, Summsi: 4"),
    ("Brummer nein, Wühler auch", "Brummer-, Wühler-"),
    ('Brummer: ja\nWühler: -"-\nSummsi: ebenso', "Brummer+, Summsi+, Wühler+"),
    (
        "| Schwarm | Stimme | Zug |\n|---|---|---|\n| Summsi | ja | 4 |\n| Maja | | 1 |\n| Brummer | nein | |",
        "Brummer-, Summsi+, Maja: 1, Summsi: 4",
    ),
    ("Schwarm\tZug\tStimme\nSummsi\t4\tnein\nBrummer\t\tja", "Brummer+, Summsi-, Summsi: 4"),
    (
        "Schwarm   Besitzer  Feld  Felder  Stimme\n"
        "Summsi    Anna      3     2       ja\nBrummer   Bodo      4     5       nein",
        "Brummer-, Summsi+",
    ),
    ("Schwarm | Ja | Nein | Enthaltung\nBrummer | | x |\nWühler | X | |\nSummsi | | | x", "Brummer-, Summsi=, Wühler+"),
    ("Schwarm Stimme Zug\nSummsi ja 4\nBrummer nein -\nMaja - 3", "Brummer-, Summsi+, Maja: 3, Summsi: 4"),
    ("Brummer bekommt von mir ein klares Nein, Wühler ein Ja.", "Brummer-, Wühler+"),
    ("Ich stimme für Wühler und gegen Brummer, Summsi fliegt 4.", "Brummer-, Wühler+, Summsi: 4"),
    ("Dem Wühler stimme ich zu. Brummer lehne ich ab.", "Brummer-, Wühler+"),
    ("Ja: Wühler, Summsi\nNein: Brummer\nSummsi: 1", "Brummer-, Summsi+, Wühler+, Summsi: 1"),
    ("Ja:\n- Wühler\n- Summsi\nNein:\n- Brummer", "Brummer-, Summsi+, Wühler+"),
    ("Nein: Brummer, Summsi: 4", "Brummer-, Summsi: 4"),
    ("Brummer 👎\nWühler 👍🏻", "Brummer-, Wühler+"),
    ("Ich lasse Summsi diese Runde vier Felder fliegen und Maja ein Feld.", "Maja: 1, Summsi: 4"),
    ("Ich stimme gegen Brummer und\nWühler. Mit Summsi ziehe ich\n4 Felder.", "Brummer-, Wühler-, Summsi: 4"),
    ("Summsi:\n  Stimme: nein\n  Zug: 4", "Summsi-, Summsi: 4"),
    ("Stimme Brummer: nein, sonst gewinnt der noch", "Brummer-"),
    ("Stimme Brummer: nein (5 Felder sind ja wohl zu viel)", "Brummer-"),
    ("Summsi: 4 (dann stehe ich auf Feld 9)", "Summsi: 4"),
    ("Summsi: 4 wie letzte Runde", "Summsi: 4"),
    ("Stimme Brummer: ja, auch wenn es weh tut", "Brummer+"),
    ("Stimme Brummer: ja\nWenn etwas fehlt, melde dich.\n\nLG Anna", "Brummer+"),
    ("Bitte die alte Mail ignorieren, hier neu:\nSummsi: 4", "Summsi: 4"),
    ("Hallo Bodo,\n\ndas war knapp letzte Runde! Hier meine Züge für Runde 7:\n\nSummsi: 4", "Summsi: 4"),
    ("Stimmen zu Runde 6:\nBrummer: ja\nZüge für die nächste Runde:\nSummsi: 4", "Brummer+, Summsi: 4"),
    ("Summsi: 4\n\nPS: Ich bin nächste Woche 3 Tage weg, Brummer ist ja eh vorn.", "Summsi: 4"),
    ("Summsi: 4\n-- \nAnna\nBienenweg 3\n\nPS: Stimme Brummer: nein", "Brummer-, Summsi: 4"),
    ("Summsi: 5\nAber nur, wenn Brummer fliegt. Sonst 2.", IF_BRUMMER),
    ("Summsi: 5, aber nur wenn Brummer fliegt, sonst 2", IF_BRUMMER),
    ("Summsi: 5 (falls Brummer fliegt, sonst 2)", IF_BRUMMER),
    ("Summsi: 2. Es sei denn, Brummer fliegt, dann 5.", IF_BRUMMER),
    ("Sollte Brummer fliegen, zieht Summsi 5 Felder, ansonsten 2.", IF_BRUMMER),
    ("Wenn Brummer fliegt: Summsi 5\nSonst: Summsi 2\nWühler: ja", f"Wühler+, {IF_BRUMMER}"),
    ("Wenn Brummer fliegt:\n  Summsi: 5\nsonst:\n  Summsi: 2\nStimme Wühler: ja", f"Wühler+, {IF_BRUMMER}"),
    ("Summsi: wenn Brummer fliegt dann 5, sonst 2, Maja 3", f"Maja: 3, {IF_BRUMMER}"),
    (
        "Summsi: wenn Spieler C bei Brummer ja stimmt dann 5, sonst 2",
        "Summsi: if Spieler C votes yes on Brummer then 5; else 2",
    ),
]
REFUSED = [
    ("No Brummer, no cry", ""),
    ("Nein Brummer, diesmal kriegst du mich nicht", ""),
    ("Gegen Brummer, das muss man sagen, sieht jeder alt aus.", ""),
    ("Wühler: ja, unter einer Auflage", ""),
    ("Summsi: 4 oder 5\nMaja: dito", ""),
    ("Wenn Bodo darauf eingeht, hier meine Stimme:\nBrummer: ja", ""),
    ("Summsi: 2 - nein, doch 5", ""),
    ("Summsi: 2 Felder, ja", "Summsi: 2"),
    ("Stimme Brummer: Ja, bloß nicht!", ""),
    ("Stand: Summsi 3, Maja 4\nZüge: Summsi 6, Maja 1", "Maja: 1, Summsi: 6"),
    ("1: Summsi\n2: Maja", ""),
    ("Außer bei Brummer stimme ich überall mit ja.", "Summsi+, Wühler+"),
    ("Ja für alle, die weniger als 4 Felder fliegen", ""),
    ("Brummer ja, Wühler nicht", "Brummer+"),
    ("Summsi soll drei Felder vor, Maja bleibt bei 1.", "Summsi: 3"),
    ("Hält Bodo sein Wort: Brummer ja", ""),
    ("Stimme Brummer: ja (Scherz)", ""),
    ("Stimme Brummer: ja (gegen 100 Kujambel)", ""),
    ("Brummer: ja [ ] nein [x]", ""),
    ("Summsi: Brummer fliegt -> 6, sonst 2", "Summsi: 2"),
    ("Summsi: 2\nWenn Brummer fliegt, dann 5.", "Summsi: 2"),
    ("überall ja, außer bei Brummer", "Summsi+, Wühler+"),
    ("Bei allen außer Brummer und Wühler stimme ich mit ja", "Summsi+"),
    ("Alles ja bis auf Brummer", "Summsi+, Wühler+"),
    ("überall ja,\naußer bei Brummer", "Summsi+, Wühler+"),
    ("überall ja, nur bei Brummer nicht", ""),
    ("überall ja, wenn Bodo mitmacht", ""),
    ("Summsi: 4 (gestrichen)\nSummsi: 5", "Summsi: 5"),
    ("Summsi: 4\nAch nein, doch nicht.\nMaja: 2", "Maja: 2"),
    ("Alt: Summsi 4\nNeu: Summsi 5", "Summsi: 5"),
    ("Letzte Runde hatte ich:\nSummsi: 2\n\nJetzt:\nSummsi: 6", "Summsi: 6"),
    ("Summsi: 4\n\nRunde 8 (vorab):\nSummsi: 6", "Summsi: 4"),
    ("Summsi: 6, sofern Bodo sich an die Absprache hält, andernfalls 1", "Summsi: 1"),
    ("Summsi: 6\nDas gilt aber nur, wenn Bodo nett ist.\nSonst 3.", "Summsi: 3"),
    ("Summsi: 6, vielleicht auch nur 3", "Summsi: 3"),
    ("Stimme Brummer: ja\nAber nur, wenn er auch für mich stimmt.", ""),
    ("Stimme Brummer: ja, wenn Wühler fliegt. Sonst nein.", ""),
    ("Stimme Brummer: ja (unter Vorbehalt)", ""),
    ("Falls es regnet: Stimme Brummer: ja", ""),
    ("Stimme Brummer: nicht ja", ""),
    ("Stimme Brummer: ja, äh, nein", ""),
    ("Ich stimme nicht für Brummer", ""),
    ("Ich stimme Brummer nicht zu", ""),
    ("Summsi: 4 ist zu viel", ""),
    ("Summsi: nicht 4, sondern 5", ""),
    ("Summsi: 3-4", ""),
    ("Summsi: 4?", ""),
    ("Darf Summsi 6 Felder fliegen?", ""),
    ("Ich hoffe, Summsi fliegt 2 Felder", ""),
    ("Summsi: 4, Maia: 3", "Summsi: 4"),
    ("Maja: dito", ""),
    ("Summsi: wie immer", ""),
    ("Summsi zieht auf Feld 6", ""),
]
HELD = [
    "Brummer: ja\nBei Bodos Schwarm enthalte ich mich doch.",
    "Summsi 3, Maja 4 … so ist der Stand",
    "Summsi: 3\nBrummer: 4",
    "Summsi 2, Brummer 1 - Endstand im Kickern",
    "Ja zu allen, die weniger als 4 Felder wollen, sonst nein",
    "Brummer: ja\nSummsi: 4\n\nPS: Die Stimme für Bodos Schwarm ziehe ich zurück.",
    "Meine Prognose:\nBrummer: nein",
    "Das schrieb mir Bodo heute früh\nBrummer: ja",
    "Brummer: ja, hat Bodo sich so gedacht",
    "Summsi: 6 - das wäre schön, aber unrealistisch",
    "Brummer nein, Wühler ja: so ging die letzte Abstimmung aus.",
    "Summsi: 3\nBrummer: ja\nFür meinen eigenen Schwarm reichen auch zwei.",
    "Summsi: 5\nEins weniger reicht auch, nimm das.",
    "Summsi: 6\nKorrektur: Summsi: 2",
    "Summsi: 6\n\nEDIT: 2",
    "Summsi: 6\nMaja: 1\n\nSummsi: 2\nMaja: 3",
    "Stimme Brummer: ja\nNein, ich enthalte mich.",
    "Stimme Brummer: ja\nIch hab's mir anders überlegt: ich bin dagegen.",
    "Summsi: 4\n\nVergiss die Mail, ich schicke morgen eine neue.",
    "Stimme Brummer: ja\nStimme Wühler: nein\n(Die erste Zeile gilt nicht)",
    "Nein: Brummer, Wühler\nWühler doch nicht.",
    "Summsi: 4\nAlternativ 5.",
    "Summsi: 4\nMaja: 2\n\nPS: Mit Summsi doch lieber nur 3.",
    "Summsi: 4\nAch nee, mach 5 draus.",
    "Summsi: 4\nMaja: 2\nDen Zug für Summsi bitte streichen.",
    "Stimme Brummer: ja\nSummsi: 4\nDie Stimme für Brummer ziehe ich zurück.",
    "Stimme Brummer: ja\nSummsi: 4\nDas gilt alles nur, wenn Bodo Wort hält.",
    "Stimme Brummer: ja\nDoch lieber nein.",
    "Überall ja. Nur bei Brummer nicht.",
    "Summsi: 4\nMaja: 2\nNein, umgekehrt!",
    "Bodo schlägt vor:\nSummsi: 6",
    "Runde 6\nSummsi: 4",
    "Brummer 4 Felder: nein",
    "Summsi: 4\n--\nStimme Brummer: ja",
    "Das Folgende gilt nur, wenn Bodo mitspielt.\n\nStimme Brummer: ja",
]


@pytest.mark.parametrize(("text", "orders"), UNDERSTOOD)
def test_what_people_write_is_understood(text, orders):
    reading = read(RACE, text)
    assert (short(reading), faults(reading), reading.doubts) == (orders, [], [])


@pytest.mark.parametrize(("text", "orders"), REFUSED)
def test_what_is_restricted_withdrawn_or_unclear_is_told_to_its_author(text, orders):
    reading = read(RACE, text)
    assert (short(reading), bool(faults(reading)), reading.doubts) == (orders, True, [])


@pytest.mark.parametrize("text", HELD)
def test_a_text_with_two_readings_is_in_doubt(text):
    assert read(RACE, text).doubts


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Start: Summsi (4 Felder), Maja (6)", "Enter: Summsi, Maja, Maja: 6, Summsi: 4"),
        ("Ich starte mit Maja und ziehe 3 Felder. Honig bitte in Kujambel.", "Convert: kujambel, Enter: Maja, Maja: 3"),
        ("Maja und Summsi gehen an den Start, alle 2 Felder", "Enter: Maja, Summsi, Maja: 2, Summsi: 2"),
        ("Bitte alles in Punkte tauschen", "Convert: points, Enter: Summsi"),
        ("Start: Summsi, Maja, aber nur wenn Bodo auch zwei meldet", "Enter: Summsi"),
        ("Start: Summsi, nicht Maja", "Enter: Summsi"),
        ("Umtausch: Kujambel, nicht doch, Punkte", "Enter: Summsi"),
        ("Umtausch: 10 Gläser in Kujambel, Rest in Punkte", "Enter: Summsi"),
    ],
)
def test_entries_and_conversions_count_only_as_they_are_meant(text, orders):
    assert short(read(OPENING, text)) == orders


@pytest.mark.parametrize("words", ["Keine Abgabe, nur eine Frage: geht das so?", "Das ist nur ein Entwurf."])
def test_a_mail_that_says_it_is_no_submission_has_no_orders(words):
    reading = read(RACE, f"{words}\nSummsi: 4\nsnw")
    assert (reading.has_orders, reading.disclaimed, reading.no_wait, reading.summary) == (False, True, False, [])


def test_the_plan_is_complete_and_the_unused_words_are_given_as_written():
    reading = read(RACE, "Hallo *ihr*!\n1. **Summsi**: 4  (wie  „besprochen“)\nStimme Brummer: nein, snw\nMaja: 9")
    assert [text.de for text in reading.plan] == [
        "Stimme zu Summsi (2 Felder): keine",
        "Stimme zu Brummer (5 Felder): nein",
        "Stimme zu Wühler (3 Felder): keine",
        "Zugbefehl für Summsi: 4 Felder",
        "Maja: kein Zugbefehl",
    ]
    assert reading.no_wait and reading.unused_lines == ["Hallo *ihr*!", "(wie  „besprochen“)", "Maja: 9"]
