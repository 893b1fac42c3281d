"""Copying and checking the database file as a whole."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.sqlite import BUSY_SECONDS
from spielleiter.core.support.times import HOUR, Timestamp
from spielleiter.core.text import Text
from spielleiter.table.model.messages import needs
from spielleiter.table.model.records import StoredPicture, StoredRow
from spielleiter.table.model.store import APPLICATION_ID, Store, is_damage, migrations, was_emptied

# Up to this size a check costs a tick only some milliseconds.
_ALWAYS_CHECKED_BYTES = 8 * MEBIBYTE
_ROWS_AT_ONCE = 200


def copy_to(store: Store, path: Path) -> None:
    """Writes a consistent copy that needs no WAL file."""
    with closing(sqlite3.connect(path)) as copy:
        store.connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def overwrite(store: Store, backup: sqlite3.Connection) -> None:
    backup.backup(store.connection)
    store.migrate()
    _damage_file(store).unlink(missing_ok=True)


def _read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS))


@contextmanager
def open_backup(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens it read-only. Refuses a file that is damaged, is no backup, or comes from a newer release."""
    with _read_only(path) as backup:
        try:
            kind, version = (
                backup.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            damage = _damage(Store(backup, path), records=True)
        except sqlite3.DatabaseError as error:
            raise Refused(f"{path} is damaged or no backup of tables: {error}") from None
        if kind != APPLICATION_ID or damage:
            raise Refused(f"{path} is damaged or no backup of tables")
        if version > len(migrations()):
            raise Refused(f"{path} was written by a newer release of Spielleiter; please update")
        yield backup


def damage_of(path: Path) -> str | None:
    """What is wrong with the file's structure or with any of its records."""
    if was_emptied(path):
        return "it is empty"
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
            return _damage(Store(connection, path), records=True)
    except sqlite3.DatabaseError as error:
        raise Refused(f"cannot use {path}: {error}") from None


def _damage(store: Store, *, records: bool) -> str | None:
    try:
        # A damaged page may still be sound in this connection's cache.
        store.execute("PRAGMA shrink_memory")
        if (finding := store.value("PRAGMA integrity_check(1)")) != "ok":
            return printable(finding.splitlines()[-1])
        if records and store.value("PRAGMA user_version") == len(migrations()):
            _read_every_record(store)
    except zlib.error:
        return "a picture cannot be read"
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return printable(str(error))[:100]
    return None


def _read_every_record(store: Store) -> None:
    for kind in StoredRow.__subclasses__():
        last = 0
        while rows := store.select(kind, "id > ? ORDER BY id LIMIT ?", last, _ROWS_AT_ONCE):
            last = rows[-1].id
            for row in rows:
                if isinstance(row, StoredPicture):
                    zlib.decompress(row.packed)


def count_tables(path: Path) -> int:
    """The number of tables in a backup, or 0 if the file is none."""
    with suppress(sqlite3.DatabaseError), _read_only(path) as backup:
        return int(backup.execute("SELECT count(*) FROM tables").fetchone()[0])
    return 0


def _damage_file(store: Store) -> Path:
    """The finding is kept beside the database, which cannot be trusted with it."""
    return store.path.with_name("damage.txt")


def known_damage(store: Store) -> Text | None:
    """What the last check found."""
    try:
        return needs.DAMAGED.format(path=store.path, why=_damage_file(store).read_text("utf-8"))
    except OSError:
        return None


def check_regularly(store: Store, now: Timestamp) -> Text | None:
    """Checks the structure of a small database at each call, and that of a large one once an hour."""
    is_large = store.path.stat().st_size > _ALWAYS_CHECKED_BYTES
    if is_large and not known_damage(store) and 0 <= now - (store.config("checked", int) or 0) < HOUR:
        return None
    if damage := _damage(store, records=False):
        with suppress(OSError):
            _damage_file(store).write_text(damage, "utf-8")
        return needs.DAMAGED.format(path=store.path, why=damage)
    _damage_file(store).unlink(missing_ok=True)
    if is_large:
        store.configure("checked", now)
    return None
