from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.output import note
from spielleiter.core.errors import Refused, printable

PANEL = "Rules and replays"


def command(files: Annotated[list[Path], typer.Argument(help="Replays: .json.gz, .json or .hlt.")]) -> None:
    """Play replays' orders again, and fail at any difference.

    Example: `spielleiter verify replays/*.json.gz`
    """
    from spielleiter.core.referee.verify import verify
    from spielleiter.core.replay import load_replay

    failed = False
    for path in files:
        try:
            replay = load_replay(path)
            verify(replay)
        except Refused as error:
            failed = True
            note(printable(f"spielleiter: {error}" if str(path) in str(error) else f"spielleiter: {path}: {error}"))
        else:
            unfinished = "" if replay.finished else ", unfinished"
            print(printable(f"{path}: ok ({replay.game}, {len(replay.rounds)} rounds{unfinished})"), flush=True)
    raise typer.Exit(int(failed))
