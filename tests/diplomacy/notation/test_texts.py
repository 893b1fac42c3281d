"""Texts as players write them. In `texts/`, each is one line (`\\n` breaks it), with its meaning indented below."""

from pathlib import Path

import pytest

from tests.diplomacy.notation.meaning import meaning


def examples():
    for file in sorted(Path(__file__).with_name("texts").glob("*.txt")):
        lines = file.read_text("utf-8").splitlines()
        for index in range(0, len(lines), 2):
            yield pytest.param(
                lines[index].replace("\\n", "\n"), lines[index + 1].strip(), id=f"{file.stem}:{index + 1}"
            )


@pytest.mark.parametrize(("text", "meant"), list(examples()))
def test_a_text_is_read_as_its_author_meant_it(text, meant):
    assert meaning(text) == meant
    assert meaning(text.replace("\n", "\r\n").replace(" ", "\u00a0")) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("F TRI R ALB", "R TRI: ALB"),
        ("F Tri - Alb", "R TRI: ALB"),
        ("Flotte Triest zieht sich nach Albanien zurück", "R TRI: ALB"),
        ("A PRU D", "R PRU: dissolve"),
        ("A Pru disband", "R PRU: dissolve"),
        ("A Pru auflösen", "R PRU: dissolve"),
        ("F Tri S A Ser", "F TRI S A SER"),
    ],
)
def test_in_a_retreat_phase_a_move_is_a_retreat_and_a_disband_gives_it_up(text, meant):
    assert meaning(text, "retreat") == meant
