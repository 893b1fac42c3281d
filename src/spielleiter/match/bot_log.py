"""Keeps a log within bounds: its start and its end, with a line that says how much is left out between them."""

import re
from collections import deque

from spielleiter.core.errors import printable
from spielleiter.core.support.files import MEBIBYTE

_FIRST_BYTES_OF_MATCH, _LAST_BYTES_OF_MATCH = 7 * MEBIBYTE, MEBIBYTE
_LEFT_OUT = re.compile(r"\[[1-9][0-9]{0,11} bytes of log are left out here\]")


def _left_out(size: int) -> str:
    """The viewer knows this line."""
    return f"[{size} bytes of log are left out here]"


class Excerpt:
    """The first and the last bytes of a stream."""

    def __init__(self, first: int, last: int) -> None:
        self._first, self._last = first, last
        self._data = bytearray()
        self.size = 0

    def add(self, data: bytes) -> None:
        self.size += len(data)
        self._data += data
        del self._data[self._first : -self._last]

    def lines(self) -> list[str]:
        if self.size == len(self._data):
            return _lines(self._data)
        # Cut between lines, unless one is very long.
        head, tail = self._data[: self._first], self._data[self._first :]
        head, tail = head[: head.rfind(b"\n") + 1] or head, tail[tail.find(b"\n") + 1 :] or tail
        return [*_lines(head), _left_out(self.size - len(head) - len(tail)), *_lines(tail)]


def _lines(data: bytearray) -> list[str]:
    return [printable(line) for line in data.decode("utf-8", "replace").splitlines()]


class MatchLog:
    """Bounds one bot's log over a match. Rounds in its middle are emptied once later ones take their room."""

    def __init__(self) -> None:
        self._first_bytes = self._last_bytes = 0
        self._last: deque[tuple[list[str], int]] = deque()

    def add(self, lines: list[str]) -> None:
        """Takes the very list that the replay holds for a round."""
        size = sum(len(line.encode("utf-8", "replace")) + 1 for line in lines)
        if not self._last and self._first_bytes + size <= _FIRST_BYTES_OF_MATCH:
            self._first_bytes += size
            return
        self._last.append((lines, size))
        self._last_bytes += size
        while self._last_bytes > _LAST_BYTES_OF_MATCH and len(self._last) > 1:
            dropped, size = self._last.popleft()
            self._last_bytes -= size
            earlier = [int(line.split()[0][1:]) for line in dropped if _LEFT_OUT.fullmatch(line)]
            dropped[:] = [_left_out(size + sum(earlier) - sum(len(_left_out(each)) + 1 for each in earlier))]
