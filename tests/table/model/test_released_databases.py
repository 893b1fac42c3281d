"""The databases that releases have written still open. `write_fixture.py` says what is in them."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from spielleiter.core.referee.verify import verify
from spielleiter.core.support.times import DAY
from spielleiter.table.admin import forms
from spielleiter.table.admin.backup import restore
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.status import mail_status
from spielleiter.table.mail.headers import digest
from spielleiter.table.model.account import account_of, remove_account, set_account, site_of
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.records import Mail, StoredRow
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import table_named
from spielleiter.table.outgoing.delivery import as_file
from spielleiter.table.schedule.intake import table_of
from tests.support import ROOT
from tests.table.support import DEADLINE, MASTER, address

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture(params=["0.1.0"])
def driver(request, empty_driver, tmp_path):
    (tmp_path / "backup").write_bytes(gzip.decompress((FIXTURES / f"tables-{request.param}.sqlite3.gz").read_bytes()))
    empty_driver.name, empty_driver.now = "ST1111", DEADLINE + 4 * DAY
    restore(tmp_path / "backup", empty_driver.now)
    return empty_driver


def test_every_row_of_it_can_be_read(driver, blank_pictures):
    store = driver.store
    empty = {kind.stored_in for kind in StoredRow.__subclasses__() if not store.select(kind, "1")}
    assert empty <= {"messages"}, "only what the release did not have may be empty"
    assert (account_of(store).address, site_of(store).public_url) == (MASTER, "https://games.example.org")
    for mail in store.select(Mail, "1"):
        assert digest(raw_mail(store, mail)) == mail.digest
        assert mail_status(table_of(store, mail, driver.now), mail)["verdict"]
    assert all(outgoing.message_id.encode() in as_file(store, outgoing) for outgoing in driver.outbox())


def test_its_finished_game_still_verifies(driver):
    table = table_named(driver.store, "SPQR", driver.now)
    replay = as_replay(table)
    assert (len(replay.rounds), replay.ending.winners, table.row.state["players"]["Anna"]["kujambel"]) == (
        2,
        ["Anna"],
        1200,
    )
    verify(replay)


def test_its_running_game_goes_on(driver):
    assert (driver.seat("ITALY")["nmr"], driver.seat("TURKEY")["player"], len(driver.status["held"])) == (1, "Nora", 1)
    assert driver.orders() == ["A BUR - BEL", "F HOL H"] and "Frieden!" in driver.table.resolved(1).text
    remove_account(driver.store)
    driver.act(forms.Resolve())
    assert "BEL" in driver.status["state"]["centres"]["GERMANY"]
    verify(as_replay(driver.table))


def test_opened_in_mid_game_it_migrates_sends_its_queued_mail_rightly_and_plays_on(
    mailbox, smtp, empty_driver, blank_pictures, tmp_path
):
    account, driver = account_of(empty_driver.store), empty_driver
    (tmp_path / "tables.sqlite3").write_bytes(gzip.decompress((FIXTURES / "tables-0.1.0.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as released, released:
        # What the released `table address` does to the seat.
        released.execute("UPDATE seats SET addresses = '[\"gerd@example.org\"]' WHERE name = 'GERMANY'")
        released.execute("UPDATE senders SET address = 'gerd@example.org' WHERE address = 'germany@example.org'")
        queued = released.execute("SELECT message_id FROM outbox WHERE recipient = 'france@example.org'").fetchall()
    with open_store(tmp_path) as driver.store:
        driver.name, driver.now = "ST1111", DEADLINE + 30 * DAY
        set_account(driver.store, account, driver.now)
        assert driver.tick().problems == []
        assert [seat["nmr"] for seat in driver.status["seats"].values()] == [0, 0, 0, 0, 1, 0, 0]
        assert driver.table.row.deadline == DEADLINE + 35 * DAY
        assert [(mail["Message-ID"],) for mail in smtp.mails(address("FRANCE"))][: len(queued)] == queued
        assert smtp.mails(address("GERMANY")) == [] and smtp.mails("gerd@example.org", "Bestätigung")
        assert [mail["Subject"] for mail in smtp.mails(address("TURKEY"))] == ["ST1111 – Mitteilung"]
        bodies = [
            part.get_content() for mail in smtp.mails() for part in mail.walk() if part.get_content_maintype() == "text"
        ]
        assert not any("127.0.0.1" in body for body in bodies)
        assert driver.seat("TURKEY")["link"] in smtp.mails("nora@example.org")[0].get_body(["plain"]).get_content()
        for _ in range(2):
            for name, seat in driver.table.seats.items():
                mailbox.deliver(driver.make_mail(name, driver.template(name), sender=seat.addresses[0]), driver.now)
            assert driver.pass_deadline().resolved == ["ST1111"]
        verify(as_replay(driver.table))
