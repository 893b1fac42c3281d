"""Prints results to stdout and notes to stderr."""

import sys
from collections.abc import Sequence
from typing import Annotated

import msgspec
import typer

from spielleiter.core.codec import Json
from spielleiter.core.errors import printable

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else, on stdout.")]


def print_json(value: Json) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns of numbers are aligned to the right. It is plain text, so that it survives pipes and narrow windows."""
    from rich.cells import cell_len

    cells = [list(headings), *[[_cell(value) for value in row] for row in rows]]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [all(isinstance(row[column], int | float | None) for row in rows) for column in range(len(headings))]
    for line in cells:
        gaps = [" " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True)]
        columns = zip(line, gaps, numeric, strict=True)
        print("  ".join(gap + text if right else text + gap for text, gap, right in columns).rstrip())


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:,.2f}"
    return f"{value:,}" if isinstance(value, int) else printable(str(value))
