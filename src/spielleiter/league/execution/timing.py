"""How long a bot thinks, kept in constant memory however many rounds it plays."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

# The steps are 2% apart, so a median is off by at most 1%.
_STEP = math.log(1.02)
_SHORTEST = 1e-7


class Timing(Struct):
    worst: float
    rounds_by_step: Counter[int]

    @classmethod
    def of(cls, seconds: Sequence[float] = ()) -> "Timing":
        steps = Counter(round(math.log(max(time, _SHORTEST)) / _STEP) for time in seconds)
        return cls(max(seconds, default=0.0), steps)

    def add(self, other: "Timing") -> None:
        self.worst = max(self.worst, other.worst)
        self.rounds_by_step.update(other.rounds_by_step)

    @property
    def rounds(self) -> int:
        return self.rounds_by_step.total()

    @property
    def median(self) -> float:
        above = self.rounds / 2
        for step, count in sorted(self.rounds_by_step.items()):
            above -= count
            if above <= 0:
                return min(self.worst, math.exp(step * _STEP))
        return 0.0
