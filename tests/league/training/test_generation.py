from collections import Counter, defaultdict

import pytest

from spielleiter.league.stats.failures import FailureLog
from spielleiter.league.training.generation import Tally, candidate_maps, fitness, play_generation
from spielleiter.league.training.search import CmaSearch
from spielleiter.match.bots import find_bot
from spielleiter.match.result import Failure, SeatResult
from tests.league.training.support import LUMEN, RANDOM, RecordingRunner, plan, series

# The miner that never builds a ship, and a sound one.
POOR, SOUND = [0.8, 0.3, 0.3, 0.0, 1.0], [0.8, 0.3, 0.3, 0.5, 0.1]


def played(made, candidates, centre=SOUND):
    runner = RecordingRunner()
    return play_generation(runner, made, 0, centre, candidates, FailureLog(), lambda: None), runner.jobs


@pytest.mark.parametrize("players", [1, 2, 4])
def test_all_candidates_play_the_same_maps_from_the_same_seat_against_the_same_rivals(players):
    made = plan(series(players=[players]), opponents=[RANDOM], population=4, maps=6, games=500)
    search = CmaSearch(made)
    generation, jobs = played(made, search.candidates())
    met = defaultdict(list)
    for job in jobs:
        labels = tuple(bot.label for bot in job.bots)
        if "candidate" in labels:
            met[str(job.bots[labels.index("candidate")])].append((job.setup, labels))
    first, *others = met.values()
    assert len(set(first)) == 6 and others == [first] * 3
    assert generation.games == len(jobs) <= made.generation_games
    assert {label: tally.games for label, tally in generation.tallies.items()} == {"start": 1, "random": 1}


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_better_candidate_has_the_higher_merit_and_equal_ones_the_same(players):
    made = plan(series(players=[players], turns=200), population=4, maps=6, games=500)
    poor, sound, again, _ = played(made, [POOR, SOUND, SOUND, POOR])[0].fitnesses
    assert poor < sound == again


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_tally_counts_the_wins_of_the_centre(players):
    idle = find_bot(LUMEN, "idle")
    made = plan(series(players=[players], turns=200), opponents=[idle], self_play=False, population=4, maps=9)
    assert played(made, [POOR] * 4)[0].tallies == {"idle": Tally(3, 3)}


def test_generations_get_new_maps_and_every_rival_meets_every_board_and_seat():
    made = plan(series(players=[2, 4], sizes=[16, 24]), maps=3, games=5000)
    drawn = [one for generation in range(80) for one in candidate_maps(made, generation)]
    assert len({one.setup.seed for one in drawn}) == 240
    assert list(Counter((one.rival.kind, one.setup.seats, one.setup.size) for one in drawn).values()) == [30] * 8
    assert {(one.setup.seats, one.seat) for one in drawn} == {(2, 0), (2, 1), (4, 0), (4, 1), (4, 2), (4, 3)}


def test_merit_grows_with_the_lead_and_a_failure_is_the_worst_loss():
    def seat(score, failure=None):
        return SeatResult("0", "bot", score, 1, failure=failure)

    fitnesses = [fitness(seat(score), seat(100)) for score in (-50, 1, 99, 100, 101, 10**9)]
    assert fitnesses == sorted(set(fitnesses)) and fitnesses[3] == 0 == fitness(seat(0), seat(0))
    assert fitness(seat(0, Failure(1, "crash", "")), seat(0)) == -1 < fitnesses[0]


def test_the_search_finds_a_peak_on_a_bound_and_one_inside():
    made = plan(only=["full", "build_until"], population=12)
    search = CmaSearch(made)
    for _ in range(40):
        candidates = search.candidates()
        assert search.candidates() == candidates
        values = [made.space.values(point) for point in candidates]
        search.tell(candidates, [value["full"] - (value["build_until"] - 0.2) ** 2 for value in values])
    found = made.space.values(search.result())
    assert (found["full"], found["build_until"]) == pytest.approx((1.0, 0.2), abs=0.02)
