import json
import re
import sys
from pathlib import Path

import pytest

from tests.match.support import kit_bot

SHORT = ["--width", "32", "--height", "32", "-s", "7", "--turn-limit", "5", "--no-timeout"]


@pytest.fixture
def bot(tmp_path):
    return f"{sys.executable} " + kit_bot(tmp_path, "reply = 'g' if turn == 1 else ''.join(f'm{s}n' for s in mine)")


def test_the_results_have_the_official_fields(cli, bot):
    results = json.loads(cli("halite", *SHORT, "--results-as-json", "-i", "games", "-o", "A", "-o", "B", bot, bot).out)
    assert set(results) == {
        *("stats", "map_width", "map_height", "map_seed", "map_generator", "map_total_halite", "execution_time"),
        *("replay", "error_logs", "terminated", "final_snapshot"),
    }
    assert sorted((seat["rank"], seat["score"]) for seat in results["stats"].values()) == [(1, 4000), (2, 4000)]
    assert re.fullmatch(r"games/replay-\d{8}-\d{6}[+-]\d{4}-7-32-32\.hlt", results["replay"])
    assert cli("verify", results["replay"]).status == 0


def test_without_compression_the_replay_is_plain_json_with_the_given_names(cli, bot):
    err = cli("halite", "--width 32", "--turn-limit", 2, "--no-timeout", "--no-compression", "-o", "A", bot, bot).err
    assert [player["name"] for player in json.loads(next(Path().glob("*.hlt")).read_text())["players"]] == [
        "A",
        "scripted",
    ]
    assert re.search(r"\[info\] Player 0, 'A', was rank \d with 4000 halite", err)


def test_a_game_goes_on_from_a_snapshot(cli, bot, tmp_path):
    snapshot = json.loads(cli("halite", *SHORT, "--no-replay", "--results-as-json", bot, bot).out)["final_snapshot"]
    assert not list(Path().glob("*.hlt"))
    results = json.loads(cli("halite", *SHORT, "--from-snapshot", snapshot, "--results-as-json", bot, bot).out)
    assert [seat["score"] for seat in results["stats"].values()] == [3000, 3000]
    assert cli("verify", results["replay"]).status == 0


def test_a_bot_that_is_put_out_gets_a_log(cli, bot):
    results = json.loads(cli("halite", *SHORT, "--results-as-json", "--no-logs", bot, "echo oops >&2").out)
    assert (results["terminated"], results["stats"]["1"]) == ({"1": True}, {"rank": 2, "score": 0})
    assert "oops" in Path(results["error_logs"]["1"]).read_text()
    assert cli("verify", results["replay"]).status == 0


def test_a_constants_file_changes_the_rules(cli, bot):
    Path("constants.json").write_text('{"NEW_ENTITY_ENERGY_COST": 10}')
    assert json.loads(cli("halite", "-c", "constants.json", "--print-constants").out)["NEW_ENTITY_ENERGY_COST"] == 10
    results = json.loads(cli("halite", *SHORT, "-c", "constants.json", "--results-as-json", bot).out)
    assert results["stats"]["0"]["score"] == 4990


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--width", "32", "--height", "40"], "square"),
        (["-n", "8"], "1, 2 or 4"),
        (["--strict"], "--strict"),
        (["--map-type", "basic"], "fractal"),
        (["--from-snapshot", "1;2"], "snapshot"),
        (["--turn-limit", "0"], "from 1"),
    ],
)
def test_what_the_stand_in_cannot_do_is_refused(cli, arguments, cause):
    outcome = cli("halite", *arguments, "true")
    assert outcome.status != 0
    assert cause in outcome.err


def test_a_constant_that_is_no_number_is_refused(cli):
    Path("constants.json").write_text('{"CAPTURE_RADIUS": "3, or so"}')
    assert "CAPTURE_RADIUS must be a number" in cli("halite", "-c", "constants.json", "--print-constants").err
