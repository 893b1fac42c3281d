import subprocess
import sys

import pytest

from spielleiter.cli.main import run
from spielleiter.core.bots import Choice
from spielleiter.core.referee.trained import read_trained
from spielleiter.diplomacy.bots.diplomat.parameters import PARAMETERS
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.rules import DATC, HOUSE, PROFILES
from spielleiter.diplomacy.model.state import opening
from tests.diplomacy.positions import crowded, play, position, units_of
from tests.diplomacy.random_boards import random_board

QUICK = Choice("diplomat", {"effort": 1})
NEGLECT = {Cause.FORCED, Cause.FORFEITED, Cause.NO_RETREAT_ORDER}


def orders(state, power="FRANCE", rules=DATC, seed=1, bot=Choice("diplomat", {"effort": 4})):  # noqa: B008
    return GAME.player(bot, rules, state, power, seed).orders(state)


def rounds(rules, bots, count, seed=1):
    state = opening(rules.board)
    players = {power: GAME.player(bot, rules, state, power, seed) for power, bot in bots.items()}
    while count and not GAME.is_over(rules, state):
        given = {power: players[power].orders(state) for power in GAME.seats_to_order(rules, state)}
        played = GAME.resolve(rules, state, given)
        yield state, given, played
        state, count = played.state, count - 1


@pytest.mark.parametrize("profile", ["datc", "house"])
@pytest.mark.parametrize("board", ["standard", "build-anywhere", random_board(1), random_board(2), random_board(5)])
def test_its_orders_are_legal_and_complete_on_any_board(profile, board):
    rules = PROFILES.by_name(profile, {"board": board})
    for state, given, played in rounds(rules, dict.fromkeys(rules.board.powers, QUICK), 8):
        for power, text in given.items():
            assert [line for line in GAME.read(rules, state, power, text).lines if line.faults] == []
        assert not NEGLECT & {outcome.cause for outcome in played.later_outcomes}


@pytest.mark.parametrize("seed", range(6))
def test_its_orders_are_legal_on_crowded_boards_with_any_parameters(seed):
    state, powers = crowded(seed, autumn=seed % 2 == 0)
    ends = {name: (each.low, each.high)[(seed >> n % 3) & 1] for n, (name, each) in enumerate(PARAMETERS.items())}
    bot = Choice("diplomat", ends | {"effort": 1})
    played = GAME.resolve(HOUSE, state, {power: orders(state, power, HOUSE, bot=bot) for power in powers})
    assert len(played.movement.legal_orders) == len(state.units)


def test_a_seed_repeats_its_orders():
    state, powers = crowded(1)
    first, again, other = (orders(state, min(powers), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_it_supports_an_attack_on_a_centre():
    state = position("F: A SPA, F MAO; G: A POR", "F: BRE, MAR, SPA; G: POR", "F1903M")
    assert "POR" in units_of(play(state, "datc", F=orders(state)), "F")


def test_it_convoys_an_army_that_cannot_leave_otherwise():
    state = position("E: A YOR, F NTH", "E: LON, EDI, LVP", "S1903M")
    assert "F NTH C A YOR" in orders(state, "ENGLAND")


def test_it_retreats_to_a_centre_in_autumn_also_by_a_list():
    state = position("F: A BUR; G: A MUN, A RUH", "F: PAR, MAR, BRE", "F1903M")
    attack = {"G": "A MUN - BUR\nA RUH S A MUN - BUR", "F": "A BUR H"}
    assert orders(play(state, "datc", **attack).state) == "A BUR R BEL"
    lists = [line for line in orders(state, rules=HOUSE).splitlines() if " R " in line]
    assert play(state, **attack | {"F": "\n".join(lists)}).state.owners["BEL"] == "FRANCE"


@pytest.mark.parametrize("profile", ["datc", "house"])
def test_it_outgrows_six_greedy_bots(profile):
    bots = dict.fromkeys(DATC.board.powers, Choice("greedy")) | {"FRANCE": Choice("diplomat", {"effort": 3})}
    *_, (_, _, played) = rounds(PROFILES.by_name(profile, {"last_year": 1906}), bots, 30)
    centres = played.state.centre_counts()
    assert centres.pop("FRANCE") > max(centres.values())


def test_the_game_and_the_simple_bots_load_no_numba():
    code = (
        "import sys, spielleiter.diplomacy.game, spielleiter.diplomacy.bots.simple\n"
        "sys.exit(any(name in sys.modules for name in ('numba', 'numpy')))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_train_tunes_it_and_the_file_plays(tmp_path):
    game = ["--game", "diplomacy", "--board", "france-austria", "--turns", "1", "--seed", "1"]
    out = tmp_path / "mine.json"
    assert run(["train", "diplomat", *game, "--only", "pull", "--games", "40", "--jobs", "1", "--out", str(out)]) == 0
    assert read_trained(out).parameters.keys() == PARAMETERS.keys()
    assert run(["play", str(out), "greedy", *game]) == 0
