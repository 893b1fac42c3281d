"""The manual's examples are read as it says."""

import re

import pytest

from spielleiter.core.settings import as_values
from spielleiter.diplomacy.model.board import Board, load_board
from spielleiter.diplomacy.model.board_file import BoardFile, PowerDefinition, ProvinceDefinition
from spielleiter.diplomacy.model.rules import DATC, HOUSE
from spielleiter.diplomacy.reports.position_file import read_position
from tests.diplomacy.notation.meaning import meaning
from tests.diplomacy.positions import STANDARD
from tests.support import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["diplomacy-orders.md", "diplomacy-orders.de.md"])
def test_every_example_for_players_is_understood(name):
    text = page(name)
    orders, tests = (
        [
            example
            for row in re.findall(r"(?m)^\|.*", part)
            for example in re.findall("`(.{4,}?)`", re.sub("`.`", "", row))
        ]
        for part in re.split("## [CK]ondition", text)
    )
    examples = [
        *re.findall("(?s)```text\n(.*?)```", text),
        *orders,
        *(f"Build: if {test} then A Mun" for test in tests),
    ]
    assert len(examples) > 35
    assert [example for example in examples if not re.fullmatch("[^!?]+", meaning(example))] == []


def test_the_table_of_settings_has_both_profiles_values():
    rows = re.findall(r"(?m)^\| `(\w+)` \| `?(\w+)`? \| `?(\w+)`? \|", page("diplomacy.md"))
    assert rows == [
        (key, str(value).lower(), str(getattr(DATC, key)).lower()) for key, value in as_values(HOUSE).items()
    ]


def test_the_example_position_is_read(tmp_path):
    [text] = re.findall("(?s)```text\n(Herbst.*?)```", page("diplomacy.md"))
    (tmp_path / "position.txt").write_text(text, "utf-8")
    saved = read_position(STANDARD, tmp_path / "position.txt")
    assert (saved.rules.beginners, saved.history[1902], len(saved.state.units)) == (True, {"RUSSIA": 2}, 2)


def test_the_example_boards_are_read_and_the_shipped_ones_listed():
    text = page("boards.md")
    boards = [load_board(example.encode()) for example in re.findall("(?s)```json\n(.*?)```", text)]
    assert [board.powers for board in boards] == [("FRANCE", "IBERIA"), ("NORTH", "SOUTH")]
    fields = [name for kind in (BoardFile, PowerDefinition, ProvinceDefinition) for name in kind.__struct_fields__]
    assert [name for name in (*Board.shipped_names(), *fields) if f"`{name}`" not in text] == []
