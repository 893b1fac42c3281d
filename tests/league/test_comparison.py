import json
import re
import shlex
from collections import Counter
from random import Random

import pytest

from spielleiter.league.comparison import map_score, seatings
from spielleiter.league.stats.sequential import SequentialTest
from tests.league.support import QUICK, answer, command, plain_bot, refusal, result
from tests.support import spielleiter

LONG_ENOUGH = ["--size", "16", "--turns", "80"]


def test_two_seats_are_played_both_ways_and_four_in_all_six():
    assert sorted(seatings(2)) == [(0, 1), (1, 0)]
    assert len(seatings(4)) == len(set(seatings(4))) == 6
    assert all(sum(seating) == 2 for seating in seatings(4))


@pytest.mark.parametrize("players", [3, 5, 7])
def test_otherwise_each_bot_is_alone_against_the_rest_in_every_seat(players):
    lone = {(seating.index(bot), bot) for seating in seatings(players) for bot in (0, 1) if seating.count(bot) == 1}
    assert len(lone) == len(seatings(players)) == 2 * players


def test_a_map_is_scored_by_the_pairs_of_ranks_between_the_two_bots():
    assert map_score([result([("a", 1), ("a", 4), ("b", 2), ("b", 3)])], "a") == 0.5
    assert map_score([result([("b", 2), ("a", 1), ("b", 4), ("a", 2)])], "a") == 3.5 / 4
    assert map_score([result([("a", 1), ("b", 2)]), result([("b", 1), ("a", 1)])], "a") == 0.75


def test_a_clear_difference_is_found_early_whichever_bot_comes_first():
    one, other = answer("compare", "miner", "random", *LONG_ENOUGH), answer("compare", "random", "miner", *LONG_ENOUGH)
    assert (one["verdict"], other["verdict"]) == ("first", "second")
    assert one["games"] == other["games"] < 60
    assert 0 < one["elo"]["low"] < one["elo"]["mean"] == -other["elo"]["mean"] < one["elo"]["high"]
    assert command("compare", "random", "miner", *LONG_ENOUGH).out.startswith("miner is better than random: +")


def test_a_bot_equals_itself_within_the_margin():
    found = answer("compare", "miner", "miner", "--margin", "50", *QUICK)
    assert (found["verdict"], found["second"]) == ("equal", "miner#2")
    assert -50 < found["elo"]["low"] < 0 < found["elo"]["high"] < 50


@pytest.mark.parametrize(("players", "games", "played"), [(2, 7, 6), (4, 13, 12), (4, 5, 4), (1, 4, 4)])
def test_games_is_an_upper_bound_and_too_few_leave_the_question_open(players, games, played):
    found = answer("compare", "miner", "idle", "--players", players, "--games", games, *QUICK)
    assert (found["games"], found["verdict"]) == (played, "open")


@pytest.mark.parametrize(
    ("options", "minimum"),
    [([], 24), (["--players", "4"], 72), (["--players", "1,2,4"], 40), (["--error", "0.001"], 38)],
)
def test_the_minimum_is_said_first_and_is_exact_for_a_bot_that_wins_every_game(options, minimum):
    arguments = ["compare", "miner", "idle", "--size", "16", "--turns", "40", "--ship-cost", "100000", *options]
    too_few = command(*arguments, "--games", minimum - 1)
    assert too_few.err.startswith(f'"Better" takes at least {minimum} games')
    assert "can give no verdict" in too_few.err
    assert f"No verdict can come before {minimum} games" in too_few.out
    assert "--margin" not in too_few.out
    enough = answer(*arguments, "--games", minimum)
    assert (enough["verdict"], enough["games"], enough["minimum_games"]) == ("first", minimum, minimum)


@pytest.mark.parametrize("test", [SequentialTest(), SequentialTest(10), SequentialTest(100, 0.001)], ids=str)
def test_no_results_give_a_verdict_before_its_minimum(test):
    rng = Random(1)
    fewest = {"first": test.fewest_observations(1), "equal": test.fewest_observations(0.5)}
    for verdict, usual in ("first", 1), ("equal", 0.5):
        for _ in range(200):
            odd = rng.choices([0, 0.25, 0.5, 0.75, 1], k=rng.randrange(4))
            assert test.verdict(Counter(odd + [usual] * (fewest[verdict] - 1 - len(odd)))) != verdict


def test_following_the_advice_gives_a_verdict():
    arguments = ["compare", "miner", "miner", *QUICK]
    done = command(*arguments, "--games", "40")
    assert 'at least 110. So --games 40 cannot give "equal"' in done.err
    margin = re.search(r"With --margin (\d+),", done.out)[1]
    assert answer(*arguments, "--games", "40", "--margin", margin)["verdict"] == "equal"
    assert "Without --games" in done.out
    assert answer(*arguments).items() >= {"verdict": "equal", "games": 110}.items()


def test_each_size_and_seat_count_is_reported_too():
    found = answer("compare", "miner", "random", "--size", "16,24", "--players", "2,4", "--turns", "80")
    assert [(board["players"], board["size"]) for board in found["boards"]] == [(2, 16), (2, 24), (4, 16), (4, 24)]
    assert sum(board["games"] for board in found["boards"]) == found["games"]


def test_the_result_does_not_depend_on_the_number_of_jobs():
    arguments = ["compare", "random", "idle", "--players", "2,4", "--seed", "5", *QUICK]
    run = spielleiter(*arguments, "--jobs", "3", "--json")
    assert json.loads(run.stdout) == answer(*arguments)


def test_a_bot_that_crashes_loses_is_reported_and_can_be_watched_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain_bot(tmp_path / "my bot.py", each_round="assert number < 3, 'out of ideas'")
    found = answer("compare", "my bot.py", "idle", "--games", "2", "--time-limit", "0", "--no-bloom", *QUICK)
    [failures] = found["failures"]
    assert (found["score"], failures["bot"], failures["causes"]) == (0, "my bot.py", {"crash": 2})
    example = failures["examples"][0]
    assert "out of ideas" in example["failure"]["stderr"][-1]
    assert answer(*shlex.split(example["game"]["command"])[1:])["seats"][0]["failure"] == example["failure"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--size", "16,x"], "size must be a number"),
        (["--size", "17"], "size must be 16"),
        (["--players", "3"], "1, 2 or 4 players"),
        (["--games", "0"], "--games"),
        (["--games", "1"], "at least 2"),
        (["--margin", "nan"], "margin"),
        (["--error", "0.9"], "error rate"),
        (["--seed", "-1"], "seed must be"),
        (["--time-limit", "-1"], "time limit"),
        (["--sandbox-memory", "500"], "need --sandbox"),
    ],
)
def test_wrong_usage_is_named(options, cause):
    assert cause in refusal("compare", "miner", "idle", *options, status=2)
