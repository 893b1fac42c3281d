import subprocess
import sys

import pytest

from spielleiter.beerace.game import GAME
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import Account
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.position import Position
from spielleiter.core.postal import Entrant
from tests.beerace.support import faults, played, position, read


def test_importing_the_game_loads_nothing_heavy():
    code = "import sys, spielleiter.beerace.game; print({'numpy', 'numba', 'resvg_py', 'jinja2'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_table_starts_from_the_players_file_and_has_no_limit():
    entrants = [
        Entrant("Anna", {"swarms": "Summsi; Flotte  Biene,", "kujambel": "700", "points": "3"}),
        Entrant("Bodo"),
    ]
    rules, state = GAME.open_table(Rules(races=1, turns=2), entrants)
    assert state.players == {"Anna": Account(0, 700, 3, ("Summsi", "Flotte Biene")), "Bodo": Account()}
    assert (rules.turns, state.last_race) == (None, None)


@pytest.mark.parametrize(
    "cell", ["1500", "1.500", "1,500", "1 500", "1\u00a0500", "1'500", "1500.0", "1.500,00", "+1500"]
)
def test_an_amount_is_read_as_spreadsheets_write_it(cell):
    _, state = GAME.open_table(Rules(), [Entrant("Anna", {"swarms": "Summsi", "kujambel": cell})])
    assert state.players["Anna"].kujambel == 1500


@pytest.mark.parametrize(
    ("entrants", "named"),
    [
        ([Entrant("Anna", {"swarms": "Summsi", "kujambel": "12,5"})], "kujambel of 'Anna' must be a whole number"),
        ([Entrant("Anna"), Entrant("Bodo")], "column swarms"),
        ([Entrant("Anna", {"swarms": "Summsi"}), Entrant("Anna")], "'Anna' appears twice"),
        ([Entrant("Anna", {"swarms": "Summsi"}), Entrant("Bodo", {"swarms": "summsi"})], "cannot be told"),
    ],
)
def test_a_bad_players_file_is_refused_by_name(entrants, named):
    with pytest.raises(Refused, match=named):
        GAME.open_table(Rules(), entrants)


def test_the_round_number_counts_on_across_races_from_the_first_one_set():
    later, _ = position({"Summsi": (22, None)}, rules={"first_round": 11}, turn=2).advance({})
    assert (later.state.race_round, GAME.round_title(later.rules, later.state).de) == (0, "Runde 14")


@pytest.mark.parametrize(
    ("subject", "named"),
    [
        ("SPQR - Anna - Runde 7", "this"),
        ("AW: spqr/anna/round07", "this"),
        ("Re: SPQR – Auswertung Runde 6 – weiter mit Runde 7", "this"),
        ("SPQR - Anna - Runde 70", "other"),
        ("SPQR7 - Eckard 7", None),
    ],
)
def test_a_subject_names_this_round_another_or_none(subject, named):
    start = position(turn=6)
    assert GAME.named_round(start.rules, start.state, subject) == named


def test_a_seat_is_found_in_any_spelling():
    state = position(swarms={"Jörg Groß": []}).state
    assert (GAME.find_seat(state, " JOERG  gross"), GAME.find_seat(state, "Jörg")) == ("Jörg Groß", None)


@pytest.mark.parametrize(
    ("start", "seats"),
    [
        (position(honey={"Dora": 10, "Emil": 9}), ["Anna", "Bodo", "Cem", "Dora"]),
        (position({"Wabe": (1, None)}), ["Cem"]),
        (position({"Wabe": (1, 2)}), ["Anna", "Bodo", "Cem", "Dora", "Emil"]),
    ],
)
def test_only_those_with_something_to_order_must_order(start, seats):
    assert GAME.seats_to_order(start.rules, start.state) == seats


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("start", [position(honey={"Anna": 20}), position({"Summsi": (1, 2), "Wabe": (3, 4)})])
def test_the_template_is_a_whole_and_faultless_submission(start, language):
    reading = read(start, GAME.order_template(start.rules, start.state, "Anna", language))
    assert (reading.has_orders, faults(reading), reading.faults, reading.notes) == (True, [], [], [])


def test_a_match_ends_with_a_round_that_converts_the_jars_of_its_last_race():
    last, _ = position({"Summsi": (22, None)}, honey={"Anna": 12}, pot=550, last_race=1).advance({})
    assert not last.is_over
    orders = {"Anna": "Umtausch: Punkte\nStart: Summsi, Maja"}
    end, _ = last.advance(orders)
    assert (end.is_over, end.state.racing, end.standings()["Anna"].score) == (True, {}, 2 + 5.5)
    assert "The game is over" in GAME.report(played(last, orders), "en").text


def test_turns_cut_a_match_short():
    rules = Rules(turns=3)
    now = Position(GAME, rules, GAME.start(rules, GAME.setup(20, 1)))
    while not now.is_over:
        now, _ = now.advance({})
    assert (now.rounds, len(now.state.racing)) == (3, 20)


def test_a_match_that_might_never_end_is_refused():
    with pytest.raises(BadSetting, match="needs turns"):
        GAME.start(Rules(line_step=0), GAME.setup(2, 1))
