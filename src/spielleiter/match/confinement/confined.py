"""A program in the sandbox. It is paused except in its turns on its core, and is ended if it passes a limit."""

import os
import select
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from spielleiter.match.bot_files import BotFiles
from spielleiter.match.bots import Launch
from spielleiter.match.confinement.bubblewrap import Resources, bwrap_command
from spielleiter.match.confinement.cores import Core
from spielleiter.match.confinement.syscall_filter import syscall_filter
from spielleiter.match.confinement.usage import Usage
from spielleiter.match.process_tree import ProcessTree
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import MachineFault

_SECONDS_TO_SET_UP = 120
_WATCH_SECONDS = 0.1
# A long system call ends before the pause begins.
_TOLERATED_SECONDS = 0.25


class ConfinedTree(ProcessTree):
    """The kernel limits each process's memory. A thread here checks their sum, and that a pause holds."""

    def __init__(self, launch: Launch, files: BotFiles, resources: Resources, core: Core) -> None:
        self._core, self._mebibytes = core, resources.mebibytes
        # Why the watcher ended it.
        self.breach: Literal["memory", "pause"] | None = None
        # Odd during a turn.
        self._switches = 0
        self._ending = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        with core.turn():
            self._start(launch, files, resources)
            try:
                self._await_set_up()
                self._signal(signal.SIGSTOP)
                self.usage = Usage(self.processes())
                self._watcher.start()
            except BaseException:
                super().end()
                raise

    def _start(self, launch: Launch, files: BotFiles, resources: Resources) -> None:
        try:
            read_end, write_end = os.pipe()
            with os.fdopen(read_end, "rb"), self._core.for_new_processes():
                with os.fdopen(write_end, "wb") as pipe:
                    command = bwrap_command(launch, files, resources, read_end)
                    pipe.write(syscall_filter())
                super().__init__(Launch(command, descriptors=(*launch.descriptors, read_end)))
        except OSError as error:
            raise MachineFault.of(messages.SANDBOX_BROKEN, cause=f"bwrap does not start: {error.strerror}") from None

    def _await_set_up(self) -> None:
        """Up to here none of the bot's code has run, so a failure is not the bot's."""
        assert self.root.stdout and self.root.stderr
        poll = select.poll()
        poll.register(self.root.stdout, select.POLLIN)
        if not (poll.poll(_SECONDS_TO_SET_UP * 1000) and self.root.stdout.read(1)):
            os.set_blocking(self.root.stderr.fileno(), False)
            said = (self.root.stderr.read(65536) or b"").decode("utf-8", "replace").strip().splitlines()
            raise MachineFault.of(messages.SANDBOX_BROKEN, cause=said[-1] if said else "bwrap does not start")

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._core.turn():
            self._switches += 1
            self._signal(signal.SIGCONT)
            try:
                yield
            finally:
                self._signal(signal.SIGSTOP)
                self._switches += 1

    def _signal(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.root.pid, number)

    def _watch(self) -> None:
        pause, seconds_before = -1, 0.0
        while not self.breach and not self._ending.wait(_WATCH_SECONDS):
            if self.usage.has_more_memory_than(self._mebibytes):
                self.breach = "memory"
            elif (switches := self._switches) % 2 == 0:
                seconds = self.usage.processor_seconds()
                if switches != pause:
                    pause, seconds_before = switches, seconds
                elif switches == self._switches and seconds - seconds_before > _TOLERATED_SECONDS:
                    self.breach = "pause"
        if self.breach:
            self._signal(signal.SIGKILL)

    def end(self) -> None:
        self._ending.set()
        if self._watcher.is_alive():
            self._watcher.join()
        super().end()
