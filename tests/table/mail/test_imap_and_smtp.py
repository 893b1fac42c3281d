"""Through Dovecot and SMTP."""

import logging
from contextlib import contextmanager

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.settings import changed
from spielleiter.core.support.times import DAY, HOUR, MINUTE
from spielleiter.table.admin import forms
from spielleiter.table.mail import imap
from spielleiter.table.model.account import PASSWORD_VARIABLE, Site, account_of, set_account
from spielleiter.table.model.records import Mail
from spielleiter.table.schedule.sending import set_delivery_status
from tests.table.servers import PASSWORD, SmtpServer
from tests.table.support import (
    DEADLINE,
    GERMAN_ORDERS,
    OTHER_ORDERS,
    OTHER_TEXT,
    POWERS,
    SPRING,
    START,
    address,
    make_mail,
)

pytestmark = pytest.mark.usefixtures("blank_pictures")


def deliver_spring(driver, mailbox, at=DEADLINE - HOUR, but=()):
    for power in POWERS:
        if power not in but:
            mailbox.deliver(driver.make_mail(power, SPRING[power]), at)


def change_account(driver, **changes):
    set_account(driver.store, changed(account_of(driver.store), changes), driver.now)


@contextmanager
def outage(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv(PASSWORD_VARIABLE, "not-the-password")
        yield


def test_each_player_gets_a_report_of_their_own_as_text_and_html_with_the_map(mailbox, smtp, driver):
    deliver_spring(driver, mailbox)
    done = driver.pass_deadline()
    assert (done.taken, done.resolved, done.sent, done.problems) == (7, ["ST1111"], 21, [])
    assert all(len(recipients) == 1 for recipients, _ in smtp.taken)
    for power in POWERS:
        (report,) = smtp.mails(address(power), "Auswertung")
        assert report["Subject"] == "ST1111 – Auswertung F1901 – weiter mit H1901"
        assert (report["To"], report["Cc"], report["Auto-Submitted"]) == (address(power), None, "auto-generated")
        assert all("Österreich" in report.get_body([kind]).get_content() for kind in ("plain", "html"))
        assert next(report.iter_attachments()).get_content_type() == "image/png"
    assert {mail["Message-ID"] for mail in smtp.mails()} == {outgoing.message_id for outgoing in driver.outbox()}
    assert driver.tick().sent == 0


def test_arrival_is_the_servers_time_and_neither_the_date_header_nor_the_poll(mailbox, driver):
    deliver_spring(driver, mailbox, DEADLINE, but=["GERMANY"])
    mailbox.deliver(driver.make_mail("GERMANY", SPRING["GERMANY"], Date="Sat, 09 Jan 2021 10:00:00 +0100"), DEADLINE)
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT, Date="Mon, 04 Jan 2021 10:00:00 +0100"), DEADLINE + 1)
    driver.tick(DEADLINE + 2 * DAY)
    assert "A RUH" in driver.status["state"]["units"]["GERMANY"]
    assert [seat["nmr"] for seat in driver.status["seats"].values()] == [0] * 7


def test_ties_go_by_uid_and_otherwise_the_time_decides(mailbox, driver):
    mailbox.deliver(driver.make_mail("GERMANY", SPRING["GERMANY"]), START + HOUR)
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START + HOUR)
    mailbox.deliver(driver.make_mail("GERMANY", SPRING["GERMANY"]), START + HOUR - 1)
    assert driver.tick(START + DAY).taken == 3
    assert driver.orders() == OTHER_ORDERS


def test_flags_mean_nothing_and_are_left_alone(mailbox, driver):
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START, flags=["\\Seen", "\\Deleted"])
    mailbox.deliver(driver.make_mail("ITALY", SPRING["ITALY"]), START)
    assert driver.tick().taken == 2
    mailbox.client.select_folder("INBOX", readonly=True)
    assert mailbox.client.search("UNSEEN") == [2]


