import os
import subprocess
import sys

import pytest
import typer

from spielleiter.cli.main import build_app
from spielleiter.core.registry import game_names
from tests.support import spielleiter


def leaves(command, path=()):
    children = getattr(command, "commands", None)
    return (
        [leaf for name in children for leaf in leaves(children[name], (*path, name))] if children else [(path, command)]
    )


def test_every_command_shows_an_example():
    commands = leaves(typer.main.get_command(build_app([])))
    assert len(commands) > 20
    assert [path for path, command in commands if f"spielleiter {' '.join(path)}" not in command.help] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["play", "--help"],
        *(["play", "--game", game, "--turns", "2"] for game in game_names() if game != "lumen"),
    ],
    ids=" ".join,
)
def test_help_and_the_mail_games_load_nothing_heavy(arguments):
    script = f"""
import sys
from spielleiter.cli.main import run
assert run({arguments}) == 0
sys.exit(" ".join(name for name in ("numba", "scipy", "fastapi") if name in sys.modules) or 0)
"""
    outcome = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr


def test_an_unknown_command_is_wrong_usage(cli):
    outcome = cli("ply")
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)


@pytest.mark.parametrize("game", game_names())
def test_no_flag_is_cut_off_in_a_narrow_terminal(game):
    out = spielleiter("compare", "--game", game, "--help", env=os.environ | {"COLUMNS": "80"}).stdout
    assert "--no-sandbox" in out
    assert "…" not in out


def test_an_input_that_ends_early_does_not_look_like_ctrl_c(cli, monkeypatch):
    def end_early(path):
        raise EOFError("Ran out of input")

    monkeypatch.setattr("spielleiter.core.replay.games_in", end_early)
    status, _, err = cli("verify", "game.json")
    assert status == 1
    assert "Ran out of input" in err
