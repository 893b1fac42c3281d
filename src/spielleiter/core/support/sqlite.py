"""SQLite connections with transactions and numbered migrations."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from spielleiter.core.errors import Refused
from spielleiter.core.support.locks import file_lock

BUSY_SECONDS = 120


class Database:
    """A subclass adds the queries of one kind of database."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path

    @classmethod
    @contextmanager
    def open(cls, path: Path, migrations: Sequence[str]) -> Iterator[Self]:
        """`migrations` holds one SQL script for each version of the format. SQLite's errors become `Refused`."""
        try:
            with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
                database = cls(connection, path)
                database._migrate(migrations)
                yield database
        except sqlite3.DatabaseError as error:
            raise Refused(f"cannot use {path}: {error}") from error

    def _migrate(self, migrations: Sequence[str]) -> None:
        # The switch to WAL fails at once while anybody reads, so a new file is read only under the lock.
        if self.path.stat().st_size and self.value("PRAGMA user_version") == len(migrations):
            return
        with file_lock(self.path.with_name(".migration.lock"), BUSY_SECONDS) as locked:
            if not locked:
                raise Refused(f"cannot use {self.path}: another process is still updating it")
            version = self.value("PRAGMA user_version")
            if version > len(migrations):
                raise Refused(f"{self.path} was written by a newer release of Spielleiter; please update")
            self.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(migrations[version:], version + 1):
                self.connection.executescript(f"BEGIN IMMEDIATE; {script}\n; PRAGMA user_version = {number}; COMMIT;")

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """All or nothing. Writers take turns; a reader sees the database as it was at one moment."""
        self.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            self.execute("COMMIT")
        finally:
            self.connection.rollback()

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first cell of the first row, or None."""
        rows = self.execute(sql, *parameters).fetchall()
        return rows[0][0] if rows else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, *parameters)]
