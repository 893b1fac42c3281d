"""What commands print: results on stdout, notes on stderr."""

import sys
from typing import Annotated

import msgspec
import typer

from spielleiter.core.codec import Json

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else, on stdout.")]


def print_json(value: Json) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
