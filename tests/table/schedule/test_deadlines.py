"""Deadlines, reminders, snw, NMR and grace."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.admin import forms
from spielleiter.table.model.account import Site
from spielleiter.table.model.times import DAY, HOUR, parse_time
from spielleiter.table.schedule import rounds
from tests.table.support import DEADLINE, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING, START


def nmrs(desk):
    return {name: seat["nmr"] for name, seat in desk.status["seats"].items() if seat["nmr"]}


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
def test_weekday_and_local_time_stay_across_daylight_saving(empty_desk, first, second):
    desk = empty_desk.open(deadline=first)
    desk.play_round()
    assert desk.status["deadline"] == second


@pytest.mark.parametrize(("delay", "weeks"), [(-84 * HOUR, 0), (-83 * HOUR, 1), (84 * HOUR, 1), (85 * HOUR, 2)])
def test_the_next_deadline_is_the_first_regular_one_half_a_period_after_the_report(desk, delay, weeks):
    desk.all_write(adding="snw")
    assert desk.tick(DEADLINE + delay).resolved == ["ST1111"]
    assert desk.table.row.deadline == DEADLINE + weeks * 7 * DAY


def test_a_new_period_counts_from_the_coming_deadline(desk):
    desk.play_round()
    desk.change(period_days=14)
    desk.play_round()
    assert desk.table.row.deadline == DEADLINE + 21 * DAY


def test_one_reminder_goes_out_a_day_before(desk):
    desk.write("GERMANY")
    desk.tick(DEADLINE - DAY - 1)
    assert desk.outbox(about="Erinnerung") == []
    desk.tick(DEADLINE - DAY)
    desk.tick(DEADLINE - HOUR)
    assert len(desk.outbox(about="Erinnerung")) == 7
    assert "Es zählt jetzt" in desk.last_to("GERMANY").text and "bisher keine Züge" in desk.last_to("ITALY").text


def test_a_lost_reminder_excuses_nothing(desk):
    desk.all_write(but=["ITALY"])
    desk.pass_deadline()
    assert desk.outbox(about="Erinnerung") == [] and nmrs(desk) == {"ITALY": 1}


@pytest.mark.parametrize("ending", ["", "> snw", "kein snw"])
def test_the_round_is_resolved_early_only_when_every_counting_mail_says_snw(desk, ending):
    desk.all_write(adding="set no wait")
    desk.write("GERMANY", f"{OTHER_TEXT}\n{ending}")
    desk.write("GERMANY", "A Mun - Bur\nsnw")
    assert desk.tick().resolved == []
    desk.write("GERMANY", f"{OTHER_TEXT}\nSNW")
    assert desk.tick().resolved == ["ST1111"]
    assert desk.tick().resolved == []


def test_an_nmr_is_announced_without_a_name_and_gives_everybody_72_hours(desk):
    desk.all_write(but=["ITALY"])
    assert desk.tick(DEADLINE + HOUR).resolved == []
    assert (nmrs(desk), desk.status["deadline"]) == ({"ITALY": 1}, "2021-01-11T20:00:00+01:00")
    assert len(desk.outbox(about="NMR")) == 7 and "bisher keine Züge" in desk.last_to("ITALY").text
    assert "Ital" not in desk.last_to("GERMANY").text + desk.record(public_only=True)
    desk.write("ITALY")
    desk.write("GERMANY", OTHER_TEXT, at=DEADLINE + 72 * HOUR)
    assert desk.tick().resolved == [] and desk.orders() == OTHER_ORDERS
    assert desk.pass_deadline().resolved == ["ST1111"]
    assert (nmrs(desk), desk.table.row.deadline) == ({"ITALY": 1}, DEADLINE + 7 * DAY)


def test_mail_just_after_the_deadline_counts_in_the_grace_but_the_nmr_stays(desk):
    desk.all_write(but=["ITALY"])
    mail = desk.write("ITALY", at=DEADLINE + 1)
    desk.tick()
    assert (desk.seat("ITALY")["counting"], nmrs(desk)) == (mail.message_id, {"ITALY": 1})


def test_a_grace_that_nobody_could_know_of_begins_when_it_is_announced(desk):
    desk.tick(DEADLINE + 5 * DAY)
    assert desk.table.row.deadline == DEADLINE + 8 * DAY


def test_with_orders_still_missing_the_table_waits_for_the_game_master(desk):
    desk.store.configure("site", Site(notify="me@example.org"))
    desk.all_write(but=["ITALY"])
    for _ in range(3):
        desk.pass_deadline()
    assert (desk.round, desk.status["waiting"], nmrs(desk)) == (1, "orders", {"ITALY": 1})
    assert len(desk.outbox("me")) == 1 and "wartet auf die Entscheidung" in desk.last_to("GERMANY").text
    late = desk.write("ITALY")
    assert desk.status["late"] == [late.id] and "kam zu spät" in desk.last_to("me").text
    desk.act(forms.Resolve())
    assert desk.status["state"]["units"]["ITALY"] == ["A ROM", "A VEN", "F NAP"]


def test_a_second_nmr_gets_no_grace_and_a_replacement_starts_afresh(desk):
    desk.all_write(but=["ITALY"])
    desk.pass_deadline()
    desk.write("ITALY")
    desk.pass_deadline()
    desk.all_write(but=["ITALY"])
    desk.pass_deadline()
    assert (desk.status["waiting"], desk.table.row.deadline, nmrs(desk)) == ("orders", DEADLINE + 7 * DAY, {"ITALY": 2})
    desk.act(forms.Replace("Italien", "Nora", "nora@example.org"))
    assert (desk.status["stage"], desk.table.row.deadline, nmrs(desk)) == ("open", desk.now + 72 * HOUR, {})
    desk.write("ITALY", desk.template("ITALY"), sender="nora@example.org")
    assert desk.pass_deadline().resolved == ["ST1111"]


def test_under_nmr_hold_the_round_is_resolved_at_the_deadline(empty_desk):
    desk = empty_desk.open(nmr="hold")
    desk.all_write(but=["ITALY"])
    assert desk.pass_deadline().resolved == ["ST1111"] and nmrs(desk) == {"ITALY": 1}


def test_the_bee_race_goes_on_without_a_silent_player(empty_desk):
    desk = empty_desk.open("SPQR", "bee-race")
    desk.all_write(but=["Cem"])
    assert desk.pass_deadline().resolved == ["SPQR"] and nmrs(desk) == {"Cem": 1}
    assert desk.write("Cem", "Stachel: 3", subject="SPQR - Cem - Runde 1").status == "other_round"


@pytest.mark.parametrize("adding", ["", "snw"])
def test_a_seat_with_nothing_to_order_is_never_waited_for(desk, adding):
    state = desk.status["state"]
    del state["units"]["ITALY"]
    desk.open("Sechs", state=state).all_write(adding=adding)
    assert "Sechs" in (desk.tick() if adding else desk.pass_deadline()).resolved and nmrs(desk) == {}


def test_timely_mail_that_is_held_suspends_the_nmr_until_it_is_dismissed(desk):
    desk.all_write(but=["FRANCE"])
    held = desk.write("FRANCE", OTHER_TEXT)
    desk.pass_deadline()
    assert (desk.status["waiting"], nmrs(desk)) == ("held_mail", {})
    desk.act_on(held, forms.Dismiss())
    desk.tick()
    assert (desk.status["stage"], nmrs(desk)) == ("grace", {"FRANCE": 1})


def test_an_nmr_is_withdrawn_by_orders_that_came_in_time_or_by_the_game_master(desk):
    desk.all_write(but=["ITALY", "FRANCE", "TURKEY"])
    strayed = desk.write("FRANCE", sender="work@example.org")
    desk.pass_deadline()
    with pytest.raises(Refused, match="still missing"):
        desk.act(forms.Excuse("Turkey"))
    desk.act_on(strayed, forms.Admit(seat="France"))
    desk.act(forms.Enter("Italy", SPRING["ITALY"], "8.1.2021 19:00"))
    desk.act(forms.Enter("Turkey", SPRING["TURKEY"]))
    assert nmrs(desk) == {"TURKEY": 1}
    desk.pass_deadline()
    desk.act(forms.Excuse("Turkey"))
    assert nmrs(desk) == {} and "The NMR of Turkey in Spring 1901 is withdrawn" in desk.record()


@pytest.mark.parametrize("adding", ["", "snw"])
def test_under_release_gm_orders_close_but_the_report_waits(empty_desk, adding):
    desk = empty_desk.open(release="gm")
    desk.all_write(adding=adding)
    assert (desk.tick() if adding else desk.pass_deadline()).resolved == []
    assert desk.status["waiting"] == "approval" and desk.outbox(about="Auswertung") == []
    assert desk.write("GERMANY", OTHER_TEXT, at=desk.now + 1).status == "late"
    desk.act(forms.Resolve())
    assert len(desk.outbox(about="Auswertung")) == len(POWERS)


def test_a_table_that_fails_stops_no_other_and_recovers(desk, monkeypatch):
    desk.all_write()
    desk.open("SPQR", "bee-race")
    play = rounds.play
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "play", lambda table: play(table) if table.name == "SPQR" else 1 / 0)
        done = desk.pass_deadline()
    assert done.resolved == ["SPQR"] and "ST1111: ZeroDivisionError" in done.problems[0].en
    assert desk.tick(desk.now + HOUR).resolved == ["ST1111"]


def test_a_failure_before_the_deadline_does_not_make_the_table_miss_it(desk, monkeypatch):
    desk.all_write()
    with monkeypatch.context() as patch:
        patch.setattr("spielleiter.table.schedule.deadlines.remind", lambda table: 1 / 0)
        assert desk.tick().problems
    desk.tick(START + DAY)
    assert desk.pass_deadline().resolved == ["ST1111"]
