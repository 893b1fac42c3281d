"""A request for a later deadline, orders in advance, and the calendar feed."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import DAY
from spielleiter.table.admin import forms
from tests.table.support import DEADLINE, GERMAN_ORDERS
from tests.table.test_secrecy import both_ways
from tests.web.tables.pages import play
from tests.web.tables.test_seat_api import api

AUTUMN = "A Ruh - Bel\nA Kie - Hol\nF Den H\nAufbau: A Mun, A Ber"


def ask(client, driver, deadline="2021-01-11T20:00", **fields):
    return client.post(api(driver, "extension"), json={"round": 1, "deadline": deadline, **fields})


def leave(client, driver, orders=AUTUMN, number=2):
    return client.post(api(driver, "advance"), json={"round": number, "orders": orders})


def test_a_later_deadline_is_granted_with_one_act_that_names_nobody(driver, client):
    assert ask(client, driver, reason="Urlaub").json()["deadline"] == "2021-01-11T20:00:00+01:00"
    (news,) = driver.tick().news
    assert "Urlaub" in news.en and driver.table.row.deadline == DEADLINE
    driver.act(forms.Grant("Germany"))
    told = driver.last_to("ITALY").text
    assert driver.table.row.deadline == DEADLINE + 3 * DAY and driver.tasks() == []
    assert "11.1.2021" in told and "Urlaub" not in told and "Germany" not in driver.record(public_only=True)
    with pytest.raises(Refused, match="no open request"):
        driver.act(forms.Grant("Germany"))


def test_a_request_is_refused_declined_or_lapses(driver, client):
    times = ["2021-01-08T20:00", "2021-04-01T20:00", "soon"]
    assert [ask(client, driver, time).status_code for time in times] == [422] * 3
    assert ask(client, driver, round=2).status_code == 409 and driver.tasks() == []
    ask(client, driver)
    assert [mail.recipient for mail in driver.act(forms.Decline("Germany")).mails] == ["germany@example.org"]
    ask(client, driver)
    driver.play_round()
    assert driver.tasks() == [] and client.get(api(driver, "state")).json()["extension"] is None


def test_orders_in_advance_count_for_their_round_alone_until_others_come(driver, client):
    assert [leave(client, driver, number=n).status_code for n in (1, 3)] == [409, 409]
    assert leave(client, driver, "Bin im Urlaub").status_code == 422
    assert leave(client, driver).json()["stored"] and driver.orders() == []
    driver.all_write()
    assert driver.orders() == GERMAN_ORDERS and driver.pass_deadline().resolved
    assert driver.orders() == ["A KIE - HOL", "A RUH - BEL", "F DEN H"]
    assert "im Voraus" in driver.last_to("GERMANY").text
    assert leave(client, driver).status_code == 409 and client.get(api(driver, "state")).json()["advance"] is None
    driver.write("GERMANY", "A Ruh - Mun")
    assert driver.orders() == ["A RUH - MUN"]
    leave(client, driver, number=3)
    assert not leave(client, driver, "", 3).json()["stored"]
    driver.play_round()
    assert driver.orders() == []


def test_a_take_back_returns_orders_in_advance_and_a_replacement_gets_none(driver, client):
    driver.play_round()
    leave(client, driver, number=3)
    driver.act(forms.TakeBack())
    assert "A Ruh - Bel" in driver.last_to("GERMANY").text and driver.table.seats["GERMANY"].advance is None
    leave(client, driver)
    driver.act(forms.Replace("Germany", "Nora", "nora@example.org"))
    driver.act(forms.Resolve())
    assert driver.round == 2 and driver.orders() == []


def test_nobody_else_learns_of_a_request_or_of_orders_in_advance(driver, client):
    others = [api(driver, "state", "ITALY"), play(driver, "ITALY"), "/tables/ST1111/", "/tables/ST1111/deadline.ics"]
    pages = []
    driver.all_write()

    def course(is_away):
        if is_away:
            assert ask(client, driver, reason="Urlaub").is_success and leave(client, driver).is_success
        pages.append([client.get(address).text for address in others])
        assert driver.pass_deadline().resolved

    present, away = both_ways(driver, lambda: course(False), lambda: course(True), "GERMANY")
    assert present == away and pages[0] == pages[1]


def test_the_calendar_follows_the_deadline(empty_driver, client):
    driver = empty_driver.open("Ölmühle " + "ä" * 32)

    def feed():
        answer = client.get(client.get(api(driver, "state")).json()["calendar"])
        assert answer.headers["content-type"].startswith("text/calendar")
        assert all(len(line) <= 75 and line.decode() for line in answer.content.split(b"\r\n")[:-1])
        return dict(line.split(":", 1) for line in answer.text.replace("\r\n ", "").splitlines())

    first = feed()
    assert (first["DTSTART"], first["SUMMARY"]) == ("20210108T190000Z", f"{driver.name}: ZAT für Frühjahr 1901")
    driver.act(forms.MoveDeadline("2021-07-01 20:00"))
    moved = feed()
    assert (moved["DTSTART"], moved["UID"]) == ("20210701T180000Z", first["UID"])
    assert int(moved["SEQUENCE"]) > int(first["SEQUENCE"])
    driver.act(forms.Pause())
    assert "DTSTART" not in feed()
