"""Elo ratings fitted to all results at once: the Bradley–Terry model, on the pairings of every game."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from spielleiter.league.stats.pairings import pairings
from spielleiter.league.stats.sequential import AVERAGE_RATING, ELO_PER_LOGIT, Z_95, Estimate
from spielleiter.match.result import MatchResult

# Gives each map's games, anew at every call, so that they need not all be in memory.
Maps = Callable[[], Iterable[Sequence[MatchResult]]]
Matrix = NDArray[np.float64]
# A wide normal prior keeps the rating of a bot finite that won or lost everything.
_PRIOR_ELO = 600
_PRIOR = (ELO_PER_LOGIT / _PRIOR_ELO) ** 2


def fit_ratings(bots: Sequence[str], maps: Maps) -> dict[str, Estimate]:
    """With 95% intervals for the distance from the field's average."""
    places = {bot: place for place, bot in enumerate(bots)}
    points = np.zeros((len(bots), len(bots)))
    for games in maps():
        for one, other, won, weight in _weighed(games, places):
            points[one, other] += weight * won
            points[other, one] += weight * (1 - won)
    strengths = _most_likely(points)
    chances = _chances(strengths)

    # The pairings on one map are not independent, so the spread is also measured map by map (a sandwich estimate).
    spread, count = _PRIOR * np.eye(len(bots)), 0
    for games in maps():
        surprise: dict[int, float] = {}
        for one, other, won, weight in _weighed(games, places):
            gap = weight * (won - chances[one, other])
            surprise[one], surprise[other] = surprise.get(one, 0) + gap, surprise.get(other, 0) - gap
        for (one, ours), (other, theirs) in itertools.product(surprise.items(), repeat=2):
            spread[one, other] += ours * theirs
        count += 1
    inverse = np.linalg.inv(_information(points, chances))
    centring = np.eye(len(bots)) - 1 / len(bots)
    modelled = np.diag(centring @ inverse @ centring)
    measured = np.diag(centring @ inverse @ spread @ inverse @ centring) * count / max(1, count - 1)
    # The measured one is too small when there are few maps or no upsets.
    reaches = Z_95 * ELO_PER_LOGIT * np.sqrt(np.maximum(modelled, measured))
    ratings = AVERAGE_RATING + ELO_PER_LOGIT * strengths
    return {
        bot: Estimate(*(round(float(value), 1) for value in (rating, rating - reach, rating + reach)))
        for bot, rating, reach in zip(bots, ratings, reaches, strict=True)
    }


def _weighed(games: Sequence[MatchResult], places: dict[str, int]) -> Iterable[tuple[int, int, float, float]]:
    """A ranking of n seats holds fewer independent results than it has pairs: together they count as n - 1."""
    seats = len(games[0].seats)
    weight = 2 / (seats if seats > 1 else len(games))
    return [(places[bot], places[rival], won, weight) for bot, rival, won in pairings(games)]


def _chances(strengths: Matrix) -> Matrix:
    return 0.5 + 0.5 * np.tanh((strengths[:, None] - strengths[None, :]) / 2)


def _information(points: Matrix, chances: Matrix) -> Matrix:
    weights = (points + points.T) * chances * (1 - chances)
    information: Matrix = np.diag(weights.sum(axis=1) + _PRIOR) - weights
    return information


def _most_likely(points: Matrix) -> Matrix:
    """Newton's method, in steps short enough not to overshoot."""
    strengths: Matrix = np.zeros(len(points))
    for _ in range(500):
        chances = _chances(strengths)
        slope = (points - (points + points.T) * chances).sum(axis=1) - _PRIOR * strengths
        step = np.linalg.solve(_information(points, chances), slope)
        longest = float(np.abs(step).max())
        strengths = strengths + step * min(1.0, math.log1p(longest) / max(longest, 1e-12))
        if longest < 1e-8:
            break
    return strengths
