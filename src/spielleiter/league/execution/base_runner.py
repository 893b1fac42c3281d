"""What all runners share: cutting a stream of match jobs into batches, and putting the outcomes back in order."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from spielleiter.league.execution.batch import BATCH_SECONDS, BatchResult
from spielleiter.league.execution.job import MatchJob, MatchOutcome
from spielleiter.match.bots import Bot, CommandBot
from spielleiter.match.build import built
from spielleiter.match.sandbox import Sandbox

_MAX_BATCH = 256
# While one batch is slow, each slot may run this many batches ahead of it.
_LOOKAHEAD = 16

Played = tuple[MatchJob, MatchOutcome]


class Runner(ABC):
    """Use it in a `with` block, for one series at a time. Workers are reused from one series to the next."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def play(self, jobs: Iterable[MatchJob]) -> Generator[Played, None, None]:
        """Yields outcomes in the order of their jobs, which are consumed lazily. The caller may stop at any time."""
        return self._play(jobs, in_order=True)

    def play_as_finished(self, jobs: Iterable[MatchJob]) -> Generator[Played, None, None]:
        return self._play(jobs, in_order=False)

    def prepare(self, bot: Bot, sandbox: Sandbox | None) -> Bot:
        """Builds the bot if it needs that. The runner keeps to that version, even if the sources are edited later."""
        if not (isinstance(bot, CommandBot) and bot.build):
            return built(bot, sandbox)
        key = bot.folder, bot.build, sandbox
        if not ((folder := self._built_folders.get(key)) and Path(folder).is_dir()):
            folder = self._built_folders[key] = built(bot, sandbox).folder
        return replace(bot, folder=folder, build=None, needs=())

    @cached_property
    def _built_folders(self) -> dict[object, str | None]:
        return {}

    def _prepared(self, job: MatchJob) -> MatchJob:
        if not any(isinstance(bot, CommandBot) and bot.build for bot in job.bots):
            return job
        return replace(job, bots=tuple(self.prepare(bot, job.config.sandbox) for bot in job.bots))

    def _play(self, jobs: Iterable[MatchJob], in_order: bool) -> Generator[Played, None, None]:
        self._cancel_pending()
        unsent = enumerate(jobs)
        # Jobs from batches that ended early.
        unplayed: list[tuple[int, MatchJob]] = []
        # By the number of a batch's first job, which is the batch's id.
        running: dict[int, list[tuple[int, MatchJob]]] = {}
        finished: dict[int, Played] = {}
        next_number, size = 0, 1
        while True:
            ready = []
            while finished and (next_number in finished or not in_order):
                ready.append(finished.pop(next_number if in_order else min(finished)))
                next_number += 1
            while len(running) < self.slots:
                taken, unplayed = unplayed[:size], unplayed[size:]
                if not taken and len(finished) < self.slots * size * _LOOKAHEAD:
                    taken = list(itertools.islice(unsent, size))
                if not taken:
                    break
                running[taken[0][0]] = taken
                self._submit(taken[0][0], [job for _, job in taken])
            # Yield after submitting, so that the workers are busy while the caller handles the outcomes.
            yield from ready
            if not running:
                return
            batch_id, batch = self._collect()
            sent = running.pop(batch_id)
            for (number, job), outcome in zip(sent, batch.outcomes, strict=False):
                finished[number] = job, outcome
            unplayed = sorted(unplayed + sent[len(batch.outcomes) :])
            fitting = int(BATCH_SECONDS * len(batch.outcomes) / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MAX_BATCH))

    @property
    @abstractmethod
    def slots(self) -> int:
        """How many batches may run at once."""

    @abstractmethod
    def _submit(self, batch_id: int, jobs: list[MatchJob]) -> None: ...

    @abstractmethod
    def _collect(self) -> tuple[int, BatchResult]:
        """Wait for any one batch."""

    @abstractmethod
    def _cancel_pending(self) -> None:
        """Discards the unfinished batches of an earlier series."""

    def close(self) -> None:
        self._cancel_pending()
