"""Plays match jobs on the workers of a Dask scheduler."""

import logging
import queue
import secrets
import sys
import time
import warnings
from collections.abc import Iterable
from concurrent.futures import CancelledError
from importlib.metadata import version
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable, quoted
from spielleiter.core.support.program import install_command
from spielleiter.league.execution.base_runner import Runner
from spielleiter.league.execution.batch import BatchResult
from spielleiter.league.execution.bundle import BotBundle, relocated, relocated_under
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.worker import MAX_ATTEMPTS, Worker, WorkerLost
from spielleiter.match.bot_files import folder_of
from spielleiter.match.bots import Bot, BuiltInBot, CommandBot, PythonBot
from spielleiter.match.build import built
from spielleiter.match.sandbox import Sandbox

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5
# On a Dask worker: its idle child processes, which end with it.
_idle_workers: "queue.SimpleQueue[Worker]" = queue.SimpleQueue()


class ClusterRunner(Runner):
    """Dask gives the work of a lost worker to another one."""

    def __init__(self, address: str, slots: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise Refused(f"--cluster needs Dask: {install_command('cluster')}") from None
        self._dask: Any = distributed
        self._address, self._slots = address, slots
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # What matters becomes a `Refused`.
        warnings.filterwarnings("ignore", "Sending large graph")
        if not address.strip():  # Dask would start a cluster of its own.
            raise Refused("cannot reach a Dask scheduler without its address, such as tcp://HOST:8786")
        try:
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise Refused(f"cannot reach a Dask scheduler at {quoted(address)}: {_first_line(error)}") from None
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._batch_ids: dict[Any, int] = {}
        # By a bot's local path: its bundle's name, and a future that holds the bundle.
        self._bundles: dict[str, tuple[str, Any]] = {}
        self._threads, self._counted_at = -1, -float("inf")

    @property
    def slots(self) -> int:
        # With two batches for each thread, none waits for the network.
        return self._slots or max(1, 2 * self._count_threads())

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            try:
                threads = sum(self._client.nthreads().values())
            except (OSError, RuntimeError, AttributeError, CancelledError):
                raise self._scheduler_lost() from None
            if not threads and self._threads:
                print(f"Waiting for a worker to join {printable(self._address)}.", file=sys.stderr, flush=True)
            self._threads, self._counted_at = threads, time.monotonic()
        return self._threads

    def _scheduler_lost(self) -> Refused:
        return Refused(f"the Dask scheduler at {quoted(self._address)} is gone")

    def prepare(self, bot: Bot, sandbox: Sandbox | None) -> Bot:
        """One worker shows whether the bot can be built. The others build it when they first play it."""
        if isinstance(bot, CommandBot) and bot.build:
            bundles: dict[str, Any] = {}
            sent = _Opaque((self._bundled(bot, bundles), sandbox))
            self._count_threads()
            self._result(self._run(_build_remotely, version("spielleiter"), sent, *bundles.values()))
        return bot

    def _submit(self, batch_id: int, jobs: list[MatchJob]) -> None:
        bundles: dict[str, Any] = {}
        sent = [replace(job, bots=tuple(self._bundled(bot, bundles) for bot in job.bots)) for job in jobs]
        future = self._run(_play_remotely, version("spielleiter"), _Opaque(sent), *bundles.values())
        self._batch_ids[future] = batch_id
        future.add_done_callback(self._finished.put)

    def _bundled(self, bot: Bot, bundles: dict[str, Any]) -> Bot:
        if isinstance(bot, BuiltInBot):
            return bot
        path = bot.path if isinstance(bot, PythonBot) else str(folder_of(bot))
        if path not in self._bundles:
            bundle = BotBundle.of(bot)
            # A task, unlike scattered data, can be made again when the worker that held it is lost.
            self._bundles[path] = bundle.name, self._run(_unwrap, _Opaque(bundle))
        name, bundles[path] = self._bundles[path]
        return relocated(bot, Path(name))

    def _run(self, task: Any, *arguments: object) -> Any:
        if self._client.status != "running":
            raise self._scheduler_lost()
        return self._client.submit(task, *arguments, key=f"spielleiter-{secrets.token_hex(12)}")

    def _collect(self) -> tuple[int, BatchResult]:
        while True:
            try:
                future = self._finished.get(timeout=_RECOUNT_SECONDS)
            except queue.Empty:
                self._count_threads()
                continue
            if future in self._batch_ids:
                return self._batch_ids.pop(future), self._result(future)

    def _result(self, future: Any) -> BatchResult:
        try:
            answer: BatchResult | Refused = future.result()
        except self._dask.KilledWorker:
            raise Refused("several Dask workers died at the same games; is their memory short?") from None
        except (CancelledError, OSError):
            raise self._scheduler_lost() from None
        except ImportError as error:
            raise Refused(f"install Spielleiter on the Dask scheduler and on every worker: {error}") from None
        if isinstance(answer, Refused):
            raise answer
        return answer

    def _cancel_pending(self) -> None:
        for future in self._batch_ids:
            future.release()
        self._batch_ids.clear()

    def close(self) -> None:
        self._cancel_pending()
        self._client.close()


class _Opaque:
    """Keeps Dask from searching a value for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unwrap(opaque: _Opaque) -> Any:
    return opaque.value


def _unpack_remotely(release: str, bundles: Iterable[BotBundle]) -> Path:
    """Returns the folder in which this Dask worker keeps bots."""
    from distributed import get_worker

    if release != version("spielleiter"):
        raise Refused(f"a Dask worker has Spielleiter {version('spielleiter')}, but this is {release}")
    home = Path(get_worker().local_directory).absolute() / "bots"
    for bundle in bundles:
        bundle.unpack(home)
    return home


def _build_remotely(release: str, sent: _Opaque, *bundles: BotBundle) -> BatchResult | Refused:
    bot, sandbox = sent.value
    try:
        built(relocated_under(bot, _unpack_remotely(release, bundles)), sandbox)
    except Refused as error:
        return error
    return BatchResult([], 0.0)


def _play_remotely(release: str, jobs: _Opaque, *bundles: BotBundle) -> BatchResult | Refused:
    """Runs on a Dask worker. It plays in a child process, since threads would share the GIL and delay replies."""
    try:
        home = _unpack_remotely(release, bundles)
        return _play_on_idle_worker(
            [replace(one, bots=tuple(relocated_under(bot, home) for bot in one.bots)) for one in jobs.value]
        )
    except Refused as error:
        return error


def _play_on_idle_worker(jobs: list[MatchJob]) -> BatchResult:
    for _ in range(MAX_ATTEMPTS):
        try:
            worker = _idle_workers.get_nowait()
        except queue.Empty:
            worker = Worker()
        worker.send(jobs)
        try:
            return worker.receive()
        except WorkerLost as error:
            loss = error
        finally:
            if worker.is_alive:
                _idle_workers.put(worker)
    raise loss.as_refusal(jobs)


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
