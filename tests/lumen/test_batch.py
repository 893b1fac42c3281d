import gc
import threading
import time

import numpy as np
import pytest

from spielleiter.core.errors import Refused
from spielleiter.jit.thread_pool import ThreadPool
from spielleiter.lumen import Batch, State
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import Orders
from tests.lumen.seas import fleet, sea

ARRAYS = ("cells", "cargo", "owner", "ports", "inspired", "bank", "ranks", "turn", "done", "seeds")


def random_step(random, batch):
    shape = (batch.games, batch.size, batch.size)
    orders = random.choice(6, shape, p=[0.39, 0.15, 0.15, 0.15, 0.15, 0.01]).astype(np.uint8)
    return orders, random.random((batch.games, batch.players)) < 0.4


def waiting(batch):
    return np.zeros(batch.cells.shape, np.uint8), np.zeros(batch.bank.shape, bool)


@pytest.mark.parametrize(("profile", "players"), [("kobaltmeer", 1), ("classic", 2), ("halite3", 4)])
def test_a_batch_plays_as_single_games_do(profile, players):
    batch, random = Batch(3, 16, players, profile, seed=7, turns=40, ship_cost=100), np.random.default_rng(1)
    states = [State.new(batch.rules, 16, players, 7 + game) for game in range(3)]
    for _ in range(90):
        orders, build = random_step(random, batch)
        batch.step(orders, build)
        for game, state in enumerate(states):
            given = {str(seat): Orders(build=bool(build[game, seat])) for seat in range(players)}
            for ship in state.ships:
                given[str(ship.fleet)].ships[ship.id] = "ONSEWR"[orders[game, ship.y, ship.x]]
            if state.over:
                state = states[game] = State.new(batch.rules, 16, players, int(batch.seeds[game]))
            else:
                state = states[game] = GAME.resolve(batch.rules, state, given).state
            assert batch.get_state(game).digest() == state.digest()
            assert_arrays_show(batch, game, state)
    assert batch.seeds.min() >= 7 + 2 * 3


def assert_arrays_show(batch, game, state):
    owner, cargo, inspired = np.full((16, 16), -1), np.zeros((16, 16)), np.zeros((16, 16))
    for ship in state.ships:
        owner[ship.y, ship.x], cargo[ship.y, ship.x], inspired[ship.y, ship.x] = ship.fleet, ship.cargo, ship.inspired
    for name, grid in {"owner": owner, "cargo": cargo, "inspired": inspired, "cells": state.cells}.items():
        assert np.array_equal(getattr(batch, name)[game], grid), name
    assert (list(batch.bank[game]), batch.done[game], batch.turn[game]) == (state.banks, state.over, state.turn)


def test_results_do_not_depend_on_threads():
    one, many = (Batch(7, 24, 4, "classic", threads=threads, turns=20, ship_cost=0) for threads in (1, 3))
    random = np.random.default_rng(2)
    for _ in range(50):
        step = random_step(random, one)
        one.step(*step)
        many.step(*step)
    for name in ARRAYS:
        assert np.array_equal(getattr(one, name), getattr(many, name)), name


def test_the_threads_end_with_their_batch():
    before = set(threading.enumerate())
    batch = Batch(4, threads=3)
    hired = set(threading.enumerate()) - before
    del batch
    gc.collect()
    for thread in hired:
        thread.join(30)
    assert [thread.is_alive() for thread in hired] == [False, False]


def test_an_error_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        ThreadPool(2).run(lambda thread, first, end: 1 / (thread - 1), 2)


def test_one_games_state_can_be_read_and_set():
    batch = Batch(2, 16, 1, "classic")
    batch.set_state(1, sea(fleet((0, 3, 4)), cells={(3, 4): 100}))
    saved = batch.get_state(1)
    batch.step(*waiting(batch))
    assert batch.cargo[1, 4, 3] == 25
    batch.set_state(0, saved)
    assert (batch.cargo[0, 4, 3], batch.cells[0, 4, 3]) == (0, 100)
    with pytest.raises(Refused, match="size 24"):
        batch.set_state(0, sea(fleet(), size=24))


def test_the_arrays_cannot_be_written():
    with pytest.raises(ValueError, match="read-only"):
        Batch(1).cells[0, 0, 0] = -5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 17}, "16, 24"),
        ({"players": 3}, "1, 2 or 4"),
        ({"games": 0}, "games"),
        ({"threads": 0}, "threads"),
        ({"seed": -1}, "seed"),
        ({"ship_costs": 0}, "did you mean ship_cost"),
        ({"mine_divisor": 0}, "from 1"),
        ({"profile": "clasic"}, "did you mean classic"),
    ],
)
def test_bad_settings_are_refused(arguments, cause):
    with pytest.raises(Refused, match=cause):
        Batch(**arguments)


@pytest.mark.parametrize(
    ("orders", "build", "cause"),
    [
        (np.zeros((2, 16, 15), np.uint8), np.zeros((2, 2), bool), r"\(2, 16, 16\)"),
        (np.zeros((2, 16, 16), np.uint8), np.zeros(2, bool), r"\(2, 2\)"),
        (np.full((2, 16, 16), 6, np.uint8), np.zeros((2, 2), bool), "0 to 5"),
        (np.full((2, 16, 16), 256), np.zeros((2, 2), bool), "256"),
        (np.full((2, 16, 16), -1), np.zeros((2, 2), bool), "-1"),
        (np.zeros((2, 16, 16)), np.zeros((2, 2), bool), "float64"),
    ],
)
def test_bad_arrays_are_refused_before_any_game_moves(orders, build, cause):
    batch = Batch(2, 16)
    with pytest.raises(Refused, match=cause):
        batch.step(orders, build)
    assert not batch.turn.any()


def test_orders_may_come_in_any_layout():
    plain, odd = Batch(2, 16), Batch(2, 16)
    orders, build = random_step(np.random.default_rng(3), plain)
    plain.step(orders, build)
    odd.step(np.asfortranarray(orders.astype(np.int64)), build.tolist())
    assert np.array_equal(plain.owner, odd.owner)


def test_work_shifts_to_the_quicker_thread_and_each_game_is_still_played_once():
    crew, main_is_done = ThreadPool(2), threading.Event()

    def job(thread, first, end):
        shares[thread] = range(first, end)
        main_is_done.set() if thread == 0 else main_is_done.wait()
        time.sleep(0.01 * thread)

    for _ in range(30):
        shares = {}
        main_is_done.clear()
        crew.run(job, 100)
        assert [*shares[0], *shares[1]] == list(range(100))
    assert len(shares[0]) > 50
