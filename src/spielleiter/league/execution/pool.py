"""Plays match jobs on a pool of local worker processes."""

from multiprocessing.connection import wait

from msgspec import Struct

from spielleiter.core.errors import Refused
from spielleiter.league.execution.base_runner import Runner
from spielleiter.league.execution.batch import BatchResult
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.worker import MAX_ATTEMPTS, Worker, WorkerLost


class _Task(Struct):
    # None once its series has been cancelled.
    batch_id: int | None
    jobs: list[MatchJob]
    attempts: int = 0


class PoolRunner(Runner):
    """Workers start when they are first needed. One that dies is replaced, and its games are played again."""

    def __init__(self, workers: int) -> None:
        self._max_workers = workers
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Task] = {}
        self._queue: list[_Task] = []

    @property
    def slots(self) -> int:
        return self._max_workers

    def _submit(self, batch_id: int, jobs: list[MatchJob]) -> None:
        self._queue.append(_Task(batch_id, [self._prepared(job) for job in jobs]))
        self._dispatch()

    def _dispatch(self) -> None:
        while self._queue and len(self._busy) < self._max_workers:
            try:
                # Only the first worker prints a game's notes, such as that it is being compiled.
                worker = self._idle.pop() if self._idle else Worker(quiet=bool(self._busy))
            except OSError as error:
                raise Refused(f"cannot start {self._max_workers} workers: {error.strerror}; try fewer --jobs") from None
            task = self._busy[worker] = self._queue.pop(0)
            task.attempts += 1
            worker.send(task.jobs)

    def _collect(self) -> tuple[int, BatchResult]:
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
                self._retry(task, loss)
            except Refused:
                if task.batch_id is not None:
                    raise
            else:
                if task.batch_id is not None:
                    return task.batch_id, batch

    def _retry(self, task: _Task, loss: WorkerLost) -> None:
        if task.batch_id is None:
            return
        if task.attempts >= MAX_ATTEMPTS:
            raise loss.as_refusal(task.jobs)
        self._queue.insert(0, task)

    def _cancel_pending(self) -> None:
        self._queue.clear()
        for task in self._busy.values():
            task.batch_id = None

    def close(self) -> None:
        workers = [*self._idle, *self._busy]
        self._idle, self._busy, self._queue = [], {}, []
        for worker in workers:
            worker.request_stop()
        for worker in workers:
            worker.stop()
