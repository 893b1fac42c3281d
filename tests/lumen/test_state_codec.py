import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.lumen.engine.checks import max_bank, max_cell, max_ship_id
from tests.lumen.seas import fleet, sea
from tests.support import resolve


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (sea(fleet((0, 3, 3)), fleet((1, 3, 3))), "same cell"),
        (sea(fleet((0, 3, 3)), fleet((0, 4, 3))), "the id 0"),
        (sea(fleet((0, 16, 3))), "off the board"),
        (sea(fleet((0, 3, -1))), "off the board"),
        (sea(fleet(relays=[[99, 0]])), "off the board"),
        (sea(fleet(relays=[[0, 0]])), "two ports"),
        (sea(fleet((0, 3, 3, 501))), "hold of 500"),
        (sea(fleet((5, 3, 3)), next_ship=5), "next_ship"),
        (sea(fleet(bank=-1)), "bank"),
        (sea(fleet(bank=10**18 + 1)), "bank"),
        (sea(fleet((2**31, 3, 3))), "id"),
        (sea(fleet(), next_ship=2**31), "next_ship"),
        (sea(fleet(), size=17), "16, 24, 32"),
        (sea(fleet(), fleet(), fleet()), "1, 2 or 4"),
        (sea(fleet(), cells={(1, 1): -1}), "cells"),
        (sea(fleet(), cells={(1, 1): 2**31}), "cells"),
        (sea(fleet(), start_cells=[[0]]), "start_cells"),
        (sea(fleet(ahead_of=[3])), "ahead_of"),
        (sea(fleet(), colour="blue"), "colour"),
    ],
)
def test_an_impossible_state_is_refused_by_name(state, cause):
    assert cause in resolve(game="lumen", state=state, rounds=[{}])["error"]


@pytest.mark.parametrize(
    ("orders", "cause"),
    [({"0": {"ships": {"0": "X"}}}, "O, N, S, E, W or R"), ({"1": {}}, "seat"), ({"0": {"ship": {}}}, "ship")],
)
def test_orders_of_the_wrong_shape_are_refused(orders, cause):
    assert cause in resolve(game="lumen", state=sea(fleet((0, 3, 3))), rounds=[orders])["error"]


NUMBERS = st.integers(-2, 17) | st.sampled_from([127, 128, 256, 2**31, 2**63, 2**64, -(2**63)])


@given(st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS, NUMBERS), max_size=3), NUMBERS, NUMBERS)
def test_any_numbers_are_either_refused_or_kept(ships, bank, turn):
    reply = resolve(game="lumen", state=sea(fleet(*ships, bank=bank), turn=turn), rounds=[{}])
    assert "error" in reply or sorted(ship[:3] for ship in ships) == [
        (ship["id"], ship["x"], ship["y"]) for ship in reply["states"][0]["fleets"][0]["ships"]
    ]


@pytest.mark.parametrize("profile", ["kobaltmeer", "halite3"])
@pytest.mark.parametrize("turn", [0, 1997])
def test_a_state_at_every_limit_leads_to_states_that_are_read_again(profile, turn):
    """Ship 0 delivers, ships 1 and 2 spill on a full cell, the last becomes a relay on one, and two fleets build."""
    bank, cell, last, hold = max_bank(turn), max_cell(turn), max_ship_id(turn), 100_000
    ships = (0, 1, 1, hold), (1, 4, 5, hold), (2, 6, 5, hold), (last, 9, 9, hold)
    fleets = fleet(*ships, bank=bank, relays=[[1, 1]]), fleet(bank=bank)
    state = sea(*fleets, cells={(5, 5): cell, (9, 9): cell}, turn=turn)
    rules = {"hold": hold, "turns": 2000, "ship_cost": 0, "relay_cost": 0}
    request = {"game": "lumen", "profile": profile, "rules": rules}
    orders = {"0": {"ships": {1: "E", 2: "W", last: "R"}, "build": True}, "1": {"build": True}}
    [state] = resolve(**request, state=state, rounds=[orders])["states"]
    assert state["fleets"][0]["bank"] > bank and state["cells"][5][5] > cell and state["next_ship"] == last + 3
    expulsion = {"type": "expulsion", "seat": "0", "cause": "crash", "detail": ""}
    [state] = resolve(**request, state=state, rounds=[{}], events=[[expulsion]])["states"]
    assert state["fleets"][0]["out"]["bank"] > bank
    assert "error" not in resolve(**request, state=state, rounds=[])
