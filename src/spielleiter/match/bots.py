"""The kinds of bot, finding the one that a BOT argument names, and the command that starts it."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.bots import Choice, parameter_values
from spielleiter.core.errors import Refused, quoted
from spielleiter.core.game import AnyGame
from spielleiter.core.referee.trained import FORMAT, Trained, built_in_choice, is_trained_file, read_trained
from spielleiter.core.support.files import MEBIBYTE, plain_spacing, read_bytes
from spielleiter.match.manifest import MANIFEST, Range, read_manifest, substitute_parameters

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
    # Where it runs; by default, where the referee does.
    folder: str | None = None


class CommandBot(Struct, frozen=True, tag="command"):
    """A shell command. With a `folder`, it came from the `bot.toml` there and runs there."""

    label: str
    command: str
    folder: str | None = None
    # Each of the `ranges` stands in the command as `{name}`; those not among the `parameters` have their defaults.
    parameters: Mapping[str, float] = {}
    ranges: Mapping[str, Range] = {}


Bot = BuiltInBot | PythonBot | CommandBot


class Launch(Struct, frozen=True):
    """A command line, its working directory, and the further variables and open files that it gets."""

    arguments: list[str]
    folder: str | None = None
    environment: Mapping[str, str] = {}
    descriptors: tuple[int, ...] = ()


def find_bot(game: AnyGame, argument: str) -> Bot:
    """Resolves `BOT` or `LABEL=BOT`. A file written by `train` gives its base bot with the trained parameters."""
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
        f"no such bot: {quoted(argument, 200)}; valid: {', '.join(game.bots)}, a .py file, a file written by train, "
        f"a folder with {MANIFEST}, or a command that can be found"
    )


def _from_file(game: AnyGame, path: Path, label: str) -> Bot:
    is_python = path.suffix.lower() == ".py"
    # A trained file may have any name, but `is_trained_file` imports a decoder that a Python bot should not wait for.
    if (not is_python or FORMAT in _source(path)) and is_trained_file(path):
        return _from_trained(game, path, label)
    if path.name == MANIFEST:
        return _from_folder(path.parent, None if label == str(path) else label)
    if is_python:
        return _from_python(game, path, label)
    if path.suffix.lower() == ".json":
        return _from_trained(game, path, label)
    if not os.access(path, os.X_OK):
        raise Refused(f"the bot {path} is not executable; make it so, or give the command that runs it")
    return CommandBot(label, shlex.quote(str(path.absolute())))


def _from_python(game: AnyGame, path: Path, label: str) -> PythonBot:
    api = game.python_bots()
    return PythonBot(label, str(path.resolve()), api is not None and api.is_used_by(_source(path)))


def _source(path: Path) -> str:
    """Python source for searching ASCII in. Whether Python can decode the rest shows when the bot starts."""
    return plain_spacing(read_bytes(path, 64 * MEBIBYTE).decode("utf-8-sig", "replace"))


def _from_folder(folder: Path, label: str | None) -> CommandBot:
    manifest, resolved = read_manifest(folder), folder.resolve()
    return CommandBot(label or manifest.name or resolved.name, manifest.command, str(resolved), ranges=manifest.ranges)


def _from_trained(game: AnyGame, path: Path, label: str) -> Bot:
    trained = read_trained(path)
    try:
        return with_parameters(_base_bot(game, trained, path.resolve().parent, label), trained.parameters)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None


def _base_bot(game: AnyGame, trained: Trained, folder: Path, label: str) -> Bot:
    """The bot that was trained. A Python bot's parameters are not checked here, since that would run its code."""
    if choice := built_in_choice(game, trained):
        return BuiltInBot(label, choice)
    source = next(filter(os.path.exists, [str(folder / trained.bot), trained.origin or ""]), None)
    if source is None:
        raise Refused(f"the bot that it was trained from is missing; it should be at {quoted(trained.bot, 200)}")
    if trained.kind == "python":
        return _from_python(game, Path(source), label)
    bot = _from_folder(Path(source), label)
    parameter_values(bot.ranges, trained.parameters)
    return bot


def with_parameters(bot: Bot, values: Mapping[str, float]) -> Bot:
    if isinstance(bot, BuiltInBot):
        return replace(bot, choice=Choice(bot.choice.name, dict(values)))
    return replace(bot, parameters=dict(values))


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
        return Launch(["/bin/sh", "-c", substitute_parameters(bot.command, bot.ranges, bot.parameters)], bot.folder)
    api = game.python_bots()
    if api and bot.uses_api:
        return Launch(api.command(Path(bot.path), bot.parameters), bot.folder)
    return Launch([sys.executable, "-u", bot.path], bot.folder)
