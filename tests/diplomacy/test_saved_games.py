import json
from pathlib import Path

import pytest

from spielleiter.cli.main import run
from spielleiter.core.errors import Refused
from spielleiter.core.replay import load_replay
from spielleiter.diplomacy import Game
from tests.diplomacy.random_games import random_game

CHANNEL = {"phase": "S1901M", "units": {"FRANCE": ["A PIC", "F ENG", "A BUR"], "GERMANY": ["A BEL"]}}


def saved(*phases):
    """As the package writes a game, from each phase's name, units and orders."""
    return {
        "phases": [
            {"name": name, "state": {"units": units, "centers": {}} | dict(*more), "orders": orders}
            for name, units, orders, *more in phases
        ]
    }


@pytest.mark.parametrize("profile", ["datc", "house"])
@pytest.mark.parametrize("board", ["standard", "england-turkey", Path(__file__).with_name("small_board.json")])
def test_a_game_is_read_as_it_was_written(board, profile, tmp_path):
    game = random_game(3, 14, board, profile, turns=20, support_invalid_moves=False)
    game.send(game.powers[1], None, "not yet played")
    game.save(tmp_path / "game.json")
    again = Game.load(tmp_path / "game.json")
    assert (again.state, again.rules, again.messages) == (game.state, game.rules, game.messages)
    assert again.to_saved_game() == game.to_saved_game() == json.loads((tmp_path / "game.json").read_bytes())
    assert run(["verify", str(tmp_path / "game.json")]) == 0


def test_a_house_season_becomes_phases_without_its_unused_lists():
    units = {"FRANCE": ["A BUR"], "GERMANY": ["A MUN", "A RUH"]}
    centres = {"FRANCE": ["PAR", "BRE"], "GERMANY": ["MUN"]}
    game = Game(profile="house", state={"phase": "F1901M", "units": units, "centres": centres})
    game.step(
        {"FRANCE": "A Bur xxx, R: Mun, Gas, Pic\nAufbau: F Bre, A Par", "GERMANY": "A Ruh - Bur\nA Mun S A Ruh - Bur"}
    )
    phases = game.to_saved_game()["phases"]
    assert [(phase["name"], phase["orders"]["FRANCE"]) for phase in phases] == [
        ("F1901M", ["A BUR H"]),
        ("F1901R", ["A BUR R GAS"]),
        ("W1901A", ["F BRE B"]),
        ("S1902M", None),
    ]
    assert phases[0]["results"]["A BUR"] == ["dislodged"]
    assert phases[1]["state"]["units"]["FRANCE"] == ["*A BUR"]
    assert phases[2]["orders"]["GERMANY"] == ["A BUR D"]
    assert phases[2]["state"]["builds"]["FRANCE"] == {"count": 1, "homes": ["BRE", "PAR"]}


def test_an_army_without_its_convoy_walks_in_the_package_and_stays_here():
    orders = {"FRANCE": ["A PIC - BRE VIA"]}
    walked = CHANNEL["units"] | {"FRANCE": ["A BRE", "F ENG", "A BUR"]}
    read = Game.from_saved_game(saved(("S1901M", CHANNEL["units"], orders), ("F1901M", walked, {})))
    assert "A BRE" in read.units["FRANCE"]
    game = Game(state=CHANNEL)
    game.step(orders)
    assert game.to_saved_game()["phases"][0]["orders"]["FRANCE"] == ["A PIC H"]


def test_the_package_s_retreats_from_a_convoyed_army_are_corrected():
    orders = {"FRANCE": ["A PIC - BEL VIA", "F ENG C A PIC - BEL", "A BUR S A PIC - BEL"]}
    after = {"FRANCE": ["A BEL", "F ENG", "A BUR"], "GERMANY": ["*A BEL"]}
    retreats = {"retreats": {"GERMANY": {"A BEL": ["BUR", "HOL", "PIC", "RUH"]}}}
    game = Game.from_saved_game(saved(("S1901M", CHANNEL["units"], orders), ("S1901R", after, {}, retreats)))
    assert game.state["retreats"] == {"A BEL": ["HOL", "PIC", "RUH"]}


