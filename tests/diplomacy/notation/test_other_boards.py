"""The grammar on boards whose codes are words of the notation, and in the first years of an era."""

import json
import re
from functools import cache

import pytest

from spielleiter.core.postal import Played
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.board import SHIPPED_BOARDS, load_board
from spielleiter.diplomacy.model.rules import HOUSE
from spielleiter.diplomacy.model.state import opening

CODES = {
    "MUN": "A",
    "BER": "F",
    "KIE": "S",
    "SIL": "VIA",
    "BUR": "H",
    "RUH": "UND",
    "TYR": "NOT",
    "HOL": "C",
    "PRU": "R",
}


@cache
def start(more_powers=0):
    text = (SHIPPED_BOARDS / "standard.json").read_text("utf-8")
    file = json.loads(re.sub(rf"\b({'|'.join(CODES)})\b", lambda code: CODES[code[0]], text))
    neutral = [code for code, province in file["provinces"].items() if province["centre"] and not province["home"]]
    for number, code in enumerate(neutral[:more_powers]):
        file["powers"][f"P{number}"] = {"english": f"Grand Duchy {number}", "start": [f"A {code}"], "centres": [code]}
    return opening(load_board(json.dumps(file | {"first_year": 1, "geometry": None}).encode()))


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("A A - H\nA F - VIA\nF S - C", "A A - H|A F - Via|F S - C"),
        ("A A S A F - Via, A F nach Via; F S H", "A A S A F - Via|A F - Via|F S H"),
        ("A A - Und (wie besprochen)\nA F - R\nF S S A F", "A A - Und|A F - R|F S S A F"),
        ("Armee München xxx, R: Und, Not und Via\nRest hält", "A A H|A F H|F S H|Retreat A A: Und, Not, Via"),
        (
            "A A xxx, R: wenn Not frei ist und Und besetzt ist dann Via; sonst H\nRest hält",
            "A A H|A F H|F S H|Retreat A A: if “Not frei ist und Und besetzt ist” then Via; else H",
        ),
    ],
)
def test_a_code_may_be_a_word_of_the_notation(text, plan):
    reading = GAME.read(HOUSE, start(), "GERMANY", f"Deutschland Frühjahr 1\n{text}")
    assert [fault for line in reading.lines for fault in line.faults] == []
    assert sorted(each.en for each in reading.plan) == sorted(plan.split("|"))


@pytest.mark.parametrize(
    ("subject", "answer"),
    [("ST1 - Deutschland - F0001", "this"), ("F1", "this"), ("Spring 1", "this"), ("H1", "other"), ("F11", "other")],
)
def test_a_subject_may_name_the_year_one(subject, answer):
    assert GAME.named_round(HOUSE, start(), subject) == answer


def test_the_report_of_many_powers_stays_narrow():
    state = start(more_powers=12)
    text = GAME.report(Played(HOUSE, state, {}, (), GAME.resolve(HOUSE, state, {}).state), "en").text
    assert max(map(len, text.splitlines())) <= 80
    assert re.search(r"(?m)^Grand Duchy 11 +1$", text)
