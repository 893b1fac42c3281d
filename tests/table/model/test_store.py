"""Opening and migrating the database."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.model import store
from spielleiter.table.model.store import open_store


def test_a_migration_runs_once_and_whole_or_not_at_all(driver, monkeypatch):
    scripts = [*store.migrations(), "CREATE TABLE later (id); SELECT broken();"]
    monkeypatch.setattr(store, "migrations", lambda: scripts)
    with pytest.raises(Refused, match="broken"), open_store():
        pass
    scripts[-1] = "CREATE TABLE later (id);"
    for _ in range(2):
        with open_store() as opened:
            assert opened.value("PRAGMA user_version") == len(scripts)
    scripts.pop()
    with pytest.raises(Refused, match="newer release"), open_store():
        pass


def test_a_database_is_durable_checks_references_and_is_marked_as_ours(private_home):
    with open_store() as opened:
        names = ("synchronous", "foreign_keys", "journal_mode", "application_id")
        assert [opened.value(f"PRAGMA {name}") for name in names] == [2, 1, "wal", int.from_bytes(b"SpLt")]
