"""The one SQLite database that holds every table, mail and report."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from spielleiter.core.errors import Refused
from spielleiter.core.support.folders import data_folder
from spielleiter.table.model.records import Row

R = TypeVar("R", bound=Row)
T = TypeVar("T")
APPLICATION_ID = int.from_bytes(b"SpLt")
BUSY_SECONDS = 120
MAX_ID = 2**63 - 1


def tables_folder() -> Path:
    return data_folder() / "tables"


def database_path(folder: Path | None = None) -> Path:
    return (folder or tables_folder()) / "tables.sqlite3"


@cache
def migrations() -> list[str]:
    """The scripts in `migrations/`. The database's `user_version` counts those that it has been through."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


@contextmanager
def open_store(folder: Path | None = None) -> Iterator["Store"]:
    path = database_path(folder)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any descriptor of a file drops all of a process's locks on it, so an existing one is left alone.
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise Refused(f"cannot keep tables in {path.parent}: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
            store = Store(connection, path)
            store.migrate()
            yield store
    except sqlite3.DatabaseError as error:
        raise Refused(f"cannot use {path}: {error}") from error


@contextmanager
def exclusively(path: Path, seconds: float) -> Iterator[bool]:
    """Tries for so long to take a lock that no other thread or process has. It ends with its process."""
    with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield lock.in_transaction


class Store:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    def migrate(self) -> None:
        if self.value("PRAGMA user_version") == len(migrations()):
            return
        with exclusively(self.path.with_name("migration.lock"), BUSY_SECONDS):
            version = self.value("PRAGMA user_version")
            if version > len(migrations()):
                raise Refused(f"{self.path} was written by a newer release of Spielleiter; please update")
            self.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(migrations()[version:], version + 1):
                stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
                self.connection.executescript(f"BEGIN IMMEDIATE; {script}\n{stamp} COMMIT;")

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
        rows = self.execute(sql, *parameters).fetchall()
        return rows[0][0] if rows else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, *parameters)]

    def select(self, kind: type[R], where: str, *parameters: object) -> list[R]:
        columns = _columns(kind)
        rows = self.execute(f"SELECT {', '.join(columns)} FROM {kind.stored_in} WHERE {where}", *parameters)
        return [
            kind(**{name: columns[name].read(cell) for name, cell in zip(columns, row, strict=True)}) for row in rows
        ]

    def first(self, kind: type[R], where: str, *parameters: object) -> R | None:
        return next(iter(self.select(kind, f"{where} LIMIT 1", *parameters)), None)

    def find(self, kind: type[R], number: int | None) -> R | None:
        return self.first(kind, "id = ?", number) if number is not None and 0 < number <= MAX_ID else None

    def get(self, kind: type[R], number: int | None) -> R:
        """The row that another one refers to."""
        row = self.find(kind, number)
        assert row is not None
        return row

    def save(self, row: R) -> R:
        """Inserts a row that has no `id` yet, and updates any other."""
        cells = {name: column.write(getattr(row, name)) for name, column in _columns(type(row)).items() if name != "id"}
        if row.id:
            assignments = ", ".join(f"{name} = ?" for name in cells)
            self.execute(f"UPDATE {row.stored_in} SET {assignments} WHERE id = ?", *cells.values(), row.id)
        else:
            sql = f"INSERT INTO {row.stored_in} ({', '.join(cells)}) VALUES ({', '.join('?' * len(cells))})"
            row.id = self.execute(sql, *cells.values()).lastrowid or 0
        return row

    def config(self, name: str, kind: type[T]) -> T | None:
        stored = self.value("SELECT value FROM config WHERE name = ?", name)
        return None if stored is None else msgspec.json.decode(stored, type=kind)

    def configure(self, name: str, value: object) -> None:
        """`None` removes the entry."""
        if value is None:
            self.execute("DELETE FROM config WHERE name = ?", name)
        else:
            self.execute("REPLACE INTO config VALUES (?, ?)", name, _as_json(value))


class _Column(msgspec.Struct, frozen=True):
    read: Callable[[Any], Any]
    write: Callable[[Any], Any]


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _unchanged(value: T) -> T:
    return value


def _is_plain(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.UnionType):
        return all(map(_is_plain, kind.types))
    return isinstance(
        kind, inspect.IntType | inspect.StrType | inspect.BytesType | inspect.LiteralType | inspect.NoneType
    )


@cache
def _columns(kind: type[Row]) -> dict[str, _Column]:
    """Numbers and strings are stored as they are, everything else as JSON."""
    columns = {}
    for field in msgspec.structs.fields(kind):
        if field.type is bool:
            columns[field.name] = _Column(bool, int)
        elif _is_plain(inspect.type_info(field.type)):
            columns[field.name] = _Column(_unchanged, _unchanged)
        else:
            columns[field.name] = _Column(msgspec.json.Decoder(field.type).decode, _as_json)
    return columns
