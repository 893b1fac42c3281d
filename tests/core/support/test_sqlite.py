from concurrent.futures import ThreadPoolExecutor

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.locks import file_lock
from spielleiter.core.support.sqlite import Database

FIRST, SECOND = "CREATE TABLE notes (text TEXT);", "ALTER TABLE notes ADD author TEXT DEFAULT 'nobody'"


def test_a_later_release_migrates_and_an_earlier_one_refuses(tmp_path):
    with Database.open(tmp_path / "db", [FIRST]) as database:
        database.execute("INSERT INTO notes VALUES (?)", "kept")
    with Database.open(tmp_path / "db", [FIRST, SECOND]) as database:
        assert database.execute("SELECT * FROM notes").fetchall() == [("kept", "nobody")]
    with pytest.raises(Refused, match="newer release"), Database.open(tmp_path / "db", [FIRST]):
        pass


def test_a_failed_migration_or_transaction_leaves_nothing(tmp_path):
    with pytest.raises(Refused, match="cannot use"), Database.open(tmp_path / "db", [FIRST, f"{SECOND}; NONSENSE"]):
        pass
    with Database.open(tmp_path / "db", [FIRST, SECOND]) as database:
        with pytest.raises(ZeroDivisionError), database.transaction():
            database.execute("INSERT INTO notes (text) VALUES ('lost')")
            raise ZeroDivisionError
        assert database.column("SELECT text FROM notes") == []


def test_many_may_open_a_new_database_at_once(tmp_path):
    def add(number):
        with Database.open(tmp_path / f"db{number // 6}", [FIRST]) as database, database.transaction():
            database.execute("INSERT INTO notes VALUES ('x')")
            return database.value("SELECT count(*) FROM notes")

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(add, range(30))) == sorted([1, 2, 3, 4, 5, 6] * 5)


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    with file_lock(tmp_path / "lock") as first, file_lock(tmp_path / "lock", 0.01) as second:
        assert (first, second) == (True, False)
    with file_lock(tmp_path / "lock") as third:
        assert third
