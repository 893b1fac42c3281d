"""The SQLite file in a tournament's or an arena's folder."""

import fcntl
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from spielleiter.core.codec import decode
from spielleiter.core.errors import Refused

T = TypeVar("T")
# One list of statements for each version of the format.
Migrations = Sequence[Sequence[str]]
_BUSY_SECONDS = 60


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self.path = connection, path

    def run(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        rows = self.run(sql, *parameters).fetchall()
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def decoded(self, text: str, kind: type[T]) -> T:
        return decode(text, kind, f"a record in {self.path}")

    def settings(self, kind: type[T]) -> T | None:
        text = self.value("SELECT json FROM settings")
        return None if text is None else self.decoded(text, kind)

    def keep_settings(self, settings: object) -> None:
        self.run("REPLACE INTO settings (rowid, json) VALUES (1, ?)", as_text(settings))

    def migrate(self, migrations: Migrations) -> None:
        if self.value("PRAGMA user_version") == len(migrations):
            return
        self.run("PRAGMA journal_mode = WAL")
        with self.transaction():
            version = self.value("PRAGMA user_version")
            if version > len(migrations):
                raise Refused(f"{self.path} was written by a newer release of Spielleiter; please update")
            self.run("CREATE TABLE IF NOT EXISTS settings (json TEXT NOT NULL)")
            for statements in migrations[version:]:
                for statement in statements:
                    self.run(statement)
            self.run(f"PRAGMA user_version = {len(migrations)}")


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


@contextmanager
def open_database(path: Path, migrations: Migrations) -> Iterator[Database]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"cannot create the folder {path.parent}: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as connection:
            database = Database(connection, path)
            database.migrate(migrations)
            # A kill loses nothing. A power cut may lose the last games, but does not damage the file.
            database.run("PRAGMA synchronous = NORMAL")
            yield database
    except sqlite3.DatabaseError as error:
        raise Refused(f"cannot use {path}: {error}") from error


@contextmanager
def only_player_in(folder: Path) -> Iterator[None]:
    """A lock that ends with its process, however that ends."""
    try:
        lock = (folder / ".lock").open("a")
    except OSError as error:
        raise Refused(f"cannot write in {folder}: {error.strerror}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"another process is already playing the games in {folder}") from None
        yield
