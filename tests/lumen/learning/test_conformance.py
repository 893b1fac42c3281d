"""The libraries' own checks."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils.conversions import parallel_to_aec

from spielleiter.core.support.program import install_command
from spielleiter.lumen.learning import LumenEnv, LumenParallelEnv, LumenShipEnv, LumenVectorEnv
from spielleiter.lumen.learning.rendering import FLEET_COLOURS

SMALL = {"size": 16, "turns": 12}
VARIANTS = [
    {"players": 1},
    {"players": 2, "profile": "classic"},
    {"players": 4, "profile": "halite3", "reward": "rank"},
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", [*VARIANTS, {"players": 4, "opponents": ["miner", "random"]}])
def test_the_parallel_environment_passes_pettingzoos_api_and_seed_tests(variant):
    parallel_api_test(LumenParallelEnv(**SMALL, **variant), num_cycles=30)
    parallel_seed_test(lambda: LumenParallelEnv(**SMALL, **variant), num_cycles=30)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_parallel_environment_can_be_turned_into_one_of_turns():
    api_test(parallel_to_aec(LumenParallelEnv(**SMALL)), num_cycles=15)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_single_environment_passes_gymnasiums_checks(variant):
    check_env(gymnasium.make("Lumen-v1", **SMALL, **variant).unwrapped)


def test_the_vector_environment_steps_like_gymnasiums_own_vector_of_single_ones():
    ours = gymnasium.make_vec("Lumen-v1", 3, **SMALL)
    theirs = gymnasium.make_vec("Lumen-v1", 3, vectorization_mode="sync", **SMALL)
    assert isinstance(ours, LumenVectorEnv)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ours.action_space.seed(0)
    for _ in range(SMALL["turns"]):
        actions = ours.action_space.sample()
        stepped = ours.step(actions)
        assert stepped[0] in ours.observation_space
        assert data_equivalence(stepped, theirs.step(actions), exact=True)


def test_gymnasiums_wrappers_see_whole_episodes():
    env = RecordEpisodeStatistics(LumenVectorEnv(2, **SMALL))
    env.reset(seed=0)
    infos = [env.step(env.action_space.sample())[-1] for _ in range(25)]
    ends = [info for info in infos if "episode" in info]
    assert [info["episode"]["l"].tolist() for info in ends] == [[12, 12]] * 2
    assert all((info["episode"]["r"] == info["bank"] - 2000).all() for info in ends)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        (LumenEnv, {}),
        (LumenParallelEnv, {}),
        (LumenVectorEnv, {"num_envs": 3, "copy": False, "threads": 2, "autoreset_mode": "SameStep"}),
        (LumenShipEnv, {"num_envs": 8, "slots": 4}),
    ],
)
def test_a_copy_of_a_running_environment_plays_on_like_the_original(kind, arguments, duplicate):
    env = kind(**SMALL, **arguments, opponents="miner")
    space = env.action_space("fleet_0") if kind is LumenParallelEnv else env.action_space
    space.seed(0)
    actions = [{"fleet_0": space.sample()} if kind is LumenParallelEnv else space.sample() for _ in range(12)]
    env.reset(seed=1)
    for action in actions[:5]:
        env.step(action)
    twin = duplicate(env)
    for action in actions[5:]:
        assert data_equivalence(twin.step(action), env.step(action), exact=True)
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


@pytest.mark.parametrize("reused", [False, True])
def test_in_same_step_mode_a_game_restarts_in_the_step_that_ends_it(reused):
    same = LumenVectorEnv(3, **SMALL, autoreset_mode=AutoresetMode.SAME_STEP, copy=not reused)
    usual = LumenVectorEnv(3, **SMALL)
    assert data_equivalence(same.reset(seed=2), usual.reset(seed=2), exact=True)
    usual.action_space.seed(0)
    for number in range(1, 2 * SMALL["turns"] + 2):
        actions = usual.action_space.sample()
        (seen, rewards, done, _, infos), (expected, due, over, _, facts) = same.step(actions), usual.step(actions)
        assert (rewards == due).all() and (done == over).all() and done.all() == (number % SMALL["turns"] == 0)
        if done.all():
            assert data_equivalence(infos.pop("final_info"), facts, exact=True)
            for row, last in enumerate(infos.pop("final_obs")):
                assert data_equivalence(last, {name: array[row] for name, array in expected.items()}, exact=True)
            assert infos.pop("_final_obs").all() and infos.pop("_final_info").all()
            expected, *_, facts = usual.step(actions)
        assert data_equivalence((seen, infos), (expected, facts), exact=True)
        assert (same.action_masks() == seen["action_mask"]).all()


def test_a_rendered_game_shows_each_fleet_in_its_colour_where_it_stands():
    env = LumenEnv(**SMALL, players=4, render_mode="rgb_array")
    env.reset(seed=0)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((128, 128, 3), "uint8")
    ships = env.batch.get_state(0).ships
    assert [tuple(picture[8 * ship.y + 4, 8 * ship.x + 4]) for ship in ships] == list(FLEET_COLOURS)
    assert LumenEnv(**SMALL).render() is None


@pytest.mark.parametrize(("library", "name"), [("gymnasium", "LumenVectorEnv"), ("pettingzoo", "LumenParallelEnv")])
def test_a_missing_extra_names_the_command_that_installs_it(library, name):
    code = f"import sys; sys.modules[{library!r}] = None\nfrom spielleiter.lumen.learning import PLANES, {name}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stderr.splitlines()[-1].endswith(f"needs {library}; install it with: {install_command('rl')}")
