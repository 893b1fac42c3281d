"""A second board beside the standard one: codes of two to six letters, three powers, other coasts, a one-way border."""

import ast
import pickle
import re
from pathlib import Path

import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.core.postal import Played
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.legal_orders import every_order
from spielleiter.diplomacy.model.board import SHIPPED_BOARDS, load_board
from spielleiter.diplomacy.model.rules import DATC, HOUSE, PROFILES
from spielleiter.diplomacy.model.state import opening, read_state
from spielleiter.diplomacy.reports.position_file import SavedPosition, read_position, write_position
from tests.diplomacy.positions import STANDARD, causes

SMALL = load_board(Path(__file__).with_name("small_board.json").read_bytes())
START = opening(SMALL)
ON_SMALL = PROFILES.by_name("house", {"board": SMALL})
MODULES = sorted(SHIPPED_BOARDS.parent.rglob("*.py"))


def faults(reading):
    return [fault for line in reading.lines for fault in line.faults]


def test_a_game_starts_and_is_written_on_its_board():
    game = GAME.for_rules(ON_SMALL)
    state = game.start(ON_SMALL, game.setup(3, 1))
    written = game.write_state(state)
    assert (written["phase"], written["centres"]["BOREA"]) == ("S0801M", ["DUNE", "ISLET"])
    assert game.read_state(ON_SMALL, written) == state == pickle.loads(pickle.dumps(state))
    assert (game.seat_title("BOREA").de, game.seat_colour("AVALON")) == ("Nordreich", "#aa2200")
    with pytest.raises(Refused, match="unknown power 'AVALON'"):
        GAME.read_state(HOUSE, written)


def test_the_same_code_has_other_borders_and_names_on_each_board():
    for _ in range(2):
        for board, power, target, other in ((SMALL, "CYMRA", "DUNE", "BUR"), (STANDARD, "GERMANY", "BUR", "DUNE")):
            state = opening(board)
            assert causes(GAME.resolve(DATC, state, {power: f"A MUN - {target}"}))["MUN"] == "moved"
            assert causes(GAME.resolve(DATC, state, {power: f"A MUN - {other}"}))["MUN"] == f"unknown_place {other}"
            assert board.distances("MUN")[target] == 1 and other not in board.distances("MUN")
            assert GAME.find_seat(state, "Nordreich") == ("BOREA" if board is SMALL else None)


def test_a_convoy_passes_two_seas():
    orders = {"AVALON": "A KELP - ISLET\nF OB C A KELP - ISLET", "BOREA": "F GREAT C A KELP - ISLET"}
    assert causes(GAME.resolve(DATC, START, orders)) == {
        "KELP": "moved",
        "OB": "convoyed",
        "GREAT": "convoyed",
        "MUN": "no_order",
    }


def test_coasts_and_codes_that_begin_alike_are_told_apart():
    played = GAME.resolve(HOUSE, START, {"AVALON": "F OB - HORN\nA KELP - HORNBY", "BOREA": "F GREAT - HORN"})
    assert causes(played)["GREAT"] == "coast_needed HORN"
    assert GAME.write_state(played.state)["units"]["AVALON"] == ["A HORNBY", "F HORN/WC"]


def test_a_border_may_lead_one_way():
    state = read_state(SMALL, {"phase": "S0801M", "units": {"BOREA": ["A DUNE"]}})
    assert causes(GAME.resolve(DATC, state, {"BOREA": "A DUNE - MUN"})) == {"DUNE": "unreachable MUN"}


def test_every_listed_order_is_read_as_itself():
    listed = {power: every_order(GAME.options(DATC, START, power)) for power in SMALL.powers}
    assert {"A KELP - ISLET VIA", "F OB - HORN/WC", "F OB C A KELP - DUNE"} <= set(listed["AVALON"])
    for power, orders in listed.items():
        assert [GAME.read(DATC, START, power, order).summary for order in orders] == [[order] for order in orders]


def test_a_german_season_is_checked_resolved_and_reported():
    units = {"AVALON": ["A KELP", "F OB"], "BOREA": ["F GREAT"]}
    state = read_state(SMALL, {"phase": "F0801M", "units": units, "centres": {"AVALON": ["KELP", "HORN"]}})
    orders = {
        "AVALON": "Avalon\nArmee Tangstrand nach Inselchen\nF Offene Bucht C A Kelp - Islet\n"
        "Aufbau: wenn ich Inselchen bekomme dann F Horn (Ostküste) sonst A Kelp",
        "BOREA": "Nordreich\nFlotte Großes Meer konvoiert A Tangstrand - Inselchen",
    }
    reading = GAME.read(HOUSE, state, "AVALON", orders["AVALON"])
    assert (reading.named_seat, reading.summary) == ("AVALON", ["A KELP - ISLET", "F OB C A KELP - ISLET"])
    assert not faults(reading)
    after = GAME.resolve(HOUSE, state, orders).state
    assert GAME.write_state(after)["units"]["AVALON"] == ["A ISLET", "F HORN/EC", "F OB"]
    report = GAME.report(Played(HOUSE, state, orders, (), after), "de")
    assert "F OB C A Kelp - Islet" in report.text and "Aufbau: F Horn/ec" in report.text
    assert "Nordreich" in report.html and "#aa2200" in report.html


def test_the_checker_hints_at_the_boards_own_names():
    (fault,) = faults(GAME.read(HOUSE, START, "CYMRA", "A Mun - Hornbi"))
    assert fault.hint.en == "Did you mean Hornby (Hornby)?"


def test_a_position_file_is_read_on_its_board(tmp_path):
    saved = SavedPosition(START, ON_SMALL, language="de")
    (tmp_path / "position.txt").write_text(write_position(saved), "utf-8")
    assert read_position(None, tmp_path / "position.txt") == saved


@pytest.mark.parametrize("rules", [DATC, HOUSE])
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_bots_give_legal_orders(bot, rules):
    state = START
    players = {power: GAME.player(Choice(bot), rules, state, power, 5) for power in SMALL.powers}
    for _ in range(12):
        orders = {power: players[power].orders(state) for power in GAME.seats_to_order(rules, state)}
        played = GAME.resolve(rules, state, orders)
        assert not played.rejections
        state = read_state(SMALL, GAME.write_state(played.state))
    assert state.phase.year > 803 and state.units != START.units


@pytest.mark.parametrize("module", MODULES, ids=lambda path: str(path.relative_to(SHIPPED_BOARDS.parent)))
def test_no_module_names_a_province_or_a_power_or_slices_a_code(module):
    """Docstrings and the examples in error messages may name them, so only whole strings count."""
    source = module.read_text("utf-8")
    named = (*STANDARD.file.powers.items(), *STANDARD.provinces.items())
    names = {name.lower() for code, each in named for name in (code, each.english, each.german)}
    strings = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    words = {each.lower().partition("/")[0] for each in strings if isinstance(each, str)}
    german_words, example = {"den", "war"}, {"mun"} if module.name == "position_file.py" else set()
    assert not words & names - german_words - example
    assert not re.search(r"(place|target|origin|value|other)\[(:3|4:)\]", source)


@pytest.mark.parametrize("language", ["de", "en"])
def test_a_winter_position_keeps_its_language(tmp_path, language):
    saved = SavedPosition(read_state(SMALL, {"phase": "W0801A"}), ON_SMALL, language=language)
    (tmp_path / "position.txt").write_text(write_position(saved), "utf-8")
    assert read_position(None, tmp_path / "position.txt") == saved
