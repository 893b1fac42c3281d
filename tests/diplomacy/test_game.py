import json

import pytest
from msgspec.structs import replace

from spielleiter.cli.main import run
from spielleiter.core.bots import Choice
from spielleiter.core.position import Position
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.rules import DATC, HOUSE
from spielleiter.diplomacy.model.state import opening
from tests.diplomacy.positions import STANDARD, position
from tests.support import ROOT

RANDOM = ["random"] * 6


def match(capsys, *arguments):
    assert run(["play", "--game", "diplomacy", "--seed", "1", "--json", *map(str, arguments)]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("profile", ["datc", "house"])
@pytest.mark.parametrize("bot", ["greedy", ROOT / "examples" / "diplomacy_bot.py"])
def test_a_bot_that_wants_centres_beats_random_ones_and_the_replay_verifies(tmp_path, capsys, profile, bot):
    replay = tmp_path / "game.json.gz"
    options = ["--profile", profile, "--last-year", 1906, "--time-limit", 60, "--replay", replay]
    first, *others = match(capsys, bot, *RANDOM, *options)["seats"]
    assert first["rank"] == 1 and first["score"] > max(seat["score"] for seat in others)
    assert run(["verify", str(replay)]) == 0


@pytest.mark.parametrize(("limit", "rounds"), [(["--turns", 5], 5), (["--last-year", 1902], 4), ([], 40)])
def test_a_match_ends_after_its_rounds_or_its_last_year(capsys, limit, rounds):
    assert match(capsys, "random", *RANDOM, "--profile", "house", *limit)["rounds"] == rounds


@pytest.mark.parametrize("rules", [DATC, HOUSE])
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_bots_and_order_templates_give_only_legal_orders(rules, bot):
    now = Position(GAME, replace(rules, last_year=1903), opening(STANDARD))
    players = {power: GAME.player(Choice(bot), rules, now.state, power, 7) for power in STANDARD.powers}
    while not now.is_over:
        orders = {power: players[power].orders(now.state) for power in GAME.seats_to_order(rules, now.state)}
        for power, text in orders.items():
            for given in (text, GAME.order_template(rules, now.state, power, "de")):
                assert [line for line in GAME.read(rules, now.state, power, given).lines if line.faults] == []
        now, _ = now.advance(orders)


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        *[
            (f"ST1111 – Russland – {season}", "this")
            for season in ("F1901", "F 1901", "F01", "Frühjahr 1901", "S1901M")
        ],
        ("Re: ST1111/Russia/Spring 1901 (neu)", "this"),
        ("AW: Auswertung H1900 - Züge F1901", "this"),
        *[(f"ST1111 – Russland – {season}", "other") for season in ("H1901", "F1902", "F1901M", "Fall 1901")],
        ("Züge 1901 Frühjahr", "this"),
        ("Züge 1901 Herbst", "other"),
        *[(subject, "this") for subject in ("Frühjahrszüge 1901", "1901F", "ST1111//Frühling 1901")],
        *[(subject, "other") for subject in ("Herbstzug 1901", "H-1901", "1901H", "Russland 1901/H")],
        *[(subject, "other") for subject in ("1902", "Züge 1902!", "ST1111 - 1902 - Russland", "Russland - 1902")],
        *[(subject, "other") for subject in ("ST1111 - Russland - Herbst", "Herbstzüge", "1901 / Russia / Autumn")],
        *[(subject, None) for subject in ("1901", "Russland - Frühjahr", "Urlaub im Herbst", "für jeden Fall")],
        *[(subject, None) for subject in ("ST1902 - Russland", "Züge von 1930 Uhr", "1902, nein: 1901")],
        ("ST1902 - Russland - 1901", None),
        ("ST1111 – Russland", None),
    ],
)
def test_a_subject_names_this_round_another_or_none(subject, answer):
    assert GAME.named_round(HOUSE, opening(STANDARD), subject) == answer


@pytest.mark.parametrize(("phase", "seats"), [("S1903M", ["GERMANY"]), ("F1903M", ["FRANCE", "GERMANY"])])
def test_a_power_without_units_has_to_order_only_when_it_might_build(phase, seats):
    assert GAME.seats_to_order(HOUSE, position("G: A MUN", "F: PAR; I: TUN", phase)) == seats


@pytest.mark.parametrize(("phase", "warns"), [("F1904M", True), ("S1905M", False)])
def test_beginners_are_warned_of_faults_until_1904(phase, warns):
    assert GAME.warns_of_faults(replace(HOUSE, beginners=True), position("", "", phase)) is warns


@pytest.mark.parametrize(("name", "seat"), [("F", "FRANCE"), ("osmanisches reich", "TURKEY"), ("F1901", None)])
def test_a_power_is_found_by_any_of_its_names(name, seat):
    assert GAME.find_seat(opening(STANDARD), name) == seat
