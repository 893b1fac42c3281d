"""Whole mails with words around their orders. `mails.txt` explains its format."""

from pathlib import Path

import pytest

from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.rules import HOUSE
from tests.diplomacy.positions import position

STATE = position("G: A BER, A MUN, F KIE; F: A PAR", "G: BER, MUN, KIE; F: PAR", "F1901M")
OTHER_ORDERS = ["A BER - SIL", "F KIE - HOL"]


def mails():
    lines = Path(__file__).with_name("mails.txt").read_text("utf-8").splitlines()
    for index in range(2, len(lines), 2):
        text = lines[index].replace("...", "A Ber - Sil\nF Kie - Hol").replace("\\n", "\n")
        yield pytest.param(text, lines[index + 1].strip(), id=f"line {index + 1}")


def outcome(text):
    reading = GAME.read(HOUSE, STATE, "GERMANY", text)
    if reading.doubts or not reading.has_orders:
        return "held" if reading.doubts else "no orders"
    missing = [f"without {order}" for order in OTHER_ORDERS if order not in reading.summary]
    orders = [order for order in reading.summary if order not in OTHER_ORDERS]
    return " | ".join([*missing, *orders, *(each.en for each in reading.plan[3:]), *["snw"] * reading.no_wait]) or "-"


@pytest.mark.parametrize(("text", "meant"), list(mails()))
def test_a_mail_is_read_as_meant_or_held(text, meant):
    assert outcome(text) == meant
