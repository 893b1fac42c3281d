"""The setting `board` in each command."""

import gzip
import json
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from spielleiter.core.referee.requests import answer
from spielleiter.core.replay import load_replay
from spielleiter.diplomacy.model.rules import PROFILES
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.series.rerun import RerunCommands
from tests.diplomacy.positions import ISLES, SMALL_FILE
from tests.support import ROOT

DIPLOMACY = ("--game", "diplomacy")
OWN = (*DIPLOMACY, "--board", "own.json", "--turns", 6)


@pytest.fixture(autouse=True)
def blank_pictures(monkeypatch):
    monkeypatch.setattr("spielleiter.diplomacy.by_hand.to_png", lambda svg, width: b"picture")


@pytest.fixture
def own(cli):
    """A board file in the command's folder."""
    return Path(shutil.copy(SMALL_FILE, "own.json"))


def test_play_seats_as_many_as_the_board_has_powers(cli):
    duel = (*DIPLOMACY, "--board", "france-austria", "--turns", 4)
    assert [seat["seat"] for seat in json.loads(cli("play", *duel, "--json").out)["seats"]] == ["AUSTRIA", "FRANCE"]
    assert "is for 2 players, not 3" in cli("play", "random", "random", "random", *duel).err
    assert "did you mean france-austria?" in cli("play", *DIPLOMACY, "--board", "austria-france-austria").err


@pytest.mark.parametrize("profile", ["datc", "house"])
def test_a_replay_outlives_the_board_file(cli, own, profile):
    bots = (ROOT / "examples/diplomacy_bot.py", "greedy", "random")
    played = cli("play", *bots, *OWN, "--profile", profile, "--time-limit", 0, "--replay", "game.json", "--json")
    assert [seat.get("failure") for seat in json.loads(played.out)["seats"]] == [None] * 3
    own.unlink()
    assert cli("verify", "game.json").status == cli("view", "game.json", "--html", "game.html").status == 0
    assert json.loads(cli("play", *bots[1:], "random", "--from", "game.json", "--round", 1, "--json").out)["rounds"]


def test_a_replay_of_the_standard_board_does_not_mention_it(cli):
    cli("play", *DIPLOMACY, "--turns", 1, "--replay", "game.json.gz")
    rules = json.loads(gzip.decompress(Path("game.json.gz").read_bytes()))["rules"]
    assert "board" not in rules and (rules["centres_to_win"], rules["beginners_until"]) == (18, 1904)


def test_a_replay_can_neither_name_a_file_nor_change_the_board(cli, own):
    cli("play", *OWN, "--replay", "game.json")
    text = Path("game.json").read_text("utf-8")
    named, changing = json.loads(text), json.loads(text)
    named["rules"]["board"] = "own.json"
    changing["rounds"][1]["events"] = [{"type": "rule_change", "changes": {"board": "standard"}}]
    for replay, said in ((named, "board must be standard"), (changing, "board cannot be changed")):
        Path("game.json").write_text(json.dumps(replay))
        refused = cli("verify", "game.json")
        assert refused.status and said in refused.out + refused.err


def test_resolve_takes_a_name_a_path_or_the_board_itself(own):
    def reply(board):
        state = {"phase": "S0801M", "units": {"CYMRA": ["A MUN"]}}
        request = {
            "game": "diplomacy",
            "rules": {"board": board},
            "state": state,
            "rounds": [{"CYMRA": "A Mun - Dune"}],
        }
        return answer(json.dumps(request).encode())

    assert reply("own.json") == reply(json.loads(own.read_bytes()))
    assert reply("own.json")["states"][0]["units"] == {"CYMRA": ["A DUNE"]}
    assert "unknown power 'CYMRA'" in reply("1898")["error"]
    assert all(
        "there is no file" in reply(path)["error"] for path in ("gone.json", ".", "x" * 5000, "a\0b", "~nobody-x/a")
    )


