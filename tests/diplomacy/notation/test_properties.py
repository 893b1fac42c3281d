"""No word is passed over in silence, no secret is published, and the work grows with the text."""

import json
import sys
from random import Random

import pytest
from msgspec.structs import replace

from spielleiter.core.postal import Played
from spielleiter.core.referee.manual import receipt
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.rules import HOUSE
from tests.diplomacy.positions import position

STATE = position(
    "G: A BER, A MUN, A HOL, F NTH, F MAO; F: A PAR; R: A WAR", "G: BER, MUN, KIE, HOL, DEN; F: PAR; R: WAR", "F1903M"
)
RULES = replace(HOUSE, unclear_condition="false")
# A valid text takes one entry from each of these.
PARTS = [
    ["Deutschland", "Hier meine Züge :", "ST1111 - Deutschland - H1903", "Züge und Rückzüge :"],
    ["A Ber - Sil", "Armee Berlin zieht nach Schlesien", "Ber hält", "A Ber - Pru , R: Kie , Sil", "1. A Ber xxx"],
    [
        "A Mun S A Ber - Sil",
        "A Mun S Ru A War - Sil",
        "A Mun - Bur > Tyr , Ruh",
        "A Mun unterstützt A Ber",
        "Rest hält",
    ],
    ["A Hol - Bel VIA", "A Hol - Nth - Yor", "A Hol - Bel via Convoy", "A Hol xxx ( Rückzug: Ruh , sonst Kie )"],
    ["F Nth C A Hol - Yor , F Mao - Spa nc", "F Nth hält\nF Mao - Spa ( Nordküste )", "F Nth und F Mao halten"],
    [
        "Rückzüge alphabetisch , VZ zuerst",
        "Rückzüge:\nF Nth - Ska , Hel\nF Mao : Por",
        "Rückzug F Nth : wenn Den frei ist dann Den ; sonst Ska",
        "kein Rückzug für F Nth",
    ],
    [
        "Aufbau: F Kie , A Ber",
        "Aufbauten:\nF Kie\nA Mun",
        "+ F Kie",
        "kein Aufbau",
        "Falls ich aufbauen darf : A Kie",
        "Wenn ich Bel bekomme , baue ich F Kie , sonst A Mun",
        "Aufbau: F Kie ( falls ich Bel bekomme ) , A Mun",
        "Abbau: A Hol ( nach dem Zug ) , F Nth",
    ],
    ["snw", "bitte snw", "Viele Grüße"],
]


def read(text):
    return GAME.read(RULES, STATE, "GERMANY", text)


@pytest.mark.parametrize("seed", range(12))
def test_an_unknown_word_is_shown_and_changes_nothing_or_makes_its_line_faulty(seed):
    random = Random(seed)
    lines = [line.split(" ") for part in PARTS for line in random.choice(part).split("\n")]
    before = read("\n".join(map(" ".join, lines)))
    assert not any(line.faults for line in before.lines)
    for row, words in enumerate(lines):
        for column in range(len(words) + 1):
            word = random.choice(["Quux", "zork", "xyz", "Donaudampfer", "Qy"])
            changed = [*lines[:row], [*words[:column], word, *words[column:]], *lines[row + 1 :]]
            after = read("\n".join(map(" ".join, changed)))
            is_same = (after.plan, after.no_wait) == (before.plan, before.no_wait)
            assert after.lines[row].faults or (is_same and word in " ".join(after.unused_lines)), changed[row]
            assert word in "\n".join(receipt(after, "de"))
            assert all(line.understood or line.faults or line.left_over for line in after.lines), changed[row]


# Nobody is dislodged and no build is due, so none of these places may appear.
SECRET_STATE = position("G: A MUN, F NTH; F: A PAR", "G: MUN, HOL; F: PAR", "F1903M")
SECRETS = ["Tyr", "Boh", "Ska", "Kie", "Sil", "Verrat"]
MOVES = ["A Mun - Bur", "A Mun xxx", "A Mun S A Par - Bur", "A Mun - Bru", "F Mun - Bur", "A Mun - Mos", "Mun-Bur"]
JOINTS = [" ", ", ", "; ", " - ", " > ", " / ", " (", ": ", ". ", " -> ", " | ", "\n", "\n\n", "\nF Nth xxx\n"]
LABELS = [
    *["R", "Rückzug", "Rükzug", "Rückzüge", "Flucht", "Notausgang", "falls vertrieben", "sonst", "oder", "notfalls"],
    *[
        "Aufbau",
        "Aufbua",
        "Neue Einheiten",
        "Winter",
        "+",
        "wenn Verrat droht",
        "falls Sil frei ist dann",
        "bei Verrat",
    ],
]
ENTRIES = [
    "Tyr",
    "Tyr, Boh",
    "nach Tyr",
    "A Mun - Tyr",
    "A Mun: Tyr, Boh",
    "Mun > Boh",
    "F Kie",
    "A Kie, F Kie",
    "Tyr?",
]


@pytest.mark.parametrize("seed", range(10))
def test_no_unused_retreat_build_or_condition_is_published(seed):
    random = Random(seed)
    for _ in range(60):
        move, joint, label, entries = map(random.choice, (MOVES, JOINTS, LABELS, ENTRIES))
        text = move + joint + label + random.choice([" ", ": ", ":\n", " - "]) + entries
        orders = {"GERMANY": text}
        resolution = GAME.resolve(RULES, SECRET_STATE, orders)
        played = Played(RULES, SECRET_STATE, orders, (), resolution.state)
        published = json.dumps([resolution.outcomes(), GAME.disclose(played)])
        published += GAME.report(played, "de").text if random.random() < 0.05 else ""
        assert [secret for secret in SECRETS if secret.lower() in published.lower()] == [], text


def calls(text):
    """The number of Python and built-in calls that reading takes."""
    count = 0

    def profile(*_):
        nonlocal count
        count += 1

    sys.setprofile(profile)
    try:
        read(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "piece",
    [
        *["A Mun - Bur ", "A Mun - Bur, ", "A Mun - Bur (ja) ", "A Mun - Bur\nDoch nicht.\n", "A Mun ", "Mun - ", "( "],
        *[
            "wenn ",
            "wenn Sil frei ist Tyr und ",
            "Tyr (falls Sil frei ist) ",
            "sonst ",
            "Rückzüge ",
            "R: Tyr\n",
            "snw ",
        ],
        *["so ein Tag, ", "Hier meine ", "nach Bur\n", "Aufbau: F Kie; ", "alphabetisch, ", "A Mun S A Ber > Sil\n"],
    ],
)
def test_twice_the_text_takes_at_most_twice_the_work(piece):
    for start in ("", "A Mun xxx, R: "):
        read(start + piece * 40)
        assert calls(start + piece * 600) < 2.6 * calls(start + piece * 300)
