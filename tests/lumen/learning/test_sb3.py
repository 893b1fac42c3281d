"""Against the real Stable-Baselines3, used as its own documentation shows."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from spielleiter.core.errors import BadSetting
from spielleiter.lumen.learning import LumenEnv
from spielleiter.lumen.rules import SIZES
from tests.support import ROOT, library, spielleiter

library("sb3_contrib", extra="sb3")

import torch  # noqa: E402
from sb3_contrib import MaskablePPO  # noqa: E402
from sb3_contrib.common.maskable.evaluation import evaluate_policy  # noqa: E402
from sb3_contrib.common.maskable.utils import get_action_masks  # noqa: E402
from stable_baselines3 import PPO  # noqa: E402
from stable_baselines3.common.env_checker import check_env  # noqa: E402
from stable_baselines3.common.env_util import make_vec_env  # noqa: E402
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize  # noqa: E402

from spielleiter.lumen.learning.sb3 import LumenShipVecEnv, LumenVecEnv, TorusExtractor  # noqa: E402

SMALL = {"size": 16, "turns": 6}
QUICK = {"n_steps": 8, "batch_size": 16, "n_epochs": 1, "seed": 0}
TORUS = {"policy_kwargs": {"features_extractor_class": TorusExtractor}}


@pytest.mark.filterwarnings("ignore:The minimal resolution")
def test_the_single_environment_passes_the_librarys_check():
    check_env(LumenEnv(**SMALL, render_mode="rgb_array"), skip_render_check=False)


def test_our_vec_env_steps_like_the_librarys_vector_of_single_environments():
    ours, theirs = LumenVecEnv(4, **SMALL), make_vec_env("Lumen-v1", 4, env_kwargs=SMALL)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.seed(7) == theirs.seed(7)
    np.testing.assert_equal(dict(ours.reset()), dict(theirs.reset()))
    assert ours.reset_infos == theirs.reset_infos
    ours.action_space.seed(0)
    for number in range(1, SMALL["turns"] + 1):
        np.testing.assert_equal(get_action_masks(ours), get_action_masks(theirs))
        np.testing.assert_equal(ours.render(), theirs.render())
        actions = np.array([ours.action_space.sample() for _ in range(4)])
        (seen, *results, infos), (expected, *their_results, their_infos) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(results, their_results)
        np.testing.assert_equal(infos, [{k: v for k, v in info.items() if k != "episode"} for info in their_infos])
        if number < SMALL["turns"]:
            np.testing.assert_equal(seen, dict(expected))
    assert results[1].all() and (seen["numbers"][:, 0] == 1).all()


@pytest.mark.parametrize(
    ("algorithm", "make"),
    [
        (PPO, lambda: make_vec_env("Lumen-v1", 2, env_kwargs=SMALL)),
        (MaskablePPO, lambda: make_vec_env("Lumen-v1", 2, env_kwargs=SMALL)),
        (MaskablePPO, lambda: VecMonitor(LumenVecEnv(2, **SMALL, opponents=None))),
    ],
)
def test_a_policy_by_cell_trains_and_is_saved_and_loaded(algorithm, make, tmp_path):
    env = make()
    model = algorithm("MultiInputPolicy", env, **QUICK, **TORUS)
    before = model.policy.parameters_to_vector()
    model.learn(16).save(tmp_path / "model")
    assert [episode["l"] for episode in model.ep_info_buffer] == [6, 6]
    assert (
        algorithm.load(tmp_path / "model").policy.parameters_to_vector() == model.policy.parameters_to_vector()
    ).all()
    assert (before != model.policy.parameters_to_vector()).any()


def test_a_policy_by_ship_trains_and_is_evaluated():
    env = VecNormalize(VecMonitor(LumenShipVecEnv(8, slots=2, **SMALL)), norm_obs=False)
    model = MaskablePPO("MlpPolicy", env, **QUICK).learn(64)
    _, lengths = evaluate_policy(model, env, n_eval_episodes=8, return_episode_rewards=True)
    assert len(model.ep_info_buffer) >= 8 and len(lengths) == 8


@pytest.mark.parametrize("size", SIZES)
def test_the_extractors_features_move_with_the_map_across_its_edges(size):
    extractor = TorusExtractor(LumenEnv(size=size).observation_space)
    planes, numbers = torch.rand(1, 10, size, size), torch.rand(1, 6)
    here, there = (extractor({"planes": seen, "numbers": numbers}) for seen in (planes, planes.roll((3, 5), (2, 3))))
    assert here.shape == (1, extractor.features_dim)
    by_cell = [features[0, :-6].reshape(-1, size, size) for features in (here, there)]
    assert torch.allclose(by_cell[0].roll((3, 5), (1, 2)), by_cell[1], atol=1e-6)


def test_reused_observations_are_refused_since_the_library_would_train_on_the_wrong_ones():
    with pytest.raises(BadSetting, match="copy=False"):
        LumenVecEnv(2, copy=False)


def test_the_manuals_examples_run(monkeypatch):
    section = (ROOT / "docs/learning.md").read_text("utf-8").partition("## Stable-Baselines3")[2].partition("\n## ")[0]
    examples = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    trained = []
    for algorithm in (PPO, MaskablePPO):
        monkeypatch.setattr(algorithm, "learn", lambda model, steps: trained.append(model.predict(model.env.reset())))
    for example in examples:
        exec(example, {})
    assert len(trained) == len(examples) == 2


def test_the_imitation_example_trains_a_bot(tmp_path):
    bot = shutil.copy(ROOT / "examples/imitator.py", tmp_path)
    subprocess.run([sys.executable, bot, "--games", "2", "--epochs", "2"], check=True)
    played = spielleiter(
        "play", bot, "idle", "--seed", "1", "--turns", "60", "--time-limit", "0", "--replay", tmp_path / "a.json"
    )
    assert played.returncode == 0 and "(out)" not in played.stdout
    assert re.search(r'"ships":\{"\d+":"[NSEW]"', (tmp_path / "a.json").read_text())
