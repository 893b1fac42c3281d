"""A warm process that plays batches of fixtures, and the handle by which its owner drives it."""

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
from spielleiter.league.execution.batch import Batch, play_batch
from spielleiter.league.execution.job import MatchJob

# How many workers may die at one batch.
ATTEMPTS = 3
_PATIENCE_SECONDS = 2


class WorkerLost(Exception):
    """The process ended without an answer."""

    def given_up(self, fixtures: list[MatchJob]) -> Refused:
        first = fixtures[0]
        return Refused(
            f"{ATTEMPTS} workers died ({self}) at the game of {', '.join(bot.label for bot in first.bots)} "
            f"with seed {first.setup.seed}; is memory short, or does a bot kill other processes?"
        )


class Worker:
    """Started as a module of its own, so that the owner's main script is never run again and needs no guard."""

    def __init__(self, quiet: bool = False) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL if quiet else None,
                pass_fds=[theirs.fileno()],
                # Ctrl-C reaches only the owner, which then stops its workers.
                start_new_session=True,
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def fileno(self) -> int:
        return self._connection.fileno()

    def send(self, fixtures: list[MatchJob]) -> None:
        with contextlib.suppress(OSError):  # A dead worker shows in `receive`.
            self._connection.send(fixtures)

    def receive(self) -> Batch:
        try:
            answer: Batch | Exception = self._connection.recv()
        except (EOFError, OSError):
            self.stop()
            status = self._process.returncode
            raise WorkerLost(f"signal {-status}" if status < 0 else f"exit status {status}") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def dismiss(self) -> None:
        """Tell it to end its bots and itself, without waiting for that."""
        assert self._process.stdin
        self._process.stdin.close()

    def stop(self) -> None:
        self.dismiss()
        try:
            self._process.wait(_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._connection.close()


def _serve(connection: "Connection[Batch | Exception, list[MatchJob]]") -> None:
    while True:
        fixtures = connection.recv()
        answer: Batch | Exception
        try:
            answer = play_batch(fixtures)
        except Refused as error:
            answer = error
        except Exception:
            answer = RuntimeError(f"a worker failed:\n{traceback.format_exc()}")
        connection.send(answer)


def _interrupt_when_dismissed(main_thread: int) -> None:
    """Stdin also closes when the owner is killed."""
    os.read(0, 1)
    signal.pthread_kill(main_thread, signal.SIGTERM)


def _main(descriptor: int) -> None:
    gc.set_threshold(50_000)  # As in the command line: imports make many objects and little garbage.
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        threading.Thread(target=_interrupt_when_dismissed, args=[threading.get_ident()], daemon=True).start()
        _serve(Connection(descriptor))
    os._exit(0)  # Unloading the compiler would keep the owner waiting.


if __name__ == "__main__":
    _main(int(sys.argv[1]))
