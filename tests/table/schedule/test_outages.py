"""Our failure is never a player's NMR, and the game master hears of it. Through Dovecot and aiosmtpd."""

import socket
import ssl
import threading
from contextlib import contextmanager

import pytest
import trustme

from spielleiter.core.settings import changed
from spielleiter.core.support.times import DAY, HOUR, MINUTE
from spielleiter.table.admin import forms
from spielleiter.table.mail import connection
from spielleiter.table.mail.account_check import check_account, end_mended_outages
from spielleiter.table.model.account import PASSWORD_VARIABLE, Site, account_of, set_account
from spielleiter.table.model.records import Mail
from spielleiter.table.schedule.sending import set_delivery_status
from tests.table.servers import HOST, PASSWORD, SmtpServer, free_ports
from tests.table.support import DEADLINE, OTHER_ORDERS, OTHER_TEXT, POWERS, START, address

pytestmark = pytest.mark.usefixtures("blank_pictures")
QUOTA = "550 5.4.5 Daily user sending quota exceeded"


@pytest.fixture
def driver(mailbox, driver):
    driver.store.configure("site", Site(notify="me@example.org"))
    return driver


def change_account(driver, **changes):
    set_account(driver.store, changed(account_of(driver.store), changes), driver.now)


def nmrs(driver):
    return [name for name, seat in driver.status["seats"].items() if seat["nmr"]]


def inbox(mailbox):
    mailbox.client.select_folder("INBOX", readonly=True)
    return b"".join(
        mail[b"BODY[TEXT]"] for mail in mailbox.client.fetch(mailbox.client.search(), ["BODY.PEEK[TEXT]"]).values()
    )


@pytest.mark.parametrize("trouble", ["down", "quota", "login"])
def test_a_report_that_cannot_leave_gives_no_nmr_and_then_the_usual_notice(driver, mailbox, smtp, trouble):
    driver.tick()
    driver.all_write()
    if trouble == "down":
        change_account(driver, smtp_port=free_ports(1)[0])
    smtp.data_refusal = QUOTA if trouble == "quota" else None
    smtp.login_refusal = "454 4.7.0 Temporary authentication failure" if trouble == "login" else None
    assert driver.pass_deadline().resolved == ["ST1111"]
    done = driver.tick(DEADLINE + 8 * DAY)
    assert (nmrs(driver), driver.status["stage"], driver.status["waiting"]) == ([], "delayed", "unsent")
    assert "The deadline does not pass" in done.news[0].en and "refuses the user" not in done.problems[0].en
    assert b"Mail cannot be sent" in inbox(mailbox) and b"Der ZAT verstreicht nicht" in inbox(mailbox)
    assert driver.write("ITALY", driver.template("ITALY")).status == "submission"
    smtp.data_refusal = smtp.login_refusal = None
    if trouble == "down":
        change_account(driver, smtp_port=smtp.port)
    assert driver.tick(DEADLINE + 12 * DAY).problems == [] and driver.tasks() == []
    assert driver.table.row.deadline == DEADLINE + 21 * DAY and nmrs(driver) == []
    for power in POWERS:
        assert len(smtp.mails(address(power), "Auswertung")) == 1
        assert "29.1.2021" in smtp.mails(address(power))[-1].get_content()
    driver.pass_deadline()
    assert len(nmrs(driver)) == 6


@pytest.mark.parametrize(("sent", "weeks"), [(START + MINUTE, 0), (START + 3 * DAY, 0), (DEADLINE - HOUR, 1)])
def test_mail_that_leaves_late_but_before_the_deadline_still_gives_the_usual_notice(driver, sent, weeks):
    driver.tick(sent)
    assert driver.table.row.deadline == DEADLINE + weeks * 7 * DAY


def test_a_short_first_deadline_stands_if_the_opening_leaves_at_once(mailbox, empty_driver):
    driver = empty_driver.open(deadline="2.1.2021 20:00")
    driver.tick(START + 5 * MINUTE)
    assert driver.table.row.deadline == START + DAY


