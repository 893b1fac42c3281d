"""Playing many fixtures: in this process, on warm local workers, or on a cluster.

with open_runner(jobs=4) as runner:
    for fixture, outcome in runner.play(fixtures):
        ...
"""

import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from typing import Self

from msgspec import Struct

from spielleiter.core.errors import BadSetting
from spielleiter.core.support.machine import available_cores
from spielleiter.league.execution.job import MatchJob, Outcome, play

MAX_JOBS = 1024
# Quick games travel in batches of about this length: long enough to hide the journey, short enough to stop at once.
_BATCH_SECONDS = 0.1
_MAX_BATCH = 256
# While one batch is slow, each slot may run this many batches ahead of it.
_LOOKAHEAD = 16

Played = tuple[MatchJob, Outcome]


class Batch(Struct, frozen=True):
    outcomes: list[Outcome]
    seconds: float


def play_batch(fixtures: Sequence[MatchJob]) -> Batch:
    """It ends early where the games take longer than was thought, so that a slow bot holds up nothing else."""
    started = time.perf_counter()
    outcomes = []
    for fixture in fixtures:
        outcomes.append(play(fixture))
        if time.perf_counter() - started > 3 * _BATCH_SECONDS:
            break
    return Batch(outcomes, time.perf_counter() - started)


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
            fitting = int(_BATCH_SECONDS * len(batch.outcomes) / max(batch.seconds, 1e-6))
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


class InProcessRunner(Runner):
    _submitted: tuple[int, list[MatchJob]] | None = None

    @property
    def slots(self) -> int:
        return 1

    def _submit(self, ticket: int, fixtures: list[MatchJob]) -> None:
        self._submitted = ticket, fixtures

    def _collect(self) -> tuple[int, Batch]:
        assert self._submitted
        return self._submitted[0], play_batch(self._submitted[1])

    def _abandon(self) -> None:
        self._submitted = None


def open_runner(jobs: int | None = None, cluster: str | None = None) -> Runner:
    """`jobs` is the number of games at once; by default, one for each core here or each thread of the cluster."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise BadSetting(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if cluster is not None:
        from spielleiter.league.execution.cluster import ClusterRunner

        return ClusterRunner(cluster, jobs)
    from spielleiter.league.execution.pool import PoolRunner

    jobs = jobs or available_cores()
    return InProcessRunner() if jobs == 1 else PoolRunner(jobs)
