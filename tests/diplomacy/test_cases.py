import json

import pytest

from tests.diplomacy.positions import STANDARD
from tests.support import ROOT, assert_cases_hold, shared


@pytest.mark.parametrize("name", ["datc.jsonl", "house.jsonl", "seasons.jsonl.gz", "mails.jsonl.gz"])
def test_the_reference_cases_hold(name):
    assert_cases_hold(f"diplomacy-{name}")


def test_peoples_games_on_other_boards_hold(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert_cases_hold("boards.jsonl.gz")


def test_the_board_has_the_reference_facts():
    reference = json.loads(shared("data/diplomacy-board.json").read_text("utf-8"))
    assert {name: power.start for name, power in STANDARD.file.powers.items()} == reference["start"]
    assert STANDARD.provinces.keys() == reference["provinces"].keys()
    for code, facts in reference["provinces"].items():
        assert {name: getattr(STANDARD.provinces[code], name) for name in ("army", "fleet", "centre", "home")} == {
            name: facts[name] for name in ("army", "fleet", "centre", "home")
        }


def test_every_border_can_be_crossed_both_ways():
    for places in STANDARD.steps.values():
        assert all(place in places[step] for place, steps in places.items() for step in steps)
