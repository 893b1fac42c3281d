"""Runs a bot's `build` command within limits, and names the cause if it fails."""

import os
import re
import select
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import IO

from msgspec import Struct

from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.text import Text
from spielleiter.match.bot_files import BotFiles
from spielleiter.match.bot_log import Excerpt
from spielleiter.match.bots import Launch
from spielleiter.match.confinement.bubblewrap import SCRATCH_BYTES, SEARCH_PATH, Resources
from spielleiter.match.confinement.confined import ConfinedTree
from spielleiter.match.confinement.cores import Core
from spielleiter.match.process_tree import ProcessTree
from spielleiter.match.sources import messages
from spielleiter.match.sources.archive import extract_tar
from spielleiter.match.sources.errors import BadBot, BuildFailed, MachineFault, MissingProgram
from spielleiter.match.sources.extraction import FileLimits, check_links
from spielleiter.match.time_limits import Interrupted

# A confined build leaves its core to a waiting game after each slice.
_SLICE_SECONDS = 0.1
# A slice takes longer only if the machine stood still.
_LONGEST_SLICE_SECONDS = 0.5
_KEPT_LOG_BYTES = 16384
_TAR_BYTES_PER_FILE = 4096
_BUILD = '/bin/sh -c "$0" >&2 </dev/null'
_BUILD_AND_PACK = f"{_BUILD} && exec tar --create --hard-dereference --warning=no-timestamp --file=- ."
# As sh, bash, make and env say it.
_NOT_FOUND = re.compile(
    r"^(?:.*: ([\w+.-]+): (?:command )?not found|(?:make|\S*env)\S*: \W?([\w+.-]+)\W?: No such file or directory)$",
    re.M,
)
_NO_SPACE = "No space left on device"
_NO_MEMORY = re.compile(r"(?i)out of memory|memory exhausted|cannot allocate memory|MemoryError|bad_alloc")
_NO_PROCESS = re.compile(r"(?i)cannot fork|can't start new thread|Resource temporarily unavailable")


class BuildLimits(Struct, frozen=True):
    """Without the sandbox, only `seconds` and `log_bytes` apply. Waiting for a core does not count as time."""

    seconds: float = 120
    mebibytes: int = 2048
    processes: int = 128
    log_bytes: int = MEBIBYTE
    # For all that the folder holds afterwards.
    output: FileLimits = FileLimits()


def is_installed(program: str, confined: bool) -> bool:
    return shutil.which(program, path=SEARCH_PATH if confined else None) is not None