def test_junk_is_read_and_a_mail_moved_out_of_it_is_not_taken_twice(mailbox, driver):
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START, "Werbung")
    assert driver.tick().taken == 1
    mailbox.client.select_folder("Werbung")
    mailbox.client.move([1], "INBOX")
    assert driver.tick().taken == 0
    assert driver.orders() == OTHER_ORDERS


@pytest.mark.parametrize(("folder", "named"), [("Spamverdacht", None), ("Verdächtig", "Verdächtig")])
def test_a_junk_folder_is_also_known_by_its_name(mailbox, driver, folder, named):
    mailbox.client.create_folder(folder)
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START, folder)
    change_account(driver, junk_folder=named)
    assert driver.tick().taken == 1


def test_after_a_changed_uidvalidity_old_mail_is_recognised_and_new_mail_found(mailbox, driver):
    old = [driver.make_mail("GERMANY", text) for text in (OTHER_TEXT, SPRING["GERMANY"])]
    validities = set()
    for mails, taken in [(old, 2), ([driver.make_mail("ITALY", SPRING["ITALY"]), *reversed(old)], 1)]:
        mailbox.client.create_folder("Spam")
        validities.add(mailbox.client.folder_status("Spam")[b"UIDVALIDITY"])
        for raw in mails:
            mailbox.deliver(raw, START, "Spam")
        assert driver.tick().taken == taken
        mailbox.client.delete_folder("Spam")
    assert len(validities) == 2
    assert driver.orders() == GERMAN_ORDERS and driver.orders("ITALY")


def test_mail_from_long_before_the_account_is_left_in_peace(mailbox, driver):
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START - 30 * DAY)
    assert driver.tick().taken == 0


def test_of_mail_from_just_before_the_account_only_orders_are_answered(mailbox, driver):
    mailbox.deliver(driver.make_mail("GERMANY", "Meine Wünsche: FREITAG"), START - DAY)
    mailbox.deliver(driver.make_mail("ITALY", SPRING["ITALY"]), START - HOUR)
    assert driver.tick().taken == 2
    assert [outgoing.recipient for outgoing in driver.outbox()[len(POWERS) :]] == [address("ITALY")]


def test_an_outage_gives_nobody_an_nmr_and_timely_mail_counts_afterwards(mailbox, driver, monkeypatch):
    deliver_spring(driver, mailbox)
    with outage(monkeypatch):
        done = driver.tick(DEADLINE + DAY)
        assert "refuses the user name or password" in done.problems[0].en
        with pytest.raises(Refused, match="orders may still lie in the mailbox"):
            driver.act(forms.Resolve())
    assert driver.round == 1 and driver.tasks("account")
    assert driver.tick(DEADLINE + 5 * DAY).resolved == ["ST1111"]
    assert "NMR" not in driver.record() and not driver.tasks("account")


def test_a_fetch_that_began_before_the_deadline_does_not_pass_it(mailbox, driver, monkeypatch):
    driver.tick()
    deliver_spring(driver, mailbox, but=["GERMANY"])
    fetch = imap.fetch

    def slow_fetch(*arguments):
        fetch(*arguments)
        mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), DEADLINE)
        driver.now = DEADLINE + MINUTE

    with monkeypatch.context() as patch:
        patch.setattr(imap, "fetch", slow_fetch)
        assert driver.tick(DEADLINE - 1).resolved == []
    assert driver.tick().resolved == ["ST1111"]
    assert "NMR" not in driver.record()


def test_a_mail_taken_from_a_file_during_an_outage_gets_its_true_arrival_later(mailbox, driver):
    deliver_spring(driver, mailbox, but=["GERMANY"])
    raw = driver.make_mail("GERMANY", OTHER_TEXT)
    mailbox.deliver(raw, DEADLINE - HOUR)
    assert driver.receive(raw, DEADLINE + HOUR).status == "late"
    assert driver.tick().resolved == ["ST1111"]
    assert "A BUR" in driver.status["state"]["units"]["GERMANY"] and "NMR" not in driver.record()


