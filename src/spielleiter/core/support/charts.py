"""Chart axes with ticks at round numbers."""

import math
from collections.abc import Iterable

from msgspec import Struct


class Axis(Struct, frozen=True):
    low: float
    high: float
    ticks: list[int]

    @classmethod
    def around(cls, values: Iterable[float], most_steps: int = 6, *, round_ends: bool = False) -> "Axis":
        """From the least value to the greatest or, with `round_ends`, out to the next tick beyond each."""
        known = list(values) or [0]
        low, high = min(known), max(max(known), min(known) + 1)
        rough = max(1.0, (high - low) / most_steps)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        if round_ends:
            low, high = step * math.floor(low / step), step * math.ceil(high / step)
        return cls(low, high, list(range(math.ceil(low / step) * step, math.floor(high) + 1, step)))

    def place(self, value: float, start: float, end: float) -> float:
        """Where the value lies if the axis is drawn from `start` to `end`."""
        return start + (end - start) * (value - self.low) / (self.high - self.low)
