"""Opening the SQLite database, and mapping its rows to records."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.folders import data_folder
from spielleiter.core.support.sqlite import Database
from spielleiter.table.model.records import StoredRow

R = TypeVar("R", bound=StoredRow)
T = TypeVar("T")
APPLICATION_ID = int.from_bytes(b"SpLt")
MAX_ID = 2**63 - 1
_REMEDY = "Bring back a backup with `table restore`"


def tables_folder() -> Path:
    return data_folder() / "tables"


def database_path(folder: Path | None = None) -> Path:
    return (folder or tables_folder()) / "tables.sqlite3"


@cache
def migrations() -> list[str]:
    """The scripts in `migrations/`. The database's `user_version` counts those that it has been through."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    stamp = f"PRAGMA application_id = {APPLICATION_ID};\n"
    return [stamp + script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def _use_mark(path: Path) -> Path:
    """A file that says that the database has been set up, so that an emptied one is not taken for a new one."""
    return path.with_name(f".{path.name}.in-use")


def was_emptied(path: Path) -> bool:
    return _use_mark(path).exists() and path.stat().st_size == 0


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Whether the file is at fault, as against the disk or a lock."""
    # An error without a code is about a cell that cannot be decoded.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def open_store(folder: Path | None = None) -> Iterator["Store"]:
    path = database_path(folder)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any descriptor of a file drops all of a process's locks on it, so an existing one is left alone.
        if not path.exists():
            _use_mark(path).unlink(missing_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise Refused(f"cannot keep tables in {path.parent}: {error.strerror}") from None
    if was_emptied(path):
        raise Refused(f"{path} is damaged: it is empty. {_REMEDY}, or delete the file to start afresh")
    try:
        with Store.open(path, migrations()) as store:
            store.execute("PRAGMA synchronous = FULL")
            store.execute("PRAGMA foreign_keys = ON")
            with suppress(OSError):
                _use_mark(path).touch(exist_ok=False)
            yield store
    except Refused as error:
        if isinstance(error.__cause__, sqlite3.DatabaseError) and is_damage(error.__cause__):
            raise Refused(f"{path} is damaged: {printable(str(error.__cause__))[:100]}. {_REMEDY}") from None
        raise


class Store(Database):
    """Loads and saves the classes of `records`. Code outside `model` uses the named queries instead of SQL."""

    def migrate(self) -> None:
        """Brings a restored backup up to the current format."""
        self._migrate(migrations())

    def select(self, kind: type[R], where: str, *parameters: object) -> list[R]:
        columns = _columns(kind)
        rows = self.execute(f"SELECT {', '.join(columns)} FROM {kind.stored_in} WHERE {where}", *parameters)
        try:
            return [
                kind(**{name: columns[name].read(cell) for name, cell in zip(columns, row, strict=True)})
                for row in rows
            ]
        except msgspec.DecodeError:
            raise sqlite3.DatabaseError(f"a record of {kind.stored_in} cannot be read") from None

    def first(self, kind: type[R], where: str, *parameters: object) -> R | None:
        return next(iter(self.select(kind, f"{where} LIMIT 1", *parameters)), None)

    def find(self, kind: type[R], number: int | None) -> R | None:
        return self.first(kind, "id = ?", number) if number is not None and 0 < number <= MAX_ID else None

    def get(self, kind: type[R], number: int | None) -> R:
        """Like `find`, for a row that must exist."""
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
def _columns(kind: type[StoredRow]) -> dict[str, _Column]:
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