class BuildProcess:
    """One run of a build. Both ways to run it raise `BuildFailed` or a `MachineFault`."""

    def __init__(
        self, label: str, command: str, files: BotFiles, limits: BuildLimits, stop: Event | None = None
    ) -> None:
        self._label, self._command, self._files, self._limits = label, command, files, limits
        self._folder, self._stop = files.folder, stop
        source_bytes = sum((files.folder / name).stat().st_size + _TAR_BYTES_PER_FILE for name in files.names)
        self._folder_bytes = max(limits.output.bytes, source_bytes) + SCRATCH_BYTES
        self._log = Excerpt(_KEPT_LOG_BYTES, _KEPT_LOG_BYTES)

    @property
    def log(self) -> str:
        return "\n".join(self._log.lines()).replace(str(self._folder), ".")

    def run_in_place(self) -> None:
        tree = ProcessTree(Launch(["/bin/sh", "-c", _BUILD, self._command], str(self._folder)))
        try:
            self._follow(tree, None)
        finally:
            tree.end()

    def run_confined(self, home: Path, output: Path) -> None:
        """The build sees a copy of the files at `home`. What it leaves is checked while it is written to `output`."""
        self._folder = home
        limits, launch = self._limits, Launch(["/bin/sh", "-c", _BUILD_AND_PACK, self._command], str(home))
        resources = Resources(limits.mebibytes, limits.processes, self._folder_bytes)
        with tempfile.TemporaryFile(dir=output.parent) as packed:
            try:
                with closing(Core()) as core:
                    tree = ConfinedTree(launch, self._files, resources, core)
                    try:
                        self._follow(tree, packed)
                    finally:
                        tree.end()
                packed.seek(0)
                extract_tar(packed, output, limits.output)
                check_links(output, limits.output)
            except BuildFailed:
                raise
            except BadBot as error:
                raise self._failure(error.text) from None

    def _follow(self, tree: ProcessTree, packed: IO[bytes] | None) -> None:
        seconds, has_ended = 0.0, False
        while not has_ended:
            if self._stop and self._stop.is_set():
                raise Interrupted
            with tree.turn():
                started = time.monotonic()
                has_ended = self._read(tree, packed, started + _SLICE_SECONDS)
                seconds += min(time.monotonic() - started, _LONGEST_SLICE_SECONDS)
            if isinstance(tree, ConfinedTree) and (cause := self._passed_limit(tree)):
                raise self._failure(cause)
            if seconds > self._limits.seconds and not has_ended:
                raise self._failure(messages.TIMED_OUT.format(limit=f"{self._limits.seconds:g}"))
        if status := tree.exit_status():
            raise self._explained(status, isinstance(tree, ConfinedTree))

    def _read(self, tree: ProcessTree, packed: IO[bytes] | None, until: float) -> bool:
        """Returns whether the build has ended and all that it wrote has been read."""
        assert tree.root.stdout and tree.root.stderr
        poll, limits = select.poll(), self._limits
        poll.register(tree.root.stdout, select.POLLIN)
        poll.register(tree.root.stderr, select.POLLIN)
        while time.monotonic() < until:
            has_ended = tree.exit_status() is not None
            ready = poll.poll(0 if has_ended else 10)
            if has_ended and not ready:
                return True
            for descriptor, _ in ready:
                if not (data := os.read(descriptor, MEBIBYTE)):
                    poll.unregister(descriptor)
                elif packed and descriptor == tree.root.stdout.fileno():
                    packed.write(data)
                    limits.output.check(packed.tell() - (limits.output.files + 8) * _TAR_BYTES_PER_FILE, 0)
                else:
                    self._log.add(data)
            if self._log.size > limits.log_bytes:
                raise self._failure(messages.FLOODED.format(limit=f"{limits.log_bytes / MEBIBYTE:g}"))
        return False

    def _passed_limit(self, tree: ConfinedTree) -> Text | None:
        if tree.breach:
            return self._out_of_memory if tree.breach == "memory" else messages.RAN_WHILE_PAUSED
        if tree.usage.threads() >= self._limits.processes:
            return self._out_of_processes
        for disk in tree.usage.disks(str(self._folder), "/tmp", "/dev/shm"):
            if not disk.f_bavail:
                return self._out_of_space
            # Empty files take no space, but the kernel's memory. A build may make some that it removes again.
            self._limits.output.check(0, disk.f_files - disk.f_ffree - FileLimits().files)
        return None

    def _explained(self, status: int, confined: bool) -> BuildFailed | MachineFault:
        """A limit that the kernel enforces shows only in what the build says about it."""
        log = self.log
        for program in map("".join, _NOT_FOUND.findall(log)):
            if not is_installed(program, confined) and Path(program) not in self._files.names:
                return MissingProgram(self._label, program, log)
        if _NO_SPACE in log:
            return (
                self._failure(self._out_of_space)
                if confined
                else MachineFault.of(messages.CANNOT_STORE, cause=_NO_SPACE)
            )
        if confined and _NO_MEMORY.search(log):
            return self._failure(self._out_of_memory)
        if confined and _NO_PROCESS.search(log):
            return self._failure(self._out_of_processes)
        return self._failure(messages.EXIT_STATUS.format(status=status))

    @property
    def _out_of_memory(self) -> Text:
        return messages.OUT_OF_MEMORY.format(limit=self._limits.mebibytes)

    @property
    def _out_of_processes(self) -> Text:
        return messages.TOO_MANY_PROCESSES.format(limit=self._limits.processes)

    @property
    def _out_of_space(self) -> Text:
        return messages.DISK_FULL.format(limit=self._folder_bytes // MEBIBYTE, scratch=SCRATCH_BYTES // MEBIBYTE)

    def _failure(self, cause: Text) -> BuildFailed:
        return BuildFailed(messages.BUILD_FAILED.format(bot=self._label, cause=cause), self.log)