def test_a_profile_file_names_a_board_beside_it(cli, own):
    Path("rules").mkdir()
    own.rename("rules/own.json")
    Path("rules/mine.toml").write_text('base = "datc"\nboard = "own.json"\nturns = 2\n')
    for more, seats in (((), 3), (("--board", "germany-italy"), 2)):
        assert (
            len(json.loads(cli("play", *DIPLOMACY, "--profile", "rules/mine.toml", *more, "--json").out)["seats"])
            == seats
        )


def test_a_tournament_is_played_by_workers_and_keeps_its_board(cli, own):
    tournament = ("tournament", "greedy", "random", "a=random", "--dir", "cup", "--games", 6, "--json")
    assert json.loads(cli(*tournament, *OWN, "--jobs", 2).out)["games"] == 6
    assert cli(*tournament, *OWN).status == 0
    own.write_text(own.read_text("utf-8").replace('"Hornby"', '"Hornby Hall"'), "utf-8")
    assert "board was 'A small model-written board (" in cli(*tournament, *OWN).err


def test_the_command_that_repeats_a_game_of_a_series_outlives_the_board_file(cli, own):
    config = SeriesConfig(
        "diplomacy", "datc", PROFILES.by_name("datc", {"board": own, "centres_to_win": 5, "turns": 3})
    )
    own.unlink()
    game = SimpleNamespace(bots=["a"] * 3, size=None, seed=4)
    words = shlex.split(RerunCommands(config, {"a": "random"}).command(game))
    assert cli(*words[words.index("play") :]).status == 0
    assert load_replay(Path("replays/4.json.gz")).first_position().rules == config.rules


def test_a_benchmark_and_an_arena_play_on_the_board(cli, own):
    assert json.loads(cli("benchmark", "greedy", *OWN, "--games", 3, "--jobs", 1, "--json").out)["games"] == 3
    assert cli("arena", "add", "greedy", "random", "a=random", *OWN, "--dir", "arena").status == 0
    own.unlink()
    assert cli("arena", "run", "--dir", "arena", "--games", 3, "--jobs", 1).status == 0


def test_an_imported_board_is_refereed_by_hand_without_its_file(cli):
    made = cli("diplomacy", "import", *ISLES, "--out", "isles.json", "--power", "s=Süden", "--centres-to-win", 6)
    assert (made.out, "N=Northland" in made.err) == ("Isles: 2 powers, 9 provinces, 6 centres\n", True)
    assert cli("diplomacy", "start", "--board", "isles.json", "--language", "de", "--out", "game").status == 0
    Path("isles.json").unlink()
    Path("mails").mkdir()
    for orders in (
        "A Alder Moor - Cape Split\nF Bir - Sound",
        "A Cap xxx\nF Dee - Elm\nAufbau: wenn ich Elm bekomme dann F Bir",
    ):
        Path("mails/Northland.txt").write_text(orders)
        assert (
            cli("diplomacy", "report", max(Path("game").glob("*Stellung.txt")), "mails", "--profile", "house").status
            == 0
        )
    position = max(Path("game").glob("*Stellung.txt")).read_text("utf-8")
    assert position.startswith("Frühjahr 13\nRegeln: house\n") and "F Bir, A Cap, F Elm" in position
    assert '"geometry":{' in position and "Jahre: 11 = 2, 12 = 4" in position


def test_a_position_names_a_shipped_board_and_stays_on_it(cli):
    cli("diplomacy", "start", "--board", "germany-italy")
    position = Path("1901-1-Spring-position.txt")
    assert position.read_text("utf-8").startswith("Spring 1901\nRules: house\nBoard: germany-italy\n\nGermany\n")
    assert "valid: Germany, Italy" in cli("diplomacy", "legal", position, "France").err
    assert "cannot be changed" in cli("diplomacy", "legal", position, "Italy", "--board", "standard").err
    Path("state.json").write_text('{"phase": "S0801M", "units": {"CYMRA": ["A MUN"]}}')
    assert "A MUN - DUNE" in cli("diplomacy", "legal", "state.json", "Cymra", "--board", SMALL_FILE).out