def test_mail_in_the_grace_counts_however_late_we_look(mailbox, driver):
    driver.tick()
    deliver_spring(driver, mailbox, but=["GERMANY"])
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), DEADLINE + HOUR)
    driver.tick(DEADLINE + 2 * HOUR)
    assert (driver.orders(), driver.seat("GERMANY")["nmr"]) == (OTHER_ORDERS, 1)
    assert driver.outbox("GERMANY", "Nicht gewertet") == []


def test_unreadable_and_oversized_mail_is_held_while_the_rest_goes_on(mailbox, driver, monkeypatch):
    monkeypatch.setattr("spielleiter.table.mail.headers.MAX_MAIL_BYTES", 5000)
    monkeypatch.setattr("spielleiter.table.mail.imap.MAX_MAIL_BYTES", 5000)
    mailbox.deliver(b"\xff\xfe no mail at all", START)
    mailbox.deliver(driver.make_mail("ITALY", "Viel Text.\n" * 1000), START)
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START)
    assert driver.tick().problems == []
    assert [mail.cause for mail in driver.store.select(Mail, "1 ORDER BY id")] == ["unreadable", "too_large", None]
    assert driver.orders() == OTHER_ORDERS


def test_temporary_refusals_are_retried_and_permanent_ones_shown(mailbox, smtp, driver):
    driver.store.configure("site", Site(notify="me@example.org"))
    smtp.refusals = {address("ITALY"): "451 try again later", address("TURKEY"): "550 no such user"}
    done = driver.tick()
    assert done.sent == 5 + 1  # and the notice
    assert [problem.en for problem in done.problems] == ["A mail to turkey@example.org was refused: 550 no such user"]
    smtp.refusals = {}
    driver.tick(START + MINUTE)
    assert len(smtp.mails(address("ITALY"))) == 1 and smtp.mails(address("TURKEY")) == []
    assert "no such user" in smtp.mails("me@example.org")[0].get_content()
    set_delivery_status(driver.store, [driver.last_to("TURKEY").id], "waiting", driver.now)
    driver.tick()
    assert smtp.mails(address("TURKEY"))[0]["Message-ID"] == driver.last_to("TURKEY").message_id


def test_a_mail_that_the_server_hangs_up_on_does_not_block_the_others(mailbox, smtp, driver):
    smtp.hangs_up_on = {address("AUSTRIA")}
    for minute in range(4):
        driver.tick(START + minute * MINUTE)
    assert len(smtp.taken) == 6
    smtp.hangs_up_on = set()
    assert driver.tick(START + 2 * HOUR).sent == 1


def test_imap_with_starttls_and_smtp_with_tls_work_too(dovecot, mailbox, driver):
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START)
    with SmtpServer(dovecot.certificate, "tls") as smtp:
        change_account(
            driver, imap_security="starttls", imap_port=dovecot.plain_port, smtp_security="tls", smtp_port=smtp.port
        )
        done = driver.tick()
    assert (done.taken, done.sent, done.problems) == (1, 8, [])


def test_a_receipt_goes_to_the_registered_address_and_never_to_reply_to(mailbox, smtp, driver):
    driver.tick()
    smtp.taken.clear()
    raw = make_mail("Gerd <GERMANY@Example.org>", "ST1111 F1901", OTHER_TEXT, Reply_To="spy@example.org")
    mailbox.deliver(raw, START)
    driver.tick()
    assert [recipients for recipients, _ in smtp.taken] == [[address("GERMANY")]]
    assert smtp.mails()[0]["In-Reply-To"] == driver.seat("GERMANY")["counting"]


def test_the_password_is_neither_logged_nor_stored(mailbox, driver, caplog):
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START)
    with caplog.at_level(logging.DEBUG):
        assert driver.tick().sent == 8
    # `mail.log` is the test's SMTP server.
    ours = [record.getMessage() for record in caplog.records if record.name != "mail.log"]
    assert ours and not any(PASSWORD in line for line in ours)
    assert not any(PASSWORD in line for line in driver.store.connection.iterdump())
