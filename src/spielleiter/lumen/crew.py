"""Threads that share a range of games. Compiled code releases the GIL, so they run side by side.

A step of a batch takes well under a millisecond, so `concurrent.futures` would spend a good part of it on bookkeeping.
"""

import os
import threading
import weakref
from collections.abc import Callable
from queue import SimpleQueue

Share = tuple[Callable[..., None], tuple[object, ...], "SimpleQueue[BaseException | None]"]


class Crew:
    def __init__(self, hands: int) -> None:
        self.hands = hands
        self._inboxes: list[SimpleQueue[Share | None]] = []
        self._process = 0

    def run(self, job: Callable[..., None], count: int, *arguments: object) -> None:
        """Call `job(hand, first, end, *arguments)` on every hand's share of `range(count)`; this thread is hand 0."""
        hands = self.hands
        if hands == 1:
            job(0, 0, count, *arguments)
            return
        if self._process != os.getpid():  # Threads do not survive a fork.
            self._hire()
        ends: SimpleQueue[BaseException | None] = SimpleQueue()
        for hand, inbox in enumerate(self._inboxes, 1):
            inbox.put((job, (hand, count * hand // hands, count * (hand + 1) // hands, *arguments), ends))
        try:
            job(0, 0, count // hands, *arguments)
        finally:
            errors = [ends.get() for _ in self._inboxes]
        for error in filter(None, errors):
            raise error

    def _hire(self) -> None:
        self._inboxes, self._process = [SimpleQueue() for _ in range(1, self.hands)], os.getpid()
        for inbox in self._inboxes:
            threading.Thread(target=_work, args=[inbox], name="lumen", daemon=True).start()
            weakref.finalize(self, inbox.put, None)


def _work(inbox: "SimpleQueue[Share | None]") -> None:
    while share := inbox.get():
        job, arguments, ends = share
        try:
            job(*arguments)
        except BaseException as error:
            ends.put(error)
        else:
            ends.put(None)
        del share, arguments  # Or an idle thread would keep a dropped batch's arrays.
