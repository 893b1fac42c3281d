import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.core.referee.trained import Trained, write_trained
from spielleiter.core.replay import load_replay
from spielleiter.lumen import Batch
from spielleiter.lumen.bots import BOTS
from spielleiter.lumen.game import GAME
from spielleiter.lumen.learning import LumenEnv, LumenParallelEnv, LumenVectorEnv, replay_arrays
from spielleiter.lumen.learning.rewards import rank_rewards
from tests.support import ROOT

CELLS = 16 * 16


def random_actions(env, random):
    """Few relays, so that fleets last."""
    orders = random.choice(6, (env.num_envs, CELLS), p=[0.39, 0.15, 0.15, 0.15, 0.15, 0.01])
    return np.column_stack([orders, random.integers(0, 2, env.num_envs)])


def waiting(env):
    return np.zeros((env.num_envs, CELLS + 1), np.uint8)


def run(env, steps, seed=0):
    random = np.random.default_rng(0)
    return [env.reset(seed=seed), *(env.step(random_actions(env, random)) for _ in range(steps))]


def test_self_play_gives_the_games_that_batch_gives_across_episodes():
    env, batch = LumenVectorEnv(6, 16, opponents=None, turns=20), Batch(3, 16, seed=9, turns=20)
    env.reset(seed=9)
    random = np.random.default_rng(0)
    for _ in range(50):
        actions, before, restarting = random_actions(env, random), batch.bank.copy(), batch.done.copy()
        grids = actions[:, :-1].reshape(3, 2, 16, 16)
        batch.step(np.where(batch.owner == 1, grids[:, 1], grids[:, 0]), actions[:, -1].reshape(3, 2))
        _, rewards, done, truncated, info = env.step(actions)
        assert [env.batch.get_state(game).digest() for game in range(3)] == [
            batch.get_state(game).digest() for game in range(3)
        ]
        assert rewards.tolist() == ((batch.bank - before) * ~restarting[:, None]).ravel().tolist()
        assert done.tolist() == batch.done.repeat(2).tolist() and not truncated.any()
        assert info["rank"].tolist() == batch.ranks.ravel().tolist()


def test_the_last_step_shows_the_final_position_and_the_next_one_a_new_map():
    *_, last, following = run(LumenVectorEnv(2, 16, turns=5), 6)
    assert last[2].all() and (last[0]["numbers"][:, 0] == 0).all() and last[4]["seed"].tolist() == [0, 1]
    assert not following[2].any() and not following[1].any() and (following[0]["numbers"][:, 0] == 1).all()
    assert following[4]["seed"].tolist() == [2, 3]


def test_the_rank_reward_comes_at_the_end_alone():
    _, *steps = run(LumenVectorEnv(8, 16, opponents="idle", reward="rank", turns=10), 11)
    assert [step[1].tolist() for step in steps] == [[0] * 8] * 9 + [[-1] * 8, [0] * 8]


def test_the_rank_reward_is_rivals_beaten_less_rivals_lost_to():
    assert rank_rewards(np.array([[1, 2, 2, 4], [0, 0, 0, 0]])).tolist() == [[1, 0, 0, -1], [0, 0, 0, 0]]
    assert rank_rewards(np.array([4, 3, 2, 1])) == pytest.approx([-1, -1 / 3, 1 / 3, 1])


@pytest.mark.parametrize("kind", [LumenEnv, LumenParallelEnv, LumenVectorEnv])
def test_reset_gives_a_new_map_unless_it_is_seeded(kind):
    def maps(env, *seeds):
        return [env.reset(seed=seed) and env.batch.cells[0].tobytes() for seed in seeds]

    one, other = kind(size=16), kind(size=16)
    assert len({*maps(one, None, None), *maps(other, None, None)}) == 4
    assert maps(one, 7, None, None) == maps(other, 7, None, None) and len(set(maps(one, 7, None, None, 2**40 + 1))) == 4
    assert maps(one, 7) == [GAME.start(one.batch.rules, GAME.setup(2, 7, 16)).cells.tobytes()]


@pytest.mark.parametrize("opponent", ["miner", "admiral"])
def test_neither_threads_nor_reused_arrays_change_the_episodes(opponent):
    plain, threaded, reused = (
        run(LumenVectorEnv(5, 16, opponents=opponent, turns=60, **options), 80)
        for options in ({}, {"threads": 3}, {"copy": False})
    )
    assert data_equivalence(plain, threaded, exact=True)
    assert data_equivalence(plain[-1], reused[-1], exact=True) and reused[0][0]["planes"] is reused[-1][0]["planes"]


@pytest.mark.parametrize("opponent", BOTS)
def test_an_opponent_plays_as_it_does_in_a_match_in_every_seat_and_episode(opponent):
    env = LumenVectorEnv(3, 16, opponents=opponent, turns=60)
    env.reset(seed=0)
    for _ in range(2 * 60 + 1):
        info = env.step(waiting(env))[-1]
    assert info["seat"].tolist() == [1, 0, 1]
    for game, (seat, seed) in enumerate(zip(info["seat"].tolist(), info["seed"].tolist(), strict=True)):
        bots = [Choice("idle" if place == seat else opponent) for place in range(2)]
        final, _ = GAME.play_out(env.batch.rules, GAME.setup(2, seed, 16), bots)
        assert env.batch.get_state(game).digest() == final.digest()


