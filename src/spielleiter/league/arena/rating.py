"""OpenSkill ratings on the Elo scale, and matchmaking by expected information gain."""

import itertools
import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct

from spielleiter.league.stats.sequential import AVERAGE_RATING, ELO_PER_LOGIT, expected_score

# A floor for one-sided pairings, so that every version still gets games.
_MIN_OUTCOME_VARIANCE = 0.005
# How far a new version is expected to lie from its forerunner, in Elo.
_CHANGE_DEVIATION = 150


class Skill(Struct, frozen=True):
    rating: float = AVERAGE_RATING
    # The model stretches the scale while deviations are large, so a newcomer gets no more than this.
    deviation: float = 200.0

    def of_successor(self) -> "Skill":
        """Where the next version of a bot starts: at this rating, with more doubt."""
        return Skill(self.rating, min(math.hypot(self.deviation, _CHANGE_DEVIATION), NEWCOMER.deviation))


NEWCOMER = Skill()


@cache
def _model() -> Any:
    from openskill.models import BradleyTerryFull

    # Frozen versions hardly drift (tau). Each pairing counts less the more seats there are (gamma).
    return BradleyTerryFull(beta=ELO_PER_LOGIT / math.sqrt(2), tau=1, gamma=lambda c, seats, *others: 3 / seats)


def updated_skills(skills: Sequence[Skill], ranks: Sequence[float]) -> list[Skill]:
    """The skills after one game between different versions."""
    teams = [[_model().rating(skill.rating, skill.deviation)] for skill in skills]
    return [Skill(team[0].mu, team[0].sigma) for team in _model().rate(teams, ranks=list(ranks))]


def information_gain(one: Skill, other: Skill) -> float:
    """By how much a game between the two is expected to reduce the variance of their ratings."""
    spread = math.sqrt(ELO_PER_LOGIT**2 + one.deviation**2 + other.deviation**2)
    chance = expected_score((one.rating - other.rating) * ELO_PER_LOGIT / spread)
    return (one.deviation**4 + other.deviation**4) / spread**2 * max(chance * (1 - chance), _MIN_OUTCOME_VARIANCE)


class Matchmaker:
    """Picks opponents at random, weighted by information gain, so that concurrent games differ."""

    def __init__(self, skills: Sequence[Skill]) -> None:
        self._gains = [[0.0] * len(skills) for _ in skills]
        for one, other in itertools.combinations(range(len(skills)), 2):
            self._gains[one][other] = self._gains[other][one] = information_gain(skills[one], skills[other])
        self._totals = [sum(row) for row in self._gains]

    def seating(self, seats: int, rng: Random, one_of: Sequence[int] = ()) -> list[int]:
        """An index into the skills for each seat, among them `one_of` these. Some may take several seats."""
        indices = range(len(self._totals))
        chosen = rng.choices(one_of or indices, [self._totals[first] for first in one_of or indices])
        while len(chosen) < min(seats, len(indices)):
            weights = [0 if one in chosen else sum(self._gains[one][seated] for seated in chosen) for one in indices]
            chosen += rng.choices(indices, weights)
        rng.shuffle(chosen)
        seating = list(itertools.islice(itertools.cycle(chosen), seats))
        rng.shuffle(seating)
        return seating
