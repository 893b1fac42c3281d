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
from spielleiter.jit.spin_wait import DONE, GIVEN, PATIENCE, Tickets, report_and_linger, wait_for

Share = tuple[Callable[..., None], tuple[Any, ...], int, "SimpleQueue[tuple[int, float] | BaseException]"]


class ThreadPool:
    def __init__(self, hands: int) -> None:
        self.hands = hands
        self._inboxes: list[SimpleQueue[Share | None]] = []
        self._process = self._jobs = 0
        # Each hand's part of the work. Cores differ in speed, so it shifts toward those that finish first.
        self._weights = [1.0] * hands
        # Threads that must share a core would only spin in each other's way.
        self._spins = hands <= available_cores()
        self._tickets = [np.zeros(2, np.int64) for _ in range(1, hands)]

    def run(self, job: Callable[..., None], count: int, *arguments: object) -> None:
        """Call `job(hand, first, end, *arguments)` on every hand's share of `range(count)`; this thread is hand 0."""
        hands = self.hands
        if hands == 1:
            job(0, 0, count, *arguments)
            return
        if self._process != os.getpid():  # Threads do not survive a fork.
            self._hire()
        ends: SimpleQueue[tuple[int, float] | BaseException] = SimpleQueue()
        self._jobs += 1
        scale = count / sum(self._weights)
        edges = [0, *[round(weight * scale) for weight in accumulate(self._weights[:-1])], count]
        for hand, inbox in enumerate(self._inboxes, 1):
            inbox.put((job, (hand, edges[hand], edges[hand + 1], *arguments), self._jobs, ends))
            self._tickets[hand - 1][GIVEN] = self._jobs
        try:
            job(0, 0, edges[1], *arguments)
            own_end = time.perf_counter()
            for tickets in self._tickets if self._spins else ():
                wait_for(tickets, DONE, self._jobs, PATIENCE)
        finally:
            reports = [ends.get() for _ in self._inboxes]
        for report in reports:
            if isinstance(report, BaseException):
                raise report
            hand, end = report
            self._weights[hand] = min(2.0, max(0.5, self._weights[hand] * (1.03 if end < own_end else 0.97)))

    def _hire(self) -> None:
        self._inboxes, self._process = [SimpleQueue() for _ in range(1, self.hands)], os.getpid()
        for inbox, tickets in zip(self._inboxes, self._tickets, strict=True):
            threading.Thread(
                target=_work, args=[inbox, tickets if self._spins else None], name="lumen", daemon=True
            ).start()
            weakref.finalize(self, inbox.put, None)


def _work(inbox: "SimpleQueue[Share | None]", tickets: Tickets | None) -> None:
    while share := inbox.get():
        job, arguments, number, ends = share
        try:
            job(*arguments)
        except BaseException as error:
            ends.put(error)
        else:
            ends.put((arguments[0], time.perf_counter()))
        del share, arguments  # Or an idle thread would keep a dropped batch's arrays.
        if tickets is not None:
            report_and_linger(tickets, number)
