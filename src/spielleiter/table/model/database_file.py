"""Copying and checking the database file as a whole, for backups."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spielleiter.core.errors import Refused
from spielleiter.core.support.sqlite import BUSY_SECONDS
from spielleiter.table.model.store import APPLICATION_ID, Store, migrations


def copy_to(store: Store, path: Path) -> None:
    """Writes a consistent copy that needs no WAL file."""
    with closing(sqlite3.connect(path)) as copy:
        store.connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def overwrite(store: Store, backup: sqlite3.Connection) -> None:
    backup.backup(store.connection)
    store.migrate()


@contextmanager
def open_backup(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens it read-only. Refuses a file that is damaged, is no backup, or comes from a newer release."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        try:
            kind, version, health = (
                backup.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "integrity_check")
            )
        except sqlite3.DatabaseError as error:
            raise Refused(f"{path} is damaged or no backup of tables: {error}") from None
        if kind != APPLICATION_ID or health != "ok":
            raise Refused(f"{path} is damaged or no backup of tables")
        if version > len(migrations()):
            raise Refused(f"{path} was written by a newer release of Spielleiter; please update")
        yield backup


def is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
            return bool(connection.execute("PRAGMA quick_check").fetchone()[0] != "ok")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Refused(f"cannot use {path}: {error}") from None
        return True
