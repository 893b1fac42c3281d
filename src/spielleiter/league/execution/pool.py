"""Warm workers on this machine."""

from multiprocessing.connection import wait

from msgspec import Struct

from spielleiter.core.errors import Refused
from spielleiter.league.execution.base_runner import Runner
from spielleiter.league.execution.batch import Batch
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.worker import ATTEMPTS, Worker, WorkerLost


class _Task(Struct):
    # None once its series has been abandoned.
    ticket: int | None
    fixtures: list[MatchJob]
    attempts: int = 0


class PoolRunner(Runner):
    """Workers start when they are first needed. One that dies is replaced, and its games are played again."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Task] = {}
        self._queue: list[_Task] = []

    @property
    def slots(self) -> int:
        return self._jobs

    def _submit(self, ticket: int, fixtures: list[MatchJob]) -> None:
        self._queue.append(_Task(ticket, fixtures))
        self._dispatch()

    def _dispatch(self) -> None:
        while self._queue and len(self._busy) < self._jobs:
            try:
                # What a game has to say, such as that it is being compiled, need only be said by the first.
                worker = self._idle.pop() if self._idle else Worker(quiet=bool(self._busy))
            except OSError as error:
                raise Refused(f"cannot start {self._jobs} workers: {error.strerror}; try fewer --jobs") from None
            task = self._busy[worker] = self._queue.pop(0)
            task.attempts += 1
            worker.send(task.fixtures)

    def _collect(self) -> tuple[int, Batch]:
        while True:
            self._dispatch()
            by_descriptor = {worker.fileno(): worker for worker in self._busy}
            ready = wait(list(by_descriptor))[0]
            assert isinstance(ready, int)
            worker = by_descriptor[ready]
            task = self._busy.pop(worker)
            self._idle.append(worker)
            try:
                batch = worker.receive()
            except WorkerLost as loss:
                self._idle.remove(worker)
                self._try_again(task, loss)
            except Refused:
                if task.ticket is not None:
                    raise
            else:
                if task.ticket is not None:
                    return task.ticket, batch

    def _try_again(self, task: _Task, loss: WorkerLost) -> None:
        if task.ticket is None:
            return
        if task.attempts >= ATTEMPTS:
            raise loss.given_up(task.fixtures)
        self._queue.insert(0, task)

    def _abandon(self) -> None:
        self._queue.clear()
        for task in self._busy.values():
            task.ticket = None

    def close(self) -> None:
        workers = [*self._idle, *self._busy]
        self._idle, self._busy, self._queue = [], {}, []
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.stop()
