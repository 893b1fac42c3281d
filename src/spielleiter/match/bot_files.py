"""Finds the files of a bot, for the sandbox, the arena's copies and the cluster."""

import ast
import os
import warnings
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import Refused, quoted
from spielleiter.core.support.files import MEBIBYTE, read_bytes
from spielleiter.match.bots import CommandBot, PythonBot
from spielleiter.match.sources.extraction import MAX_BYTES, MAX_FILES, is_ignored
from spielleiter.match.sources.manifest import MANIFEST

__all__ = ["MAX_BYTES", "BotFiles", "files_of", "folder_of"]


class BotFiles(Struct, frozen=True):
    folder: Path
    # Relative to the folder, sorted.
    names: list[Path]


def folder_of(bot: PythonBot | CommandBot) -> Path:
    if isinstance(bot, PythonBot):
        return Path(bot.path).parent
    if bot.folder is None:
        raise Refused(
            f"the files of {quoted(bot.label, 200)} are not known, because it is a bare command; "
            f'put them in a folder with a {MANIFEST} such as: command = "./MyBot"'
        )
    return Path(bot.folder)


def files_of(bot: PythonBot | CommandBot) -> BotFiles:
    """All of a folder bot's folder. For a `.py` bot, only what it imports or names, since it may lie anywhere."""
    folder = folder_of(bot)
    waiting = [Path(bot.path)] if isinstance(bot, PythonBot) else [folder]
    seen: set[Path] = set()
    files, size = [], 0
    try:
        while waiting:
            if (path := waiting.pop()) in seen:
                continue
            seen.add(path)
            _check_link(path, folder)
            if path.is_dir():
                waiting += [entry for entry in path.iterdir() if not is_ignored(entry.name)]
            elif path.is_file():
                files.append(path.relative_to(folder))
                size += path.stat().st_size
                if isinstance(bot, PythonBot) and path.suffix.lower() == ".py":
                    waiting += _used_by(path, folder)
            if size > MAX_BYTES or len(seen) > MAX_FILES:
                raise Refused(
                    f"{bot.label} has more than {MAX_BYTES // MEBIBYTE} MiB or {MAX_FILES:,} files; "
                    "put what it needs in a folder of its own"
                )
    except OSError as error:
        raise Refused(f"cannot read {error.filename} of {bot.label}: {error.strerror}") from None
    return BotFiles(folder, sorted(files))


def _check_link(path: Path, folder: Path) -> None:
    """Refuses symlink loops, and links out of the folder, which could expose the user's own files."""
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(folder):
        raise Refused(f"{path} is a link that leaves its bot's folder; put a copy in its place")
    if path.parent.is_relative_to(target) and path != target:
        raise Refused(f"{path} is a link to a folder above it, so its bot's files have no end")


def _used_by(source: Path, folder: Path) -> Iterator[Path]:
    for name in _names_in(source):
        parts = Path(name).parts
        if parts and not Path(name).is_absolute() and not any(part.startswith(".") for part in parts):
            for path in {folder / name, source.parent / name}:
                if os.path.exists(path) and not is_ignored(path.name):  # noqa: PTH110  (Path.exists raises for odd names.)
                    yield path


def _names_in(source: Path) -> Iterator[str]:
    """File names that a Python file may refer to: its imports and its short string constants."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(read_bytes(source, MAX_BYTES))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Starting the bot will say what is wrong.
        return
    for node in ast.walk(tree):
        modules = []
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules = [node.module] if node.module else [alias.name for alias in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) < 200:
            yield node.value
        for module in modules:
            top = module.partition(".")[0]
            yield from (top, f"{top}.py")
