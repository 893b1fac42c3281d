"""Whole games, under all kinds of rules."""

import itertools
import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from spielleiter.core.bots import Choice
from spielleiter.lumen.bots import BOTS
from spielleiter.lumen.bots.admiral.parameters import TRAINED
from spielleiter.lumen.bots.admiral.records import MEMORY, TUNING
from spielleiter.lumen.bots.dispatch import BOT_STATE
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import CLASSIC, HALITE3, KOBALTMEER, PROFILES, SIZES
from spielleiter.match.bots import find_bot
from spielleiter.match.game_loop import Match, MatchConfig, play_quickly
from tests.lumen.seas import SWITCHES

ADMIRAL, MINER = Choice("admiral"), Choice("miner")


def final_state(rules, bots, seed=1, size=32):
    return GAME.play_out(rules, GAME.setup(len(bots), seed, size), bots)[0]


def test_admiral_against_miner_is_the_default():
    assert GAME.default_bots == ("admiral", "miner")


def test_its_defaults_are_what_train_wrote():
    trained = find_bot(GAME, str(TRAINED)).choice
    assert trained == Choice("admiral", {name: given.default for name, given in BOTS["admiral"].parameters.items()})


@pytest.mark.parametrize("profile", PROFILES.named)
@pytest.mark.parametrize("fleets", [2, 4])
def test_it_beats_miner_from_every_seat(profile, fleets):
    for seed in range(4):
        bots = [ADMIRAL if seat == seed % fleets else MINER for seat in range(fleets)]
        assert final_state(PROFILES.by_name(profile), bots, seed).per_fleet("rank")[seed % fleets] == 1


@pytest.mark.parametrize("size", SIZES)
def test_alone_it_banks_more_than_miner_on_every_size(size):
    assert final_state(KOBALTMEER, [ADMIRAL], size=size).scores > final_state(KOBALTMEER, [MINER], size=size).scores


@pytest.mark.parametrize("rules", [KOBALTMEER, CLASSIC])
def test_without_salvage_it_wrecks_no_ship_and_still_brings_its_cargo_home(rules):
    for seed in range(4):
        state = final_state(rules, [ADMIRAL], seed)
        assert state.totals[0]["wrecks"] == 0
        assert sum(ship.cargo for ship in state.ships) < 0.02 * state.totals[0]["delivered"]


def test_with_salvage_it_crashes_home_and_spills_nothing_at_sea():
    totals = final_state(replace(CLASSIC, port_salvage=True), [ADMIRAL]).totals[0]
    assert totals["wrecks"] > 0
    assert totals["salvaged"] == totals["spilled"]


def test_it_builds_more_ships_when_cells_will_grow_back():
    def built(rules):
        return final_state(rules, [ADMIRAL], size=24).totals[0]["built"]

    assert built(replace(KOBALTMEER, bloom_divisor=3)) > built(replace(KOBALTMEER, bloom=False))


def test_it_builds_relays_unless_they_are_too_dear():
    assert final_state(CLASSIC, [ADMIRAL], size=48).relays
    assert not final_state(replace(CLASSIC, relay_cost=100_000), [ADMIRAL], size=48).relays


def test_it_builds_no_ship_that_has_no_time_to_pay():
    assert final_state(replace(CLASSIC, turns=20), [ADMIRAL]).scores == [CLASSIC.start_bank]


def test_no_mix_of_switches_gets_it_expelled():
    for number, values in enumerate(itertools.product([False, True], repeat=len(SWITCHES) - 1)):
        rules = replace(
            HALITE3, turns=150, start_bank=25_000, relay_cost=900, **dict(zip(SWITCHES, values, strict=False))
        )
        state = final_state(rules, [ADMIRAL, Choice("random")], number, 16)
        assert not state.per_fleet("expelled")[0], rules
        assert state.totals[0]["delivered"] > 0, rules


@pytest.mark.parametrize("seed", range(40))
def test_extreme_numbers_and_parameters_never_get_it_expelled(seed):
    pick = random.Random(seed).choice
    rules = replace(
        HALITE3,
        turns=pick([1, 2, 60, 160]),
        initial_ships=pick([0, 1]),
        start_bank=pick([0, 5000, 10**9]),
        hold=pick([1, 50, 1000, 100_000]),
        ship_cost=pick([0, 1, 1000, 10**9]),
        relay_cost=pick([0, 1, 4000]),
        mine_divisor=pick([1, 4, 10**6]),
        fuel_divisor=pick([1, 10, 10**6]),
        inspired_mine_divisor=pick([None, 1, 10**6]),
        inspired_fuel_divisor=pick([None, 1, 10**6]),
        inspiration_radius=pick([0, 4, 64]),
        inspiration_ships=pick([0, 2, 4096]),
        inspiration_bonus=pick([0.0, 2.0, 100.0]),
        bloom_every=pick([1, 25]),
        bloom_divisor=pick([1, 10**6]),
        **{switch: pick([False, True]) for switch in SWITCHES[:-1]},
    )
    extreme = {name: pick([given.low, given.high]) for name, given in BOTS["admiral"].parameters.items()}
    bots = [Choice("admiral", extreme), ADMIRAL, ADMIRAL, MINER][: pick([1, 2, 4])]
    assert not any(final_state(rules, bots, seed, 16).per_fleet("expelled")[:3])


def test_round_by_round_it_plays_the_same_game_as_in_one_go():
    config = MatchConfig(GAME, "halite3", HALITE3, GAME.setup(4, 5, 24))
    bots = [find_bot(GAME, name) for name in ("admiral", "miner", "admiral", "random")]
    with Match(config, bots) as match:
        assert match.run() == play_quickly(config, bots)


def test_its_parameters_and_log_fit_into_a_mind():
    assert TUNING.itemsize <= BOT_STATE["parameters"].itemsize
    assert MEMORY.itemsize <= BOT_STATE["memory"].itemsize
    assert BOT_STATE.fields["memory"][1] % MEMORY.alignment == 0


def test_games_without_it_do_not_load_it_and_a_call_before_linking_is_an_error():
    script = """
import sys
from spielleiter.core.bots import Choice
from spielleiter.lumen.bots import ADMIRAL, dispatch, player
from spielleiter.lumen.engine.layout import ROUND_BUFFER, new_record, packed
from spielleiter.lumen.rules import CLASSIC
from spielleiter.lumen.state import State

state = State.new(CLASSIC, 16, 1, 0)
player.play_out(CLASSIC, state, [Choice("miner")], 0)
print("spielleiter.lumen.bots.admiral.round" in sys.modules)
bot_states = player.new_bot_states([Choice("idle")], 0)
bot_states["bot"] = ADMIRAL
dispatch.play_rounds(state.header, packed(CLASSIC, 16), new_record(ROUND_BUFFER), bot_states, 1)
"""
    run = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert run.stdout == "False\n"
    assert "RuntimeError: admiral has not been linked" in run.stderr
