"""Starts a bot so that it and all its descendants can be killed, even if the referee dies."""

import contextlib
import math
import os
import secrets
import signal
import subprocess
from functools import lru_cache

from spielleiter.match.bots import Launch

# Inherited by all that a bot starts, so that a process which leaves the bot's group is still found.
_MARKER_VARIABLE = "SPIELLEITER_BOT"
# Waits on a pipe that closes when the referee dies, even by SIGKILL, and then kills the bot's group.
_WATCHDOG = 'read -r line; kill -s KILL -- "-$0"'


class ProcessTree:
    def __init__(self, launch: Launch) -> None:
        self._token = secrets.token_hex(8)
        self.root = subprocess.Popen(
            launch.arguments,
            cwd=launch.folder,
            # A fixed hash seed keeps the order of a Python bot's sets, and so its play, the same.
            env={"PYTHONHASHSEED": "0", **os.environ, **launch.environment, _MARKER_VARIABLE: self._token},
            pass_fds=launch.descriptors,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        self._watchdog: subprocess.Popen[bytes] | None = None
        try:
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG, str(self.root.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except BaseException:
            self.end()
            raise

    def exit_status(self) -> int | None:
        """None while it runs. The process is not reaped, so its id cannot be reused before `end`."""
        if not hasattr(os, "waitid"):
            return self.root.poll()
        exited = os.waitid(os.P_PID, self.root.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return exited and (exited.si_status if exited.si_code == os.CLD_EXITED else -exited.si_status)

    def end(self) -> None:
        # Stopped processes start no others, and keep their children where they can be found.
        with contextlib.suppress(OSError):
            os.killpg(self.root.pid, signal.SIGSTOP)
        escaped: set[int] = set()
        while found := self.escaped() - escaped:
            _signal_each(found, signal.SIGSTOP)
            escaped |= found
        _signal_each(escaped, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.killpg(self.root.pid, signal.SIGKILL)
        for process in filter(None, (self._watchdog, self.root)):
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                pipe.close()

    def escaped(self) -> set[int]:
        """The bot's processes that have left its process group. Needs Linux's /proc."""
        root = _status(self.root.pid)
        if root is None:
            return set()
        with os.scandir("/proc") as entries:
            ids = [
                int(one.name) for one in entries if one.name.isdigit() and _start_time(one.name, one.inode()) >= root[3]
            ]
        later = {pid: status for pid in ids if (status := _status(pid))}
        marker = f"{_MARKER_VARIABLE}={self._token}".encode()
        descendants = {
            pid for pid, status in later.items() if status[2] == self.root.pid or marker in _read(pid, "environ")
        }
        while children := {pid for pid, status in later.items() if status[0] in descendants} - descendants:
            descendants |= children
        return {pid for pid in descendants if later[pid][1] != self.root.pid}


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
