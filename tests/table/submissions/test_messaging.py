"""Private messages between seats, by mail. Their page and API are tested with the web pages."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import amendments, forms
from spielleiter.table.model import message_queries
from spielleiter.table.submissions import messaging
from tests.table.support import GERMAN_ORDERS, OTHER_TEXT, POWERS, SPRING, address
from tests.table.test_secrecy import both_ways


@pytest.fixture
def driver(empty_driver):
    return empty_driver.open(messages=True, anonymous=True)


def sent(driver):
    return [(m.sender, m.addressees, m.text) for m in message_queries.of_table(driver.store, driver.table.row.id)]


@pytest.mark.parametrize(
    ("subject", "to"),
    [
        ("ST1111 – an Frankreich", ["FRANCE"]),
        ("ST1111 an frankreich", ["FRANCE"]),
        ("st1111-an Frankreich", ["FRANCE"]),
        ("ST1111 / An: Frankreich", ["FRANCE"]),
        ("AW: Re: ST1111 - to France and Italy: Belgium?", ["FRANCE", "ITALY"]),
        ("ST1111 – Nachricht an Österreich-Ungarn, England und die Türkei", ["AUSTRIA", "ENGLAND", "TURKEY"]),
        ("ST1111 – Deutschland – an Frankreich – F1901", ["FRANCE"]),
        ("ST1111 – Nachricht von Deutschland an Frankreich", ["FRANCE"]),
        ("Re: ST1111 – Nachricht von Russland", ["RUSSIA"]),
        ("ST1111 – an alle", [power for power in POWERS if power != "GERMANY"]),
    ],
)
def test_a_message_reaches_its_addressees_and_is_never_read_as_orders(driver, subject, to):
    driver.write("GERMANY")
    assert driver.write("GERMANY", f"{OTHER_TEXT}\nsnw", subject=subject).status == "message"
    assert sent(driver) == [("GERMANY", to, f"{OTHER_TEXT}\nsnw")]
    assert [mail.recipient for mail in driver.outbox(about="Nachricht von")] == list(map(address, to))
    assert driver.orders() == GERMAN_ORDERS and not driver.seat("GERMANY")["snw"] and driver.tasks() == []


@pytest.mark.parametrize(
    ("subject", "status"),
    [
        ("ST1111 – an Frankriech", "undelivered"),
        ("ST1111 – an Frankreich, Spanien", "undelivered"),
        ("ST1111 – an Deutschland", "undelivered"),
        ("Fwd: ST1111 – Nachricht von Frankreich", "undelivered"),
        ("Re: ST1111 – an Frankreich – Bestätigung", "undelivered"),
        ("ST1111 – Germany – S1901 – off to France!", "held"),
        ("ST1111 – Germany – S1901 – to be confirmed", "held"),
        ("ST1111 – an Frankreich – England", "held"),
        ("Re: ST1111 – Nachricht von Frankreich – Züge F1901", "held"),
        ("ST2222 – an Frankreich", "held"),
        ("ST1111 – Deutschland – F1901 – an den Spielleiter", "submission"),
        ("ST1111 – Deutschland – F1901 – es geht an die Arbeit", "submission"),
    ],
)
def test_in_doubt_nothing_is_passed_on_and_the_sender_is_told(driver, subject, status):
    written = len(driver.outbox())
    assert driver.write("GERMANY", OTHER_TEXT, subject=subject).status == status and sent(driver) == []
    assert [mail.recipient for mail in driver.outbox()[written:]] == [address("GERMANY")]
    assert bool(driver.orders()) == (status == "submission")


def test_a_message_holds_no_name_address_quote_or_credential_and_a_reply_goes_back(driver):
    driver.change(passwords=True)
    seat = driver.table.seats["GERMANY"]
    assert driver.write("GERMANY", "Hallo", subject="ST1111 – an Frankreich").status == "undelivered"
    text = f"Frieden? {seat.token}\nPasswort: {seat.password}\n\n> A Mun - Bur\n\n-- \n{seat.player}, germany@"
    driver.write("GERMANY", text, subject="ST1111 – an Frankreich")
    mail = driver.last_to("FRANCE")
    assert sent(driver) == [("GERMANY", ["FRANCE"], "Frieden? …")] and "Deutschland schreibt" in mail.text
    assert not any(word in repr(mail) for word in (seat.player, seat.token, seat.password, "germany@", "Bur"))
    reply = f"Ja.\nPasswort: {driver.table.seats['FRANCE'].password}\n\n> Frieden?"
    driver.write("FRANCE", reply, subject=f"Re: {mail.subject}")
    assert sent(driver)[1] == ("FRANCE", ["GERMANY"], "Ja.")


def test_an_anonymous_table_hides_an_unmarked_signature(driver):
    driver.write("GERMANY", "Frieden?\n\nPlayer 4 (Germany@Example.org)", subject="ST1111 – an Frankreich")
    assert sent(driver) == [("GERMANY", ["FRANCE"], "Frieden?\n\n… (…)")]


def test_a_message_leaves_no_trace_for_anybody_else(driver):
    def play(text=None):
        if text:
            driver.write("GERMANY", text, subject="ST1111 – an Frankreich")
        driver.play_round()
        for outgoing in driver.outbox("FRANCE"):
            driver.store.execute("DELETE FROM outbox WHERE id = ?", outgoing.id)
        driver.store.execute("DELETE FROM outbox WHERE in_reply_to IS NOT NULL")

    silent, talking = both_ways(driver, play, lambda: play("Presse: Gegen England!"), "GERMANY")
    assert silent == talking and len(sent(driver)) == 1


def test_a_held_message_is_admitted_as_a_message(driver):
    mail = driver.write("GERMANY", SPRING["GERMANY"], subject="ST1111 – an Italien", sender="other@example.org")
    assert mail.status == "held" and sent(driver) == []
    driver.act_on(mail, forms.Admit(seat="Germany"))
    assert sent(driver) == [("GERMANY", ["ITALY"], SPRING["GERMANY"])] and driver.orders() == []
    with pytest.raises(Refused, match="already"):
        driver.act_on(mail, forms.Admit())


def test_without_the_setting_nothing_is_passed_on_and_switching_it_on_is_explained(empty_driver):
    driver = empty_driver.open()
    assert driver.write("GERMANY", "Frieden?", subject="ST1111 – an Frankreich").status == "no_orders"
    assert driver.write("GERMANY", OTHER_TEXT, subject="ST1111 – an Frankreich").status == "held"
    assert sent(driver) == [] and not driver.outbox(about="Nachricht von")
    driver.change(messages=True)
    assert "ST1111 – an Österreich" in driver.last_to("GERMANY").text


def test_limits_and_removal(empty_driver, monkeypatch):
    driver = empty_driver.open("SPQR", "bee-race", messages=True, send_mail=False)
    monkeypatch.setattr(messaging, "MAX_MESSAGES_AN_HOUR", 1)
    statuses = [driver.write("Anna", text, subject="SPQR – an Bodo").status for text in ("x" * 5001, "Eins", "Zwei")]
    assert statuses == ["undelivered", "message", "undelivered"] and "pro Stunde" in driver.last_to("Anna").text
    amendments.remove_table(driver.store, "SPQR", driver.now)
    assert driver.store.value("SELECT count(*) FROM messages") == 0
