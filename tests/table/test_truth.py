"""What players are told is true."""

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.support.times import parse_time
from spielleiter.table.admin import forms
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.players_file import read_name
from spielleiter.table.model.counting import verdict
from tests.table.support import SPRING, SWARMS, address


@pytest.mark.parametrize(("game", "outlook"), [("diplomacy", "Weiter geht es"), ("bee-race", "nächsten Runde")])
def test_the_report_of_a_drawn_game_opens_with_the_draw_and_announces_no_next_round(empty_driver, game, outlook):
    driver = empty_driver.open(game=game, draw_votes=True)
    driver.play_round()
    driver.all_write(adding="Remis: ja")
    driver.pass_deadline()
    first, last = driver.table.history()
    assert outlook in first.text and outlook not in last.text + last.html
    assert last.text.startswith("Die Partie endet remis")


@pytest.mark.parametrize("first", ["", SPRING["GERMANY"]])
@pytest.mark.parametrize("second", ["", SPRING["GERMANY"]])
def test_corrected_press_replaces_the_earlier(driver, first, second):
    driver.write("GERMANY")
    earlier = driver.write("GERMANY", f"{first}\nPresse: Friden für alle")
    driver.write("GERMANY", f"{second}\nPresse: Frieden für alle")
    assert "ersetzt deine frühere Presse" in driver.last_to("GERMANY").text
    assert "goes into the report" not in verdict(driver.table, driver.reload(earlier)).en
    driver.act(forms.Resolve())
    assert driver.table.resolved(1).text.count("für alle") == 1 and "Frieden" in driver.table.resolved(1).text


def test_the_press_of_a_mail_that_does_not_count_is_not_promised(driver):
    driver.write("GERMANY")
    driver.write("GERMANY", "A Mun - Bur\nPresse: Frieden")
    assert "die nicht zählt, erscheint nicht" in driver.last_to("GERMANY").text


@pytest.mark.parametrize(
    ("press", "is_cut"),
    [("Wort " * 1100 + "\nEnde Presse", True), ("Erstens.\n\nZweitens dies.", True), ("Alles.\nEnde Presse", False)],
    ids=["long", "unended", "whole"],
)
def test_press_that_is_cut_says_so(driver, press, is_cut):
    driver.write("GERMANY", f"{SPRING['GERMANY']}\n\nPresse: {press}")
    assert ("Nur die hier gezeigte Presse erscheint" in driver.last_to("GERMANY").text) == is_cut


def test_an_eliminated_player_is_told_that_no_orders_count_and_may_still_send_press(driver):
    state = driver.status["state"]
    state["units"]["ITALY"], state["centres"]["ITALY"] = [], []
    driver.open("Later", state=state)
    assert driver.write("ITALY").status == "eliminated" and driver.seat("ITALY")["counting"] is None
    assert "Du bist ausgeschieden" in driver.last_to("ITALY").text and "Mail zählt" not in driver.last_to("ITALY").text
    assert driver.write("ITALY", "Presse: Lebt wohl").status == "press"


def test_an_anonymous_bee_race_shows_no_name(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race", anonymous=True)
    driver.amend("add_player", "dora@example.org", player="Dora", swarms="Wabe")
    for name, seat in driver.table.seats.items():
        assert driver.write(name, driver.template(name), sender=seat.addresses[0]).status == "submission"
    driver.pass_deadline()
    assert list(driver.table.seats) == ["Spieler A", "Spieler B", "Spieler C", "Spieler D"] and driver.round == 2
    public = driver.record(public_only=True) + repr(as_replay(driver.table)) + driver.table.resolved(1).html
    for player in [*SWARMS, "Dora"]:
        others = [mail.subject + mail.text for mail in driver.outbox() if mail.recipient != address(player)]
        assert player not in public + "".join(others)
    verify(as_replay(driver.table))


def test_a_game_whose_seats_bear_names_cannot_be_made_anonymous(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    with pytest.raises(Refused, match="cannot be anonymous"):
        driver.change(anonymous=True)
    with pytest.raises(Refused, match="cannot be anonymous"):
        driver.open("Later", "bee-race", anonymous=True, state=driver.status["state"])


def test_a_reused_name_revives_neither_link_nor_address_nor_orders(empty_driver):
    driver = empty_driver.open("SPQR", "bee-race")
    driver.write("Cem", "Stachel: 3")
    link = driver.seat("Cem")["link"]
    driver.amend("remove_player", player="Cem")
    assert "nicht mehr mit" in driver.last_to("Cem").text
    driver.amend("add_player", player="Cem", swarms="Stachel")
    assert driver.seat("Cem")["link"] is None and driver.write("Cem", "Stachel: 3").cause == "stranger"
    driver.act(forms.SetAddress("Cem", "other@example.org"))
    assert driver.seat("Cem")["link"] not in (None, link) and driver.orders("Cem") == []


@pytest.mark.parametrize("moved", [False, True])
def test_a_deadline_in_the_daylight_saving_gap_does_not_shift_later_ones(empty_driver, moved):
    driver = empty_driver.open("SPQR", "bee-race", deadline="8.1.2021 20:00" if moved else "28.3.2021 02:30")
    if moved:
        driver.act(forms.MoveDeadline("28.3.2021 02:30", regular=True))
        driver.change(period_days=14)
    driver.pass_deadline()
    assert driver.table.row.deadline == parse_time("11.4.2021 02:30" if moved else "4.4.2021 02:30")


def test_names_hold_no_control_characters(empty_driver):
    assert read_name("An\x00n\x1ba\u202e\tMaria\u200b") == "Anna Maria"
    driver = empty_driver.open("SPQR", "bee-race")
    driver.amend("add_player", player="Do\x07ra", swarms="Wa\u202ebe")
    assert list(driver.status["state"]["players"]["Dora"]["swarms"]) == ["Wabe"]


def test_orders_for_a_round_that_was_never_played_are_not_said_to_count(driver):
    mail = driver.write("GERMANY")
    driver.act(forms.Draw())
    assert verdict(driver.table, mail).en == "The game ended before its round was resolved."
