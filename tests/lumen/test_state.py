import gzip
import pickle
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.lumen import State
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import CLASSIC, HALITE3
from tests.lumen.seas import crowded_sea, fleet, random_orders, sea

TWO_SHIPS = sea(fleet((0, 3, 3, 700), bank=1000), fleet((1, 5, 5)), turn=5)


@pytest.mark.parametrize("rules", [CLASSIC, HALITE3])
def test_after_plays_the_round_that_resolve_plays(rules):
    random = Random(1)
    for _ in range(20):
        data = crowded_sea(random, 4)
        state, given = GAME.read_state(rules, data), random_orders(random, data)
        ships = {ship: letter for own in given.values() for ship, letter in own["ships"].items()}
        after = state.after(rules, ships, [int(seat) for seat, own in given.items() if own["build"]])
        resolved = GAME.resolve(rules, state, {seat: GAME.read_orders(own) for seat, own in given.items()}).state
        assert (after, after.ships, after.totals) == (resolved, resolved.ships, resolved.totals)
        assert state == GAME.read_state(rules, data)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((CLASSIC, {7: "N"}), "no ship with the id 7"),
        ((CLASSIC, {0: "X"}), "O, N, S, E, W or R"),
        ((CLASSIC, {}, [2]), "from 0 to 1"),
        ((CLASSIC, {}, [True, False]), "list fleets"),
        ((replace(CLASSIC, hold=500),), "hold of 500"),
        ((replace(CLASSIC, turns=5),), "ends after 5"),
    ],
)
def test_after_refuses_by_name(arguments, cause):
    with pytest.raises(Refused, match=cause):
        GAME.read_state(CLASSIC, TWO_SHIPS).after(*arguments)


def test_a_finished_game_has_no_next_round():
    rules = replace(CLASSIC, turns=1)
    with pytest.raises(Refused, match="over"):
        State.new(rules, 16, 2, 0).after(rules).after(rules)


def test_states_compare_and_hash_by_value():
    start = GAME.read_state(CLASSIC, TWO_SHIPS)
    one, other = (start.after(CLASSIC, {0: first}).after(CLASSIC, {0: second}) for first, second in ("NE", "EN"))
    copies = [pickle.loads(pickle.dumps(one)), GAME.read_state(CLASSIC, GAME.write_state(one)), State(one.board)]
    assert {one, other, *copies} == {one}
    assert one not in (start, start.after(CLASSIC, {0: "N"}).after(CLASSIC, {0: "W"}), one.digest())


def test_a_released_pickle_opens_and_gives_its_record_back():
    data = gzip.decompress(Path(__file__).with_name("state-0.1.0.pickle.gz").read_bytes())
    state = pickle.loads(data)
    assert state.digest() == "1070821a6334001c"
    assert state.relays and any(ship.inspired for ship in state.ships)
    stored = np.frombuffer(data, state.board.dtype, 1, data.index(state.board.tobytes()[:56]))[0]
    for field in stored.dtype.names:
        used = slice(len(state.ships)) if field.startswith("ship_") and field != "ship_count" else ()
        assert np.array_equal(state.board[field][used], stored[field][used]), field


def test_a_changed_copy_of_the_record_makes_a_new_state():
    state = GAME.read_state(CLASSIC, TWO_SHIPS)
    board = state.board.copy()
    board["bank"][1] = 42
    assert (State(board).banks, state.banks) == ([1000, 42], [1000, 0])


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("size", 17, "16, 24"),
        ("ship_count", 300, "ship_count"),
        ("ship_x", 16, "ship_x"),
        ("ship_fleet", 2, "ship_fleet"),
        ("ship_id", 0, "ascend"),
        ("cells", -1, "cells"),
        ("port", 0, "port grid"),
    ],
)
def test_an_impossible_record_is_refused(field, value, cause):
    board = GAME.read_state(CLASSIC, TWO_SHIPS).board.copy()
    board[field] = value
    with pytest.raises(Refused, match=cause):
        State(board)
