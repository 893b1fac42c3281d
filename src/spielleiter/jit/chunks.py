"""Threads that take chunks of a range from each other in compiled code, for `ThreadPool.share`.

Each thread works through its own part first, so that it meets the same items, still in its cache, at every call.
"""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import subroutine
from spielleiter.jit.spans import Span, items_from, span
from spielleiter.jit.spin_wait import atomic_load, atomic_store, compare_and_swap

# A row for each thread, and a last one for all. Rows are long enough not to share a cache line.
WorkTable = NDArray[np.int64]
_ROW_LENGTH = 24
# In a thread's row: what is left of its part, as `end << 32 | first`; the items that it has finished in this call; and
# whether it is in the job.
_PART, _FINISHED, IN_JOB = range(3)
# In the last row: how long to wait for others, whether helpers are to leave, the length of the range, and from
# `_REQUEST` on whatever else the job tells its helpers.
SPINS, LEAVE, _COUNT, _REQUEST = range(4)
_SMALLEST_CHUNK = 4


def new_work_table(threads: int) -> WorkTable:
    return np.zeros((threads + 1, _ROW_LENGTH), np.int64)


@subroutine
def request_in(table: WorkTable) -> Span:
    """Room for eight numbers. Thread 0 writes them before `offer`, and the others may read them after `next_chunk`."""
    return items_from(span(table), (len(table) - 1, _REQUEST))


@subroutine
def offer(table: WorkTable, count: int) -> None:
    threads = len(table) - 1
    table[threads, _COUNT] = count
    for thread in range(threads):
        table[thread, _FINISHED] = 0
    for thread in range(threads):
        atomic_store(span(table), (thread, _PART), count * (thread + 1) // threads << 32 | count * thread // threads)


@subroutine
def next_chunk(table: WorkTable, thread: int, finished: int) -> tuple[int, int, int]:
    """Report the number of items just finished, and get `first` and `end` of the next, and the end of their part.

    An empty chunk means that the thread is to leave the job: thread 0 when all is finished, and any after a long wait.
    """
    words, threads = span(table), len(table) - 1
    if finished:
        atomic_store(words, (thread, _FINISHED), words[thread, _FINISHED] + finished)
    for _ in range(words[threads, SPINS] // threads + 1):
        for owner in range(thread, thread + threads):
            place = (owner if owner < threads else owner - threads, _PART)
            while True:
                part = atomic_load(words, place)
                first, end = part & 0xFFFFFFFF, part >> 32
                if first == end:
                    break
                length = min(end - first, max(_SMALLEST_CHUNK, (end - first) // 4))
                if compare_and_swap(words, place, part, part + length):
                    return first, first + length, end
        if atomic_load(words, (threads, LEAVE)) != 0 or (thread == 0 and all_finished(table)):
            break
    atomic_store(words, (thread, IN_JOB), 0)
    return 0, 0, 0


@subroutine
def all_finished(table: WorkTable) -> bool:
    finished = 0
    for thread in range(len(table) - 1):
        finished += atomic_load(span(table), (thread, _FINISHED))
    return bool(finished == table[-1, _COUNT])