def test_one_refused_seat_holds_the_deadline_until_its_address_is_mended(driver, smtp):
    smtp.refusals = {address("ITALY"): "550 5.1.1 no such user"}
    driver.tick()
    driver.all_write(but=["ITALY", "TURKEY"])
    driver.pass_deadline()
    assert nmrs(driver) == [] and "not been sent to Italy." in driver.tasks("round")[0]
    assert "no such user" in smtp.mails("me@example.org")[0].get_content()
    driver.act(forms.SetAddress("Italy", "nora@example.org"))
    driver.tick()
    assert driver.table.row.deadline == DEADLINE + 7 * DAY and driver.tasks() == []


def test_the_game_master_may_resolve_anyway_and_only_seats_that_were_sent_the_round_get_an_nmr(driver, smtp):
    smtp.refusals = {address("ITALY"): "451 4.3.0 not now"}
    driver.tick()
    driver.all_write(but=["ITALY", "TURKEY"])
    driver.pass_deadline()
    driver.act(forms.Resolve())
    assert (driver.round, nmrs(driver)) == (2, ["TURKEY"])


def test_the_deadline_passes_once_the_unsent_seat_has_ordered_all_the_same(driver, smtp):
    smtp.refusals = {address("ITALY"): "550 5.1.1 no such user"}
    driver.tick()
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    driver.write("ITALY", at=DEADLINE + DAY)
    assert driver.tick().resolved == ["ST1111"] and nmrs(driver) == []


def test_mail_that_the_game_master_has_sent_by_hand_counts_as_sent(driver, smtp):
    set_delivery_status(driver.store, [outgoing.id for outgoing in driver.outbox()], "sent", driver.now)
    driver.pass_deadline()
    assert nmrs(driver) == POWERS


def test_news_that_a_pause_is_over_must_be_sent_too(driver, smtp):
    driver.act(forms.Pause())
    driver.tick()
    smtp.data_refusal = QUOTA
    driver.act(forms.Resume())
    driver.pass_deadline()
    assert (nmrs(driver), driver.status["waiting"]) == ([], "unsent")


@pytest.mark.parametrize(
    ("answer", "status", "others"),
    [
        ("550 5.1.1 The email account that you tried to reach does not exist", "refused", 6),
        ("550 Requested action not taken: mailbox unavailable", "refused", 6),
        ("552 5.2.2 Mailbox over quota", "waiting", 6),
        ("550 5.7.1 Relaying denied", "waiting", 6),
        ("554 Transaction failed", "waiting", 6),
        ("550 Too many messages today", "waiting", 0),
        ("452 4.5.3 Sending limit reached", "waiting", 0),
        (QUOTA, "waiting", 0),
    ],
)
def test_only_a_refusal_of_the_recipient_is_final(driver, smtp, answer, status, others):
    smtp.refusals = {address("AUSTRIA"): answer}
    driver.tick()
    assert (driver.last_to("AUSTRIA").status, len(smtp.mails(about="Partiebeginn"))) == (status, others)
    assert answer in " ".join(driver.tasks())


def test_a_server_that_refuses_the_login_is_asked_less_and_less_often(driver, smtp):
    smtp.login_refusal, tried = "535 5.7.8 Bad credentials", []
    for minute in range(18):
        before = smtp.logins
        assert "refuses the user name or password" in driver.tick(START + minute * MINUTE).problems[0].en
        tried += [minute] if smtp.logins > before else []
    assert tried == [0, 1, 2, 4, 8, 16]


def test_an_unreadable_mailbox_is_notified_once_and_a_mended_one_is_not_listed(driver, smtp, monkeypatch):
    change_account(driver, junk_folder="Gone")
    driver.tick()
    driver.tick(START + HOUR)
    (notice,) = smtp.mails("me@example.org")
    assert "The mailbox cannot be read" in notice.get_content() and driver.tasks("account")
    change_account(driver, junk_folder=None)
    assert driver.tasks() == []
    monkeypatch.setenv(PASSWORD_VARIABLE, "wrong")
    driver.tick()
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    assert driver.tasks("account")
    end_mended_outages(driver.store, check_account(account_of(driver.store), Site()))
    assert driver.tasks() == []


def test_a_mail_that_cannot_be_fetched_is_named_and_all_else_goes_on(driver, mailbox, smtp):
    driver.tick()
    driver.all_write(but=["GERMANY"])
    mailbox.deliver_unreadable(driver.make_mail("GERMANY", "Werbung", sender="spam@example.org"), START)
    mailbox.deliver(driver.make_mail("GERMANY", OTHER_TEXT), START + HOUR)
    done = driver.pass_deadline()
    assert (done.resolved, done.problems) == (["ST1111"], [])
    assert "It lies in INBOX, UID 1." in smtp.mails("me@example.org")[0].get_content()
    assert driver.tick().news == []


