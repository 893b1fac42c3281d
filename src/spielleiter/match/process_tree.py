"""Starting a bot so that it and all that it starts can be ended, whatever happens to the referee."""

import contextlib
import math
import os
import secrets
import signal
import subprocess
from functools import lru_cache

from spielleiter.match.bots import Launch

# Inherited by all that a bot starts, so that a process which leaves the bot's group is still found.
_MARK = "SPIELLEITER_BOT"
# Waits on a pipe that closes when the referee dies, even by SIGKILL, and then kills the bot's group.
_WARDEN = 'read -r line; kill -s KILL -- "-$0"'


class ProcessTree:
    def __init__(self, launch: Launch) -> None:
        self._token = secrets.token_hex(8)
        self.root = subprocess.Popen(
            launch.arguments,
            cwd=launch.folder,
            # A fixed hash seed keeps the order of a Python bot's sets, and so its play, the same.
            env={"PYTHONHASHSEED": "0", **os.environ, _MARK: self._token},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        self._warden: subprocess.Popen[bytes] | None = None
        try:
            self._warden = subprocess.Popen(
                ["/bin/sh", "-c", _WARDEN, str(self.root.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except BaseException:
            self.end()
            raise

    def exit_status(self) -> int | None:
        """Without reaping the process, so that its id cannot pass to another before `end`."""
        if not hasattr(os, "waitid"):
            return self.root.poll()
        exited = os.waitid(os.P_PID, self.root.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return exited and (exited.si_status if exited.si_code == os.CLD_EXITED else -exited.si_status)

    def end(self) -> None:
        # Stopped processes start no others, and keep their children where they can be found.
        with contextlib.suppress(OSError):
            os.killpg(self.root.pid, signal.SIGSTOP)
        strays: set[int] = set()
        while found := self.strays() - strays:
            _signal_each(found, signal.SIGSTOP)
            strays |= found
        _signal_each(strays, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.killpg(self.root.pid, signal.SIGKILL)
        for process in filter(None, (self._warden, self.root)):
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                pipe.close()

    def strays(self) -> set[int]:
        """The bot's processes outside its group. Only a system with Linux's /proc shows them."""
        root = _status(self.root.pid)
        if root is None:
            return set()
        with os.scandir("/proc") as entries:
            ids = [int(one.name) for one in entries if one.name.isdigit() and _start(one.name, one.inode()) >= root[3]]
        later = {pid: status for pid in ids if (status := _status(pid))}
        mark = f"{_MARK}={self._token}".encode()
        family = {pid for pid, status in later.items() if status[2] == self.root.pid or mark in _read(pid, "environ")}
        while children := {pid for pid, status in later.items() if status[0] in family} - family:
            family |= children
        return {pid for pid in family if later[pid][1] != self.root.pid}


@lru_cache(maxsize=1 << 14)
def _start(name: str, inode: int) -> float:
    """When a process started. Another one with the same id has another inode, so old ones are read only once."""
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
