"""Backup and restore. A backup is one SQLite file with every table, mail and setting, but not the mail password."""

import os
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from spielleiter.core.errors import Refused
from spielleiter.core.support.files import prepare_to_write
from spielleiter.core.support.times import Timestamp
from spielleiter.table.model import database_file
from spielleiter.table.model.store import Store, database_path, open_store
from spielleiter.table.schedule.tick import tick_lock

_SUFFIXES = ("-wal", "-shm", "")


def back_up(store: Store, path: Path) -> None:
    """Writes a backup, and checks it before it replaces another. It is safe while ticks run and pages are served."""
    prepare_to_write(path)
    if path.resolve() in [Path(f"{store.path.resolve()}{suffix}") for suffix in _SUFFIXES] or (
        path.exists() and path.samefile(store.path)
    ):
        raise Refused(f"{path} is the database itself; name another file")
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder) / "backup"
            database_file.copy_to(store, draft)
            _check(store, draft, path)
            draft.chmod(0o600)
            draft.replace(path)
    except (OSError, sqlite3.DatabaseError) as error:
        _refuse_damaged(store, path)
        raise Refused(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None


def _check(store: Store, draft: Path, path: Path) -> None:
    if damage := database_file.damage_of(draft):
        _refuse_damaged(store, path)
        raise Refused(f"cannot write {path}: the copy came out damaged ({damage})")
    if not database_file.count_tables(draft) and path.exists() and database_file.count_tables(path):
        raise Refused(f"{store.path} holds no table, so it does not replace {path}, which does; name another file")


def _refuse_damaged(store: Store, path: Path) -> None:
    if damage := database_file.damage_of(store.path):
        raise Refused(f"{store.path} is damaged ({damage}), so no backup was written and {path} is left as it was")


def safety_backup(store: Store, occasion: str, now: Timestamp) -> Path:
    """A backup beside the database, before something is overwritten or deleted."""
    path = _unused_path(store.path, occasion, now)
    back_up(store, path)
    return path


def _unused_path(database: Path, occasion: str, now: Timestamp) -> Path:
    paths = (database.with_name(f"before-{occasion}-{now}-{number}.sqlite3") for number in count(1))
    return next(path for path in paths if not path.exists())


def restore(path: Path, now: Timestamp) -> Path:
    """Replaces everything by the backup, and returns the file that keeps what was there before."""
    database = database_path()
    if not path.is_file() or not os.access(path, os.R_OK):
        raise Refused(f"cannot read {path}: {'no permission' if path.is_file() else 'there is no such file'}")
    if database.exists() and path.samefile(database):
        raise Refused(f"{path} is the database itself; name a backup")
    with database_file.open_backup(path) as source:
        damaged = _move_away_if_damaged(database, now)
        with open_store() as store, tick_lock(store):
            kept = damaged or safety_backup(store, "restore", now)
            database_file.overwrite(store, source)
    return kept


def _move_away_if_damaged(database: Path, now: Timestamp) -> Path | None:
    if not database.exists() or not database_file.damage_of(database):
        return None
    kept = _unused_path(database, "restore", now)
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
    return kept
