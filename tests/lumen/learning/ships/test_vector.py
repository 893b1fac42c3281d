import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.lumen.learning import SHIP_NUMBERS, LumenShipEnv, LumenVectorEnv, observe_ships
from tests.support import spielleiter

SMALL = {"size": 16, "turns": 40, "ship_cost": 100, "relay_cost": 700}
IS_SHIP, IS_YARD = (SHIP_NUMBERS.index(name) - len(SHIP_NUMBERS) for name in ("is_ship", "is_yard"))


def allowed_actions(env, random):
    return (env.action_masks() * random.random((env.num_envs, 6)) * [1, 1.2, 1, 1, 1, 0.4]).argmax(axis=1)


@pytest.mark.parametrize(
    "variant", [{"opponents": None, "threads": 2}, {"players": 4, "profile": "halite3"}, {"players": 1, "copy": False}]
)
def test_the_slots_show_and_play_the_same_games_as_the_encoding_by_cell(variant):
    env, random = LumenShipEnv(20, slots=5, reward="bank", **SMALL, **variant), np.random.default_rng(0)
    cells = LumenVectorEnv(4, autoreset_mode="SameStep", **SMALL, **variant)
    (seen, infos), (by_cell, _) = env.reset(seed=3), cells.reset(seed=3)
    full = 0
    for _ in range(90):
        actions, action_by_cell = allowed_actions(env, random), np.zeros((4, 257), int)
        assert seen in env.observation_space and not seen[~infos["active"]].any()
        for row in range(4):
            windows, masks, places = observe_ships({name: array[row] for name, array in by_cell.items()})
            slots = [slot for slot in range(5 * row, 5 * row + 5) if infos["active"][slot]]
            full += len(places) == 6
            assert len(slots) == min(len(places), 5)
            for slot in slots:
                [match] = np.flatnonzero((windows == seen[slot]).all(axis=1))
                assert (masks[match] == env.action_masks()[slot]).all()
                action_by_cell[row, places[match]] = actions[slot]
        was_active = infos["active"]
        seen, rewards, ended, _, infos = env.step(actions)
        by_cell, due, done, _, _ = cells.step(action_by_cell)
        assert (rewards == due.repeat(5) * was_active).all() and ended[done.repeat(5) & was_active].all()
    assert full


def test_a_ship_keeps_its_slot_and_earns_what_it_delivers_less_its_price():
    env = RecordEpisodeStatistics(LumenShipEnv(3, slots=3, players=1, size=16, turns=9, profile="classic"))
    seen, _ = env.reset(seed=1)
    assert list(seen[:, IS_YARD]) == [1, 0, 0]
    rounds = [[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 3, 1], [0, 0, 2], [2, 0, 0], [3, 4, 0], [0, 0, 0], [0, 0, 0]]
    banks, earned = [], []
    for actions in rounds:
        seen, rewards, ended, _, infos = env.step(np.array(actions))
        banks.append(infos["bank"][0])
        earned.append(rewards)
        if len(earned) == 4:
            assert list(seen[:, IS_SHIP]) == [1, 1, 1]
    delivered = infos["final_info"]["bank"][0] - 2000
    assert list(earned[0]) == [-1000, 0, 0] and earned[2][1] == earned[3][2] == -1000 and earned[2][0] > 0
    assert ended.all() and list(seen[:, IS_YARD]) == [1, 0, 0]
    # The third ship never came home. The fuel of the last step to a port is not counted against a ship.
    assert np.sum(earned, axis=0)[2] == -1000 and 0 < delivered <= np.sum(earned) + 3000 <= 1.25 * delivered


def test_a_wreck_ends_both_ships_episodes_and_frees_their_slots():
    env = gymnasium.make_vec("LumenShips-v1", 2, slots=2, players=1, size=16, profile="classic", fuel_divisor=9999)
    env.reset(seed=1)
    for actions in [[1, 0], [1, 1], [0, 0]]:
        _, gained, *_ = env.step(actions)
    seen, rewards, ended, _, infos = env.step([0, 1])
    assert list(ended) == [True, True] and list(rewards) == [-gained[0], 0] and gained[0] > 0
    assert list(infos["active"]) == [True, False] and seen[0, IS_YARD]


def test_a_slots_game_is_saved_as_a_replay(tmp_path):
    env, random = LumenShipEnv(8, slots=4, record=True, **SMALL), np.random.default_rng(0)
    env.reset(seed=0)
    for _ in range(50):
        env.step(allowed_actions(env, random))
    env.save_replay(tmp_path / "game.json", 5)
    assert spielleiter("verify", tmp_path / "game.json").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"num_envs": 10, "slots": 4}, "multiple of a positive `slots`"),
        ({"slots": 0}, "multiple of a positive `slots`"),
        ({"num_envs": 4, "slots": 4, "opponents": None}, "num_envs ÷ slots must be .* multiple of the 2 learners"),
        ({"reward": "cargo"}, "valid: ship, bank, rank"),
        ({"render_mode": "human"}, "valid: rgb_array"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(BadSetting, match=cause):
        LumenShipEnv(**arguments)


@pytest.mark.parametrize("actions", [[0, 0, 0], [0.0, 1.0], [0, 6], [-1, 0]])
def test_bad_actions_are_refused(actions):
    env = LumenShipEnv(2, slots=2, **SMALL)
    env.reset(seed=0)
    with pytest.raises(Refused, match="actions must be"):
        env.step(actions)
