"""One list says what needs the game master, and notices follow it."""

import pytest

from spielleiter.core.support.times import DAY
from spielleiter.table.admin import forms
from spielleiter.table.model.account import Site
from spielleiter.table.schedule.tasks import all_tasks
from tests.table.support import DEADLINE, SPRING

ILL = "Ich bin krank, kannst du den ZAT verschieben?"


@pytest.fixture
def driver(driver):
    driver.store.configure("site", Site(notify="me@example.org"))
    return driver


def test_a_players_words_reach_the_game_master_once_and_stay_until_marked_as_read(driver):
    mail = driver.write("GERMANY", ILL)
    assert "an die Spielleitung weitergeleitet" in driver.last_to("GERMANY").text
    driver.tick()
    driver.play_round()
    (notice,) = driver.outbox("me")
    assert ILL in notice.text and driver.tasks("words") == [f"Germany writes in mail {mail.id}: “{ILL}”"]
    driver.act_on(mail, forms.Read())
    assert driver.tasks("words") == []


@pytest.mark.parametrize(
    ("above", "below", "words"),
    [
        ("Hallo Spielleiter,\nhier meine Züge für das Frühjahr:", "Viele Grüße\nGerd Müller", ""),
        ("Hi,", "Thanks!\nSent from my iPhone", ""),
        ("", "snw\nRemis: nein\nPresse: Wer will Frieden?\nEnde Presse\n-- \nFirma Müller, Bonn", ""),
        (ILL, "Gruß", ILL),
        ("Hallo,", "Nächste Woche bin ich verreist.\nLG", "Nächste Woche bin ich verreist."),
        ("", "Gruß Gerd\nPS: Meine Adresse ändert sich bald.", "PS: Meine Adresse ändert sich bald."),
    ],
)
def test_beside_orders_only_words_that_are_more_than_courtesy_are_passed_on(driver, above, below, words):
    mail = driver.write("GERMANY", f"{above}\n\n{SPRING['GERMANY']}\n\n{below}")
    assert (mail.status, mail.words) == ("submission", words)


def test_late_mail_is_listed_until_it_is_decided(driver):
    driver.change(release="gm")
    driver.all_write()
    driver.pass_deadline()
    late = driver.write("GERMANY")
    assert "came late" in driver.tasks("late")[0] and "kam zu spät" in driver.last_to("me").text
    driver.act_on(late, forms.Admit())
    assert driver.tasks("late") == [] and "approval" in driver.tasks("round")[0]


def test_a_player_without_an_address_is_listed_and_notified(driver):
    driver.open("SPQR", "bee-race").amend("add_player", player="Dora", swarms="Wabe")
    driver.tick()
    assert "Dora hat noch keine Adresse" in driver.last_to("me").text
    assert [task.table for task in all_tasks(driver.store, driver.now) if task.kind == "address"] == ["SPQR"]
    driver.act(forms.SetAddress("Dora", "dora@example.org"))
    assert driver.tasks("address") == []


def test_a_settled_task_is_gone_before_the_next_tick(driver):
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    driver.pass_deadline()
    assert "Orders are still missing" in driver.tasks("round")[0]
    driver.act(forms.Enter("Italy", SPRING["ITALY"]))
    assert driver.tasks("round") == []


def test_a_deadline_at_which_no_tick_ran_is_listed(driver):
    driver.now = DEADLINE + DAY
    assert "the program has not run since" in driver.tasks("round")[0]
