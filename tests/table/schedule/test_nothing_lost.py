import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import backup
from spielleiter.table.model import store
from spielleiter.table.model.records import Mail
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import all_tables
from spielleiter.table.schedule import tick
from tests.support import spielleiter
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, SWARMS, Desk


@pytest.fixture
def race(mailbox, empty_desk, blank_pictures):
    """Its opening mails are sent, everybody's orders lie in the mailbox, and the deadline has come."""
    desk = empty_desk.open("SPQR", "bee-race")
    desk.tick()
    for (player, swarm), folder in zip(SWARMS.items(), ["INBOX", "Werbung", "INBOX"], strict=True):
        mailbox.deliver(desk.letter(player, f"{swarm}: 3"), DEADLINE, folder)
    return desk


def outcome(desk):
    mails = [(mail.message_id, mail.status) for mail in desk.store.select(Mail, "1 ORDER BY id")]
    written = [(outgoing.recipient, outgoing.subject, outgoing.text, outgoing.status) for outgoing in desk.outbox()]
    return desk.status, desk.record(), mails, written


def test_after_a_kill_before_any_write_the_next_tick_completes_the_work(race, post):
    race.store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    home = race.store.path.parent.parent
    script = Path(__file__).with_name("killed_ticks.py")
    subprocess.run([sys.executable, "-P", script, home, str(DEADLINE + 1)], check=True, timeout=1200)
    sent = Counter(mail["Message-ID"] for mail in post.mails())
    outcomes = {}
    for folder in [home / "whole", *home.glob("killed-*")]:
        with open_store(folder) as copy:
            desk = Desk(copy, "SPQR")
            outcomes[folder.name] = outcome(desk)
            assert desk.round == 2 and len(desk.outbox(about="Auswertung")) == len(SWARMS)
            assert all(sent[outgoing.message_id] for outgoing in desk.outbox())
    assert len(outcomes) > 30 and [name for name in outcomes if outcomes[name] != outcomes["whole"]] == []
    # Only a kill between sending a mail and noting that repeats it: once for each receipt and report.
    assert Counter(sent.values())[2] == 2 * len(SWARMS) and max(sent.values()) == 2


def test_ticks_at_once_take_resolve_and_send_everything_once(race, post):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: spielleiter("table", "tick", "--now", "2021-01-08T20:01"), range(3)))
    assert [run.returncode for run in runs] == [0, 0, 0], runs
    assert "".join(run.stdout for run in runs) == "Mails taken: 3. Resolved: SPQR. Mails sent: 6.\n"
    assert race.round == 2
    assert sorted(mail["Message-ID"] for mail in post.mails()) == sorted(each.message_id for each in race.outbox())


def test_a_tick_that_cannot_have_its_turn_says_so(desk, monkeypatch):
    monkeypatch.setattr(tick, "LOCK_SECONDS", 0)
    with tick.alone(desk.store), pytest.raises(Refused, match="another tick"):
        desk.tick()


def test_the_mail_of_a_table_whose_game_is_not_installed_waits_for_it(desk, caplog):
    raw = desk.letter("GERMANY", OTHER_TEXT)
    desk.store.execute("UPDATE tables SET game = 'gone'")
    with pytest.raises(Refused, match="ST1111 plays the game gone, which is not installed"):
        desk.receive(raw)
    assert len(desk.tick().problems) == 1 and caplog.records == [] and all_tables(desk.store, desk.now) == []
    desk.store.execute("UPDATE tables SET game = 'diplomacy'")
    assert desk.tick().taken == 1 and desk.orders() == OTHER_ORDERS


def test_a_resolved_round_is_never_computed_again(desk, monkeypatch):
    desk.play_round()
    report, state = desk.table.resolved(1).text, desk.status["state"]
    monkeypatch.setattr(type(desk.table.game), "resolve", None)
    desk.tick()
    assert (desk.table.resolved(1).text, desk.table.game.write_state(desk.table.position.state)) == (report, state)


def test_a_backup_brings_everything_back_and_what_it_replaces_is_kept(desk, tmp_path):
    desk.write("GERMANY")
    before = outcome(desk)
    backup.back_up(desk.store, tmp_path / "copy")
    desk.write("GERMANY", OTHER_TEXT)
    after = outcome(desk)
    kept = backup.restore(tmp_path / "copy", desk.now)
    assert outcome(desk) == before
    backup.restore(kept, desk.now)
    assert outcome(desk) == after


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"?" * len(data), lambda data: data[:9000]])
def test_a_backup_replaces_a_damaged_database(desk, tmp_path, monkeypatch, damage):
    desk.write("GERMANY")
    backup.back_up(desk.store, tmp_path / "copy")
    monkeypatch.setenv("SPIELLEITER_HOME", str(tmp_path))
    (tmp_path / "tables").mkdir()
    store.database_path().write_bytes(damage((tmp_path / "copy").read_bytes()))
    assert backup.restore(tmp_path / "copy", desk.now).exists()
    with open_store() as desk.store:
        assert desk.orders() == GERMAN_ORDERS


def test_what_is_no_sound_backup_is_refused_and_changes_nothing(desk, tmp_path):
    backup.back_up(desk.store, tmp_path / "copy")
    (tmp_path / "cut").write_bytes((tmp_path / "copy").read_bytes()[:9000])
    (tmp_path / "text").write_text("name,email\n" * 100)
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE tables (id)").connection.close()
    sqlite3.connect(tmp_path / "copy").execute("PRAGMA user_version = 999").connection.close()
    desk.write("GERMANY")
    causes = {"cut": "damaged", "text": "no backup", "other": "no backup", "copy": "newer release", "absent": "no such"}
    for name, cause in causes.items():
        with pytest.raises(Refused, match=cause):
            backup.restore(tmp_path / name, desk.now)
    with pytest.raises(Refused, match="the database itself"):
        backup.back_up(desk.store, desk.store.path)
    assert desk.orders() == GERMAN_ORDERS


def test_a_migration_runs_once_and_whole_or_not_at_all(desk, monkeypatch):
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
