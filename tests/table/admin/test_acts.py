"""What the game master can do."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import Ending
from spielleiter.table.admin import amendments, forms
from spielleiter.table.admin.export import as_replay
from spielleiter.table.model.table import editing, find_table
from spielleiter.table.model.times import DAY, HOUR
from spielleiter.table.schedule import rounds
from tests.table.support import DEADLINE, GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, POWERS, SPRING

UNCLEAR = (
    "Deutschland\nA Ruh H\nA Kie - Hol\nF Den H\nAufbau: wenn der Zar mich mag dann A Mun, A Ber, sonst F Ber, A Mun"
)


def amend(desk, act, email=None, **values):
    with editing(desk.store, desk.name, desk.now) as table:
        amendments.amend(table, act, amendments.game_act(table, act)(**values), email)


def test_a_preview_changes_and_sends_nothing_but_goes_on_record(desk):
    desk.all_write()
    before, written = desk.status, len(desk.outbox())
    shown = rounds.preview(desk.table)
    assert (desk.status, len(desk.outbox())) == (before, written) and "previewed" in desk.record()
    desk.act(forms.Resolve())
    assert desk.table.resolved(1).text == shown.text and desk.seat("ITALY")["nmr"] == 0


def test_resolving_twice_by_mistake_does_not_throw_a_round_away(desk):
    desk.play_round()
    with pytest.raises(Refused, match="nobody has ordered for Autumn 1901"):
        desk.act(forms.Resolve())
    desk.act(forms.Resolve(without_orders=True))
    assert desk.round == 3


@pytest.mark.parametrize(("regular", "following"), [(False, "2021-01-15T20:00"), (True, "2021-01-17T12:00")])
def test_a_moved_deadline_is_announced_and_lets_late_mail_count(desk, regular, following):
    desk.all_write()
    desk.write("GERMANY", OTHER_TEXT, at=DEADLINE + 1)
    with pytest.raises(Refused, match="in the past"):
        desk.act(forms.MoveDeadline("8.1.2021 19:00"))
    desk.act(forms.MoveDeadline("10.1.2021 12:00", regular))
    assert desk.orders() == OTHER_ORDERS and "Sonntag, 10.1.2021, 12:00" in desk.last_to("ITALY").text
    desk.pass_deadline()
    assert desk.status["deadline"].startswith(following)


def test_in_a_pause_nobody_is_late_and_nothing_is_resolved(desk):
    desk.act(forms.Pause())
    desk.tick(DEADLINE + 10 * DAY)
    desk.all_write(adding="snw")
    assert desk.tick().resolved == [] and "NMR" not in desk.record()
    desk.act(forms.Resume())
    assert desk.table.row.deadline == DEADLINE + 14 * DAY and desk.tick().resolved == ["ST1111"]


def test_a_replacement_is_welcomed_and_announced_and_the_old_player_is_a_stranger(desk):
    desk.write("ITALY")
    link = desk.seat("ITALY")["link"]
    with pytest.raises(Refused, match="already belongs to France"):
        desk.act(forms.Replace("Italy", "Nora", "france@example.org"))
    desk.act(forms.Replace("Italy", "Nora", "Nora <nora@example.org>"))
    seat = desk.seat("ITALY")
    assert (seat["player"], seat["counting"]) == ("Nora", None) and seat["link"] != link
    assert seat["link"] in desk.last_to("nora").text and desk.last_to("nora").pictures
    assert "Nora" in desk.last_to("TURKEY").text and "nora@example.org" in desk.last_to("TURKEY").text
    assert "@" not in desk.record(public_only=True)
    assert desk.write("ITALY").cause == "stranger"


def test_a_seat_can_have_several_addresses_and_each_gets_the_receipt(desk):
    desk.act(forms.SetAddress("Germany", "germany@example.org, work@example.org"))
    desk.write("GERMANY", sender="work@example.org")
    assert desk.orders() == GERMAN_ORDERS
    assert [outgoing.recipient for outgoing in desk.outbox(about="Bestätigung")] == desk.seat("GERMANY")["addresses"]


def test_a_link_can_be_renewed_and_revoked(desk):
    old = desk.seat("ITALY")["link"]
    desk.act(forms.RenewLink("Italy"))
    assert old != desk.seat("ITALY")["link"] and desk.seat("ITALY")["link"] in desk.last_to("ITALY").text
    desk.act(forms.RenewLink("Italy", revoke=True))
    assert desk.seat("ITALY")["link"] is None


@pytest.mark.parametrize(("answer", "built"), [("yes", "A BER"), ("no", "F BER")])
def test_an_unclear_condition_waits_for_a_ruling_which_stays_secret(desk, answer, built):
    desk.play_round()
    desk.all_write()
    desk.write("GERMANY", UNCLEAR)
    assert desk.pass_deadline().resolved == [] and desk.status["waiting"] == "ruling"
    assert "Zar" in desk.status["questions"][0]["text"]
    with pytest.raises(Refused, match="a ruling is needed first"):
        desk.act(forms.Resolve())
    desk.act(forms.Rule("1", answer))
    assert desk.tick().resolved == ["ST1111"] and built in desk.status["state"]["units"]["GERMANY"]
    assert "Zar" in desk.record() and "Zar" not in desk.record(public_only=True) + repr(as_replay(desk.table))
    verify(as_replay(desk.table))


def test_a_round_is_taken_back_corrected_and_resolved_again(desk):
    desk.all_write(but=["GERMANY"])
    misread = desk.write("GERMANY")
    desk.pass_deadline()
    early = desk.write("ITALY", desk.template("ITALY"))
    with pytest.raises(Refused, match="take that back first"):
        desk.act_on(misread, forms.Correct(OTHER_TEXT))
    desk.act(forms.TakeBack("Lesefehler"))
    assert len(desk.outbox(about="KORREKTUR")) == 7 and "Lesefehler" in desk.last_to("TURKEY").text
    assert desk.again(early).status == "set_aside" and "zurückgelegt" in desk.last_to("ITALY").text
    assert desk.tick(desk.now + DAY).resolved == [] and desk.write("TURKEY").status == "late"
    desk.act_on(misread, forms.Correct(OTHER_TEXT))
    desk.act(forms.Resolve())
    assert "A BUR" in desk.status["state"]["units"]["GERMANY"] and desk.seat("ITALY")["counting"] is None
    assert desk.last_to("TURKEY").subject.startswith("ST1111 – KORREKTUR – Auswertung F1901")
    assert len(as_replay(desk.table).rounds) == 1
    verify(as_replay(desk.table))


def test_a_round_taken_back_keeps_the_orders_of_a_player_who_has_since_been_replaced(desk):
    desk.play_round()
    state = desk.status["state"]
    desk.act(forms.Replace("Italy", "Nora", "nora@example.org"))
    desk.act(forms.TakeBack())
    desk.act(forms.Resolve())
    assert desk.status["state"] == state


def test_several_rounds_can_be_taken_back_but_no_more_than_there_are(desk):
    start = desk.status["state"]
    for step in (
        desk.play_round,
        desk.play_round,
        lambda: desk.act(forms.TakeBack()),
        lambda: desk.act(forms.TakeBack()),
    ):
        step()
    assert (desk.status["state"], desk.orders()) == (start, GERMAN_ORDERS)
    with pytest.raises(Refused, match="no round has been resolved"):
        desk.act(forms.TakeBack())


def test_a_dispute_shows_the_player_arrival_raw_text_reading_and_verdict(desk):
    first = desk.write("GERMANY", at=DEADLINE - HOUR, X_Trace="as-it-came")
    desk.write("GERMANY", OTHER_TEXT)
    desk.act_on(first, forms.Show())
    text = desk.last_to("GERMANY").text
    assert all(part in text for part in ("19:00 Uhr", "X-Trace: as-it-came", "  A Mun - Ruh", "spätere ersetzt sie"))


def test_dismissing_the_counting_mail_lets_the_one_before_count(desk):
    desk.write("GERMANY")
    desk.act_on(desk.write("GERMANY", OTHER_TEXT), forms.Dismiss())
    assert desk.orders() == GERMAN_ORDERS and "verworfen" in desk.last_to("GERMANY").text


def test_entered_text_must_hold_an_order(desk):
    with pytest.raises(Refused, match="holds no order"):
        desk.act(forms.Enter("Italy", "Guten Tag"))
    with pytest.raises(Refused, match="has no seat 'Spain'"):
        desk.act(forms.Enter("Spain", SPRING["ITALY"]))


@pytest.mark.parametrize(
    ("form", "ending"),
    [
        (forms.Draw(), Ending("draw", POWERS)),
        (forms.Draw("England, Türkei"), Ending("draw", ["ENGLAND", "TURKEY"])),
        (forms.Concede("Russland"), Ending("concession", ["RUSSIA"])),
    ],
)
def test_the_game_ends_by_draw_or_concession_and_that_can_be_taken_back(desk, form, ending):
    desk.play_round()
    desk.act(form)
    replay = as_replay(desk.table)
    assert (replay.finished, replay.ending, len(desk.outbox(about="Partieende"))) == (True, ending, 7)
    verify(replay)
    assert desk.write("ITALY").status == "over" and desk.tick(DEADLINE + 30 * DAY).resolved == []
    desk.act(forms.TakeBack())
    assert (desk.status["stage"], desk.round) == ("open", 2)


def test_a_victory_ends_the_table(empty_desk):
    desk = empty_desk.open(rules={"centres_to_win": 5})
    desk.play_round()
    desk.all_write(but=[seat for seat in POWERS if seat != "RUSSIA"])
    desk.act(forms.Resolve())
    assert desk.status["stage"] == "finished" and desk.last_to("ITALY").subject.endswith("Partieende")
    assert as_replay(desk.table).standings["RUSSIA"].rank == 1
    verify(as_replay(desk.table))


def test_a_draw_needs_every_survivors_vote_and_votes_stay_secret(desk):
    desk.all_write(adding="Remis: ja")
    desk.write("GERMANY", f"{OTHER_TEXT}\nRemis: nein")
    desk.pass_deadline()
    assert desk.status["stage"] == "open" and "Remis" not in desk.last_to("ITALY").text
    desk.all_write(adding="Draw: yes")
    desk.pass_deadline()
    assert desk.status["ending"] == Ending("draw", POWERS) and "remis" in desk.last_to("ITALY").text


def test_changed_settings_and_rules_are_announced_and_stand_in_the_replay(empty_desk):
    desk = empty_desk.open("SPQR", "bee-race")
    desk.play_round()
    desk.write("Anna", "Summsi: 7")
    desk.change({"max_distance": 8}, language="en")
    assert "Summsi: 7" in desk.seat("Anna")["orders"] and "now reads differently" in desk.last_to("Anna").text
    assert "Changed from Round 2 on" in desk.last_to("Cem").text and "Changed from" in desk.record(public_only=True)
    desk.pass_deadline()
    assert desk.status["state"]["racing"]["Summsi"]["order"] == 7
    verify(as_replay(desk.table))


def test_a_change_that_would_end_the_game_is_refused(desk):
    desk.open("Later", state=desk.status["state"] | {"phase": "S1905M"})
    with pytest.raises(Refused, match="already be over"):
        desk.change({"last_year": 1902})


def test_a_games_own_acts_book_add_and_remove_and_outlast_taking_back(empty_desk):
    desk = empty_desk.open("SPQR", "bee-race")
    desk.play_round()
    amend(desk, "book", player="Anna", reason="Regel 17", kujambel=200)
    amend(desk, "add_player", "dora@example.org", player="Dora", swarms="Wabe")
    amend(desk, "remove_player", player="Cem")
    assert desk.last_to("Dora").subject.startswith("SPQR – Dora – Runde 2")
    assert desk.write("Cem", "Stachel: 2").cause == "stranger"
    state = desk.status["state"]
    desk.act(forms.TakeBack())
    desk.act(forms.Resolve())
    assert desk.status["state"] == state and state["players"]["Anna"]["kujambel"] == 1200
    desk.play_round()
    verify(as_replay(desk.table))


def test_only_a_table_that_is_not_being_played_is_removed_and_a_copy_is_kept(desk):
    desk.play_round()
    with pytest.raises(Refused, match="end it first"):
        amendments.remove_table(desk.store, "ST1111", desk.now)
    desk.act(forms.Draw())
    assert amendments.remove_table(desk.store, "ST1111", desk.now).is_file()
    assert find_table(desk.store, "ST1111", desk.now) is None and desk.outbox() == []
    assert desk.open().orders() == []
