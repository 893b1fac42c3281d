"""The libraries' own checks."""

import pickle
import subprocess
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils.conversions import parallel_to_aec

from spielleiter.core.support.program import install_command
from spielleiter.lumen.learning import LumenEnv, LumenParallelEnv, LumenVectorEnv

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


@pytest.mark.parametrize("kind", [LumenEnv, LumenParallelEnv, LumenVectorEnv])
def test_a_pickled_environment_is_made_again_with_the_same_settings(kind):
    env = kind(**SMALL, profile="classic", opponents="random")
    assert data_equivalence(pickle.loads(pickle.dumps(env)).reset(seed=1), env.reset(seed=1), exact=True)


@pytest.mark.parametrize(("library", "name"), [("gymnasium", "LumenVectorEnv"), ("pettingzoo", "LumenParallelEnv")])
def test_a_missing_extra_names_the_command_that_installs_it(library, name):
    code = f"import sys; sys.modules[{library!r}] = None\nfrom spielleiter.lumen.learning import PLANES, {name}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stderr.splitlines()[-1].endswith(f"needs {library}; install it with: {install_command('rl')}")
