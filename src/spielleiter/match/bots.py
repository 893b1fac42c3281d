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
from spielleiter.core.registry import loadable_games
from spielleiter.core.support.files import MEBIBYTE, plain_spacing, read_bytes
from spielleiter.match.sources.kits import KITS, manifest_of
from spielleiter.match.sources.manifest import MANIFEST, Range, substitute_parameters

_LABELLED = re.compile(r"([\w.+-][\w.+ -]*?)=(.+)", re.DOTALL)
_ARCHIVE_SUFFIXES = {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"}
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
    """A shell command. With a `folder`, it came from the `bot.toml` or the layout there, and runs there."""

    label: str
    command: str
    folder: str | None = None
    # Each of the `ranges` stands in the command as `{name}`; those not among the `parameters` have their defaults.
    parameters: Mapping[str, float] = {}
    ranges: Mapping[str, Range] = {}
    # `match.build.built` runs the one and checks the other.
    build: str | None = None
    needs: tuple[str, ...] = ()
    # The `.zip` or the lone source file of which the folder is a copy in the cache.
    origin: str | None = None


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


def label_of_existing(argument: str) -> str | None:
    """The label for `PATH` or `LABEL=PATH` without looking into it; None if there is no such path."""
    labelled = None if os.path.lexists(argument) else _LABELLED.fullmatch(argument)
    label, written = labelled.groups() if labelled else (None, argument)
    if not os.path.lexists(path := os.path.expanduser(written)):  # noqa: PTH111
        return None
    if (found := Path(path)).is_dir():
        return label or found.resolve().name
    return label or (found.stem if found.suffix.lower() in _ARCHIVE_SUFFIXES else written)


def _find(game: AnyGame, argument: str, label: str | None) -> Bot:
    if argument in game.bots:
        return BuiltInBot(label or argument, Choice(argument))
    path = Path(os.path.expanduser(argument))  # noqa: PTH111  (Path.expanduser raises for an unknown user.)
    if argument and os.path.isdir(path):  # noqa: PTH112
        return _from_folder(game, path, label)
    if os.path.isfile(path):  # noqa: PTH113
        if _is_packed(path):
            return _from_packed(game, path, label, argument)
        return _from_file(game, path, label or argument)
    _refuse_bot_of_other_game(game, argument)
    if _can_start(argument):
        return CommandBot(label or argument, argument)
    raise Refused(
        f"no such bot: {quoted(argument, 200)}; valid: {', '.join(game.bots)}, a .py file, a file written by train, "
        f"a folder or .zip with {MANIFEST} or a starter kit, or a command that can be found"
    )


def _refuse_bot_of_other_game(game: AnyGame, argument: str) -> None:
    """Such a name may also be a program's, as `idle` is."""
    if argument.isidentifier() and (others := [each.name for each in loadable_games() if argument in each.bots]):
        raise Refused(
            f"no such bot: {argument} is a built-in bot of {' and '.join(others)}, not of {game.name}; "
            f"valid: {', '.join(game.bots)}; for a program of that name, give its path"
        )


def _is_packed(path: Path) -> bool:
    """An archive, or a source file that cannot be started as it is."""
    if (suffix := path.suffix.lower()) == ".js" and os.access(path, os.X_OK):
        return not _source(path).startswith("#!")
    return suffix in _ARCHIVE_SUFFIXES or (suffix in KITS and suffix != ".py")


def _from_packed(game: AnyGame, path: Path, label: str | None, argument: str) -> Bot:
    from spielleiter.match.sources.unpacking import unpacked_in_cache  # Most commands need no archives.

    if is_trained_file(path):
        return _from_trained(game, path, label or argument)
    name = argument if path.suffix.lower() in KITS else path.stem
    return replace(_from_folder(game, unpacked_in_cache(game, path), label, name), origin=str(path.resolve()))


def restored(game: AnyGame, bot: Bot) -> Bot:
    """A stored bot, unpacked again if the cache has been deleted since."""
    if isinstance(bot, CommandBot) and bot.origin and not Path(bot.folder or "").is_dir():
        return with_parameters(_from_packed(game, Path(bot.origin), bot.label, bot.origin), bot.parameters)
    return bot


def _from_file(game: AnyGame, path: Path, label: str) -> Bot:
    is_python = path.suffix.lower() == ".py"
    # A trained file may have any name, but `is_trained_file` imports a decoder that a Python bot should not wait for.
    if (not is_python or FORMAT in _source(path)) and is_trained_file(path):
        return _from_trained(game, path, label)
    if path.name == MANIFEST:
        return _from_folder(game, path.parent, None if label == str(path) else label)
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


def _from_folder(game: AnyGame, folder: Path, label: str | None, name: str | None = None) -> CommandBot:
    try:
        manifest, resolved = manifest_of(game, folder, name or f"the bot folder {folder}"), folder.resolve()
    except OSError as error:
        raise Refused(f"cannot read {error.filename}: {error.strerror}") from None
    label = label or manifest.name or name or resolved.name
    return CommandBot(label, manifest.command, str(resolved), {}, manifest.ranges, manifest.build, manifest.needs)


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
    path = Path(source)
    bot = _from_folder(game, path, label) if path.is_dir() else _from_packed(game, path, label, source)
    if isinstance(bot, CommandBot):
        parameter_values(bot.ranges, trained.parameters)
    return bot


def with_parameters(bot: Bot, values: Mapping[str, float]) -> Bot:
    if isinstance(bot, BuiltInBot):
        return replace(bot, choice=Choice(bot.choice.name, dict(values)))
    return replace(bot, parameters=dict(values))


def _can_start(command: str) -> bool:
    """False only where the shell would surely not find the program."""
    word = _first_word(command)
    return bool(word) and (_is_for_the_shell(word) or shutil.which(word) is not None)


def program_of(command: str) -> str | None:
    """The installed program that a command starts with, if that is plain to see."""
    word = _first_word(command)
    return None if not word or "/" in word or "PATH=" in command or _is_for_the_shell(word) else word


def _first_word(command: str) -> str:
    try:
        words = [word for word in shlex.split(command) if not re.match(r"[A-Za-z_]\w*=", word)]
    except ValueError:
        return ""
    return words[0] if words and "\0" not in command else ""


def _is_for_the_shell(word: str) -> bool:
    return word in _SHELL_WORDS or bool(_SHELL_SYNTAX.search(word))


def launch_of(game: AnyGame, bot: PythonBot | CommandBot) -> Launch:
    if isinstance(bot, CommandBot):
        return Launch(["/bin/sh", "-c", substitute_parameters(bot.command, bot.ranges, bot.parameters)], bot.folder)
    api = game.python_bots()
    if api and bot.uses_api:
        return Launch(api.command(Path(bot.path), bot.parameters), bot.folder)
    return Launch([sys.executable, "-u", bot.path], bot.folder)
