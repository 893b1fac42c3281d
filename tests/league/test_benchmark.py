import shlex
from random import Random

import pytest
from scipy import stats

from spielleiter.league.benchmark import mean_interval
from tests.league.support import QUICK, answer, command, plain_bot, refusal

SHORT = ["--size", "16", "--turns", "80", "--games", "12"]


@pytest.mark.parametrize("count", [2, 5, 31, 400])
def test_the_interval_is_students(count):
    rng = Random(count)
    values = [rng.gauss(100, 30) for _ in range(count)]
    found = mean_interval(values)
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_1samp(values, 0).confidence_interval()), abs=0.01)


def test_a_bot_alone_gets_its_score_its_figures_and_its_time():
    found = answer("benchmark", "miner", *SHORT)
    assert (found["games"], found["rounds"], found["against"]) == (12, 960, [])
    assert found["score"]["low"] < found["score"]["mean"] < found["score"]["high"]
    assert found["score"]["mean"] == pytest.approx(sum(found["scores"]) / 12, abs=0.001)
    assert 0 < found["statistics"]["share_of_map"] < 1
    assert "ships_lost" in found["statistics"]
    assert 0 < found["seconds_per_round"]["median"] <= found["seconds_per_round"]["worst"]


def test_the_maps_are_fixed_unless_the_seed_changes():
    scores = [answer("benchmark", "miner", *SHORT, *seed)["scores"] for seed in ([], [], ["--seed", "2"])]
    assert scores[0] == scores[1] != scores[2]


def test_the_printed_commands_play_the_worst_games_again_even_without_the_profile_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_text('base = "classic"\nship_cost = 300\nbloom = true')
    found = answer("benchmark", "new=miner", "--against", "random", "--players", "4", "--profile", "own.toml", *SHORT)
    (tmp_path / "own.toml").unlink()
    assert [weak["score"] for weak in found["worst"]] == sorted(found["scores"])[:3]
    for weak in found["worst"]:
        seats = answer(*shlex.split(weak["game"]["command"])[1:])["seats"]
        assert [seat["score"] for seat in seats if seat["bot"] == "new"] == [weak["score"]]


def test_the_bot_takes_every_seat_in_turn_and_its_own_time_and_failures_count(tmp_path):
    bot = plain_bot(tmp_path / "bot.py", each_round="time.sleep(0.2 * (number == 1)); assert seat == 0")
    found = answer("benchmark", bot, "--against", "idle", "--games", "2", "--time-limit", "0", *QUICK)
    assert [(failures["games"], failures["causes"]) for failures in found["failures"]] == [(1, {"crash": 1})]
    assert found["seconds_per_round"]["worst"] >= 0.2


def test_a_run_is_held_against_a_saved_one_map_by_map(tmp_path):
    saved = tmp_path / "runs" / "before.json"
    before = answer("benchmark", "random", "--against", "random", *SHORT, "--save", saved)
    arguments = ["benchmark", "miner", "--against", "random", *SHORT, "--baseline", saved]
    after = answer(*arguments)
    assert after["change"]["score"]["mean"] == pytest.approx(after["score"]["mean"] - before["score"]["mean"], abs=0.01)
    assert "Better than the saved run of random" in command(*arguments).out
    assert "seed was 1, not 2" in refusal(*arguments, "--seed", "2")
    assert "inspiration was False, not True" in refusal(*arguments, "--inspiration")
    saved.write_text(saved.read_text(), "utf-16")
    assert answer(*arguments)["change"] == after["change"]


@pytest.mark.parametrize("content", ["", "[]", '{"bot": 3}', "[" * 100_000])
def test_a_baseline_that_is_none_is_refused(tmp_path, content):
    (tmp_path / "b.json").write_text(content)
    assert "should be a saved benchmark" in refusal("benchmark", "miner", "--baseline", tmp_path / "b.json")


def test_more_opponents_than_seats_are_refused():
    assert "no seats for 1" in refusal("benchmark", "miner", "--against", "idle", "--players", "1", status=2)


def test_a_bot_that_cannot_start_stops_the_run_with_the_cause(tmp_path):
    assert "SyntaxError" in refusal("benchmark", plain_bot(tmp_path / "bot.py", start="def ("), *QUICK)