@pytest.mark.parametrize("outcome", ["mended", "dismissed"])
def test_a_mail_that_cannot_be_fetched_may_hold_the_missing_orders(driver, mailbox, outcome):
    driver.tick()
    driver.all_write(but=["GERMANY"])
    path = mailbox.deliver_unreadable(driver.make_mail("GERMANY", OTHER_TEXT), START + HOUR)
    driver.pass_deadline()
    assert (nmrs(driver), driver.status["waiting"]) == ([], "held_mail")
    if outcome == "mended":
        path.chmod(0o600)
        assert driver.tick().resolved == ["ST1111"] and driver.tasks() == [] and nmrs(driver) == []
        counted = driver.store.get(Mail, driver.table.resolved(1).counted["GERMANY"])
        assert sorted(counted.content.reading.summary) == OTHER_ORDERS
    else:
        driver.act_on(driver.store.first(Mail, "cause = 'unfetched'"), forms.Dismiss())
        driver.tick()
        assert nmrs(driver) == ["GERMANY"]


@contextmanager
def scripted_imap(answer):
    """A server without encryption that gives this answer to a login."""

    def talk():
        client, _ = listener.accept()
        with client, client.makefile("rb") as lines:
            client.sendall(b"* OK [CAPABILITY IMAP4rev1] ready\r\n")
            for line in lines:
                tag, command = line.split()[:2]
                if command == b"LOGIN" and answer is None:
                    return
                said = answer if command == b"LOGIN" else b"OK done"
                client.sendall(b"* CAPABILITY IMAP4rev1\r\n" + tag + b" " + said + b"\r\n")

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=talk, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (b"NO [UNAVAILABLE] Backend down", "is unavailable for now, which is no fault of the password"),
        (b"NO [LIMIT] Too many connections", "has reached a limit"),
        (b"NO [AUTHENTICATIONFAILED] Invalid credentials", "refuses the user name or password"),
        (None, "ended the connection"),
    ],
)
def test_the_answer_to_a_login_is_put_into_words(driver, answer, words):
    with scripted_imap(answer) as port:
        change_account(driver, imap_port=port, imap_security="none")
        (problem,) = driver.tick().problems
    assert words in problem.en and "b'" not in problem.en and "Error" not in problem.en


@pytest.mark.parametrize("is_usual_port", [True, False])
def test_starttls_on_a_port_that_speaks_tls_says_what_to_choose(driver, dovecot, monkeypatch, is_usual_port):
    with SmtpServer(dovecot.certificate, "tls") as smtp:
        if is_usual_port:
            monkeypatch.setitem(connection._USUAL_PORTS["SMTP"], "tls", smtp.port)
        # On the usual port nothing may wait for the time to run out.
        monkeypatch.setattr("spielleiter.table.mail.smtp.TIMEOUT_SECONDS", None if is_usual_port else 0.2)
        change_account(driver, smtp_port=smtp.port)
        assert "choose SSL/TLS (security tls), or port 587" in driver.tick().problems[0].en


def test_tls_on_a_port_that_begins_without_says_what_to_choose(driver):
    change_account(driver, smtp_security="tls")
    assert "choose STARTTLS" in driver.tick().problems[0].en


def test_an_authority_without_key_usage_says_what_to_do(driver, monkeypatch, tmp_path):
    from cryptography import x509

    add, create = x509.CertificateBuilder.add_extension, ssl.create_default_context
    with monkeypatch.context() as patch:
        patch.setattr(
            x509.CertificateBuilder,
            "add_extension",
            lambda self, value, critical: self if isinstance(value, x509.KeyUsage) else add(self, value, critical),
        )
        authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def strict(**options):
        """The default from Python 3.13 on."""
        context = create(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    with SmtpServer(authority.issue_cert(HOST)) as smtp:
        monkeypatch.setattr(ssl, "create_default_context", strict)
        change_account(driver, smtp_port=smtp.port, ca_file=str(tmp_path / "ca.pem"))
        assert "anew with keyUsage=critical,keyCertSign" in driver.tick().problems[-1].en
