"""Threads that share a range of games. Compiled code releases the GIL, so they run side by side.

A step of a batch takes well under a millisecond, so `concurrent.futures` would spend a good part of it on bookkeeping.
"""

import os
import threading
import time
import weakref
from collections.abc import Callable
from itertools import accumulate
from queue import SimpleQueue
from typing import Any

import numpy as np

from spielleiter.core.support.machine import available_cores
from spielleiter.jit.spin_wait import DONE, GIVEN, MAX_SPINS, JobCounters, finish_and_spin, spin_until

Task = tuple[Callable[..., None], tuple[Any, ...], int, "SimpleQueue[tuple[int, float] | BaseException]"]


class ThreadPool:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._queues: list[SimpleQueue[Task | None]] = []
        self._process = self._jobs = 0
        # Each thread's part of the work. Cores differ in speed, so it shifts toward those that finish first.
        self._weights = [1.0] * threads
        # Threads that must share a core would only spin in each other's way.
        self._spins = threads <= available_cores()
        self._counters = [np.zeros(2, np.int64) for _ in range(1, threads)]

    @property
    def hands(self) -> int:
        """The released name of `threads`."""
        return self.threads

    def run(self, job: Callable[..., None], count: int, *arguments: object) -> None:
        """Call `job(thread, first, end, *arguments)` on each thread's share of `range(count)`; the caller is 0."""
        threads = self.threads
        if threads == 1:
            job(0, 0, count, *arguments)
            return
        if self._process != os.getpid():  # Threads do not survive a fork.
            self._start()
        results: SimpleQueue[tuple[int, float] | BaseException] = SimpleQueue()
        self._jobs += 1
        scale = count / sum(self._weights)
        edges = [0, *[round(weight * scale) for weight in accumulate(self._weights[:-1])], count]
        for thread, queue in enumerate(self._queues, 1):
            queue.put((job, (thread, edges[thread], edges[thread + 1], *arguments), self._jobs, results))
            self._counters[thread - 1][GIVEN] = self._jobs
        try:
            job(0, 0, edges[1], *arguments)
            own_end = time.perf_counter()
            for counters in self._counters if self._spins else ():
                spin_until(counters, DONE, self._jobs, MAX_SPINS)
        finally:
            outcomes = [results.get() for _ in self._queues]
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
            thread, end = outcome
            self._weights[thread] = min(2.0, max(0.5, self._weights[thread] * (1.03 if end < own_end else 0.97)))

    def _start(self) -> None:
        self._queues, self._process = [SimpleQueue() for _ in range(1, self.threads)], os.getpid()
        for queue, counters in zip(self._queues, self._counters, strict=True):
            threading.Thread(
                target=_work, args=[queue, counters if self._spins else None], name="pool", daemon=True
            ).start()
            weakref.finalize(self, queue.put, None)


def _work(queue: "SimpleQueue[Task | None]", counters: JobCounters | None) -> None:
    while task := queue.get():
        job, arguments, number, results = task
        try:
            job(*arguments)
        except BaseException as error:
            results.put(error)
        else:
            results.put((arguments[0], time.perf_counter()))
        del task, arguments  # Or an idle thread would keep a dropped batch's arrays.
        if counters is not None:
            finish_and_spin(counters, number)
