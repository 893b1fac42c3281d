"""Waiting for another thread without going to sleep: being woken takes as long as a hundred rounds."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled

Tickets = NDArray[np.int64]
# Places in one thread's tickets: the number of the last job that it was given, and of the last that it has done.
GIVEN, DONE = 0, 1
# In looks at a ticket, of which a processor manages some two million in a millisecond.
PATIENCE, _HEAD_START = 1_000_000, 10_000


def _look(typer: Any, tickets: Any, place: Any) -> Any:
    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(tickets)(context, builder, arguments[0])
        address = cgutils.get_item_pointer(context, builder, tickets, array, [arguments[1]])
        return builder.load_atomic(address, "acquire", 8)

    return int64(tickets, int64), load


look: Callable[[Tickets, int], int] = intrinsic(_look)


@compiled
def wait_for(tickets: Tickets, place: int, number: int, patience: int) -> None:
    """Only a hint that sleeping would be short: it gives up after so many looks."""
    for _ in range(patience):
        if look(tickets, place) >= number:
            return


@compiled
def report_and_linger(tickets: Tickets, number: int) -> None:
    """Both ends keep clear of the GIL while the other has it, for waiting on that would be sleeping too."""
    tickets[DONE] = number
    wait_for(tickets, GIVEN, number + 1, PATIENCE)
    wait_for(tickets, GIVEN, number + 2, _HEAD_START)
