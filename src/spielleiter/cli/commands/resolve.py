import sys
from pathlib import Path
from typing import Annotated

import typer

from spielleiter.core.errors import Refused

PANEL = "Rules and replays"


def command(
    file: Annotated[Path | None, typer.Argument(help="Requests as JSON Lines; default: standard input.")] = None,
) -> None:
    """Use the rules as a filter: states and orders in, states and outcomes out.

    Example: `spielleiter resolve requests.jsonl`
    """
    from spielleiter.core.referee.requests import request_lines, write_answer

    try:
        source = sys.stdin.buffer if file is None or str(file) == "-" else file.open("rb")
    except OSError as error:
        raise Refused(f"cannot read {file}: {error.strerror}") from None
    failed = False
    with source:
        for line in request_lines(source):
            if line.strip():
                failed |= not write_answer(line, sys.stdout.buffer)
                sys.stdout.buffer.flush()
    raise typer.Exit(int(failed))
