"""Ticks that are killed, run at once or meet a missing game lose nothing."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import all_tables
from spielleiter.table.schedule import tick
from tests.support import spielleiter
from tests.table.support import DEADLINE, OTHER_ORDERS, OTHER_TEXT, SWARMS, TableDriver, snapshot


@pytest.fixture
def race(mailbox, empty_driver, blank_pictures):
    """Its opening mails are sent, everybody's orders lie in the mailbox, and the deadline has come."""
    driver = empty_driver.open("SPQR", "bee-race")
    driver.tick()
    for (player, swarm), folder in zip(SWARMS.items(), ["INBOX", "Werbung", "INBOX"], strict=True):
        mailbox.deliver(driver.make_mail(player, f"{swarm}: 3"), DEADLINE, folder)
    return driver


def test_after_a_kill_before_any_write_the_next_tick_completes_the_work(race, smtp):
    race.store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    home = race.store.path.parent.parent
    script = Path(__file__).with_name("killed_ticks.py")
    subprocess.run([sys.executable, "-P", script, home, str(DEADLINE + 1)], check=True, timeout=1200)
    sent = Counter(mail["Message-ID"] for mail in smtp.mails())
    outcomes = {}
    for folder in [home / "whole", *home.glob("killed-*")]:
        with open_store(folder) as copy:
            driver = TableDriver(copy, "SPQR")
            outcomes[folder.name] = snapshot(driver)
            assert driver.round == 2 and len(driver.outbox(about="Auswertung")) == len(SWARMS)
            assert all(sent[outgoing.message_id] for outgoing in driver.outbox())
    assert len(outcomes) > 30 and [name for name in outcomes if outcomes[name] != outcomes["whole"]] == []
    # Only a kill between sending a mail and noting that repeats it: at the update or its commit, for each
    # receipt and report.
    assert Counter(sent.values())[2] == 2 * 2 * len(SWARMS) and max(sent.values()) == 2


def test_ticks_at_once_take_resolve_and_send_everything_once(race, smtp):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: spielleiter("table", "tick", "--now", "2021-01-08T20:01"), range(3)))
    assert [run.returncode for run in runs] == [0, 0, 0], runs
    assert "".join(run.stdout for run in runs) == "Mails taken: 3. Resolved: SPQR. Mails sent: 6.\n"
    assert race.round == 2
    assert sorted(mail["Message-ID"] for mail in smtp.mails()) == sorted(each.message_id for each in race.outbox())


def test_a_tick_that_cannot_have_its_turn_says_so(driver, monkeypatch):
    monkeypatch.setattr(tick, "LOCK_SECONDS", 0)
    with tick.tick_lock(driver.store), pytest.raises(Refused, match="another tick"):
        driver.tick()


def test_the_mail_of_a_table_whose_game_is_not_installed_waits_for_it(driver, caplog):
    raw = driver.make_mail("GERMANY", OTHER_TEXT)
    driver.store.execute("UPDATE tables SET game = 'gone'")
    with pytest.raises(Refused, match="ST1111 plays the game gone, which is not installed"):
        driver.receive(raw)
    assert len(driver.tick().problems) == 1 and caplog.records == [] and all_tables(driver.store, driver.now) == []
    driver.store.execute("UPDATE tables SET game = 'diplomacy'")
    assert driver.tick().taken == 1 and driver.orders() == OTHER_ORDERS


def test_a_resolved_round_is_never_computed_again(driver, monkeypatch):
    driver.play_round()
    report, state = driver.table.resolved(1).text, driver.status["state"]
    monkeypatch.setattr(type(driver.table.game), "resolve", None)
    driver.tick()
    assert (driver.table.resolved(1).text, driver.table.game.write_state(driver.table.position.state)) == (
        report,
        state,
    )
