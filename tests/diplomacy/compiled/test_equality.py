"""The compiled adjudicator gives the same results as the plain one."""

from collections import Counter

import numpy as np
import pytest

from spielleiter.diplomacy.compiled import DiplomacyBatch
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.convoys import convoying_fleets
from spielleiter.diplomacy.judge.fleet_network import fleet_network
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.rules import DATC
from spielleiter.diplomacy.model.state import read_state, write_state
from tests.diplomacy.compiled.comparison import assert_same_legal_orders, compare
from tests.diplomacy.positions import by_power
from tests.diplomacy.random_boards import random_board
from tests.support import load_cases, shared

CHOSEN = (Cause.RETREATED, Cause.RETREAT_CLASH, Cause.BUILT, Cause.DISBANDED)


def orders_as_read(played):
    """The orders as the plain adjudicator understood their spelling, without the disbands that it forced."""
    orders = {}
    for order in played.movement.legal_orders.values() if played.movement else ():
        orders.setdefault(order.unit.power, []).append(str(order))
    for outcome in played.later_outcomes:
        if outcome.cause in CHOSEN:
            orders.setdefault(outcome.power, []).append(outcome.order)
    return orders


def assert_same_phase(batch, state, orders):
    played = GAME.resolve(batch.rules, state, {power: GAME.read_orders(own) for power, own in orders.items()})
    batch.step([batch.encode(0, orders_as_read(played))])
    assert batch.state(0) == write_state(played.state), orders
    return played


@pytest.mark.parametrize("name", ["diplomacy-datc.jsonl", "diplomacy-seasons.jsonl.gz", "boards.jsonl.gz"])
def test_on_the_reference_cases(name):
    cases = [case for case in load_cases(name) if "expect" in case]
    assert len(cases) > 100
    for number, case in enumerate(cases):
        request = case["request"]
        rules = request.get("rules", {})
        if str(rules.get("board")).startswith("../shared/"):
            rules["board"] = str(shared(rules["board"].removeprefix("../shared/")))
        batch = DiplomacyBatch(1, request["profile"], **rules)
        batch.set_state(0, request["state"])
        state = read_state(batch.rules.board, request["state"])
        for orders in request["rounds"]:
            if number % 10 == 0:
                assert_same_legal_orders(batch, state, batch.legal_mask()[0])
            state = assert_same_phase(batch, state, orders).state


def test_on_random_crowded_boards():
    seen = sum((compare(seed, 20, masks_every=10) for seed in range(16)), Counter())
    assert min(seen[each] for each in ("retreat", "winter", "convoys that arrive", "illegal orders")) > 50


@pytest.mark.parametrize(
    ("orders", "paradox"),
    [
        ("E: F LON S F WAL - ENG, F WAL - ENG; F: A BRE - LON, F ENG C A BRE - LON", True),
        (
            "E: F LON S F WAL - ENG, F WAL - ENG; F: A BRE - LON, F ENG C A BRE - LON; "
            "G: F NTH S F BEL - ENG, F BEL - ENG",
            True,
        ),
        (
            "E: F EDI - NTH, F LON S F EDI - NTH; F: A BRE - LON, F ENG C A BRE - LON; "
            "G: F BEL S F PIC - ENG, F PIC - ENG; R: A NWY - BEL, F NTH C A NWY - BEL",
            True,
        ),
        (
            "E: F EDI - NTH, F LON S F EDI - NTH; F: A BRE - LON, F ENG C A BRE - LON; "
            "G: F BEL H, F PIC - ENG; R: A NWY - BEL, F NTH C A NWY - BEL",
            False,
        ),
    ],
)
def test_on_convoys_that_depend_on_each_other(orders, paradox):
    listed, batch = by_power(orders), DiplomacyBatch()
    batch.set_state(0, {"phase": "S1903M", "units": {power: [o[:5] for o in own] for power, own in listed.items()}})
    played = assert_same_phase(batch, read_state(DATC.board, batch.state(0)), listed)
    assert bool(played.movement.paradoxical) is paradox


def test_on_an_ocean_with_more_chains_of_fleets_than_are_listed():
    board = random_board(9, width=9, height=8, seas=0.75)
    units = [f"F {sea}" for sea in sorted(board.seas)] + [f"A {shore}" for shore in sorted(board.shores)[::3]]
    batch = DiplomacyBatch(board=board)
    batch.set_state(0, {"phase": "S1905M", "units": {board.powers[0]: units}})
    state = read_state(board, batch.state(0))
    assert fleet_network(board, convoying_fleets(board, state.units)).by_chains(min(board.shores)) is None
    assert_same_legal_orders(batch, state, batch.legal_mask()[0])


@pytest.mark.parametrize("limit", [{"turns": 4}, {"last_year": 1902}, {"centres_to_win": 5}])
def test_games_end_in_the_same_phase(limit):
    batch, random = DiplomacyBatch(**limit), np.random.default_rng(1)
    state = read_state(DATC.board, batch.state(0))
    while not GAME.is_over(batch.rules, state):
        assert not batch.done[0]
        legal = np.split(batch.legal_mask()[0], batch.order_offsets[1:-1])
        orders = batch.decode(0, [random.choice(np.flatnonzero(each)) for each in legal])
        state = assert_same_phase(batch, state, orders).state
    assert batch.done[0]
