"""Saved games in both directions, against the PyPI package `diplomacy` in the Python that DIPLOMACY_PYTHON names."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from spielleiter.cli.main import run
from spielleiter.diplomacy import Game
from spielleiter.diplomacy.model.board import Board
from tests.diplomacy.random_games import random_game

PYTHON = os.environ.get("DIPLOMACY_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="DIPLOMACY_PYTHON names no Python with the package diplomacy")


def peer(*arguments):
    command = [PYTHON, "-I", Path(__file__).with_name("peer_script.py"), *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_package_loads_and_replays_our_games(tmp_path):
    boards = [*Board.shipped_names(), "standard"]
    games = [random_game(n, 25, board, profile) for n, board in enumerate(boards) for profile in ("datc", "house")]
    (tmp_path / "ours.jsonl").write_text("".join(json.dumps(game.to_saved_game()) + "\n" for game in games))
    verdicts = [json.loads(line) for line in peer("check", tmp_path / "ours.jsonl").splitlines()]
    assert verdicts == [{"valid": True, "replayed": True, "messages": len(game.messages)} for game in games]


def test_we_verify_its_games(tmp_path):
    path = tmp_path / "theirs.jsonl"
    setups = [("standard", rules) for rules in ([], [], [], ["NO_CHECK"], ["DONT_SKIP_PHASES"], ["BUILD_ANY"])]
    setups += [(f"standard_{name}", []) for name in ("france_austria", "germany_italy", "fleet_rome")]
    peer("write", path, json.dumps([[seed, name, 30, rules] for seed, (name, rules) in enumerate(setups)]))
    assert run(["verify", str(path)]) == 0
    for game, line in zip(Game.load_all(path), path.read_text().splitlines(), strict=True):
        phases = json.loads(line)["phases"]
        assert len(game.messages) == sum(len(phase["messages"]) for phase in phases) > 0
        assert game.done == (phases[-1]["name"] == "COMPLETED")
