"""The file that `train` writes: which bot it is, and its parameters' values."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from spielleiter.core.bots import Choice, parameter_values
from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, quoted, unknown
from spielleiter.core.game import AnyGame
from spielleiter.core.support.files import MEBIBYTE, decode_text, read_text, write_atomically

FORMAT = "spielleiter-trained-bot"
FORMAT_VERSION = 1
_HEAD_BYTES = 1 << 16
# A checkpoint is a trained file too, and holds every candidate.
_LIMIT = 64 * MEBIBYTE


class Trained(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = FORMAT_VERSION
    game: str
    kind: Literal["built_in", "python", "folder"]
    # A built-in name, or a path from this file's folder, so that the two can move together.
    bot: str
    # Where the bot lay when it was trained, so that this file can also move alone.
    origin: str | None = None
    parameters: dict[str, float]
    # How it came about, for readers.
    training: Json = None


class _Header(Struct):
    format: Json = None
    version: Json = None


def is_trained_file(path: Path) -> bool:
    """By its content, because `--out` takes any name."""
    try:
        with path.open("rb") as file:
            head = decode_text(file.read(_HEAD_BYTES))
    except OSError:
        return False
    return head.lstrip().startswith("{") and f'"{FORMAT}"' in head


def read_trained(path: Path) -> Trained:
    text = read_text(path, _LIMIT)
    header = decode(text, _Header, str(path))
    if header.format != FORMAT:
        raise Refused(f"{path} was not written by train")
    if header.version != FORMAT_VERSION:
        raise Refused(f"{path} has format version {quoted(header.version, 20)}; this release reads {FORMAT_VERSION}")
    return decode(text, Trained, str(path))


def built_in_choice(game: AnyGame, trained: Trained) -> Choice | None:
    """None if it was trained from a bot in a file or a folder."""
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
