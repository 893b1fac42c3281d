"""Where a bot is timed out: sends each external bot its prompt, and waits for the replies until the time limit."""

import select
import threading
import time
from collections.abc import Callable, Iterable, Mapping

from spielleiter.match.channel import Channel

_POLL_SECONDS = 0.1
# If a poll ends later than this, the machine stood still, and the bots with it.
_LONGEST_POLL_SECONDS = 0.5


class Interrupted(Exception):
    """Another thread has stopped the wait for the bots. Their match cannot go on."""


def collect_replies(
    prompts: Mapping[Channel, bytes],
    limit: float | None,
    spent: Mapping[Channel, float] = {},
    stop: threading.Event | None = None,
) -> None:
    """Waits until each bot has replied or failed, or raises `Interrupted` once `stop` is set.

    Each has `limit` seconds besides compiling, less those that it has already `spent`; None is no limit.
    Confined bots are asked one after the other, and a clock starts only when its bot has the core.
    """
    if not any(channel.takes_turns for channel in prompts):
        _collect_at_once(prompts, limit, spent, stop)
        return
    for channel, prompt in prompts.items():
        with channel.turn():
            _collect_at_once({channel: prompt}, limit, spent, stop)


def _collect_at_once(
    prompts: Mapping[Channel, bytes], limit: float | None, spent: Mapping[Channel, float], stop: threading.Event | None
) -> None:
    then = time.monotonic()
    for channel, prompt in prompts.items():
        channel.ask(prompt)
        channel.seconds = spent.get(channel, 0.0)
    while waiting := [channel for channel in prompts if channel.reply is None and not channel.failure]:
        if stop and stop.is_set():
            raise Interrupted
        clocks = [(channel, channel.allowance.available) for channel in waiting]
        left = _POLL_SECONDS if limit is None else max(0.0, min([limit + free - one.seconds for one, free in clocks]))
        _poll(waiting, min(left, _POLL_SECONDS))
        now = time.monotonic()
        passed = now - then if now - then < _LONGEST_POLL_SECONDS else _POLL_SECONDS
        for channel, free in clocks:
            # Only after one more poll, so that a reply is not lost because the referee was slow.
            if limit is not None and channel.seconds >= limit + free and channel.reply is None and not channel.failure:
                channel.time_out(limit)
            excused = min(free, passed)
            channel.allowance.seconds_left -= excused
            channel.seconds += passed - excused
        then = now


def _poll(channels: Iterable[Channel], seconds: float) -> None:
    """Waits up to `seconds` for a pipe to be ready, then reads from or writes to all that are."""
    poll = select.poll()
    handlers: dict[int, Callable[[], object]] = {}
    for channel in channels:
        # With stdout polled first, all that a bot logged before its reply is seen together with the reply.
        poll.register(channel.stdout, select.POLLIN)
        handlers[channel.stdout] = channel.read_stdout
        if channel.stderr_open:
            poll.register(channel.stderr, select.POLLIN)
            handlers[channel.stderr] = channel.read_stderr
        poll.register(channel.allowance.descriptor, select.POLLIN)
        handlers[channel.allowance.descriptor] = channel.allowance.read
        if channel.unsent:
            poll.register(channel.stdin, select.POLLOUT)
            handlers[channel.stdin] = channel.write
    for descriptor, _ in poll.poll(seconds * 1000):
        handlers[descriptor]()
