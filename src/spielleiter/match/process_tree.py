"""Starts a bot so that it and all its descendants can be killed, even if the referee dies."""

import contextlib
import math
import os
import secrets
import shutil
import signal
import subprocess
import sys
from functools import cache, lru_cache

from spielleiter.match.bots import Launch
from spielleiter.match.sources.manifest import PYTHON_VARIABLE

# The order of a Python bot's sets and the rounding of its matrix products depend on these, and so does its play.
# They override the referee's own, which Dask sets for its workers.
FIXED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    PYTHON_VARIABLE: sys.executable,
}
# All that a bot starts inherits a random number, by which it is found after it has left the bot's group and its parent.
# It stands in a variable, and in the limit on file locks, which Linux does not enforce and `env -i` does not clear.
_MARKER_VARIABLE = "SPIELLEITER_BOT"
_MARKER_LIMIT = b"Max file locks"
# Waits on a pipe that closes when the referee dies, even by SIGKILL, and then ends the bot.
_WATCHDOG = 'read -r line; kill -s STOP -- "-$0"; "$@"; kill -s KILL -- "-$0"'


class ProcessTree:
    def __init__(self, launch: Launch) -> None:
        self._token = str((1 << 61) + secrets.randbits(61))
        marking = [_prlimit(), f"--locks={self._token}:"] if _prlimit() else []
        self.root = subprocess.Popen(
            [*marking, *launch.arguments],
            cwd=launch.folder,
            env={**os.environ, **FIXED_ENVIRONMENT, **launch.environment, _MARKER_VARIABLE: self._token},
            pass_fds=launch.descriptors,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        self._watchdog: subprocess.Popen[bytes] | None = None
        root = _status(self.root.pid)
        self._identity = self.root.pid, root[3] if root else None, self._token
        try:
            ending = [sys.executable, "-P", "-m", __name__, *map(str, self._identity)] if root else ["true"]
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG, str(self.root.pid), *ending],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except BaseException:
            self.end()
            raise

    def turn(self) -> contextlib.AbstractContextManager[None]:
        """The time in which the program may run. Only a confined one is paused otherwise."""
        return contextlib.nullcontext()

    def exit_status(self) -> int | None:
        """None while it runs. The process is not reaped, so its id cannot be reused before `end`."""
        if not hasattr(os, "waitid"):
            return self.root.poll()
        exited = os.waitid(os.P_PID, self.root.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return exited and (exited.si_status if exited.si_code == os.CLD_EXITED else -exited.si_status)

    def end(self) -> None:
        _kill(*self._identity)
        for process in filter(None, (self._watchdog, self.root)):
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                pipe.close()

    def processes(self) -> set[int]:
        return _processes(*self._identity)


def _kill(root: int, started: int | None, token: str) -> None:
    # Stopped processes start no others, and keep their children where they can be found.
    with contextlib.suppress(OSError):
        os.killpg(root, signal.SIGSTOP)
    escaped: set[int] = set()
    while found := {pid for pid in _processes(root, started, token) - escaped if _group(pid) != root}:
        _signal_each(found, signal.SIGSTOP)
        escaped |= found
    _signal_each(escaped, signal.SIGKILL)
    with contextlib.suppress(OSError):
        os.killpg(root, signal.SIGKILL)


def _processes(root: int, started: int | None, token: str) -> set[int]:
    """All processes of the bot whose first one is `root`. Needs Linux's /proc, without which `started` is None."""
    if started is None:
        return set()
    with os.scandir("/proc") as entries:
        ids = [int(one.name) for one in entries if one.name.isdigit() and _start_time(one.name, one.inode()) >= started]
    later = {pid: status for pid in ids if (status := _status(pid))}
    found = {pid for pid, status in later.items() if status[2] == root or _is_marked(pid, token)}
    while children := {pid for pid, status in later.items() if status[0] in found} - found:
        found |= children
    return found


def _is_marked(pid: int, token: str) -> bool:
    limit = _read(pid, "limits", 4096).partition(_MARKER_LIMIT)[2].split()[:1]
    return limit == [token.encode()] or f"{_MARKER_VARIABLE}={token}".encode() in _read(pid, "environ")


def _group(pid: int) -> int | None:
    status = _status(pid)
    return status[1] if status else None


@cache
def _prlimit() -> str:
    """The program that sets the marking limit, where it is installed and that limit is free to set."""
    is_free = _read(os.getpid(), "limits").partition(_MARKER_LIMIT)[2].split()[1:2] == [b"unlimited"]
    return (is_free and shutil.which("prlimit", path=os.defpath)) or ""


@lru_cache(maxsize=1 << 14)
def _start_time(name: str, inode: int) -> float:
    """When a process started. The inode is part of the cache key, because process ids are reused."""
    status = _status(int(name))
    return status[3] if status else math.inf


def _status(pid: int) -> tuple[int, int, int, int] | None:
    """A process's parent, group, session and starting time."""
    fields = _read(pid, "stat", 1024).rpartition(b")")[2].split(maxsplit=20)
    return (int(fields[1]), int(fields[2]), int(fields[3]), int(fields[19])) if len(fields) > 19 else None


def _read(pid: int, name: str, most: int = 1 << 21) -> bytes:
    try:
        descriptor = os.open(f"/proc/{pid}/{name}", os.O_RDONLY)
        try:
            return os.read(descriptor, most)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def _signal_each(pids: set[int], number: signal.Signals) -> None:
    for pid in pids:
        with contextlib.suppress(OSError):
            os.kill(pid, number)


if __name__ == "__main__":
    _kill(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
