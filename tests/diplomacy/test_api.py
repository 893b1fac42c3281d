import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from spielleiter.core.errors import Refused
from spielleiter.diplomacy import Game, IllegalOrder
from tests.diplomacy.random_games import random_game
from tests.support import ROOT, resolve

SMALL_BOARD = Path(__file__).with_name("small_board.json")
RETREAT = {"phase": "S1901R", "dislodged": {"FRANCE": ["A BUR"]}, "retreats": {"A BUR": ["GAS", "PAR"]}}
WINTER = {
    "phase": "W1901A",
    "units": {"FRANCE": ["A BUR", "A GAS"]},
    "centres": {"RUSSIA": ["MOS", "STP"], "FRANCE": ["PAR"]},
}


def test_a_step_gives_what_resolve_gives():
    game, orders = Game(), {"FRANCE": ["A PAR - BUR", "F BRE - MAO"], "GERMANY": "A MUN - BUR"}
    expected = resolve(game="diplomacy", profile="datc", state=game.state, rounds=[orders])
    assert [game.step(orders)] == expected["outcomes"]
    assert [game.state] == expected["states"]
    assert (game.phase, game.done, game.winners) == ("F1901M", False, [])
    assert game.units["FRANCE"] == ["A MAR", "A PAR", "F MAO"]
    assert game.centres["FRANCE"] == ["BRE", "MAR", "PAR"]


def test_legal_orders_in_each_kind_of_phase():
    assert Game().legal_orders("FRANCE")["A PAR"][:2] == ["A PAR H", "A PAR - BRE"]
    assert Game(state=RETREAT).legal_orders("FRANCE") == {"A BUR": ["A BUR R GAS", "A BUR R PAR", "A BUR D"]}
    winter = Game(state=WINTER)
    assert winter.legal_orders("FRANCE") == {"A BUR": ["A BUR D"], "A GAS": ["A GAS D"]}
    assert winter.legal_orders("RUSSIA") == {
        "MOS": ["A MOS B", "WAIVE"],
        "STP": ["A STP B", "F STP/NC B", "F STP/SC B", "WAIVE"],
    }
    assert winter.legal_orders("ITALY") == {}
    assert winter.units["ITALY"] == []


@pytest.mark.parametrize("profile", ["datc", "house"])
@pytest.mark.parametrize("board", ["standard", "1898", SMALL_BOARD, str(SMALL_BOARD)])
def test_one_order_from_each_list_is_always_taken(board, profile):
    game = random_game(1, 12, board, profile, turns=12)
    assert game.done
    assert game.legal_orders(game.powers[0]) == {}
    with pytest.raises(Refused, match="the game is over"):
        game.step()


@pytest.mark.parametrize(
    ("state", "orders", "words"),
    [
        (None, {"FRANCE": ["A PAR - MOS"]}, "FRANCE: 'A PAR - MOS'.*cannot reach"),
        (None, {"FRANCE": ["A MUN - BUR"]}, "another power"),
        (None, {"FRANCE": ["A PAR - BUR", "A PAR - PIC"]}, "different orders"),
        (None, {"FRANCE": ["A PAR - XYZ"]}, "XYZ"),
        (None, {"FRANCE": ["charge!"]}, "charge"),
        (None, {"FRANCE": ["A PAR B"]}, "not possible in this phase"),
        (None, {"FRANCE": ["Germany", "A PAR H"]}, "headed GERMANY"),
        (RETREAT, {"FRANCE": ["A BUR R MUN"]}, "retreat to Mun"),
        (RETREAT, {"FRANCE": ["A BUR H"]}, "not possible in this phase"),
        (RETREAT, {"FRANCE": ["A BUR R GAS", "A BUR D"]}, "different orders"),
        (WINTER, {"RUSSIA": ["F MOS B"]}, "cannot stand"),
        (WINTER, {"RUSSIA": ["A STP B", "F STP/NC B"]}, "occupied"),
        (WINTER, {"FRANCE": ["A PAR B"]}, "no build is due"),
    ],
)
def test_an_illegal_order_is_named_and_changes_nothing(state, orders, words):
    game = Game(state=state)
    before = game.to_saved_game()
    with pytest.raises(IllegalOrder, match=words):
        game.step(orders)
    assert game.to_saved_game() == before
    game.step(orders, strict=False)
    assert game.phase != before["phases"][0]["name"]


def test_house_orders_may_have_conditions_but_no_unclear_ones():
    game = Game(profile="house")
    with pytest.raises(IllegalOrder, match="Mond"):
        game.step({"FRANCE": "A Par - Bur, R: wenn der Mond scheint dann Gas"})
    game.step({"FRANCE": "Frankreich\nA Mar - Spa, R: wenn Gas frei ist dann Gas; sonst Pie"})
    game.step({"FRANCE": "Aufbau: wenn ich Spa bekomme dann F Mar"})
    assert (game.phase, game.units["FRANCE"]) == ("S1902M", ["A PAR", "A SPA", "F BRE", "F MAR"])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda game: game.step({"FRANCE": ["A PAR - BUR"], "SPAIN": []}), "unknown power 'SPAIN'"),
        (lambda game: game.step({"FRANCE": [7]}), "FRANCE: orders must be"),
        (lambda game: game.step(["A PAR H"]), "each power"),
        (lambda game: game.legal_orders("FRANC"), "did you mean FRANCE"),
        (lambda game: game.send("FRANCE", ["ITALY", "SPAIN"], "hello"), "SPAIN"),
        (lambda game: game.send("FRANCE", "ITALY", "\ud800"), "UTF-8"),
        (lambda game: game.picture(language="fr"), "unknown language"),
        (lambda game: Game(board="atlantis"), "atlantis"),
        (lambda game: Game(profile="dact"), "unknown profile"),
        (lambda game: Game(last_yaer=1905), "did you mean last_year"),
    ],
)
def test_wrong_arguments_are_refused(call, words):
    game = Game()
    with pytest.raises(Refused, match=words):
        call(game)
    assert game.to_saved_game() == Game().to_saved_game()


@pytest.mark.parametrize("duplicate", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_copies_are_independent(duplicate):
    game = random_game(2, 3, SMALL_BOARD)
    before, other = game.to_saved_game(), duplicate(game)
    assert other.to_saved_game() == before
    other.send(game.powers[0], None, "to all")
    other.step()
    game.units[game.powers[0]].clear()
    assert game.to_saved_game() == before != other.to_saved_game()


def test_a_victory_ends_the_game():
    game = Game(centres_to_win=5)
    game.step({"RUSSIA": ["F SEV - RUM"]})
    game.step()
    for each in (game, Game.from_saved_game(game.to_saved_game())):
        assert (each.phase, each.done, each.winners) == ("COMPLETED", True, ["RUSSIA"])


def test_the_picture_is_svg_and_shows_orders():
    game = Game()
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert len(game.picture({"FRANCE": ["A PAR - BUR"]})) > len(game.picture())


def test_the_import_is_cheap_and_a_game_loads_no_compiler():
    script = """
import sys, spielleiter.diplomacy as d
assert "msgspec" not in sys.modules
game = d.Game(); game.step(); d.Game.from_saved_game(game.to_saved_game())
assert not {"numba", "numpy", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_manual_s_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/diplomacy-python.md").read_text("utf-8"))[1], {})
    assert Game.load("game.json").phase == "S1904M"
