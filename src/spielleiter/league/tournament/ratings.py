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
    """Ratings with 95% intervals for the distance from the average of all bots."""
    indices = {bot: index for index, bot in enumerate(bots)}
    points = np.zeros((len(bots), len(bots)))
    for games in maps():
        for one, other, won, weight in _weighted_pairings(games, indices):
            points[one, other] += weight * won
            points[other, one] += weight * (1 - won)
    strengths = _maximum_likelihood(points)
    probabilities = _win_probabilities(strengths)

    # The pairings on one map are not independent, so the covariance is also measured map by map (a sandwich estimate).
    covariance, count = _PRIOR * np.eye(len(bots)), 0
    for games in maps():
        residuals: dict[int, float] = {}
        for one, other, won, weight in _weighted_pairings(games, indices):
            residual = weight * (won - probabilities[one, other])
            residuals[one], residuals[other] = residuals.get(one, 0) + residual, residuals.get(other, 0) - residual
        for (one, ours), (other, theirs) in itertools.product(residuals.items(), repeat=2):
            covariance[one, other] += ours * theirs
        count += 1
    inverse = np.linalg.inv(_information(points, probabilities))
    centring = np.eye(len(bots)) - 1 / len(bots)
    modelled = np.diag(centring @ inverse @ centring)
    measured = np.diag(centring @ inverse @ covariance @ inverse @ centring) * count / max(1, count - 1)
    # The measured one is too small when there are few maps or no upsets.
    half_widths = Z_95 * ELO_PER_LOGIT * np.sqrt(np.maximum(modelled, measured))
    ratings = AVERAGE_RATING + ELO_PER_LOGIT * strengths
    return {
        bot: Estimate(*(round(float(value), 1) for value in (rating, rating - half_width, rating + half_width)))
        for bot, rating, half_width in zip(bots, ratings, half_widths, strict=True)
    }


def _weighted_pairings(
    games: Sequence[MatchResult], indices: dict[str, int]
) -> Iterable[tuple[int, int, float, float]]:
    """The pairings of a game of n seats are not independent, so together they get the weight n - 1."""
    seats = len(games[0].seats)
    weight = 2 / (seats if seats > 1 else len(games))
    return [(indices[bot], indices[rival], won, weight) for bot, rival, won in pairings(games)]


def _win_probabilities(strengths: Matrix) -> Matrix:
    return 0.5 + 0.5 * np.tanh((strengths[:, None] - strengths[None, :]) / 2)


def _information(points: Matrix, probabilities: Matrix) -> Matrix:
    weights = (points + points.T) * probabilities * (1 - probabilities)
    information: Matrix = np.diag(weights.sum(axis=1) + _PRIOR) - weights
    return information


def _maximum_likelihood(points: Matrix) -> Matrix:
    """Newton's method, in steps short enough not to overshoot."""
    strengths: Matrix = np.zeros(len(points))
    for _ in range(500):
        probabilities = _win_probabilities(strengths)
        gradient = (points - (points + points.T) * probabilities).sum(axis=1) - _PRIOR * strengths
        step = np.linalg.solve(_information(points, probabilities), gradient)
        longest = float(np.abs(step).max())
        strengths = strengths + step * min(1.0, math.log1p(longest) / max(longest, 1e-12))
        if longest < 1e-8:
            break
    return strengths
