"""CMA-ES with a state that can be rebuilt from the stored generations."""

from collections.abc import Sequence

import numpy as np
from cmaes import CMA

from spielleiter.league.execution.job import derived_seed
from spielleiter.league.training.plan import TrainingPlan
from spielleiter.league.training.space import Point, reflected

# The result is the mean of the centres of this last share of the generations, which reduces noise.
_AVERAGED_SHARE = 0.3
_DIGITS = 6


class CmaSearch:
    def __init__(self, plan: TrainingPlan) -> None:
        self._seed = plan.series.seed
        self._strategy = CMA(np.array(plan.space.starting_point()), plan.step, population_size=plan.population)
        self._centres = [self.centre]

    @property
    def centre(self) -> list[float]:
        return [reflected(coordinate) for coordinate in self._strategy.mean.tolist()]

    def result(self) -> list[float]:
        last = self._centres[-max(1, int(_AVERAGED_SHARE * len(self._centres))) :]
        return [sum(coordinates) / len(last) for coordinates in zip(*last, strict=True)]

    def candidates(self) -> list[list[float]]:
        """The current generation's candidates: the same until `tell` is called, also after a restart."""
        self._strategy.reseed_rng(derived_seed(self._seed, "candidates", self._strategy.generation))
        return [self._strategy.ask().round(_DIGITS).tolist() for _ in range(self._strategy.population_size)]

    def tell(self, candidates: Sequence[Point], fitnesses: Sequence[float]) -> None:
        self._strategy.tell([(np.array(point), -fitness) for point, fitness in zip(candidates, fitnesses, strict=True)])
        self._centres.append(self.centre)
