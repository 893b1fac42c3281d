"""A backup is one SQLite file with every table, mail and setting. The mail password is not in it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from spielleiter.core.errors import Refused
from spielleiter.core.files import prepare_to_write
from spielleiter.table.store import APPLICATION_ID, Store, migrations
from spielleiter.table.tick import alone
from spielleiter.table.times import Moment


def back_up(store: Store, path: Path) -> None:
    """Safe while ticks and pages are at work."""
    prepare_to_write(path)
    if path.exists() and path.samefile(store.path):
        raise Refused(f"{path} is the database itself; name another file")
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "backup"
        with closing(sqlite3.connect(draft)) as copy:
            store.connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.chmod(0o600)
        draft.replace(path)


def restore(store: Store, path: Path, now: Moment) -> Path:
    """Replaces everything by the backup, and returns the file that keeps what was there before."""
    if not path.is_file():
        raise Refused(f"cannot read {path}: there is no such file")
    if path.samefile(store.path):
        raise Refused(f"{path} is the database itself; name a backup")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
        _check(source, path)
        with alone(store):
            earlier = len(list(store.path.parent.glob("before-restore-*")))
            kept = store.path.with_name(f"before-restore-{now}-{earlier + 1}.sqlite3")
            back_up(store, kept)
            source.backup(store.connection)
            store.migrate()
    return kept


def _check(source: sqlite3.Connection, path: Path) -> None:
    try:
        kind, version, health = (
            source.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "integrity_check")
        )
    except sqlite3.DatabaseError as error:
        raise Refused(f"{path} is damaged or no backup of tables: {error}") from None
    if kind != APPLICATION_ID or health != "ok":
        raise Refused(f"{path} is damaged or no backup of tables")
    if version > len(migrations()):
        raise Refused(f"{path} was written by a newer release of Spielleiter; please update")
