"""The map generator's constants. Only Halite III's constants file changes them."""

from typing import NamedTuple


class Terrain(NamedTuple):
    noise_exponent: float = 2.0
    sum_exponent: float = 2.0
    persistence: float = 0.7
    lowest_peak: int = 900
    highest_peak: int = 1000
