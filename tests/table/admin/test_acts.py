"""What the game master can do."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import Ending
from spielleiter.core.support.times import DAY, HOUR
from spielleiter.table.admin import amendments, forms, table_acts
from spielleiter.table.admin.export import as_replay
from spielleiter.table.model.table import find_table
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING

UNCLEAR = (
    "Deutschland\nA Ruh H\nA Kie - Hol\nF Den H\nAufbau: wenn der Zar mich mag dann A Mun, A Ber, sonst F Ber, A Mun"
)


def test_a_preview_changes_and_sends_nothing_but_goes_on_record(driver):
    driver.all_write()
    before, written = driver.status, len(driver.outbox())
    shown = table_acts.preview(driver.table)[1].report
    assert (driver.status, len(driver.outbox())) == (before, written) and "previewed" in driver.record()
    driver.act(forms.Resolve())
    assert driver.table.resolved(1).text == shown.text and driver.seat("ITALY")["nmr"] == 0


def test_resolving_twice_by_mistake_does_not_throw_a_round_away(driver):
    driver.play_round()
    with pytest.raises(Refused, match="nobody has ordered for Autumn 1901"):
        driver.act(forms.Resolve())
    driver.act(forms.Resolve(without_orders=True))
    assert driver.round == 3


@pytest.mark.parametrize(("regular", "following"), [(False, "2021-01-15T20:00"), (True, "2021-01-17T12:00")])
def test_a_moved_deadline_is_announced_and_lets_late_mail_count(driver, regular, following):
    driver.all_write()
    driver.write("GERMANY", OTHER_TEXT, at=DEADLINE + 1)
    with pytest.raises(Refused, match="in the past"):
        driver.act(forms.MoveDeadline("8.1.2021 19:00"))
    driver.act(forms.MoveDeadline("10.1.2021 12:00", regular))
    assert driver.orders() == OTHER_ORDERS and "Sonntag, 10.1.2021, 12:00" in driver.last_to("ITALY").text
    driver.pass_deadline()
    assert driver.status["deadline"].startswith(following)


def test_in_a_pause_nobody_is_late_and_nothing_is_resolved(driver):
    driver.act(forms.Pause())
    driver.tick(DEADLINE + 10 * DAY)
    driver.all_write(adding="snw")
    assert driver.tick().resolved == [] and "NMR" not in driver.record()
    driver.act(forms.Resume())
    assert driver.table.row.deadline == DEADLINE + 14 * DAY and driver.tick().resolved == ["ST1111"]


def test_a_replacement_is_welcomed_and_announced_and_the_old_player_is_a_stranger(driver):
    driver.write("ITALY")
    link = driver.seat("ITALY")["link"]
    with pytest.raises(Refused, match="already belongs to France"):
        driver.act(forms.Replace("Italy", "Nora", "france@example.org"))
    driver.act(forms.Replace("Italy", "Nora", "Nora <nora@example.org>"))
    seat = driver.seat("ITALY")
    assert (seat["player"], seat["counting"]) == ("Nora", None) and seat["link"] != link
    assert seat["link"] in driver.last_to("nora").text and driver.last_to("nora").pictures
    assert "Nora" in driver.last_to("TURKEY").text and "nora@example.org" in driver.last_to("TURKEY").text
    assert "@" not in driver.record(public_only=True)
    assert driver.write("ITALY").cause == "stranger"


def test_a_seat_can_have_several_addresses_and_each_gets_the_receipt(driver):
    driver.act(forms.SetAddress("Germany", "germany@example.org, work@example.org"))
    driver.write("GERMANY", sender="work@example.org")
    assert driver.orders() == GERMAN_ORDERS
    assert [outgoing.recipient for outgoing in driver.outbox(about="Bestätigung")] == driver.seat("GERMANY")[
        "addresses"
    ]


def test_a_link_can_be_renewed_and_revoked(driver):
    old = driver.seat("ITALY")["link"]
    driver.act(forms.RenewLink("Italy"))
    assert old != driver.seat("ITALY")["link"] and driver.seat("ITALY")["link"] in driver.last_to("ITALY").text
    driver.act(forms.RenewLink("Italy", revoke=True))
    assert driver.seat("ITALY")["link"] is None


@pytest.mark.parametrize(("answer", "built"), [("yes", "A BER"), ("no", "F BER")])
def test_an_unclear_condition_waits_for_a_ruling_which_stays_secret(driver, answer, built):
    driver.play_round()
    driver.all_write()
    driver.write("GERMANY", UNCLEAR)
    assert driver.pass_deadline().resolved == [] and driver.status["waiting"] == "ruling"
    assert "Zar" in driver.status["questions"][0]["text"]
    with pytest.raises(Refused, match="a ruling is needed first"):
        driver.act(forms.Resolve())
    driver.act(forms.Rule("1", answer))
    assert driver.tick().resolved == ["ST1111"] and built in driver.status["state"]["units"]["GERMANY"]
    assert "Zar" in driver.record() and "Zar" not in driver.record(public_only=True) + repr(as_replay(driver.table))
    verify(as_replay(driver.table))


def test_a_round_is_taken_back_corrected_and_resolved_again(driver):
    driver.all_write(but=["GERMANY"])
    misread = driver.write("GERMANY")
    driver.pass_deadline()
    early = driver.write("ITALY", driver.template("ITALY"))
    with pytest.raises(Refused, match="take that back first"):
        driver.act_on(misread, forms.Correct(OTHER_TEXT))
    driver.act(forms.TakeBack("Lesefehler"))
    assert len(driver.outbox(about="KORREKTUR")) == 7 and "Lesefehler" in driver.last_to("TURKEY").text
    assert driver.reload(early).status == "set_aside" and "zurückgelegt" in driver.last_to("ITALY").text
    assert driver.tick(driver.now + DAY).resolved == [] and driver.write("TURKEY").status == "late"
    driver.act_on(misread, forms.Correct(OTHER_TEXT))
    driver.act(forms.Resolve())
    assert "A BUR" in driver.status["state"]["units"]["GERMANY"] and driver.seat("ITALY")["counting"] is None
    assert driver.last_to("TURKEY").subject.startswith("ST1111 – KORREKTUR – Auswertung F1901")
    assert len(as_replay(driver.table).rounds) == 1
    verify(as_replay(driver.table))


def test_a_round_taken_back_keeps_the_orders_of_a_player_who_has_since_been_replaced(driver):
    driver.play_round()
    state = driver.status["state"]
    driver.act(forms.Replace("Italy", "Nora", "nora@example.org"))
    driver.act(forms.TakeBack())
    driver.act(forms.Resolve())
    assert driver.status["state"] == state


def test_several_rounds_can_be_taken_back_but_no_more_than_there_are(driver):
    start = driver.status["state"]
    for step in (
        driver.play_round,
        driver.play_round,
        lambda: driver.act(forms.TakeBack()),
        lambda: driver.act(forms.TakeBack()),
    ):
        step()
    assert (driver.status["state"], driver.orders()) == (start, GERMAN_ORDERS)
    with pytest.raises(Refused, match="no round has been resolved"):
        driver.act(forms.TakeBack())


def test_a_dispute_shows_the_player_arrival_raw_text_reading_and_verdict(driver):
    first = driver.write("GERMANY", at=DEADLINE - HOUR, X_Trace="as-it-came")
    driver.write("GERMANY", OTHER_TEXT)
    driver.act_on(first, forms.Show())
    text = driver.last_to("GERMANY").text
    assert all(part in text for part in ("19:00 Uhr", "X-Trace: as-it-came", "  A Mun - Ruh", "spätere ersetzt sie"))


def test_dismissing_the_counting_mail_lets_the_one_before_count(driver):
    driver.write("GERMANY")
    driver.act_on(driver.write("GERMANY", OTHER_TEXT), forms.Dismiss())
    assert driver.orders() == GERMAN_ORDERS and "verworfen" in driver.last_to("GERMANY").text


def test_entered_text_must_hold_an_order(driver):
    with pytest.raises(Refused, match="holds no order"):
        driver.act(forms.Enter("Italy", "Guten Tag"))
    with pytest.raises(Refused, match="has no seat 'Spain'"):
        driver.act(forms.Enter("Spain", SPRING["ITALY"]))


@pytest.mark.parametrize(
    ("form", "ending"),
    [
        (forms.Draw(), Ending("draw", POWERS)),
        (forms.Draw("England, Türkei"), Ending("draw", ["ENGLAND", "TURKEY"])),
        (forms.Concede("Russland"), Ending("concession", ["RUSSIA"])),
    ],
)
def test_the_game_ends_by_draw_or_concession_and_that_can_be_taken_back(driver, form, ending):
    driver.play_round()
    driver.act(form)
    replay = as_replay(driver.table)
    assert (replay.finished, replay.ending, len(driver.outbox(about="Partieende"))) == (True, ending, 7)
    verify(replay)
    assert driver.write("ITALY").status == "over" and driver.tick(DEADLINE + 30 * DAY).resolved == []
    driver.act(forms.TakeBack())
    assert (driver.status["stage"], driver.round) == ("open", 2)


def test_a_victory_ends_the_table(empty_driver):
    driver = empty_driver.open(rules={"centres_to_win": 5})
    driver.play_round()
    driver.all_write(but=[seat for seat in POWERS if seat != "RUSSIA"])
    driver.act(forms.Resolve())
    assert driver.status["stage"] == "finished" and driver.last_to("ITALY").subject.endswith("Partieende")
    assert as_replay(driver.table).standings["RUSSIA"].rank == 1
    verify(as_replay(driver.table))


def test_a_draw_needs_every_survivors_vote_and_votes_stay_secret(driver):
    driver.all_write(adding="Remis: ja")
    driver.write("GERMANY", f"{OTHER_TEXT}\nRemis: nein")
    driver.pass_deadline()
    assert driver.status["stage"] == "open" and "Remis" not in driver.last_to("ITALY").text
    driver.all_write(adding="Draw: yes")
    driver.pass_deadline()
    assert driver.status["ending"] == Ending("draw", POWERS) and "remis" in driver.last_to("ITALY").text


def test_changed_settings_and_rules_are_announced_and_stand_in_the_replay(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.play_round()
    driver.write("Anna", "Summsi: 7")
    driver.change({"max_distance": 8}, language="en")
    assert "Summsi: 7" in driver.seat("Anna")["orders"] and "now reads differently" in driver.last_to("Anna").text
    assert "Changed from Round 2 on" in driver.last_to("Cem").text and "Changed from" in driver.record(public_only=True)
    driver.pass_deadline()
    assert driver.status["state"]["racing"]["Summsi"]["order"] == 7
    verify(as_replay(driver.table))


def test_a_change_that_would_end_the_game_is_refused(driver):
    driver.open("Later", state=driver.status["state"] | {"phase": "S1905M"})
    with pytest.raises(Refused, match="already be over"):
        driver.change({"last_year": 1902})


def test_a_games_own_acts_book_add_and_remove_and_outlast_taking_back(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.play_round()
    driver.amend("book", player="Anna", reason="Regel 17", kujambel=200)
    driver.amend("add_player", "dora@example.org", player="Dora", swarms="Wabe")
    driver.amend("remove_player", player="Cem")
    assert driver.last_to("Dora").subject.startswith("SPQR – Dora – Runde 2")
    assert driver.write("Cem", "Stachel: 2").cause == "stranger"
    state = driver.status["state"]
    driver.act(forms.TakeBack())
    driver.act(forms.Resolve())
    assert driver.status["state"] == state and state["players"]["Anna"]["kujambel"] == 1200
    driver.play_round()
    verify(as_replay(driver.table))


def test_only_a_table_that_is_not_being_played_is_removed_and_a_copy_is_kept(driver):
    driver.play_round()
    with pytest.raises(Refused, match="end it first"):
        amendments.remove_table(driver.store, "ST1111", driver.now)
    driver.act(forms.Draw())
    assert amendments.remove_table(driver.store, "ST1111", driver.now)[1].is_file()
    assert find_table(driver.store, "ST1111", driver.now) is None and driver.outbox() == []
    assert driver.open().orders() == []
