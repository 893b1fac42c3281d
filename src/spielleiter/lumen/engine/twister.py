"""The Mersenne Twister MT19937 (Matsumoto and Nishimura, 1998), which Halite III's maps and lots are drawn from.

Numba has one too, but only as global state.
"""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled

_WORDS, _MIDDLE = 624, 397


@compiled
def draws(seed: int, count: int) -> NDArray[np.int64]:
    """The first 32-bit outputs after the classic seeding."""
    words = np.empty(_WORDS + count, np.int64)
    words[0] = seed
    for i in range(1, _WORDS):
        words[i] = (1812433253 * (words[i - 1] ^ words[i - 1] >> 30) + i) & 0xFFFFFFFF
    for i in range(count):
        joined = words[i] & 0x80000000 | words[i + 1] & 0x7FFFFFFF
        words[i + _WORDS] = words[i + _MIDDLE] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
    for i in range(count):
        word = words[i + _WORDS]
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        words[i] = word ^ word >> 18
    return words[:count]
