"""A batch by ship, for search, as a copy and between threads."""

import copy
import gzip
import pickle
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.jit.thread_pool import ThreadPool
from spielleiter.lumen import Batch, State
from spielleiter.lumen.engine.kernel import LAST_ARRIVAL
from spielleiter.lumen.engine.layout import MAX_SHIPS
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import CLASSIC
from tests.lumen.seas import fleet, sea
from tests.lumen.test_batch import ARRAYS, assert_arrays_show, random_step, waiting


def running(games=3, steps=30, **options):
    batch, random = Batch(games, 16, 4, "classic", ship_cost=0, **options), np.random.default_rng(0)
    for _ in range(steps):
        batch.step(*random_step(random, batch))
    return batch


def states(batch):
    return [batch.get_state(game) for game in range(batch.games)]


@pytest.mark.parametrize("width", [0, 1, 7, 16, 31, 300])
def test_orders_by_ship_play_as_orders_by_cell_and_ships_past_the_width_wait(width):
    by_ship, by_cell, random = running(turns=50), running(turns=50), np.random.default_rng(1)
    for _ in range(40):
        orders, build = random.integers(0, 5, (3, width), np.uint8), random.random((3, 4)) < 0.8
        grid = waiting(by_cell)[0]
        for game, state in enumerate(states(by_cell)):
            for ship, order in zip(state.ships, orders[game], strict=False):
                grid[game, ship.y, ship.x] = order
        by_ship.step_ships(orders, build)
        by_cell.step(grid, build)
        assert states(by_ship) == states(by_cell)


def test_the_ship_arrays_list_each_games_ships_and_then_padding():
    batch = running()
    table = np.stack([batch.ship_id, batch.ship_owner, batch.ship_x, batch.ship_y, batch.ship_cargo], axis=-1).tolist()
    assert len(set(batch.ship_count)) > 1
    for rows, count, state in zip(table, batch.ship_count, states(batch), strict=True):
        padding = [[-1, -1, 0, 0, 0]] * (batch.ship_count.max() - count)
        assert rows == [list(ship[:5]) for ship in state.ships] + padding


@pytest.mark.parametrize(
    ("orders", "cause"), [(np.zeros(3, int), r"\(3, n\)"), (np.zeros((2, 4), int), r"\(3, 4\)"), ([[6]] * 3, "0 to 5")]
)
def test_bad_orders_by_ship_are_refused(orders, cause):
    with pytest.raises(Refused, match=cause):
        running().step_ships(orders, np.zeros((3, 4), bool))


def test_held_views_follow_everything_that_changes_a_game():
    batch, other = running(turns=60), running(steps=40, turns=60).get_state(0)
    held = {name: getattr(batch, name) for name in ARRAYS}
    for change in (
        lambda: batch.step_ships(np.ones((3, 9), np.uint8), np.ones((3, 4), bool)),
        lambda: batch.set_state(1, other),
        lambda: batch.play_out(["miner"] * 4, rounds=5),
        lambda: batch.fill(other),
        lambda: batch.play_out(["random"] * 4),
        lambda: batch.step(*waiting(batch)),
        lambda: batch.fill(other),
        batch.reset,
    ):
        change()
        assert all(np.shares_memory(view, getattr(batch, name)) for name, view in held.items())
        for game, state in enumerate(states(batch)):
            assert_arrays_show(batch, game, state)


def test_a_game_of_32_by_32_takes_at_most_24_kb():
    Batch(1)
    tracemalloc.start()
    batch = Batch(1000, 32, 4)
    taken = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert batch.cells[0].nbytes < taken / 1000 <= 24_000


def test_wrecks_are_still_found_when_the_kernels_round_numbers_start_again():
    plain, old = running(steps=0), running(steps=0)
    old.arrays.buffers["first_arrival"] = LAST_ARRIVAL - 50 * MAX_SHIPS
    random = np.random.default_rng(0)
    for _ in range(40):
        step = random_step(random, plain)
        plain.step(*step)
        old.step(*step)
    assert states(old) == states(plain) and old.arrays.buffers["first_arrival"] < LAST_ARRIVAL // 2


def test_without_restarts_a_finished_game_stays_as_it_is():
    batch = running(turns=10, restart=False)
    assert batch.done.all() and states(batch) == states(running(steps=10, turns=10))


@pytest.mark.parametrize("threads", [1, 2])
def test_playing_out_gives_the_games_of_play(threads):
    batch, bots = Batch(3, 16, 4, "classic", 5, threads, turns=60), ["random", "miner", Choice("admiral"), "idle"]
    batch.play_out(bots)
    choices = [Choice(getattr(bot, "name", bot)) for bot in bots]
    assert states(batch) == [GAME.play_out(batch.rules, GAME.setup(4, seed, 16), choices)[0] for seed in (5, 6, 7)]


def test_copies_of_one_state_play_on_by_their_own_seeds():
    state = State.new(CLASSIC, 16, 2, 3)
    batch = Batch.from_state(state, CLASSIC, games=4)
    assert states(batch) == [state] * 4 and batch.rules == CLASSIC
    batch.play_out(["random", "miner"], rounds=50, seed=1)
    first = states(batch)
    assert len(set(first)) == 4 and batch.turn.tolist() == [50] * 4
    batch.fill(state)
    batch.play_out(["random", "miner"], rounds=50, seed=2)
    assert states(batch)[:3] == first[1:]


