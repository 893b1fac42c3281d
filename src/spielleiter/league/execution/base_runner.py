"""What all runners share: cutting a stream of match jobs into batches, and putting the outcomes back in order."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from typing import Self

from spielleiter.league.execution.batch import BATCH_SECONDS, Batch
from spielleiter.league.execution.job import MatchJob, Outcome

_MAX_BATCH = 256
# While one batch is slow, each slot may run this many batches ahead of it.
_LOOKAHEAD = 16

Played = tuple[MatchJob, Outcome]


class Runner(ABC):
    """Use it in a `with` block, for one series at a time. Workers stay warm from one series to the next."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def play(self, fixtures: Iterable[MatchJob]) -> Generator[Played, None, None]:
        """Outcomes in the order of their fixtures, which are drawn only as needed. The caller may stop at any one."""
        return self._series(fixtures, in_order=True)

    def play_as_finished(self, fixtures: Iterable[MatchJob]) -> Generator[Played, None, None]:
        return self._series(fixtures, in_order=False)

    def _series(self, fixtures: Iterable[MatchJob], in_order: bool) -> Generator[Played, None, None]:
        self._abandon()
        fresh = enumerate(fixtures)
        # What batches gave back unplayed.
        returned: list[tuple[int, MatchJob]] = []
        # By the number of a batch's first fixture, which is its ticket.
        running: dict[int, list[tuple[int, MatchJob]]] = {}
        finished: dict[int, Played] = {}
        due, size = 0, 1
        while True:
            ready = []
            while finished and (due in finished or not in_order):
                ready.append(finished.pop(due if in_order else min(finished)))
                due += 1
            while len(running) < self.slots:
                drawn, returned = returned[:size], returned[size:]
                if not drawn and len(finished) < self.slots * size * _LOOKAHEAD:
                    drawn = list(itertools.islice(fresh, size))
                if not drawn:
                    break
                running[drawn[0][0]] = drawn
                self._submit(drawn[0][0], [fixture for _, fixture in drawn])
            # Only now, so that the workers are busy while the caller is.
            yield from ready
            if not running:
                return
            ticket, batch = self._collect()
            sent = running.pop(ticket)
            for (number, fixture), outcome in zip(sent, batch.outcomes, strict=False):
                finished[number] = fixture, outcome
            returned = sorted(returned + sent[len(batch.outcomes) :])
            fitting = int(BATCH_SECONDS * len(batch.outcomes) / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MAX_BATCH))

    @property
    @abstractmethod
    def slots(self) -> int:
        """How many batches may be under way at once."""

    @abstractmethod
    def _submit(self, ticket: int, fixtures: list[MatchJob]) -> None: ...

    @abstractmethod
    def _collect(self) -> tuple[int, Batch]:
        """Wait for any one batch."""

    @abstractmethod
    def _abandon(self) -> None:
        """Forget what an earlier series left under way."""

    def close(self) -> None:
        self._abandon()
