"""The same work on the workers of a Dask scheduler."""

import logging
import queue
import secrets
import sys
import time
import warnings
from concurrent.futures import CancelledError
from importlib.metadata import version
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable, quoted
from spielleiter.core.support.program import install_command
from spielleiter.league.execution.base_runner import Runner
from spielleiter.league.execution.batch import Batch
from spielleiter.league.execution.bundle import BotBundle, below, moved
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.worker import ATTEMPTS, Worker, WorkerLost
from spielleiter.match.bot_files import folder_of
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot

_CONNECT_SECONDS = 10
_CENSUS_SECONDS = 5
# On a Dask worker: its warm processes that have nothing to do. They end with it.
_idle_workers: "queue.SimpleQueue[Worker]" = queue.SimpleQueue()


class ClusterRunner(Runner):
    """Dask gives the work of a lost worker to another one."""

    def __init__(self, address: str, jobs: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise Refused(f"--cluster needs Dask: {install_command('cluster')}") from None
        self._dask: Any = distributed
        self._address, self._jobs = address, jobs
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # What matters becomes a `Refused`.
        warnings.filterwarnings("ignore", "Sending large graph")
        if not address.strip():  # Dask would start a cluster of its own.
            raise Refused("cannot reach a Dask scheduler without its address, such as tcp://HOST:8786")
        try:
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise Refused(f"cannot reach a Dask scheduler at {quoted(address)}: {_first_line(error)}") from None
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._tickets: dict[Any, int] = {}
        # By where a bot lies here: its parcel's name, and a future that holds the parcel.
        self._parcels: dict[str, tuple[str, Any]] = {}
        self._threads, self._counted = -1, -float("inf")

    @property
    def slots(self) -> int:
        # With two batches for each thread, none waits for the network.
        return self._jobs or max(1, 2 * self._count_threads())

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            try:
                threads = sum(self._client.nthreads().values())
            except (OSError, RuntimeError, AttributeError, CancelledError):
                raise self._lost() from None
            if not threads and self._threads:
                print(f"Waiting for a worker to join {printable(self._address)}.", file=sys.stderr, flush=True)
            self._threads, self._counted = threads, time.monotonic()
        return self._threads

    def _lost(self) -> Refused:
        return Refused(f"the Dask scheduler at {quoted(self._address)} is gone")

    def _submit(self, ticket: int, fixtures: list[MatchJob]) -> None:
        parcels: dict[str, Any] = {}
        sent = [
            replace(fixture, bots=tuple(self._packed(bot, parcels) for bot in fixture.bots)) for fixture in fixtures
        ]
        future = self._run(_play_remotely, version("spielleiter"), _Sealed(sent), *parcels.values())
        self._tickets[future] = ticket
        future.add_done_callback(self._finished.put)

    def _packed(self, bot: Bot, parcels: dict[str, Any]) -> Bot:
        if isinstance(bot, BuiltInBot):
            return bot
        place = bot.path if isinstance(bot, PythonBot) else str(folder_of(bot))
        if place not in self._parcels:
            parcel = BotBundle.of(bot)
            # A task, unlike scattered data, can be made again when the worker that held it is lost.
            self._parcels[place] = parcel.name, self._run(_unsealed, _Sealed(parcel))
        name, parcels[place] = self._parcels[place]
        return moved(bot, Path(name))

    def _run(self, task: Any, *arguments: object) -> Any:
        if self._client.status != "running":
            raise self._lost()
        return self._client.submit(task, *arguments, key=f"spielleiter-{secrets.token_hex(12)}")

    def _collect(self) -> tuple[int, Batch]:
        while True:
            try:
                future = self._finished.get(timeout=_CENSUS_SECONDS)
            except queue.Empty:
                self._count_threads()
                continue
            if future in self._tickets:
                return self._tickets.pop(future), self._result(future)

    def _result(self, future: Any) -> Batch:
        try:
            answer: Batch | Refused = future.result()
        except self._dask.KilledWorker:
            raise Refused("several Dask workers died at the same games; is their memory short?") from None
        except (CancelledError, OSError):
            raise self._lost() from None
        except ImportError as error:
            raise Refused(f"install Spielleiter on the Dask scheduler and on every worker: {error}") from None
        if isinstance(answer, Refused):
            raise answer
        return answer

    def _abandon(self) -> None:
        for future in self._tickets:
            future.release()
        self._tickets.clear()

    def close(self) -> None:
        self._abandon()
        self._client.close()


class _Sealed:
    """Keeps Dask from searching a value for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unsealed(sealed: _Sealed) -> Any:
    return sealed.value


def _play_remotely(release: str, fixtures: _Sealed, *parcels: BotBundle) -> Batch | Refused:
    """In a process of its own, since the threads of a Dask worker would take turns and so stretch the bots' clocks."""
    from distributed import get_worker

    if release != version("spielleiter"):
        return Refused(f"a Dask worker has Spielleiter {version('spielleiter')}, but this is {release}")
    home = Path(get_worker().local_directory).absolute() / "bots"
    try:
        for parcel in parcels:
            parcel.unpack(home)
        return _play_warm([replace(one, bots=tuple(below(bot, home) for bot in one.bots)) for one in fixtures.value])
    except Refused as error:
        return error


def _play_warm(fixtures: list[MatchJob]) -> Batch:
    for _ in range(ATTEMPTS):
        try:
            worker = _idle_workers.get_nowait()
        except queue.Empty:
            worker = Worker()
        worker.send(fixtures)
        try:
            return worker.receive()
        except WorkerLost as error:
            loss = error
        finally:
            if worker.is_alive:
                _idle_workers.put(worker)
    raise loss.given_up(fixtures)


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
