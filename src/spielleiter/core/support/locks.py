"""Locks between processes and threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spielleiter.core.errors import Refused


@contextmanager
def file_lock(path: Path, seconds: float = 0) -> Iterator[bool]:
    """Waits up to `seconds` for the lock, and says whether it got it. The lock ends with its process at the latest."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(seconds)
    except Timeout:
        pass
    except OSError as error:
        raise Refused(f"cannot write in {path.parent}: {error.strerror}") from None
    try:
        yield lock.is_locked
    finally:
        lock.release()
