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
from spielleiter.jit.chunks import IN_JOB, LEAVE, SPINS, new_work_table
from spielleiter.jit.spin_wait import DONE, GIVEN, MAX_SPINS, JobCounters, finish_and_spin, spin_until

Results = SimpleQueue[tuple[int, float] | BaseException]
Task = tuple[Callable[..., Any], tuple[Any, ...], int, Results]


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
        self._table = new_work_table(threads)
        # For `share`: the job and the data that the helpers have, and where each one reports.
        self._shared: tuple[object, object] = None, None
        self._reports: dict[int, Results] = {}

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
        results = Results()
        self._table[-1, LEAVE] = True
        self._jobs += 1
        scale = count / sum(self._weights)
        edges = [0, *[round(weight * scale) for weight in accumulate(self._weights[:-1])], count]
        for thread in range(1, threads):
            self._give(thread, job, (edges[thread], edges[thread + 1], *arguments), results)
        try:
            job(0, 0, edges[1], *arguments)
            own_end = time.perf_counter()
            for counters in self._counters if self._spins else ():
                spin_until(counters, DONE, self._jobs, MAX_SPINS)
        finally:
            outcomes = [results.get() for _ in self._queues]
            self._clear_table()
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
            thread, end = outcome
            self._weights[thread] = min(2.0, max(0.5, self._weights[thread] * (1.03 if end < own_end else 0.97)))

    def share(self, job: Callable[..., bool], data: object, *arguments: object) -> None:
        """Call `job(thread, table, data, *arguments)`, which divides its work by `chunks` and returns `all_finished`.

        Helpers stay in the job for a moment, so calls in quick succession reach them without Python. They
        keep the first call's `arguments`, so thread 0 must pass those on in the table.
        """
        if self.threads > 1:
            if self._shared[0] is not job or self._shared[1] is not data or self._process != os.getpid():
                self._recall_helpers()
                self._shared = job, data
            for thread in range(1, self.threads):
                if not self._table[thread, IN_JOB]:
                    self._table[thread, IN_JOB], self._reports[thread] = True, Results()
                    self._jobs += 1
                    self._give(thread, job, (self._table, data, *arguments), self._reports[thread])
        finished = False
        try:
            finished = job(0, self._table, data, *arguments)
        finally:
            if not finished:
                self._recall_helpers()

    def _recall_helpers(self) -> None:
        """Block until they have finished their chunks and left the shared job."""
        self.run(lambda *_: None, 0)
        reports, self._reports = self._reports, {}
        for report in reports.values():
            if isinstance(outcome := report.get(), BaseException):
                raise outcome

    def _clear_table(self) -> None:
        self._table.fill(0)
        self._table[-1, SPINS] = MAX_SPINS // 2 * self._spins

    def _give(self, thread: int, job: Callable[..., Any], arguments: tuple[Any, ...], results: Results) -> None:
        self._queues[thread - 1].put((job, (thread, *arguments), self._jobs, results))
        self._counters[thread - 1][GIVEN] = self._jobs

    def _start(self) -> None:
        self._reports = {}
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
