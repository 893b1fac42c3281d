"""Backup and restore."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import backup
from spielleiter.table.model import database_file, store
from spielleiter.table.model.account import Site
from spielleiter.table.model.store import open_store
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_TEXT, snapshot


def test_a_backup_brings_everything_back_and_what_it_replaces_is_kept(driver, tmp_path):
    driver.write("GERMANY")
    before = snapshot(driver)
    backup.back_up(driver.store, tmp_path / "copy")
    driver.write("GERMANY", OTHER_TEXT)
    after = snapshot(driver)
    kept = backup.restore(tmp_path / "copy", driver.now)
    assert snapshot(driver) == before
    backup.restore(kept, driver.now)
    assert snapshot(driver) == after


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"?" * len(data), lambda data: data[:9000]])
def test_a_backup_replaces_a_damaged_database(driver, tmp_path, monkeypatch, damage):
    driver.write("GERMANY")
    backup.back_up(driver.store, tmp_path / "copy")
    monkeypatch.setenv("SPIELLEITER_HOME", str(tmp_path))
    (tmp_path / "tables").mkdir()
    store.database_path().write_bytes(damage((tmp_path / "copy").read_bytes()))
    assert backup.restore(tmp_path / "copy", driver.now).exists()
    with open_store() as driver.store:
        assert driver.orders() == GERMAN_ORDERS


def test_what_is_no_sound_backup_is_refused_and_changes_nothing(driver, tmp_path):
    backup.back_up(driver.store, tmp_path / "copy")
    (tmp_path / "cut").write_bytes((tmp_path / "copy").read_bytes()[:9000])
    (tmp_path / "text").write_text("name,email\n" * 100)
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE tables (id)").connection.close()
    sqlite3.connect(tmp_path / "copy").execute("PRAGMA user_version = 999").connection.close()
    driver.write("GERMANY")
    causes = {"cut": "damaged", "text": "no backup", "other": "no backup", "copy": "newer release", "absent": "no such"}
    for name, cause in causes.items():
        with pytest.raises(Refused, match=cause):
            backup.restore(tmp_path / name, driver.now)
    with pytest.raises(Refused, match="the database itself"):
        backup.back_up(driver.store, driver.store.path)
    assert driver.orders() == GERMAN_ORDERS


def overwrite(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new.ljust(len(old))))


def zero_a_page(path):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'raw_mails'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


DAMAGES = {
    "page": zero_a_page,
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "record": lambda path: overwrite(path, b'{"language":"de"', b"???"),
}


@pytest.fixture
def copied(driver, tmp_path, monkeypatch):
    """A second home with the same tables, which nobody has open, and a good backup of it."""
    driver.write("GERMANY")
    backup.back_up(driver.store, tmp_path / "good")
    monkeypatch.setenv("SPIELLEITER_HOME", str(tmp_path))
    backup.restore(tmp_path / "good", driver.now)
    return tmp_path / "good"


@pytest.mark.parametrize("damage", [*DAMAGES, "deleted"])
def test_a_damaged_or_empty_database_does_not_replace_a_good_backup(copied, damage):
    good = copied.read_bytes()
    DAMAGES.get(damage, Path.unlink)(store.database_path())
    with pytest.raises(Refused, match=r"tables\.sqlite3 (is damaged|holds no table)"), open_store() as damaged:
        backup.back_up(damaged, copied)
    assert copied.read_bytes() == good and not list(copied.parent.glob(".backup-*"))


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_tick_notices_damage_until_a_backup_is_restored(copied, driver, damage):
    DAMAGES[damage](store.database_path())
    with pytest.raises(Refused, match=r"tables\.sqlite3 is damaged.*table restore"), open_store() as driver.store:
        driver.tick(DEADLINE + 1)
    backup.restore(copied, driver.now)
    with open_store() as driver.store:
        assert driver.tick().problems == [] and driver.orders() == GERMAN_ORDERS and driver.tasks("system") == []


def test_the_game_master_is_mailed_once_about_damage(mailbox, smtp, driver):
    driver.store.configure("site", Site(notify="me@example.org"))
    driver.store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    zero_a_page(driver.store.path)
    for _ in range(2):
        with pytest.raises(Refused, match="is damaged"):
            driver.tick()
    (notice,) = smtp.mails()
    assert "is damaged" in notice.get_content() and "is damaged" in driver.tasks("system")[0]


def test_a_backup_that_cannot_be_written_names_its_own_file(driver, tmp_path, monkeypatch):
    def fill_the_disk(store, path):
        with closing(sqlite3.connect(path)) as copy:
            copy.executescript("PRAGMA max_page_count = 1; CREATE TABLE full (id)")

    monkeypatch.setattr(database_file, "copy_to", fill_the_disk)
    with pytest.raises(Refused, match=r"cannot write .*copy: database or disk is full"):
        backup.back_up(driver.store, tmp_path / "copy")
