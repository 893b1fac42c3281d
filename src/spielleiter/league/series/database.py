"""The SQLite database and the lock in the folder of a tournament or an arena."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from spielleiter.core.codec import decode
from spielleiter.core.errors import Refused
from spielleiter.core.support.locks import file_lock
from spielleiter.core.support.sqlite import Database

T = TypeVar("T")
# Part of the first migration of every `LeagueDatabase`.
SETTINGS_TABLE = "CREATE TABLE settings (json TEXT NOT NULL)"


class LeagueDatabase(Database):
    """A database with JSON in some of its columns, and one row of settings."""

    def decode(self, text: str, kind: type[T]) -> T:
        return decode(text, kind, f"a record in {self.path}")

    def settings(self, kind: type[T]) -> T | None:
        text = self.value("SELECT json FROM settings")
        return None if text is None else self.decode(text, kind)

    def save_settings(self, settings: object) -> None:
        self.execute("REPLACE INTO settings (rowid, json) VALUES (1, ?)", to_json(settings))


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@contextmanager
def open_database(path: Path, migrations: Sequence[str]) -> Iterator[LeagueDatabase]:
    """Creates the file and its folder if they are missing."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"cannot create the folder {path.parent}: {error.strerror}") from None
    with LeagueDatabase.open(path, migrations) as database:
        # A kill loses nothing. A power cut may lose the last games, but does not damage the file.
        database.execute("PRAGMA synchronous = NORMAL")
        yield database


@contextmanager
def run_lock(folder: Path) -> Iterator[None]:
    """Lets only one process at a time play a folder's games."""
    with file_lock(folder / ".lock") as locked:
        if not locked:
            raise Refused(f"another process is already playing the games in {folder}")
        yield
