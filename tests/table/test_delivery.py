"""A mail gets its address, links and password when it is sent."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import forms
from spielleiter.table.admin.status import outgoing_status
from spielleiter.table.model.account import Site
from spielleiter.table.model.addresses import normal_address
from spielleiter.table.outgoing.delivery import as_file, as_sent
from spielleiter.table.schedule.sending import set_delivery_status
from tests.table.support import address

pytestmark = pytest.mark.usefixtures("blank_pictures")


def texts(mail):
    return [part.get_content() for part in mail.walk() if part.get_content_maintype() == "text"]


def test_a_queued_receipt_follows_its_seat_to_the_new_address(mailbox, smtp, driver):
    driver.write("GERMANY")
    old = driver.seat("GERMANY")["link"]
    driver.act(forms.SetAddress("Germany", "gerd@example.org"))
    driver.tick()
    assert smtp.mails(address("GERMANY")) == [] and len(smtp.mails("gerd@example.org", "Bestätigung")) == 1
    for opening in smtp.mails("gerd@example.org", "Partiebeginn"):
        assert all(driver.seat("GERMANY")["link"] in text and old not in text for text in texts(opening))


def test_of_two_copies_the_one_for_a_removed_address_is_dropped_and_cannot_be_sent_again(mailbox, smtp, driver):
    driver.act(forms.SetAddress("Germany", "germany@example.org, work@example.org"))
    driver.write("GERMANY")
    driver.act(forms.SetAddress("Germany", "work@example.org"))
    driver.tick()
    assert smtp.mails(address("GERMANY")) == [] and len(smtp.mails("work@example.org", "Bestätigung")) == 1
    with pytest.raises(Refused, match="no longer in use"):
        set_delivery_status(driver.store, [driver.outbox("GERMANY", "Bestätigung")[0].id], "waiting", driver.now)


def test_a_replaced_player_gets_only_the_farewell_and_the_successor_none_of_their_mail(mailbox, smtp, driver):
    driver.write("GERMANY")
    driver.act(forms.Replace("Germany", "Nora", "nora@example.org"))
    assert outgoing_status(as_sent(driver.store, driver.outbox("GERMANY", "Bestätigung")[0]))["to"] == []
    driver.tick()
    assert [mail["Subject"] for mail in smtp.mails(address("GERMANY"))] == ["ST1111 – Mitteilung"]
    assert len(smtp.mails("nora@example.org")) == 1


def test_links_and_password_are_those_of_the_moment_of_sending(mailbox, smtp, empty_driver):
    driver = empty_driver.open(passwords=True)
    driver.act(forms.RenewLink("Italy"))
    driver.act(forms.RenewLink("Turkey", revoke=True))
    driver.store.configure("site", Site("https://example.org/a&b"))
    assert b"127.0.0.1" not in as_file(driver.store, driver.outbox()[0])
    driver.tick()
    assert not any("127.0.0.1" in text for mail in smtp.mails() for text in texts(mail))
    plain, html = texts(smtp.mails(address("ITALY"))[0])
    seat = driver.table.seats["ITALY"]
    assert f"https://example.org/a&b/play/{seat.token}" in plain and f"Passwort: {seat.password}" in plain
    assert f"https://example.org/a&amp;b/play/{seat.token}" in html
    assert all("/play/" not in text and "gesperrt" in text for text in texts(smtp.mails(address("TURKEY"))[0]))


def test_a_notice_goes_to_the_game_masters_present_address(mailbox, smtp, driver):
    driver.store.configure("site", Site(notify="old@example.org"))
    driver.write("GERMANY", sender="stranger@example.org")
    driver.store.configure("site", Site(notify="new@example.org"))
    driver.tick()
    assert (len(smtp.mails("old@example.org")), len(smtp.mails("new@example.org"))) == (0, 1)


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("hans@weiß.de", "hans@xn--wei-7ka.de"),
        ("Hans@WEISS.de", "hans@weiss.de"),
        ("hans@Müller.de", "hans@xn--mller-kva.de"),
        ("hans@xn--wei-7ka.de", "hans@xn--wei-7ka.de"),
        ("hans@βόλος.gr", "hans@xn--nxasmm1c.gr"),
        ("hans@wei..de", None),
    ],
)
def test_an_international_domain_stays_itself(written, normal):
    assert normal_address(written) == normal