def test_a_file_written_by_train_is_an_opponent(tmp_path):
    write_trained(Trained(game="lumen", kind="built_in", bot="miner", parameters={"full": 0.3}), tmp_path / "t.json")
    opponents = [tmp_path / "t.json", str(tmp_path / "t.json"), Choice("miner", {"full": 0.3}), "miner"]
    by_path, by_name, chosen, usual = (run(LumenVectorEnv(2, 16, opponents=bot), 60)[-1] for bot in opponents)
    assert data_equivalence(by_path, chosen) and data_equivalence(by_name, chosen)
    assert not data_equivalence(usual, chosen)


def test_no_action_gets_a_learner_expelled_under_strict_orders():
    env = LumenVectorEnv(16, 16, profile="halite3", opponents=None, turns=40, relay_cost=1500)
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(39):
        env.step(env.action_space.sample())
    assert env.batch.boards["relay_count"].any() and not env.batch.boards["expelled"].any()


@pytest.mark.parametrize("profile", ["kobaltmeer", "halite3"])
def test_a_saved_episode_verifies_and_gives_back_its_observations_actions_and_rewards(tmp_path, profile):
    env = LumenParallelEnv(16, 4, profile, ["miner", "random"], record=True, turns=40, ship_cost=100)
    observations, infos = env.reset(seed=3)
    seat, space = infos["fleet_1"]["seat"], env.action_space("fleet_1")
    seen, actions, rewards = [observations["fleet_1"]], [], []
    space.seed(0)
    while env.agents:
        action = space.sample(seen[-1]["action_mask"])
        action[action == 5] = 0
        observations, reward, *_ = env.step({"fleet_1": action})
        seen, actions, rewards = [*seen, observations["fleet_1"]], [*actions, action], [*rewards, reward["fleet_1"]]
    env.save_replay(tmp_path / "episode.json.gz")
    arrays = replay_arrays(tmp_path / "episode.json.gz")
    assert arrays["players"].tolist() == ["learner", "miner", "random", "learner"] and seat == 0
    assert all(np.array_equal(arrays[name][:, seat], [one[name] for one in seen]) for name in seen[0])
    assert np.array_equal(arrays["actions"][:, seat], actions) and np.count_nonzero(actions) > 40
    assert arrays["rewards"][:, seat].tolist() == rewards


def test_a_vector_environment_saves_any_of_its_later_episodes_also_unfinished(tmp_path):
    env = LumenVectorEnv(6, 16, opponents=None, record=True, turns=10)
    run(env, 15)
    env.save_replay(tmp_path / "a.json", index=5)
    replay = load_replay(tmp_path / "a.json")
    assert (replay.seed, len(replay.rounds), replay.finished) == (5, 4, False)
    assert replay.rounds[-1].digest == env.batch.get_state(2).digest()


def test_an_episode_whose_state_was_set_is_not_saved_as_another_game(tmp_path):
    env = LumenVectorEnv(2, 16, record=True)
    run(env, 3)
    env.batch.set_state(0, env.batch.get_state(1))
    with pytest.raises(Refused, match="set_state"):
        env.save_replay(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"num_envs": 0}, "num_envs must be from 1"),
        ({"num_envs": 3, "opponents": None}, "a multiple of the 2 learners"),
        ({"size": 17}, "size must be"),
        ({"players": 3}, "1, 2 or 4 players"),
        ({"opponents": "minor"}, "did you mean miner"),
        ({"opponents": ["miner", "idle"]}, "room for 1 opponents"),
        ({"opponents": ROOT / "examples/first_bot.py"}, "only built-in bots"),
        ({"opponents": print}, "an opponent must be"),
        ({"reward": "fame"}, "valid: bank, rank"),
        ({"reward": "rank", "players": 1}, "needs rivals"),
        ({"blom": True}, "did you mean bloom"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(settings, cause):
    with pytest.raises(Refused, match=cause):
        LumenVectorEnv(**{"num_envs": 2} | settings)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (np.zeros((1, 16, 16), int), r"shape \(1, 257\)"),
        (np.zeros((1, 257)), "whole numbers"),
        (np.full((1, 257), 256), "0 to 5"),
        (np.full((1, 257), -1), "0 to 5"),
        (np.full((1, 257), 2), "0 or 1 in the last place"),
    ],
)
def test_bad_actions_are_refused_and_play_no_round(actions, cause):
    env = LumenVectorEnv(1, 16)
    env.reset()
    with pytest.raises(Refused, match=cause):
        env.step(actions)
    assert env.batch.turn[0] == 0


def test_calls_out_of_order_say_what_to_do(tmp_path):
    env, action = LumenEnv(16, turns=1), np.zeros(CELLS + 1, int)
    with pytest.raises(Refused, match=r"call reset\(\) first"):
        env.step(action)
    env.reset()
    env.step(action)
    with pytest.raises(Refused, match="the game is over"):
        env.step(action)
    with pytest.raises(Refused, match="record=True"):
        env.save_replay(tmp_path / "a.json")
