import numpy as np
import pytest

from spielleiter.cli.main import run
from spielleiter.core.errors import Refused
from spielleiter.core.replay import load_replay
from spielleiter.lumen.learning import LumenParallelEnv, replay_arrays
from tests.support import shared


def assert_labels_lie_within_their_masks(arrays):
    masks, actions = arrays["action_mask"][:-1], arrays["actions"]
    places = 6 * np.arange(actions.shape[-1]) + actions
    assert np.take_along_axis(masks, places, axis=-1).all()


def test_a_matchs_actions_play_the_match_again_in_an_environment(tmp_path):
    path = tmp_path / "match.json.gz"
    assert run(["play", "miner", "random", "--size", "16", "--turns", "80", "--seed", "4", "--replay", str(path)]) == 0
    np.savez(tmp_path / "arrays.npz", **replay_arrays(path, reward="rank"))
    arrays = dict(np.load(tmp_path / "arrays.npz"))
    assert_labels_lie_within_their_masks(arrays)
    env = LumenParallelEnv(16, reward="rank", turns=80)
    env.reset(seed=4)
    for actions in arrays["actions"]:
        observations, rewards, *_ = env.step(dict(zip(env.agents, actions, strict=True)))
    assert np.array_equal(observations["fleet_1"]["planes"], arrays["planes"][-1, 1])
    assert list(rewards.values()) == arrays["rewards"][-1].tolist() == [1, -1]
    assert arrays["ranks"].tolist() == [1, 2] and arrays["version"] == 1


def test_an_hlt_file_of_the_stand_in_becomes_arrays(tmp_path):
    bot = "tail -n 0 -f /dev/null & echo name; echo g; echo m 0 n; echo m 0 n; yes '' | head -n 5; wait"
    options = ["--width", "16", "--height", "16", "--turn-limit", "5", "--seed", "1", "--no-logs", "-i", str(tmp_path)]
    assert run(["halite", *options, bot]) == 0
    arrays = replay_arrays(next(tmp_path.glob("*.hlt")))
    assert arrays["actions"][0, 0, -1] == 1 and arrays["actions"][1, 0, :-1].sum() == 1
    assert arrays["rewards"][:, 0].tolist() == [-1000, 0, 0, 0, 0]


@pytest.mark.parametrize("name", ["03-32-2p-teccles-duck", "13-56-4p-errors", "17-24-2p-custom-constants"])
def test_the_official_engines_replays_become_arrays(name):
    replay = load_replay(shared(f"data/halite3/{name}.hlt"))
    arrays = replay_arrays(replay)
    assert len(arrays["planes"]) - 1 == len(arrays["actions"]) == len(replay.rounds)
    assert arrays["ranks"].tolist() == [standing.rank for standing in replay.standings.values()]
    winner = int(arrays["ranks"].argmin())
    assert replay.rules["start_bank"] + arrays["rewards"][:, winner].sum() == replay.standings[str(winner)].score
    assert_labels_lie_within_their_masks(arrays)


def test_a_replay_of_another_game_is_refused(tmp_path):
    assert run(["play", "--game", "bee-race", "--replay", str(tmp_path / "bees.json")]) == 0
    with pytest.raises(Refused, match="only replays of Lumen"):
        replay_arrays(tmp_path / "bees.json")