@pytest.mark.parametrize(("bots", "cause"), [("miner", "a list"), (["miner"], "not 1"), (["minr"] * 4, "mean miner")])
def test_wrong_bots_are_refused(bots, cause):
    with pytest.raises(Refused, match=cause):
        running().play_out(bots)


@pytest.mark.parametrize(("rules", "cause"), [({"hold": 600}, "hold of 600"), ({"turns": 20}, "ends after 20")])
def test_a_state_that_breaks_the_batchs_rules_is_refused(rules, cause):
    batch = Batch(2, 16, 1, "classic", **rules)
    before = states(batch)
    with pytest.raises(Refused, match=cause):
        batch.set_state(0, GAME.read_state(CLASSIC, sea(fleet((0, 3, 3, 601)), turn=20 * ("turns" in rules))))
    assert states(batch) == before


def test_a_state_is_inspired_by_the_batchs_rules():
    state = GAME.read_state(CLASSIC, sea(fleet((0, 3, 3)), fleet((1, 3, 4), (2, 3, 5))))
    batch = Batch(1, 16, 2, "classic", inspiration_ships=1)
    batch.set_state(0, state)
    assert (state.grid("inspired").sum(), batch.inspired.sum()) == (1, 3)


def test_the_released_records_are_still_readable():
    batch = running()
    boards = batch.boards
    assert [State(board) for board in boards] == states(batch)
    for field, name in {"cells": "cells", "owner": "owner", "cargo": "cargo", "inspired": "inspired"}.items():
        assert np.array_equal(boards[field][:, :16, :16], getattr(batch, name)), field
    with pytest.raises(ValueError, match="read-only"):
        boards["bank"] = 0


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_by_itself_with_live_arrays(duplicate):
    batch, random = running(turns=40, threads=2), np.random.default_rng(1)
    assert batch.owner.max() == 3
    twin, before = duplicate(batch), states(batch)
    held = {name: getattr(twin, name) for name in ARRAYS}
    steps = [random_step(random, batch) for _ in range(20)]
    for step in steps:
        twin.step(*step)
    assert states(batch) == before
    for step in steps:
        batch.step(*step)
    assert [name for name, view in held.items() if not np.array_equal(view, getattr(batch, name))] == []


@pytest.mark.parametrize("threads", [1, 2])
def test_python_threads_take_turns(threads):
    shared, alone = running(200, threads=threads), running(200)
    step = random_step(np.random.default_rng(1), shared)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: shared.step(*step), range(200)))
    for _ in range(200):
        alone.step(*step)
    assert states(shared) == states(alone)


@pytest.mark.parametrize("threads", [2, 5])
def test_helper_threads_follow_new_orders_new_planes_and_pauses(threads):
    one, many, random = running(60, 0, turns=70), running(60, 0, turns=70, threads=threads), np.random.default_rng(0)
    steps = [(random.integers(0, 5, (60, width), np.uint8), random.random((60, 4)) < 0.9) for width in range(300)]
    for batch in (one, many):
        for number, step in enumerate(steps):
            batch.step_ships(*step)
            if number == 100:
                batch.step(batch.owner + 1, step[1])
            elif number % 40 == 0:
                time.sleep(0.002)
    assert states(many) == states(one) and np.array_equal(many.owner, one.owner)


def test_an_error_in_a_helper_reaches_the_caller():
    def job(thread, table, data):
        return 1 / (thread - 1) > 0

    with pytest.raises(ZeroDivisionError):
        ThreadPool(2).share(job, None)


def test_a_batch_is_made_from_the_json_form_too():
    plain = sea(fleet((0, 3, 3)), fleet())
    assert Batch.from_state(plain, CLASSIC, 2).get_state(1) == GAME.read_state(CLASSIC, plain)


def test_slips_in_a_search_are_named():
    state = GAME.read_state(CLASSIC, sea(fleet((0, 3, 3)), fleet()))
    batch = Batch.from_state(state, CLASSIC, 2)
    slips = {
        "orders must have rows of one length": lambda: batch.step_ships([[1], [1, 2]], [[0, 0]] * 2),
        "build must have rows of one length": lambda: batch.step_ships([[1], [1]], [[0, 0], [0]]),
        "rules must be a Rules.*'classic'": lambda: Batch.from_state(state, "classic"),
        "rules must be a Rules.*'N'": lambda: state.after({0: "N"}),
        "orders must map": lambda: state.after(CLASSIC, ["N"]),
        "build must be a list": lambda: state.after(CLASSIC, build=True),
    }
    for message, slip in slips.items():
        with pytest.raises(Refused, match=message):
            slip()


def test_changing_the_list_of_ships_leaves_the_state_alone():
    state = GAME.read_state(CLASSIC, sea(fleet((0, 3, 3)), fleet()))
    state.ships.clear()
    assert len(GAME.write_state(state)["fleets"][0]["ships"]) == 1


def test_a_pickle_of_the_first_release_goes_on_as_it_did_there():
    batch = pickle.loads(gzip.decompress(Path(__file__).with_name("batch-0.1.0.pickle.gz").read_bytes()))
    assert (batch.turn.tolist(), batch.seeds.tolist(), batch.rules.turns) == ([3, 3], [5, 6], 6)
    assert_arrays_show(batch, 1, batch.get_state(1))
    seen = []
    for _ in range(5):
        batch.step(np.ones((2, 16, 16), np.uint8), np.ones((2, 2), bool))
        seen.append((batch.turn[0], batch.bank[1, 1], batch.seeds[1], batch.cells.sum()))
    assert seen[::2] == [(4, 1000, 6, 107900), (6, 0, 6, 107900), (1, 4000, 8, 87222)]
