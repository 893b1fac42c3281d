"""Writes files that a stranger has named and filled into a new folder, within limits and never outside it."""

import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import quoted
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import BadBot, cannot_store

MAX_BYTES = 256 * MEBIBYTE
MAX_FILES = 20_000
MAX_PATH_BYTES = 1000
_MAX_NAME_BYTES, _MAX_DEPTH = 255, 64
_IGNORED = (".git", ".hg", ".svn", ".venv", "venv", "__pycache__", ".*_cache", "*.log", "*.hlt")
# What macOS and Windows put into folders and archives.
_CLUTTER = ("__MACOSX", ".DS_Store", "._*", "Thumbs.db", "desktop.ini")


class FileLimits(Struct, frozen=True):
    """For all of a bot's files, unpacked. Folders and links count as files."""

    bytes: int = MAX_BYTES
    files: int = MAX_FILES

    def check(self, size: int, count: int) -> None:
        if size > (most := min(self.bytes, MAX_BYTES)):
            raise BadBot.of(messages.TOO_LARGE, limit=f"{most / MEBIBYTE:g}")
        if count > (most := min(self.files, MAX_FILES)):
            raise BadBot.of(messages.TOO_MANY_FILES, limit=most)


def is_ignored(name: str) -> bool:
    """Whether a file or folder of this name is no part of a bot."""
    return any(fnmatch(name, pattern) for pattern in _IGNORED)


def is_clutter(name: str) -> bool:
    return is_ignored(name) or any(fnmatch(name, pattern) for pattern in _CLUTTER)


@contextmanager
def draft_beside(folder: Path) -> Iterator[Path]:
    """An empty folder, which is removed afterwards unless it has been renamed. Failures to write are the machine's."""
    draft = folder.absolute().with_name(f".{secrets.token_hex(6)}.part")
    try:
        draft.mkdir(parents=True)
        yield draft
    except OSError as error:
        raise cannot_store(error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


class Extraction:
    """Links are made last, so that nothing is ever written through one. `check_links` must follow."""

    def __init__(self, folder: Path, limits: FileLimits) -> None:
        self._folder, self._limits = folder, limits
        self._bytes = 0
        self._folders: set[Path] = set()
        self._files: set[Path] = set()
        self._links: dict[Path, str] = {}

    def add_folder(self, name: str) -> None:
        self._reserve(name, is_folder=True)

    def add_file(self, name: str, chunks: Iterable[bytes], executable: bool = False) -> Path | None:
        """Returns the file, or None if it is no part of a bot."""
        if path := self._reserve(name):
            with self._naming(name), path.open("xb") as file:
                for chunk in chunks:
                    self._bytes += len(chunk)
                    self._limits.check(self._bytes, 0)
                    file.write(chunk)
                # Whoever stores a bot relies on it after a power cut.
                file.flush()
                os.fsync(file.fileno())
            path.chmod(0o755 if executable else 0o644)
        return path

    def add_link(self, name: str, target: str) -> None:
        if path := self._reserve(name):
            if target.startswith("/"):
                raise BadBot.of(messages.LINK_LEAVES, path=quoted(name, 200))
            if not target or not target.isprintable() or len(os.fsencode(target)) > MAX_PATH_BYTES:
                raise BadBot.of(messages.BAD_PATH, path=quoted(target, 200))
            self._links[path] = target

    def finish(self) -> None:
        for path, target in self._links.items():
            with self._naming(path.name):
                path.symlink_to(target)

    def _reserve(self, name: str, is_folder: bool = False) -> Path | None:
        parts = _parts(name)
        if any(map(is_clutter, parts)) or (is_folder and not parts):
            return None
        path = self._folder.joinpath(*parts)
        folders = {self._folder.joinpath(*parts[:depth]) for depth in range(1, len(parts) + is_folder)}
        if not parts or folders & self._files or (not is_folder and (path in self._files or path in self._folders)):
            raise BadBot.of(messages.DUPLICATE, path=quoted(name, 200))
        self._folders |= folders
        if not is_folder:
            self._files.add(path)
        self._limits.check(0, len(self._folders) + len(self._files))
        with self._naming(name):
            (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
        return path

    @contextmanager
    def _naming(self, name: str) -> Iterator[None]:
        try:
            yield
        except (FileExistsError, NotADirectoryError):  # This file system does not tell capitals from small letters.
            raise BadBot.of(messages.DUPLICATE, path=quoted(name, 200)) from None


def _parts(name: str) -> list[str]:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if re.match(r"/|[A-Za-z]:", name) or ".." in parts:
        raise BadBot.of(messages.PATH_LEAVES, path=quoted(name, 200))
    # macOS keeps a folder's picture in "Icon\r".
    odd = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name.removesuffix("\r"))
    sizes = [] if odd else [len(part.encode()) + 1 for part in parts]
    if odd or sum(sizes) > MAX_PATH_BYTES or len(parts) > _MAX_DEPTH or max(sizes, default=0) > _MAX_NAME_BYTES:
        raise BadBot.of(messages.BAD_PATH, path=quoted(name, 200))
    return parts


def check_links(folder: Path, limits: FileLimits) -> None:
    """Refuses links that leave the folder or loop, and removes those that lead to nothing.

    The folder's name must be one that the links' author cannot know. What they lead to counts again for the limits.
    """
    root = folder.resolve()
    waiting, size, count = [root], 0, 0
    while waiting:
        for path in list(waiting.pop().iterdir()):
            if path.is_symlink() and not _leads_inside(path, root):
                path.unlink()
            elif path.is_dir():
                waiting.append(path)
            else:
                size += path.stat().st_size
            count += 1
            limits.check(size, count)


def _leads_inside(link: Path, root: Path) -> bool:
    name = quoted(link.relative_to(root).as_posix(), 200)
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(root):
        raise BadBot.of(messages.LINK_LEAVES, path=name)
    try:
        os.path.realpath(link, strict=True)
        link.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        raise BadBot.of(messages.LINK_LOOPS, path=name) from None
    if link.parent.resolve().is_relative_to(target) or len(os.fsencode(link.relative_to(root))) > MAX_PATH_BYTES:
        raise BadBot.of(messages.LINK_LOOPS, path=name)
    return True
