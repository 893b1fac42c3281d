from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.output import note
from spielleiter.core.errors import Refused, printable

PANEL = "Rules and replays"


def command(files: Annotated[list[Path], typer.Argument(help="Replays: .json.gz, .json, .jsonl or .hlt.")]) -> None:
    """Play replays' orders again, and fail at any difference.

    Example: `spielleiter verify replays/*.json.gz`
    """
    from spielleiter.core.replay import games_in

    passed = []
    for path in files:
        try:
            games = games_in(path)
        except Refused as error:
            passed.append(_failed(str(path), error))
        else:
            passed += [_verified(what, data) for what, data in games.items()]
    raise typer.Exit(int(not all(passed)))


def _verified(what: str, data: bytes) -> bool:
    from spielleiter.core.referee.verify import verify
    from spielleiter.core.replay import decode_replay

    try:
        replay = decode_replay(data, what)
        verify(replay)
    except Refused as error:
        return _failed(what, error)
    unfinished = "" if replay.finished else ", unfinished"
    print(printable(f"{what}: ok ({replay.game}, {len(replay.rounds)} rounds{unfinished})"), flush=True)
    return True


def _failed(what: str, error: Refused) -> bool:
    note(printable(f"spielleiter: {error}" if what in str(error) else f"spielleiter: {what}: {error}"))
    return False
