"""Shares out the cores among all of a user's confined games and builds on this machine.

Each gets one core, on which only one bot or build runs at a time. So a bot's threads compete only with each other.
The claims are file locks, which end with their process.
"""

import fcntl
import itertools
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spielleiter.match.confinement.bubblewrap import find_bwrap
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import MachineFault

# A claim looks for others that wait once it has had the core for so long.
_QUANTUM_SECONDS = 0.005
# A turn in which the machine stood still must not be paid for in full.
_LONGEST_PAUSE_SECONDS = 5


class Core:
    """A claim on one of the cores that have the fewest claims."""

    def __init__(self) -> None:
        self._descriptors: list[int] = []
        self._not_before = self._used = 0.0
        try:
            find_bwrap()  # Only Linux has it, and the calls below.
            self._folder = _lock_folder()
            self.number = self._claim()
            self._running, self._next = self._open("running"), self._open("next")
        except OSError as error:
            self.close()
            raise MachineFault.of(messages.SANDBOX_BROKEN, cause=f"no lock for a core: {error.strerror}") from None

    def _claim(self) -> int:
        cores = sorted(os.sched_getaffinity(0))
        # Other users and other containers have other locks, and should not all begin with the same core.
        first = os.getpid() % len(cores)
        for rank in itertools.count():
            for self.number in cores[first:] + cores[:first]:
                if _try_lock(self._open(f"claim-{rank}")):
                    return self.number
                os.close(self._descriptors.pop())
        raise AssertionError

    def _open(self, name: str) -> int:
        self._descriptors.append(os.open(self._folder / f"{self.number}-{name}", os.O_RDWR | os.O_CREAT, 0o600))
        return self._descriptors[-1]

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits until no other claim is using the core."""
        if (pause := self._not_before - time.monotonic()) > 0:
            time.sleep(pause)
        if self._not_before or not _try_lock(self._running):
            # Whoever holds `next` is the next to run, so that quick turns in a row cannot keep the core.
            fcntl.flock(self._next, fcntl.LOCK_EX)
            try:
                fcntl.flock(self._running, fcntl.LOCK_EX)
            finally:
                fcntl.flock(self._next, fcntl.LOCK_UN)
        self._not_before, started = 0.0, time.monotonic()
        try:
            yield
        finally:
            self._used += time.monotonic() - started
            try:
                if self._used > _QUANTUM_SECONDS:
                    self._give_way()
            finally:
                fcntl.flock(self._running, fcntl.LOCK_UN)

    def _give_way(self) -> None:
        """If another claim waits, each of the others gets as much time as this one had, however short its turns are."""
        used, self._used = self._used, 0.0
        if _try_lock(self._next):
            fcntl.flock(self._next, fcntl.LOCK_UN)
        else:
            self._not_before = time.monotonic() + min(used, _LONGEST_PAUSE_SECONDS) * (self._claims() - 1)

    def _claims(self) -> int:
        """How many this core has. A claim's file stays when it ends."""
        held = 0
        for rank in itertools.count():
            try:
                file = (self._folder / f"{self.number}-claim-{rank}").open("rb")
            except FileNotFoundError:
                return held
            with file:
                held += not _try_lock(file.fileno())
        raise AssertionError

    @contextmanager
    def for_new_processes(self) -> Iterator[None]:
        """What this thread starts meanwhile runs on this core only."""
        before = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {self.number})
        try:
            yield
        finally:
            os.sched_setaffinity(0, before)

    def close(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())


def _lock_folder() -> Path:
    """Not in the cache, which may be read-only or shared between machines."""
    folder = Path(tempfile.gettempdir()) / f"spielleiter-cores-{os.geteuid()}"
    folder.mkdir(0o700, exist_ok=True)
    if folder.lstat().st_uid != os.geteuid():
        raise MachineFault.of(messages.SANDBOX_BROKEN, cause=f"{folder} belongs to another user")
    return folder


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
