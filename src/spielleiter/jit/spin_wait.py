"""Busy-waiting for another thread. Waking a sleeping thread would take longer than a short job."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64
from numba.core import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.jit.spans import Span, item_address, span

JobCounters = NDArray[np.int64]
# Indices into one thread's counters: the number of the last job that it was given, and of the last that it has done.
GIVEN, DONE = 0, 1
# Numbers of loads, of which a processor manages some two million in a millisecond.
MAX_SPINS, _EXTRA_SPINS = 1_000_000, 10_000


def _atomic_load(typer: Any, words: Any, index: Any) -> Any:
    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(item_address(context, builder, signature, arguments), "acquire", 8)

    return int64(words, index), load


def _atomic_store(typer: Any, words: Any, index: Any, value: Any) -> Any:
    def store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store_atomic(arguments[2], item_address(context, builder, signature, arguments), "release", 8)
        return context.get_dummy_value()

    return types.none(words, index, int64), store


def _compare_and_swap(typer: Any, words: Any, index: Any, expected: Any, value: Any) -> Any:
    def swap(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = item_address(context, builder, signature, arguments)
        return builder.extract_value(builder.cmpxchg(address, *arguments[2:], "seq_cst"), 1)

    return types.boolean(words, index, int64, int64), swap


# On a span of 64-bit words.
atomic_load: Callable[[Span, Any], int] = intrinsic(_atomic_load)
atomic_store: Callable[[Span, Any, int], None] = intrinsic(_atomic_store)
compare_and_swap: Callable[[Span, Any, int, int], bool] = intrinsic(_compare_and_swap)


@compiled
def spin_until(counters: JobCounters, index: int, number: int, max_spins: int) -> None:
    """Spin until the counter reaches `number`, or give up after `max_spins` loads. Callers must still block."""
    for _ in range(max_spins):
        if atomic_load(span(counters), index) >= number:
            return


@compiled
def finish_and_spin(counters: JobCounters, number: int) -> None:
    """Mark the job as done and spin until the next is given, and a little longer so that the GIL is free again."""
    counters[DONE] = number
    spin_until(counters, GIVEN, number + 1, MAX_SPINS)
    spin_until(counters, GIVEN, number + 2, _EXTRA_SPINS)
