"""Shows a series' progress on stderr: a bar in a terminal, otherwise a line at intervals."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from spielleiter.cli.output import note

_FIRST_LINE_SECONDS, _LINE_SECONDS = 2, 15


class GameCounter:
    """Counts games and estimates the time left. `total` is None if endless; `at_most` means it may stop early."""

    def __init__(self, total: int | None, done: int = 0, at_most: bool = False) -> None:
        self.total, self.done, self._at_most = total, done, at_most
        # Counted from the first result, because the workers' start would distort the estimate.
        self._first: tuple[float, int] | None = None

    def advance(self, now: float) -> None:
        self.done += 1
        self._first = self._first or (now, self.done)

    def text(self, now: float) -> str:
        bound = "at most " * self._at_most
        count = f"{self.done:,} games" if self.total is None else f"{self.done:,} of {bound}{self.total:,} games"
        if self.total is None or self._first is None or self.done == self._first[1]:
            return count
        left = (self.total - self.done) * (now - self._first[0]) / (self.done - self._first[1])
        return f"{count}, {bound}{timedelta(seconds=round(left))} left"


@contextmanager
def progress(total: int | None, done: int = 0, at_most: bool = False) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each game."""
    counter = GameCounter(total, done, at_most)
    with (_bar if sys.stderr.isatty() else _lines)(counter) as advance:
        yield advance


@contextmanager
def _lines(counter: GameCounter) -> Iterator[Callable[[], None]]:
    due = time.monotonic() + _FIRST_LINE_SECONDS

    def advance() -> None:
        nonlocal due
        counter.advance(now := time.monotonic())
        if now >= due:
            due = now + _LINE_SECONDS
            note(counter.text(now))

    yield advance


@contextmanager
def _bar(counter: GameCounter) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    def picture() -> Table:
        row = Table.grid(padding=(0, 1))
        row.add_row(ProgressBar(counter.total, counter.done, width=24), counter.text(time.monotonic()))
        return row

    with Live(console=Console(stderr=True), get_renderable=picture, transient=True, redirect_stdout=False):
        yield lambda: counter.advance(time.monotonic())
