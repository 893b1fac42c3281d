import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.match.support import kit_bot
from tests.support import ROOT, SPIELLEITER, spielleiter

FIRST_BOT = ROOT / "examples/first_bot.py"
AT = ["--from", "game.json", "--seat", "0", "--round"]


@pytest.fixture(autouse=True)
def game(cli):
    cli("play", FIRST_BOT, "admiral", "--size", 16, "--turns", 40, "--seed", 2, "--in-process", "--replay", "game.json")


def api_bot(body):
    Path("bot.py").write_text(f"import pdb\ndef play(turn):\n    {body}\n    return\n")
    return "bot.py"


@pytest.mark.parametrize(("bot", "seat"), [(FIRST_BOT, "0"), ("admiral", "Admiral"), (None, "0")])
def test_the_bot_that_played_gives_the_recorded_orders(cli, bot, seat):
    bot = bot or f"{' '.join(SPIELLEITER)} bot {FIRST_BOT}"
    result = json.loads(cli("debug", bot, "--from", "game.json", "--seat", seat, "--round", 30, "--json").out)
    assert (result["same"], result["first_difference"], result["orders"]) == (True, None, result["recorded"])


def test_another_bot_is_shown_beside_the_recorded_orders(cli):
    lines = cli("debug", api_bot("turn.log('round', turn.number)"), *AT, 1).out.splitlines()
    assert ["build", "yes", "no", "differs"] in [line.split() for line in lines]
    assert lines[-2:] == ["The orders differ. They first differed in round 1.", "  | round 1"]


def test_other_games_are_compared_by_line(cli):
    cli("play", "--game", "diplomacy", *["greedy"] * 7, "--last-year", 1901, "--seed", 1, "--replay", "game.json")
    arguments = ["--from", "game.json", "--seat", "france", "--round", 2, "--json"]
    assert json.loads(cli("debug", "greedy", *arguments).out)["same"]
    assert len(json.loads(cli("debug", ROOT / "examples/diplomacy_bot.py", *arguments).out)["pairs"]) == 3


@pytest.mark.parametrize(("body", "flags"), [("breakpoint()", []), ("pdb.set_trace()", []), ("pass", ["--break"])])
def test_pdb_stops_once_in_the_round_that_was_asked_for(body, flags):
    run = spielleiter("debug", api_bot(body), *AT, 17, *flags, "--json", input="p turn.number * 1000\nc\n")
    assert (json.loads(run.stdout)["round"], run.stderr.count("(Pdb)"), "17000" in run.stderr) == (17, 2, True)


def test_an_outer_debuggers_breakpoint_stops_only_in_that_round():
    command = [sys.executable, "-m", "pdb", "-m", "spielleiter", "debug", api_bot("pass"), *AT, "17"]
    keys = "b bot.py:4\nc\np turn.number * 1000\nq\n"
    assert "17000" in subprocess.run(command, input=keys, capture_output=True, text=True, timeout=600).stdout


def test_a_bot_that_reads_the_protocol_itself_can_use_breakpoint(tmp_path):
    run = spielleiter("debug", kit_bot(tmp_path, "breakpoint()"), *AT, 17, input="p turn * 1000\nc\n")
    assert (run.returncode, run.stderr.count("(Pdb)"), "17000" in run.stderr) == (0, 2, True)


def test_the_input_is_saved_up_to_a_crash(cli, tmp_path):
    bot = kit_bot(tmp_path, "assert turn < 9, 'lost at sea'")
    status, _, err = cli("debug", bot, *AT, 17, "--save-input", "input.txt")
    assert (status, "failed in round 9" in err, "lost at sea" in err) == (1, True, True)
    alone = subprocess.run([sys.executable, bot], input=Path("input.txt").read_bytes(), capture_output=True)
    assert b"lost at sea" in alone.stderr


@pytest.mark.parametrize("action", ["assert False", "raise SystemExit(1)", "turn.what_if({999: 'N'})"])
def test_a_python_bots_failure_names_its_line_and_the_round(cli, action):
    status, _, err = cli("debug", api_bot(f"if turn.number == 9: {action}"), *AT, 17)
    assert (status, "failed in round 9" in err, 'bot.py", line 3' in err) == (1, True, True)


def test_a_wrong_what_if_names_the_bots_line_in_a_child_process_too(cli):
    assert 'bot.py", line 3' in cli("debug", api_bot("turn.what_if({999: 'N'})"), *AT, 1, "--save-input", "input").err


def test_break_waits_for_a_debugger_to_attach_to_an_external_bot(tmp_path):
    run = spielleiter("debug", kit_bot(tmp_path, "print(os.getpid(), file=sys.stderr)"), *AT, 3, "--break", input="\n")
    assert f"The bot is process {run.stdout.split()[-1]} " in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*AT, 0], "from 1 to 40"),
        ([*AT, 41], "from 1 to 40"),
        (["--from", "game.json", "--round", 3], "1 (admiral)"),
        (["--from", "game.json", "--round", 3, "--seat", 2], "unknown seat"),
        ([*AT, 3, "--break"], "built in"),
    ],
)
def test_wrong_usage_is_named(cli, arguments, cause):
    outcome = cli("debug", "miner", *arguments)
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err
