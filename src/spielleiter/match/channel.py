"""Non-blocking pipes to one bot's process, with limits on its output. `time_limits` polls them."""

import os
import signal
import time
from contextlib import AbstractContextManager

from spielleiter.core.errors import printable
from spielleiter.core.events import Cause
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.match.bot_log import Excerpt
from spielleiter.match.bots import Launch
from spielleiter.match.compile_allowance import SECONDS_TO_COMPILE, CompileAllowance
from spielleiter.match.process_tree import ProcessTree

MAX_REPLY_BYTES = MEBIBYTE
# Lines sent before they were asked for. A scripted bot may answer a whole game ahead.
MAX_LINES_AHEAD = 4000
MAX_STDERR_BYTES_PER_ROUND = 16 * MEBIBYTE
_FIRST_LOG_BYTES, _LAST_LOG_BYTES = 192 * 1024, 64 * 1024
_TAIL_BYTES, _TAIL_LINES, _TAIL_WIDTH = 16384, 10, 300
_CHUNK = 65536


class BotFailed(Exception):
    """The reason for which a bot is removed from its match."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause: Cause = cause
        self.detail = detail


class Channel:
    """One bot's process and pipes. After `collect_replies`, either `reply` or `failure` is set."""

    # Whether the bot runs only within `turn`, and so cannot think at the same time as others.
    takes_turns = False

    def __init__(self, launch: Launch, compile_seconds: float = SECONDS_TO_COMPILE) -> None:
        self.allowance = CompileAllowance(compile_seconds)
        environment = {**launch.environment, **self.allowance.environment}
        descriptors = (*launch.descriptors, self.allowance.bot_descriptor)
        try:
            self._tree = self._start(Launch(launch.arguments, launch.folder, environment, descriptors))
        except BaseException:
            self.allowance.close()
            raise
        root = self._tree.root
        assert root.stdin and root.stdout and root.stderr
        self.stdin, self.stdout, self.stderr = root.stdin.fileno(), root.stdout.fileno(), root.stderr.fileno()
        for descriptor in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(descriptor, False)
        self.reply: bytes | None = None
        self.failure: BotFailed | None = None
        self.seconds = 0.0
        self.unsent = b""
        self.stderr_open = True
        self._received = self._tail = b""
        self._log = Excerpt(_FIRST_LOG_BYTES, _LAST_LOG_BYTES)
        self._stderr_this_round = 0
        self._closed = False

    def _start(self, launch: Launch) -> ProcessTree:
        return ProcessTree(launch)

    @property
    def process_id(self) -> int:
        return self._tree.root.pid

    def turn(self) -> AbstractContextManager[None]:
        return self._tree.turn()

    def ask(self, prompt: bytes) -> None:
        self.reply = None
        self._stderr_this_round = 0
        self.unsent += prompt
        self.write()
        self._take_line()

    def write(self) -> None:
        try:
            self.unsent = self.unsent[os.write(self.stdin, self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self.unsent = b""  # It no longer listens; whether it still answers shows on its stdout.

    def read_stdout(self) -> None:
        data = os.read(self.stdout, _CHUNK)
        self._received += data
        if not data:
            self.failure = self._crash()
        elif len(self._received) > MAX_REPLY_BYTES or self._received.count(b"\n") > MAX_LINES_AHEAD:
            limit = f"{MAX_REPLY_BYTES // MEBIBYTE} MiB or {MAX_LINES_AHEAD} lines"
            self.failure = BotFailed("flood", f"it flooded stdout with more than {limit} for one reply")
        else:
            self._take_line()

    def _take_line(self) -> None:
        line, ended, rest = self._received.partition(b"\n")
        if ended:
            self.reply, self._received = line, rest

    def read_stderr(self) -> bool:
        """Returns whether anything was read."""
        try:
            data = os.read(self.stderr, _CHUNK)
        except BlockingIOError:
            return False
        self.stderr_open = bool(data)
        self._tail = (self._tail + data)[-_TAIL_BYTES:]
        self._log.add(data)
        self._stderr_this_round += len(data)
        if self._stderr_this_round > MAX_STDERR_BYTES_PER_ROUND and not self.failure:
            limit = MAX_STDERR_BYTES_PER_ROUND // MEBIBYTE
            self.failure = BotFailed("flood", f"it flooded stderr with more than {limit} MiB in one round")
        return bool(data)

    def time_out(self, limit: float) -> None:
        """Fails the bot for missing the time limit or, if it has already exited, for a crash."""
        exited = self._tree.exit_status() is not None
        self.failure = self._crash() if exited else BotFailed("timeout", f"it gave no answer within {limit:g} s")

    def _crash(self) -> BotFailed:
        # The pipe closes a moment before the process is gone.
        deadline = time.monotonic() + 0.5
        while (status := self._tree.exit_status()) is None and time.monotonic() < deadline:
            self.read_stderr()
            time.sleep(0.002)
        if status is None:
            return BotFailed("crash", "it closed its stdout")
        if status < 0:
            return BotFailed("crash", f"it was ended by signal {-status} ({signal.strsignal(-status)})")
        return BotFailed("crash", f"it exited with status {status}")

    def take_log(self) -> list[str]:
        """The start and the end of what the bot wrote to stderr since the last call."""
        if self.failure:
            self._drain_stderr()
        if not self._log.size:
            return []
        log, self._log = self._log, Excerpt(_FIRST_LOG_BYTES, _LAST_LOG_BYTES)
        return log.lines()

    def _drain_stderr(self) -> None:
        for _ in range(4):
            if self._closed or not self.read_stderr():
                break

    def last_stderr(self) -> list[str]:
        self._drain_stderr()
        lines = self._tail.decode("utf-8", "replace").splitlines()
        kept = [line for line in lines if line.strip() and not line.startswith("#note ")]
        return [printable(line[:_TAIL_WIDTH]) for line in kept[-_TAIL_LINES:]]

    def close(self) -> None:
        if not self._closed:
            self._tree.end()
            self._closed = True
            self.allowance.close()
