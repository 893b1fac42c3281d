"""The ladder's ratings, on the Elo scale, and the choice of the games that tell most."""

import itertools
import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct

from spielleiter.league.stats.sequential import AVERAGE_RATING, ELO_PER_LOGIT, expected_score

# Even a game that seems decided is taken to be this open, so that nobody is shut out for ever.
_LEAST_SUSPENSE = 0.005


class Skill(Struct, frozen=True):
    rating: float = AVERAGE_RATING
    # The model stretches the scale while deviations are large, so a newcomer gets no more than this.
    deviation: float = 200.0


@cache
def _model() -> Any:
    from openskill.models import BradleyTerryFull

    # Frozen versions hardly drift (tau). Each pairing counts less the more seats there are (gamma).
    return BradleyTerryFull(beta=ELO_PER_LOGIT / math.sqrt(2), tau=1, gamma=lambda c, seats, *others: 3 / seats)


def rated(skills: Sequence[Skill], ranks: Sequence[float]) -> list[Skill]:
    """After one game between different versions."""
    teams = [[_model().rating(skill.rating, skill.deviation)] for skill in skills]
    return [Skill(team[0].mu, team[0].sigma) for team in _model().rate(teams, ranks=list(ranks))]


def lesson(one: Skill, other: Skill) -> float:
    """How much of their ratings' variance a game between the two would take away."""
    spread = math.sqrt(ELO_PER_LOGIT**2 + one.deviation**2 + other.deviation**2)
    chance = expected_score((one.rating - other.rating) * ELO_PER_LOGIT / spread)
    return (one.deviation**4 + other.deviation**4) / spread**2 * max(chance * (1 - chance), _LEAST_SUSPENSE)


class Matchmaker:
    """Draws by lot, in proportion to the lesson, so that games which are under way at once are not all the same."""

    def __init__(self, skills: Sequence[Skill]) -> None:
        self._lessons = [[0.0] * len(skills) for _ in skills]
        for one, other in itertools.combinations(range(len(skills)), 2):
            self._lessons[one][other] = self._lessons[other][one] = lesson(skills[one], skills[other])
        self._totals = [sum(row) for row in self._lessons]

    def seating(self, seats: int, lot: Random) -> list[int]:
        """Places in the list of skills. Where versions are fewer than seats, some take several."""
        everybody = range(len(self._totals))
        chosen = lot.choices(everybody, self._totals)
        while len(chosen) < min(seats, len(everybody)):
            weights = [
                0 if one in chosen else sum(self._lessons[one][seated] for seated in chosen) for one in everybody
            ]
            chosen += lot.choices(everybody, weights)
        lot.shuffle(chosen)
        seating = list(itertools.islice(itertools.cycle(chosen), seats))
        lot.shuffle(seating)
        return seating
