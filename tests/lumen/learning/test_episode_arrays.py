"""`Episodes` with reused arrays, with none, as a copy and between threads."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from spielleiter.lumen.learning.episodes import Episodes
from tests.lumen.seas import fleet, sea


def started(opponents=None, rows=4):
    episodes = Episodes(rows, 16, 2, "classic", opponents, "bank", True, {"turns": 30, "ship_cost": 0})
    episodes.reset(3, None, None)
    return episodes


def actions(seed, rows=4):
    return np.column_stack([np.random.default_rng(seed).integers(0, 5, (rows, 256)), np.ones(rows, int)])


def seen(episodes):
    observations = episodes.blank()
    episodes.observe(observations)
    return observations


def test_reused_arrays_are_right_whatever_the_caller_did_to_them_or_to_the_games():
    episodes, unobserved = started(), started()
    reused = episodes.blank()
    for step in range(40):
        for array in reused.values():
            array.flat[step::7] = 99
        if step == 5:
            for each in (episodes, unobserved):
                each.batch.set_state(1, sea(fleet((0, 3, 3, 70)), fleet((1, 4, 4))))
        assert np.array_equal(episodes.step(actions(step), reused), unobserved.step(actions(step), None))
        assert data_equivalence(reused, seen(unobserved), exact=True)


@pytest.mark.parametrize("opponents", [None, "miner"])
def test_only_the_finished_games_are_restarted_and_observed(opponents):
    episodes, later = started(opponents), started(opponents)
    for each in (episodes, later):
        each.batch.set_state(0, sea(fleet(), fleet(), turn=29))
        each.step(actions(0), None)
    done, before, written = episodes.done(), seen(episodes), episodes.blank()
    written["planes"].fill(7)
    episodes.restart_finished(written)
    later.step(actions(1), None)
    assert done.any() and not episodes.done().any() and (written["planes"][~done] == 7).all()
    for name, array in seen(episodes).items():
        assert np.array_equal(array[~done], before[name][~done])
        assert np.array_equal(array[done], written[name][done]) and np.array_equal(array[done], seen(later)[name][done])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda episodes: pickle.loads(pickle.dumps(episodes))])
def test_a_copy_goes_on_with_the_games_and_the_opponents_memory(duplicate, tmp_path):
    episodes = started("admiral")
    for step in range(20):
        episodes.step(actions(step), None)
    twin = duplicate(episodes)
    for each in (twin, episodes):
        for step in range(20):
            each.step(actions(step), None)
    assert data_equivalence((seen(twin), twin.infos()), (seen(episodes), episodes.infos()), exact=True)
    twin.save_replay(0, tmp_path / "episode.json")


def test_a_pickle_plays_against_admiral_in_a_new_process():
    script = "import pickle, sys; e, a = pickle.load(sys.stdin.buffer); e.step(a, None); print(e.batch.turn.sum())"
    data = pickle.dumps((started("admiral"), actions(0)))
    assert subprocess.run([sys.executable, "-P", "-c", script], input=data, capture_output=True).stdout.split() == [
        b"4"
    ]


def test_python_threads_take_turns():
    shared, alone, given = started("miner", 64), started("miner", 64), actions(0, 64)
    with ThreadPoolExecutor(4) as pool:
        rewards = sum(pool.map(lambda _: shared.step(given, shared.blank()), range(100)))
    assert np.array_equal(rewards, sum(alone.step(given, None) for _ in range(100)))
    assert data_equivalence(seen(shared), seen(alone), exact=True)
