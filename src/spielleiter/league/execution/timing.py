"""Measures a bot's time per round in a histogram of constant size. The limits are in `match.time_limits`."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

# The buckets are 2% apart, so a median is off by at most 1%.
_BUCKET_WIDTH = math.log(1.02)
_SHORTEST = 1e-7


class Timing(Struct):
    worst: float
    rounds_by_bucket: Counter[int]

    @classmethod
    def of(cls, seconds: Sequence[float] = ()) -> "Timing":
        buckets = Counter(round(math.log(max(time, _SHORTEST)) / _BUCKET_WIDTH) for time in seconds)
        return cls(max(seconds, default=0.0), buckets)

    def add(self, other: "Timing") -> None:
        self.worst = max(self.worst, other.worst)
        self.rounds_by_bucket.update(other.rounds_by_bucket)

    @property
    def rounds(self) -> int:
        return self.rounds_by_bucket.total()

    @property
    def median(self) -> float:
        above = self.rounds / 2
        for bucket, count in sorted(self.rounds_by_bucket.items()):
            above -= count
            if above <= 0:
                return min(self.worst, math.exp(bucket * _BUCKET_WIDTH))
        return 0.0
