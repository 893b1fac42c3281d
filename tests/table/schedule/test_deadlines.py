"""Deadlines, reminders, snw, NMR and grace."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import DAY, HOUR, parse_time
from spielleiter.table.admin import forms
from spielleiter.table.model.account import Site
from spielleiter.table.schedule import rounds
from tests.table.support import DEADLINE, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING, START


def nmrs(driver):
    return {name: seat["nmr"] for name, seat in driver.status["seats"].items() if seat["nmr"]}


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-08 20:00",
        "8.1.2027 20:00",
        "Fr, 08.01.27, 20 Uhr",
        "2027-01-08T19:00Z",
        "2027-01-08T20:00:00+01:00",
        "8. 1. 2027\u00a020.00",
    ],
)
def test_a_deadline_is_read_as_iso_and_as_germans_write_it(text):
    assert parse_time(text) == 1799434800


@pytest.mark.parametrize("text", ["", "2027-01-08", "8.1.2027", "31.2.2027 20:00", "1/8/2027 20:00", "8.1.9999 20:00"])
def test_a_deadline_that_is_none_or_ambiguous_is_refused(text):
    with pytest.raises(Refused, match="write it like"):
        parse_time(text)


@pytest.mark.parametrize(
    ("first", "second"),
    [("26.3.2021 20:00", "2021-04-02T20:00:00+02:00"), ("29.10.2021 20:00", "2021-11-05T20:00:00+01:00")],
)
def test_weekday_and_local_time_stay_across_daylight_saving(empty_driver, first, second):
    driver = empty_driver.open(deadline=first)
    driver.play_round()
    assert driver.status["deadline"] == second


@pytest.mark.parametrize(("delay", "weeks"), [(-84 * HOUR, 0), (-83 * HOUR, 1), (84 * HOUR, 1), (85 * HOUR, 2)])
def test_the_next_deadline_is_the_first_regular_one_half_a_period_after_the_report(driver, delay, weeks):
    driver.all_write(adding="snw")
    assert driver.tick(DEADLINE + delay).resolved == ["ST1111"]
    assert driver.table.row.deadline == DEADLINE + weeks * 7 * DAY


def test_a_new_period_counts_from_the_coming_deadline(driver):
    driver.play_round()
    driver.change(period_days=14)
    driver.play_round()
    assert driver.table.row.deadline == DEADLINE + 21 * DAY


def test_one_reminder_goes_out_a_day_before(driver):
    driver.write("GERMANY")
    driver.tick(DEADLINE - DAY - 1)
    assert driver.outbox(about="Erinnerung") == []
    driver.tick(DEADLINE - DAY)
    driver.tick(DEADLINE - HOUR)
    assert len(driver.outbox(about="Erinnerung")) == 7
    assert "Es zählt jetzt" in driver.last_to("GERMANY").text and "bisher keine Züge" in driver.last_to("ITALY").text


def test_a_lost_reminder_excuses_nothing(driver):
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    assert driver.outbox(about="Erinnerung") == [] and nmrs(driver) == {"ITALY": 1}


@pytest.mark.parametrize("ending", ["", "> snw", "kein snw"])
def test_the_round_is_resolved_early_only_when_every_counting_mail_says_snw(driver, ending):
    driver.all_write(adding="set no wait")
    driver.write("GERMANY", f"{OTHER_TEXT}\n{ending}")
    driver.write("GERMANY", "A Mun - Bur\nsnw")
    assert driver.tick().resolved == []
    driver.write("GERMANY", f"{OTHER_TEXT}\nSNW")
    assert driver.tick().resolved == ["ST1111"]
    assert driver.tick().resolved == []


def test_an_nmr_is_announced_without_a_name_and_gives_everybody_72_hours(driver):
    driver.all_write(but=["ITALY"])
    assert driver.tick(DEADLINE + HOUR).resolved == []
    assert (nmrs(driver), driver.status["deadline"]) == ({"ITALY": 1}, "2021-01-11T20:00:00+01:00")
    assert len(driver.outbox(about="NMR")) == 7 and "bisher keine Züge" in driver.last_to("ITALY").text
    assert "Ital" not in driver.last_to("GERMANY").text + driver.record(public_only=True)
    driver.write("ITALY")
    driver.write("GERMANY", OTHER_TEXT, at=DEADLINE + 72 * HOUR)
    assert driver.tick().resolved == [] and driver.orders() == OTHER_ORDERS
    assert driver.pass_deadline().resolved == ["ST1111"]
    assert (nmrs(driver), driver.table.row.deadline) == ({"ITALY": 1}, DEADLINE + 7 * DAY)


def test_mail_just_after_the_deadline_counts_in_the_grace_but_the_nmr_stays(driver):
    driver.all_write(but=["ITALY"])
    mail = driver.write("ITALY", at=DEADLINE + 1)
    driver.tick()
    assert (driver.seat("ITALY")["counting"], nmrs(driver)) == (mail.message_id, {"ITALY": 1})


def test_a_grace_that_nobody_could_know_of_begins_when_it_is_announced(driver):
    driver.tick(DEADLINE + 5 * DAY)
    assert driver.table.row.deadline == DEADLINE + 8 * DAY


def test_with_orders_still_missing_the_table_waits_for_the_game_master(driver):
    driver.store.configure("site", Site(notify="me@example.org"))
    driver.all_write(but=["ITALY"])
    for _ in range(3):
        driver.pass_deadline()
    assert (driver.round, driver.status["waiting"], nmrs(driver)) == (1, "orders", {"ITALY": 1})
    assert len(driver.outbox("me")) == 1 and "wartet auf die Entscheidung" in driver.last_to("GERMANY").text
    late = driver.write("ITALY")
    assert driver.status["late"] == [late.id] and "kam zu spät" in driver.last_to("me").text
    driver.act(forms.Resolve())
    assert driver.status["state"]["units"]["ITALY"] == ["A ROM", "A VEN", "F NAP"]


def test_a_second_nmr_gets_no_grace_and_a_replacement_starts_afresh(driver):
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    driver.write("ITALY")
    driver.pass_deadline()
    driver.all_write(but=["ITALY"])
    driver.pass_deadline()
    assert (driver.status["waiting"], driver.table.row.deadline, nmrs(driver)) == (
        "orders",
        DEADLINE + 7 * DAY,
        {"ITALY": 2},
    )
    driver.act(forms.Replace("Italien", "Nora", "nora@example.org"))
    assert (driver.status["stage"], driver.table.row.deadline, nmrs(driver)) == ("open", driver.now + 72 * HOUR, {})
    driver.write("ITALY", driver.template("ITALY"), sender="nora@example.org")
    assert driver.pass_deadline().resolved == ["ST1111"]


def test_under_nmr_hold_the_round_is_resolved_at_the_deadline(empty_driver):
    driver = empty_driver.open(nmr="hold")
    driver.all_write(but=["ITALY"])
    assert driver.pass_deadline().resolved == ["ST1111"] and nmrs(driver) == {"ITALY": 1}


def test_the_bee_race_goes_on_without_a_silent_player(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.all_write(but=["Cem"])
    assert driver.pass_deadline().resolved == ["SPQR"] and nmrs(driver) == {"Cem": 1}
    assert driver.write("Cem", "Stachel: 3", subject="SPQR - Cem - Runde 1").status == "late"


@pytest.mark.parametrize("adding", ["", "snw"])
def test_a_seat_with_nothing_to_order_is_never_waited_for(driver, adding):
    state = driver.status["state"]
    del state["units"]["ITALY"]
    driver.open("Sechs", state=state).all_write(adding=adding)
    assert "Sechs" in (driver.tick() if adding else driver.pass_deadline()).resolved and nmrs(driver) == {}


def test_timely_mail_that_is_held_suspends_the_nmr_until_it_is_dismissed(driver):
    driver.all_write(but=["FRANCE"])
    held = driver.write("FRANCE", OTHER_TEXT)
    driver.pass_deadline()
    assert (driver.status["waiting"], nmrs(driver)) == ("held_mail", {})
    driver.act_on(held, forms.Dismiss())
    driver.tick()
    assert (driver.status["stage"], nmrs(driver)) == ("grace", {"FRANCE": 1})


def test_an_nmr_is_withdrawn_by_orders_that_came_in_time_or_by_the_game_master(driver):
    driver.all_write(but=["ITALY", "FRANCE", "TURKEY"])
    strayed = driver.write("FRANCE", sender="work@example.org")
    driver.pass_deadline()
    with pytest.raises(Refused, match="still missing"):
        driver.act(forms.Excuse("Turkey"))
    driver.act_on(strayed, forms.Admit(seat="France"))
    driver.act(forms.Enter("Italy", SPRING["ITALY"], "8.1.2021 19:00"))
    driver.act(forms.Enter("Turkey", SPRING["TURKEY"]))
    assert nmrs(driver) == {"TURKEY": 1}
    driver.pass_deadline()
    driver.act(forms.Excuse("Turkey"))
    assert nmrs(driver) == {} and "The NMR of Turkey in Spring 1901 is withdrawn" in driver.record()


@pytest.mark.parametrize("adding", ["", "snw"])
def test_under_release_gm_orders_close_but_the_report_waits(empty_driver, adding):
    driver = empty_driver.open(release="gm")
    driver.all_write(adding=adding)
    assert (driver.tick() if adding else driver.pass_deadline()).resolved == []
    assert driver.status["waiting"] == "approval" and driver.outbox(about="Auswertung") == []
    assert driver.write("GERMANY", OTHER_TEXT, at=driver.now + 1).status == "late"
    driver.act(forms.Resolve())
    assert len(driver.outbox(about="Auswertung")) == len(POWERS)


def test_a_table_that_fails_stops_no_other_and_recovers(driver, monkeypatch):
    driver.all_write()
    driver.open("SPQR", "bee-race")
    play = rounds.play
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "play", lambda table: play(table) if table.name == "SPQR" else 1 / 0)
        done = driver.pass_deadline()
    assert done.resolved == ["SPQR"] and "ST1111: ZeroDivisionError" in done.problems[0].en
    assert driver.tick(driver.now + HOUR).resolved == ["ST1111"]


def test_a_failure_before_the_deadline_does_not_make_the_table_miss_it(driver, monkeypatch):
    driver.all_write()
    with monkeypatch.context() as patch:
        patch.setattr("spielleiter.table.schedule.deadlines.remind", lambda table: 1 / 0)
        assert driver.tick().problems
    driver.tick(START + DAY)
    assert driver.pass_deadline().resolved == ["ST1111"]
