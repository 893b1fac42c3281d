"""A bot's side of the pipe on which it tells the referee that Spielleiter's own code is being compiled or loaded."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Holds "DESCRIPTOR:INODE". The inode shows whether this process really inherited the pipe.
PIPE_VARIABLE = "SPIELLEITER_CLOCK_PIPE"
STOP, RESUME, COMPILING = b"(", b")", b"!"


def tell_referee(message: bytes) -> bool:
    """Returns whether this process is a bot whose referee listens."""
    descriptor, _, inode = os.environ.get(PIPE_VARIABLE, "").partition(":")
    with suppress(OSError, ValueError):
        if os.fstat(int(descriptor)).st_ino == int(inode):
            return bool(os.write(int(descriptor), message))
    return False


@contextmanager
def clock_stopped() -> Iterator[None]:
    """In a bot's process, the time in this block does not count against the bot. Blocks may be nested."""
    tell_referee(STOP)
    try:
        yield
    finally:
        tell_referee(RESUME)
