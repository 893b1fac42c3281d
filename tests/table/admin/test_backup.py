"""Backup and restore."""

import sqlite3

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import backup
from spielleiter.table.model import store
from spielleiter.table.model.store import open_store
from tests.table.support import GERMAN_ORDERS, OTHER_TEXT, snapshot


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
