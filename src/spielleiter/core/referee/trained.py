"""The file format that `train` writes: a reference to a bot, and its parameter values."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from spielleiter.core.bots import Choice, parameter_values
from spielleiter.core.codec import FormatHeader, Json, decode
from spielleiter.core.errors import Refused, quoted, unknown
from spielleiter.core.game import AnyGame
from spielleiter.core.support.files import MEBIBYTE, decode_text, read_text, write_atomically

FORMAT = "spielleiter-trained-bot"
FORMAT_VERSION = 1
_HEAD_BYTES = 1 << 16
# A checkpoint is a trained file too, and holds every candidate.
_MAX_FILE_BYTES = 64 * MEBIBYTE


class Trained(Struct, frozen=True, kw_only=True):
    """The content of a trained file."""

    format: str = FORMAT
    version: int = FORMAT_VERSION
    game: str
    kind: Literal["built_in", "python", "folder"]
    # A built-in name, or a path from this file's folder, so that the two can move together.
    bot: str
    # The bot's location at training time, so that this file can also be moved on its own.
    origin: str | None = None
    parameters: dict[str, float]
    # The training's settings and results, for information.
    training: Json = None


def is_trained_file(path: Path) -> bool:
    """Recognise a trained file by its content, because `--out` accepts any file name."""
    try:
        with path.open("rb") as file:
            head = decode_text(file.read(_HEAD_BYTES))
    except OSError:
        return False
    return head.lstrip().startswith("{") and f'"{FORMAT}"' in head


def read_trained(path: Path) -> Trained:
    text = read_text(path, _MAX_FILE_BYTES)
    header = decode(text, FormatHeader, str(path))
    if header.format != FORMAT:
        raise Refused(f"{path} was not written by train")
    if header.version != FORMAT_VERSION:
        raise Refused(f"{path} has format version {quoted(header.version, 20)}; this release reads {FORMAT_VERSION}")
    return decode(text, Trained, str(path))


def built_in_choice(game: AnyGame, trained: Trained) -> Choice | None:
    """Return the built-in bot with its trained parameters, or None if the bot is a file or a folder."""
    if trained.game != game.name:
        raise Refused(f"it was trained for the game {quoted(trained.game)}, not for {game.name}")
    if trained.kind != "built_in":
        return None
    if trained.bot not in game.bots:
        raise Refused(unknown("built-in bot", trained.bot, game.bots))
    parameter_values(game.bots[trained.bot].parameters, trained.parameters)
    return Choice(trained.bot, trained.parameters)


def write_trained(trained: Trained, path: Path, compact: bool = False) -> None:
    data = msgspec.json.encode(trained)
    write_atomically(path, (data if compact else msgspec.json.format(data)) + b"\n")
