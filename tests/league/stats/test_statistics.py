"""Seeded simulations of bots whose strength is known."""

from collections import Counter
from math import log

import pytest

from benchmarks import league_statistics as simulated
from spielleiter.league.stats.sequential import MINIMUM_SAMPLE, Likelihood, SequentialTest
from spielleiter.league.tournament.ratings import fit_ratings
from tests.league.support import result

# A wide margin keeps the runs short.
TEST = SequentialTest(margin=80)
RUNS = 300


@pytest.mark.parametrize("score_map", simulated.MAPS)
def test_equal_bots_are_called_unequal_at_most_at_the_error_rate(score_map):
    verdicts, covered, _ = simulated.comparisons(TEST, score_map, 0, RUNS)
    assert verdicts["equal"] >= (1 - TEST.error) * RUNS
    assert covered >= 1 - TEST.error


@pytest.mark.parametrize("score_map", simulated.MAPS)
def test_a_lead_of_the_margin_is_missed_at_most_at_the_error_rate(score_map):
    verdicts, covered, _ = simulated.comparisons(TEST, score_map, TEST.margin, RUNS)
    assert verdicts["first"] >= (1 - TEST.error) * RUNS
    assert covered >= 1 - TEST.error


def test_there_is_no_verdict_before_the_minimum_sample():
    assert TEST.verdict({1.0: MINIMUM_SAMPLE - 1}) == "open"
    assert (TEST.verdict({1.0: MINIMUM_SAMPLE}), TEST.verdict({0.0: MINIMUM_SAMPLE})) == ("first", "second")


def test_a_few_equal_scores_do_not_pass_for_certainty():
    assert SequentialTest().verdict({0.5: MINIMUM_SAMPLE}) == "open"
    assert SequentialTest().verdict({0.55: MINIMUM_SAMPLE}) == "open"


def test_with_wins_and_losses_only_the_likelihood_is_the_binomial_one():
    binomial = 30.5 * log(0.6 / (30.5 / 41)) + 10.5 * log(0.4 / (10.5 / 41))
    assert Likelihood(Counter({1.0: 30, 0.0: 10})).at(0.6) == pytest.approx(binomial)


@pytest.mark.parametrize(("seats", "map_effect"), [(2, 0), (4, 0), (4, 200)])
def test_a_tournaments_intervals_hold_the_true_ratings(seats, map_effect):
    assert 0.93 <= simulated.tournament_coverage(seats, 60, 60, map_effect) <= 0.995


def test_three_wins_in_four_are_191_elo_and_all_wins_stay_finite():
    wins = [[result([("a", 1), ("b", 2)])]] * 750 + [[result([("a", 2), ("b", 1)])]] * 250
    ratings = fit_ratings(["a", "b"], wins.copy)
    assert (ratings["a"].mean, ratings["b"].mean) == pytest.approx((1500 + 95.4, 1500 - 95.4), abs=0.2)
    ratings = fit_ratings(["a", "b", "absent"], wins[:750].copy)
    assert 1500 < ratings["a"].low < ratings["a"].high < 3500
    assert ratings["absent"].mean == 1500


def test_the_arenas_intervals_hold_about_nine_times_in_ten():
    assert simulated.arena_coverage(seats=2, games=100, runs=20) >= 0.87
