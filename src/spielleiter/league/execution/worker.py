"""A long-lived worker process that plays batches of match jobs, and the parent's handle to it."""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import threading
import traceback
from multiprocessing.connection import Connection, Pipe

from spielleiter.core.errors import Refused
from spielleiter.league.execution.batch import BatchResult, play_batch
from spielleiter.league.execution.job import MatchJob

# A batch is given up after this many workers have died playing it.
MAX_ATTEMPTS = 3
_STOP_SECONDS = 2


class WorkerLost(Exception):
    """The process ended without an answer."""

    def as_refusal(self, jobs: list[MatchJob]) -> Refused:
        first = jobs[0]
        return Refused(
            f"{MAX_ATTEMPTS} workers died ({self}) at the game of {', '.join(bot.label for bot in first.bots)} "
            f"with seed {first.setup.seed}; is memory short, or does a bot kill other processes?"
        )


class Worker:
    """The process is started with `-m`, so the parent's main script is not imported again and needs no guard."""

    def __init__(self, quiet: bool = False) -> None:
        self._connection, child_end = Pipe()
        with child_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(child_end.fileno())],
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL if quiet else None,
                pass_fds=[child_end.fileno()],
                # Ctrl-C reaches only the parent, which then stops its workers.
                start_new_session=True,
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def fileno(self) -> int:
        return self._connection.fileno()

    def send(self, jobs: list[MatchJob]) -> None:
        with contextlib.suppress(OSError):  # A dead worker shows in `receive`.
            self._connection.send(jobs)

    def receive(self) -> BatchResult:
        try:
            answer: BatchResult | Exception = self._connection.recv()
        except (EOFError, OSError):
            self.stop()
            status = self._process.returncode
            raise WorkerLost(f"signal {-status}" if status < 0 else f"exit status {status}") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def request_stop(self) -> None:
        """Tells the process to end its bots and exit, without waiting for it."""
        assert self._process.stdin
        self._process.stdin.close()

    def stop(self) -> None:
        self.request_stop()
        try:
            self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._connection.close()


def _serve(connection: "Connection[BatchResult | Exception, list[MatchJob]]") -> None:
    while True:
        jobs = connection.recv()
        answer: BatchResult | Exception
        try:
            answer = play_batch(jobs)
        except Refused as error:
            answer = error
        except Exception:
            answer = RuntimeError(f"a worker failed:\n{traceback.format_exc()}")
        connection.send(answer)


def _interrupt_when_stdin_closes(main_thread: int) -> None:
    """Stdin closes when the parent asks for a stop, and when the parent is killed."""
    os.read(0, 1)
    signal.pthread_kill(main_thread, signal.SIGTERM)


def _main(descriptor: int) -> None:
    gc.set_threshold(50_000)  # As in the command line: imports make many objects and little garbage.
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        threading.Thread(target=_interrupt_when_stdin_closes, args=[threading.get_ident()], daemon=True).start()
        _serve(Connection(descriptor))
    os._exit(0)  # Unloading the compiler would keep the parent waiting.


if __name__ == "__main__":
    _main(int(sys.argv[1]))
