"""Is one bot better than another? A sequential test on counts of scores from 0 to 1.

The likelihood of a mean score is that of the multinomial distribution with this mean which fits the counts best, as in
the generalised sequential probability ratio test (GSPRT) of chess engine testing.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping
from statistics import NormalDist
from typing import Literal

from msgspec import Struct

from spielleiter.core.errors import BadSetting

Verdict = Literal["first", "second", "equal", "open"]
# How often each score was seen.
Counts = Mapping[float, int]

AVERAGE_RATING = 1500
ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = NormalDist().inv_cdf(0.975)
MINIMUM_SAMPLE = 12
# Added to the counts of 0 and of 1. Without it, a few equal scores look like a distribution with no variance.
_PRIOR = 0.5
# "Better" is tested as a mixture of leads, in multiples of the margin, so that a large lead shows after few games.
_LEADS = {1: 0.5, 3: 0.25, 9: 0.25}
_LARGEST_LEAD = 600
# Enough for a verdict on equal scores, at the narrowest margin and the lowest error rate.
_LARGEST_SAMPLE = 10_000


class Estimate(Struct, frozen=True):
    mean: float
    low: float
    high: float

    def rounded(self) -> tuple[int, int, int]:
        return round(self.mean), round(self.low), round(self.high)


def expected_score(elo: float) -> float:
    return 0.5 + 0.5 * math.tanh(elo / ELO_PER_LOGIT / 2)


def elo_of(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


class Likelihood:
    def __init__(self, counts: Counts) -> None:
        regular: dict[float, float] = {**counts, 0.0: counts.get(0.0, 0) + _PRIOR, 1.0: counts.get(1.0, 0) + _PRIOR}
        self._counts = sorted(regular.items())
        self.mean = sum(score * count for score, count in self._counts) / sum(regular.values())

    def at(self, mean: float) -> float:
        """The log-likelihood of this mean, less that of the best one."""
        # The best fit weighs each count by 1 / (1 + multiplier * gap). Newton's method finds the multiplier.
        gaps = [(score - mean, count) for score, count in self._counts]
        low, multiplier, high = -1 / (1 - mean), 0.0, 1 / mean
        for _ in range(100):
            excess = curvature = 0.0
            for gap, count in gaps:
                weighted = gap / (1 + multiplier * gap)
                excess += count * weighted
                curvature += count * weighted * weighted
            if excess * excess < 1e-9 * curvature:
                break
            low, high = (multiplier, high) if excess > 0 else (low, multiplier)
            multiplier += excess / curvature
            if not low < multiplier < high:
                multiplier = (low + high) / 2
        return -sum(count * math.log1p(multiplier * gap) for gap, count in gaps)

    def bound(self, drop: float, towards: float) -> float:
        """The mean, on the way to 0 or 1, at which the log-likelihood has fallen by `drop`."""
        inside, outside = self.mean, towards
        for _ in range(24):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if self.at(middle) > -drop else (inside, middle)
        return inside


class SequentialTest(Struct, frozen=True):
    """Two tests, "the first is better" and "the second is better", each against "equal" and at half the error rate.

    Equal bots are called unequal at most at the rate `error`. Bots that are `margin` Elo or more apart are called
    equal, or ranked the wrong way, at most at that rate too.
    """

    margin: float = 30.0
    error: float = 0.05

    def __post_init__(self) -> None:
        if not 1 <= self.margin <= 400:
            raise BadSetting(f"the margin must be from 1 to 400 Elo, not {self.margin:g}")
        if not 0.0001 <= self.error <= 0.3:
            raise BadSetting(f"the error rate must be from 0.0001 to 0.3, not {self.error:g}")

    def verdict(self, counts: Counts) -> Verdict:
        if sum(counts.values()) < MINIMUM_SAMPLE:
            return "open"
        likelihood = Likelihood(counts)
        # Only the test on the leader's side can accept "better", and it is the later one to accept "equal".
        side = 1 if likelihood.mean >= 0.5 else -1
        equal, bound = likelihood.at(0.5), math.log(2 / self.error)

        def ratio(lead: float) -> float:
            return likelihood.at(expected_score(side * min(lead * self.margin, _LARGEST_LEAD))) - equal

        # No ratio exceeds -equal, which most of the time spares working them out.
        if (
            -equal >= bound
            and sum(share * math.exp(min(ratio(lead), 100)) for lead, share in _LEADS.items()) >= 2 / self.error
        ):
            return "first" if side > 0 else "second"
        if ratio(1) <= -bound and ratio(-1) <= -bound:
            return "equal"
        return "open"

    def fewest_observations(self, score: float) -> int:
        """After how many observations a verdict comes, if each of them is this score."""
        sizes = range(MINIMUM_SAMPLE, _LARGEST_SAMPLE)
        return sizes[0] + bisect_left(sizes, True, key=lambda size: self.verdict({score: size}) != "open")

    def elo(self, counts: Counts) -> Estimate:
        """The first bot's lead. Stopping early favours lucky runs, so the interval is wider than a fixed sample's."""
        likelihood = Likelihood(counts)
        drop = NormalDist().inv_cdf(1 - self.error / 4) ** 2 / 2
        scores = likelihood.mean, likelihood.bound(drop, 0.0), likelihood.bound(drop, 1.0)
        return Estimate(*(round(elo_of(score), 1) + 0.0 for score in scores))
