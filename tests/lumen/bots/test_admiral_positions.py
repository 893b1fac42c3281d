"""Single decisions. The own yard is at (0, 0), and the rival's at (8, 8)."""

import random

import pytest
from msgspec.structs import replace

from spielleiter.core.bots import Choice
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import CLASSIC, HALITE3
from tests.lumen.seas import crowded_sea, fleet, sea

EVEN = {(x, y): 40 for x in range(16) for y in range(16) if (x, y) not in [(0, 0), (8, 8)]}


def orders(position, rules=HALITE3):
    state = GAME.read_state(rules, position)
    return GAME.player(Choice("admiral"), rules, state, "0", 0).orders(state)


def after(rounds, position, rules=HALITE3):
    """The rivals wait."""
    state = GAME.read_state(rules, position)
    player = GAME.player(Choice("admiral"), rules, state, "0", 0)
    for _ in range(rounds):
        state = GAME.resolve(rules, state, {"0": player.orders(state)}).state
    return state


def test_a_ship_stays_on_a_rich_cell_and_leaves_an_empty_one_for_it():
    cells = EVEN | {(3, 3): 800, (2, 3): 0}
    assert orders(sea(fleet((0, 3, 3, 100)), cells=cells)).ships == {}
    assert orders(sea(fleet((0, 2, 3, 100)), cells=cells)).ships == {0: "E"}


def test_two_ships_share_out_two_rich_cells():
    state = after(4, sea(fleet((0, 4, 4, 50), (1, 4, 5, 50)), cells=EVEN | {(5, 4): 900, (6, 5): 900}))
    assert {(ship.x, ship.y) for ship in state.ships} == {(5, 4), (6, 5)}


def test_a_full_ship_takes_the_cheaper_of_two_ways_home():
    assert orders(sea(fleet((0, 1, 1, 1000)), cells=EVEN | {(0, 1): 900})).ships == {0: "N"}
    assert orders(sea(fleet((0, 1, 1, 1000)), cells=EVEN | {(1, 0): 900})).ships == {0: "W"}


def test_a_ship_that_is_hemmed_in_on_the_yard_swaps_places():
    ring = [(1, 1, 0, 1000), (2, 15, 0, 1000), (3, 0, 1, 1000), (4, 0, 15, 1000)]
    state = after(1, sea(fleet((0, 0, 0), *ring), cells=EVEN))
    assert len(state.ships) == 5
    assert state.totals[0]["delivered"] == 996


def test_of_two_equal_cells_it_takes_the_inspired_one():
    cells = EVEN | {(3, 0): 300, (5, 0): 300, (4, 0): 0}
    east = sea(fleet((0, 4, 0)), fleet((1, 8, 1), (2, 8, 15)), cells=cells)
    assert orders(east).ships == {0: "E"}
    assert orders(east, replace(HALITE3, inspiration=False)).ships == {0: "W"}


def test_it_rams_a_laden_rival_only_where_its_own_ships_get_the_spill():
    helpers = [(2, 4, 2), (3, 5, 2), (4, 6, 2), (5, 6, 6)]
    cells = EVEN | {(5, 4): 400, (4, 4): 0}
    assert orders(sea(fleet((0, 4, 4), *helpers), fleet((1, 5, 4, 700)), cells=cells, turn=200)).ships[0] == "E"
    assert orders(sea(fleet((0, 4, 4, 500)), fleet((1, 5, 4, 700), *helpers), cells=cells, turn=200)).ships[0] != "E"


def test_a_laden_ship_steers_round_an_empty_rival():
    assert orders(sea(fleet((0, 2, 2, 1000)), fleet((1, 2, 0), (2, 4, 0)), cells=EVEN)).ships == {0: "W"}
    assert orders(sea(fleet((0, 2, 2, 1000)), fleet((1, 0, 2), (2, 0, 4)), cells=EVEN)).ships == {0: "N"}


@pytest.mark.parametrize("rules", [HALITE3, CLASSIC])
def test_a_rival_that_squats_on_the_yard_does_not_stop_deliveries(rules):
    own = fleet((0, 2, 0, 1000), (2, 0, 4, 1000), (3, 3, 3, 1000))
    assert after(30, sea(own, fleet((1, 0, 0), bank=1000), cells=EVEN), rules).totals[0]["delivered"] > 1900


def test_in_the_last_round_ships_crash_home_only_with_salvage():
    position = sea(fleet((0, 1, 0, 300), (1, 0, 1, 200)), cells=EVEN, turn=399)
    assert orders(position).ships == {0: "W", 1: "N"}
    assert after(1, position, CLASSIC).banks == [296]


@pytest.mark.parametrize("fleets", [1, 2, 4])
def test_in_a_throng_its_orders_are_legal_and_its_ships_never_meet(fleets):
    for seed in range(20):
        position = crowded_sea(random.Random(seed), fleets)
        state, given = GAME.read_state(HALITE3, position), orders(position)
        steps = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0), None: (0, 0)}
        ends = []
        for ship in state.ships:
            if ship.fleet == 0 and given.ships.get(ship.id) != "R":
                assert ship.id not in given.ships or ship.cargo >= state.cells[ship.y, ship.x] // 10
                across, down = steps[given.ships.get(ship.id)]
                ends.append(((ship.x + across) % 16, (ship.y + down) % 16))
        ends += [(0, 0)] * given.build
        assert len(ends) == len(set(ends))
        assert not after(1, position).per_fleet("expelled")[0]


@pytest.mark.parametrize("amount", [0, 10**9])
def test_a_map_that_is_full_of_its_ships_gets_an_answer(amount):
    places = [(x, y) for x in range(16) for y in range(16)]
    ships = [(number, x, y, number * 37 % 1001) for number, (x, y) in enumerate(places)]
    assert len(after(3, sea(fleet(*ships), cells=dict.fromkeys(places, amount)), CLASSIC).ships) >= 255
