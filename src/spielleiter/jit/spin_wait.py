"""Busy-waiting for another thread. Waking a sleeping thread would take longer than a short job."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled

JobCounters = NDArray[np.int64]
# Indices into one thread's counters: the number of the last job that it was given, and of the last that it has done.
GIVEN, DONE = 0, 1
# Numbers of loads, of which a processor manages some two million in a millisecond.
MAX_SPINS, _EXTRA_SPINS = 1_000_000, 10_000


def _atomic_load(typer: Any, counters: Any, index: Any) -> Any:
    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(counters)(context, builder, arguments[0])
        address = cgutils.get_item_pointer(context, builder, counters, array, [arguments[1]])
        return builder.load_atomic(address, "acquire", 8)

    return int64(counters, int64), load


atomic_load: Callable[[JobCounters, int], int] = intrinsic(_atomic_load)


@compiled
def spin_until(counters: JobCounters, index: int, number: int, max_spins: int) -> None:
    """Spin until the counter reaches `number`, or give up after `max_spins` loads. Callers must still block."""
    for _ in range(max_spins):
        if atomic_load(counters, index) >= number:
            return


@compiled
def finish_and_spin(counters: JobCounters, number: int) -> None:
    """Mark the job as done and spin until the next is given, and a little longer so that the GIL is free again."""
    counters[DONE] = number
    spin_until(counters, GIVEN, number + 1, MAX_SPINS)
    spin_until(counters, GIVEN, number + 2, _EXTRA_SPINS)
