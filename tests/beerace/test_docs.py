import re

import pytest

from spielleiter.beerace.model.rules import Rules
from tests.beerace.support import faults, position, read
from tests.support import ROOT

SWARMS = {"Anna": ["Summsi", "Maja"], "Bodo": ["Brummer"], "Cem": ["Wühler"]}
OPENING = position(swarms=SWARMS, kujambel={"Anna": 500})
RACE = position(dict.fromkeys(["Summsi", "Maja", "Brummer", "Wühler"], (3, 2)), swarms=SWARMS)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["bee-race-orders.md", "bee-race-orders.de.md"])
def test_every_line_of_the_players_examples_is_understood(name):
    opening, *others = re.findall(r"```text\n(.*?)```", page(name), re.DOTALL)
    for reading in (read(OPENING, opening), *(read(RACE, text) for text in others)):
        assert faults(reading) == [] and all(line.understood for line in reading.lines)


def test_the_manual_names_every_setting_of_the_race():
    # `turns` belongs to every game's matches.
    assert [name for name in Rules.__struct_fields__ if f"`{name}`" not in page("bee-race.md")] == ["turns"]
