"""Threads that share a range of games. Compiled code releases the GIL, so they run side by side."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


class Crew:
    def __init__(self, hands: int) -> None:
        self.hands = hands
        self._pool: ThreadPoolExecutor | None = None
        self._process = 0

    def run(self, job: Callable[..., None], count: int, *arguments: object) -> None:
        """Call `job(hand, first, end, *arguments)` on every hand's share of `range(count)`; this thread is hand 0."""
        if self.hands == 1:
            job(0, 0, count, *arguments)
            return
        if self._pool is None or self._process != os.getpid():  # Threads do not survive a fork.
            self._pool, self._process = ThreadPoolExecutor(self.hands - 1, "lumen"), os.getpid()
        edges = [count * hand // self.hands for hand in range(self.hands + 1)]
        shares = [self._pool.submit(job, hand, *edges[hand : hand + 2], *arguments) for hand in range(1, self.hands)]
        try:
            job(0, 0, edges[1], *arguments)
        finally:
            for share in shares:
                share.result()
