"""What a BOT argument stands for."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from spielleiter.core.bots import Choice
from spielleiter.core.codec import convert
from spielleiter.core.errors import Refused, quoted
from spielleiter.core.files import MEBIBYTE, read_text, read_toml
from spielleiter.core.game import AnyGame

MANIFEST = "bot.toml"
_LABELLED = re.compile(r"([\w.+-][\w.+ -]*?)=(.+)", re.DOTALL)
_SHELL_SYNTAX = re.compile(r"[$`(){}<>|&;*?~!\[]")
_SHELL_WORDS = {".", ":", "case", "cd", "command", "eval", "exec", "exit", "export", "for", "if", "read", "set"}
_SHELL_WORDS |= {"source", "trap", "ulimit", "umask", "unset", "until", "while"}


class BuiltInBot(Struct, frozen=True, tag="built_in"):
    label: str
    choice: Choice


class PythonBot(Struct, frozen=True, tag="python"):
    """A `.py` file. One that does not use the game's API speaks the protocol itself."""

    label: str
    path: str
    uses_api: bool
    parameters: Mapping[str, float] = {}
    # Inside the referee and without a clock, for debuggers.
    in_process: bool = False


class CommandBot(Struct, frozen=True, tag="command"):
    """A shell command. With a `folder`, it came from the `bot.toml` there and runs there."""

    label: str
    command: str
    folder: str | None = None


Bot = BuiltInBot | PythonBot | CommandBot


class Manifest(Struct, forbid_unknown_fields=True):
    command: str | list[str]
    name: str | None = None


class Launch(Struct, frozen=True):
    arguments: list[str]
    folder: str | None = None


def find_bot(game: AnyGame, argument: str) -> Bot:
    labelled = _LABELLED.fullmatch(argument)
    if labelled and not os.path.exists(argument):  # noqa: PTH110  (Path.exists raises for a very long command.)
        try:
            return _find(game, labelled[2], labelled[1])
        except Refused:
            if not _can_start(argument):  # Otherwise the = belongs to the command, as in `LEVEL=3 ./bot`.
                raise
    return _find(game, argument, None)


def _find(game: AnyGame, argument: str, label: str | None) -> Bot:
    if argument in game.bots:
        return BuiltInBot(label or argument, Choice(argument))
    path = Path(os.path.expanduser(argument))  # noqa: PTH111  (Path.expanduser raises for an unknown user.)
    if argument and os.path.isdir(path):  # noqa: PTH112
        return _from_folder(path, label)
    if os.path.isfile(path):  # noqa: PTH113
        return _from_file(game, path, label or argument)
    if _can_start(argument):
        return CommandBot(label or argument, argument)
    raise Refused(
        f"no such bot: {quoted(argument, 200)}; valid: {', '.join(game.bots)}, a .py file, a folder with {MANIFEST}, "
        "or a command that can be found"
    )


def _from_file(game: AnyGame, path: Path, label: str) -> Bot:
    if path.name == MANIFEST:
        return _from_folder(path.parent, None if label == str(path) else label)
    if path.suffix.lower() == ".py":
        api = game.python_bots()
        return PythonBot(label, str(path.resolve()), api is not None and api.is_used_by(read_text(path, 64 * MEBIBYTE)))
    if not os.access(path, os.X_OK):
        raise Refused(f"the bot {path} is not executable; make it so, or give the command that runs it")
    return CommandBot(label, shlex.quote(str(path.absolute())))


def _from_folder(folder: Path, label: str | None) -> Bot:
    path = folder / MANIFEST
    if not path.is_file():
        raise Refused(f'the bot folder {folder} has no {MANIFEST}; it needs a line such as: command = "./MyBot"')
    manifest = convert(read_toml(path), Manifest, str(path))
    command = manifest.command if isinstance(manifest.command, str) else shlex.join(manifest.command)
    return CommandBot(label or manifest.name or folder.resolve().name, command, str(folder.resolve()))


def _can_start(command: str) -> bool:
    """False only where the shell would surely not find the program."""
    try:
        words = [word for word in shlex.split(command) if not re.match(r"[A-Za-z_]\w*=", word)]
    except ValueError:
        return False
    if not words or "\0" in command:
        return False
    return words[0] in _SHELL_WORDS or bool(_SHELL_SYNTAX.search(words[0])) or shutil.which(words[0]) is not None


def launch_of(game: AnyGame, bot: PythonBot | CommandBot) -> Launch:
    if isinstance(bot, CommandBot):
        return Launch(["/bin/sh", "-c", bot.command], bot.folder)
    api = game.python_bots()
    if api and bot.uses_api:
        return Launch(api.command(Path(bot.path), bot.parameters))
    return Launch([sys.executable, "-u", bot.path])
