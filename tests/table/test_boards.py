"""Tables on other boards, played by mail."""

import json
from random import Random

import pytest

from spielleiter.core.errors import Refused
from spielleiter.diplomacy.importing.conversion import ImportOptions, import_board
from spielleiter.table.admin import forms
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.admin.wishes import allot, read_wishes
from spielleiter.table.model.table import postal_game
from tests.diplomacy.positions import ISLES
from tests.diplomacy.random_boards import random_content
from tests.table.support import address, as_csv

pytestmark = pytest.mark.usefixtures("blank_pictures")


def open_on(driver, board, wishes, **rules):
    """`wishes` gives each player's list, by the seat that the player should get."""
    rows = [["name", "email", "wishes"], *([f"Player {seat}", address(seat), wish] for seat, wish in wishes.items())]
    plan = TableSpec(
        name="Variante",
        game=postal_game("diplomacy"),
        players=as_csv(rows),
        deadline="2021-01-08 20:00",
        rules={"board": board, **rules},
        seed=1,
    )
    driver.name = open_table(driver.store, plan, driver.now).name
    assert {seat: each["email"] for seat, each in driver.status["seats"].items()} == {s: address(s) for s in wishes}


def play_round(driver, **texts):
    for seat, text in texts.items():
        driver.write(seat, text)
    assert driver.pass_deadline().resolved == [driver.name]


def test_a_duel_is_played_by_mail_to_its_end(empty_driver):
    driver = empty_driver
    open_on(driver, "france-austria", {"FRANCE": "Frankreich", "AUSTRIA": "Österreich, Frankreich"}, centres_to_win=7)
    assert "France – Austria" in driver.last_to("FRANCE").text
    with pytest.raises(Refused, match="board cannot be changed"):
        driver.change({"board": "standard"})
    hold = "Rest hält\nRückzüge alphabetisch\nkein Aufbau"
    play_round(driver, FRANCE="A Par - Bur\nA Mar - Spa\nF Bre - Eng", AUSTRIA=hold)
    play_round(
        driver,
        FRANCE="A Bur - Mun\nA Spa xxx\nF Eng - Lon\nAufbau: wenn ich München bekomme dann A Par; sonst F Bre",
        AUSTRIA=hold,
    )
    assert driver.status["state"]["units"]["FRANCE"] == ["A MUN", "A PAR", "A SPA", "F LON"]
    assert "Russland" not in driver.last_to("AUSTRIA").text
    play_round(driver, FRANCE=f"A Spa - Por\n{hold}", AUSTRIA=hold)
    play_round(driver, FRANCE=hold, AUSTRIA=hold)
    assert driver.table.row.finished and "Sieg mit 7 Zentren: Frankreich" in driver.last_to("AUSTRIA").text


def test_an_imported_board_is_played_by_mail(empty_driver):
    driver, (board, _) = empty_driver, import_board(*ISLES, ImportOptions())
    open_on(driver, board, {"SOUTH_MARCH": "South March", "NORTHLAND": ""})
    assert driver.table.subject("SOUTH_MARCH") == "Variante – South March – F0012"
    assert driver.table.row.rules["board"]["geometry"]["places"].keys() >= board.provinces.keys()
    spring = {
        "NORTHLAND": "Northland\nA Alder Moor - Birch Point\nF Bir - Deep Sound",
        "SOUTH_MARCH": "South March\nA Gor - Hea\nF Hea - Cap",
    }
    play_round(driver, **spring)
    assert driver.status["state"]["units"]["SOUTH_MARCH"] == ["A HEA", "F CAP/SC"]
    play_round(
        driver,
        NORTHLAND="A Bir - Elm\nF Dee C A Bir - Elm\nAufbau: wenn ich Elm bekomme dann A Ald; sonst F Bir",
        SOUTH_MARCH="Rest hält\nRückzüge alphabetisch\nAufbau: A Gor",
    )
    state = driver.status["state"]
    assert (state["phase"], state["units"]["NORTHLAND"]) == ("S0013M", ["A ALD", "A ELM", "F DEE"])
    assert "F DEE C A Bir - Elm" in driver.last_to("SOUTH_MARCH").text
    assert "provinces" not in json.dumps([past.rules for past in driver.table.history()])
    driver.act(forms.TakeBack())
    assert (driver.status["state"]["phase"], driver.table.position.state.board.title.en) == ("F0012M", "Isles")


def test_34_players_get_their_wishes_and_a_first_report(empty_driver):
    content = random_content(3, 9, 7, seas=0.3, powers=34)
    for number, power in enumerate(content["powers"].values()):
        power["english"] = f"Realm No. {number}"
    open_on(
        empty_driver,
        content,
        {seat: f"Realm No. {n}, Realm No. {(n + 1) % 34}" for n, seat in enumerate(content["powers"])},
    )
    empty_driver.play_round()
    assert all(f"Realm No. {number}" in empty_driver.last_to("REALM_AA").text for number in range(34))


def test_among_many_seats_the_best_allotment_is_found_and_ties_are_drawn_by_lot():
    seats = [f"S{number}" for number in range(20)]
    alike = [dict(zip(seats, range(1, 21), strict=True))] * 20
    assert {allot(alike, seats, seed).index("S0") for seed in range(200)} == set(range(20))
    favourites = Random(1).sample(seats, 20)
    assert allot([dict.fromkeys(seats, 2) | {seat: 1} for seat in favourites], seats, 1) == favourites
    assert read_wishes("S12; S3", seats, lambda name: name if name in seats else None) == {"S12": 1, "S3": 2}