@pytest.mark.parametrize("profile", ["datc", "house"])
@pytest.mark.parametrize("also_dislodged", [[], ["A SIL"]])
def test_a_unit_that_a_convoyed_army_destroyed_is_disbanded_in_a_retreat_phase(profile, also_dislodged):
    units = {"FRANCE": ["A BRE", "F MAO", "A SPA", "A BER", "A MUN"], "ITALY": ["A POR", *also_dislodged]}
    game = Game(profile=profile, state={"phase": "S1901M", "units": units})
    attack = ["A BER - SIL", "A MUN S A BER - SIL"]
    game.step({"FRANCE": ["A BRE - POR", "F MAO C A BRE - POR", "A SPA S A BRE - POR", *attack]})
    game.step()
    data = game.to_saved_game()
    assert "*A POR" in data["phases"][1]["state"]["units"]["ITALY"]
    assert "A POR D" in data["phases"][1]["orders"]["ITALY"]
    assert Game.from_saved_game(data).to_saved_game() == data


def test_empty_phases_and_a_draw_are_read():
    units = CHANNEL["units"]
    phases = [(name, units, {}) for name in ("S1901M", "S1901R", "F1901M")]
    game = Game.from_saved_game(saved(*phases, ("COMPLETED", units, {}, {"note": "Victory by: FRA, GER"})))
    assert (game.phase, game.done, game.winners) == ("F1901M", True, ["FRANCE", "GERMANY"])


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data.pop("phases"), "missing required field `phases`"),
        (lambda data: data["phases"].clear(), "length >= 1"),
        (lambda data: data["phases"].pop(1), "after S1901M"),
        (lambda data: data["phases"][0]["orders"].update(FRANCE=["A PAR - PIC"]), "has A BUR of FRANCE.*give A PIC"),
        (lambda data: data["phases"][0]["orders"].update(SPAIN=["A SPA H"]), "unknown power 'SPAIN'"),
        (lambda data: data["phases"][1]["state"]["units"]["ITALY"].append("A ION"), "phase 'F1901M'.*ION"),
        (lambda data: data["phases"][2]["state"]["centers"]["ITALY"].append("TUN"), "TUN owned by ITALY"),
        (lambda data: data["phases"][1].update(name="F1905M"), "its state is that of 'F1901M'"),
        (lambda data: data["phases"][1].update(state=None), r"phases\[1\].state"),
        (lambda data: data["phases"][0]["messages"][0].update(sender="X"), "a message of S1901M"),
        (lambda data: data.update(map="modern", spielleiter=None), "map 'modern'"),
        (lambda data: data["spielleiter"]["rules"].update(board="/etc/passwd"), "board must be"),
    ],
)
def test_a_damaged_game_is_refused_with_the_place(damage, words):
    game = Game()
    game.send("FRANCE", "ITALY", "hello")
    game.step({"FRANCE": ["A PAR - BUR"]})
    game.step()
    data = game.to_saved_game()
    damage(data)
    with pytest.raises(Refused, match=words):
        Game.from_saved_game(data)


def test_a_file_with_a_game_on_each_line(tmp_path, capsys):
    path, lines = tmp_path / "games.jsonl", [json.dumps(random_game(n, n).to_saved_game()) for n in (1, 2)]
    path.write_text("\r\n\r\n".join(lines) + "\r\n", "utf-8-sig")
    assert [len(game.messages) for game in Game.load_all(path)] == [1, 2]
    assert len(load_replay(path, 2).rounds[1].messages) == 1
    assert len(Game.load(path, number=2).messages) == 2
    with pytest.raises(Refused, match="holds 2 games"):
        Game.load(path)
    assert run(["view", str(path), "--number", "1", "--html", str(tmp_path / "page.html")]) == 0
    path.write_text("\n".join([lines[0], lines[1][:500], lines[1]]))
    assert run(["verify", str(path)]) == 1
    out, err = capsys.readouterr()
    assert "game 3: ok" in out
    assert "game 2 is cut off" in err


def test_a_replay_of_bots_is_loaded_and_saved(tmp_path):
    path = tmp_path / "replay.json.gz"
    run(["play", "--game", "diplomacy", "--profile", "house", "--last-year", "1902", "--replay", str(path)])
    Game.load(path).save(tmp_path / "saved.json")
    converted = load_replay(tmp_path / "saved.json")
    assert (converted.finished, converted.standings) == (True, load_replay(path).standings)
