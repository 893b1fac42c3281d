"""Converts replays to observations, actions and rewards for imitation learning."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.errors import Refused, quoted
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay, load_replay
from spielleiter.lumen.engine.codes import WAIT
from spielleiter.lumen.engine.layout import packed
from spielleiter.lumen.game import GAME
from spielleiter.lumen.learning.encoding import ORDER_CHOICES, VERSION, action_length
from spielleiter.lumen.learning.observing import Bytes, Mask, blank_observations, write_observation
from spielleiter.lumen.learning.rewards import Reward, check_reward, rank_rewards
from spielleiter.lumen.resolution import LumenResolution


def replay_arrays(replay: str | os.PathLike[str] | Replay, reward: Reward = "bank") -> dict[str, NDArray[Any]]:
    """Arrays by round and seat, fit for `np.savez`. The observations have one entry more: the final one."""
    if not isinstance(replay, Replay):
        replay = load_replay(Path(replay))
    if replay.game != GAME.name:
        raise Refused(f"only replays of Lumen can be turned into arrays, not one of {quoted(replay.game)}")
    first = replay.first_position()
    size, fleets, rounds = first.state.size, first.state.fleets, len(replay.rounds)
    check_reward(reward, fleets)
    if rounds > first.rules.length(size):
        raise Refused(f"the replay holds {rounds} rounds, which is more than its rules allow")
    observations = blank_observations(size, rounds + 1, fleets)
    actions = np.zeros((rounds, fleets, action_length(size)), np.uint8)
    banks, ranks = np.zeros((2, rounds + 1, fleets), np.int64)
    for number, (position, resolution) in enumerate(replayed(replay)):
        state = position.state
        for fleet in range(fleets):
            into = [array[number, fleet] for array in observations.values()]
            write_observation(state.header, packed(position.rules, size), fleet, *into)
        banks[number], ranks[number] = state.banks, state.per_fleet("rank")
        if isinstance(resolution, LumenResolution):
            _write_actions(resolution, observations["action_mask"][number - 1], actions[number - 1])
    return observations | {
        "actions": actions,
        "rewards": np.diff(banks, axis=0).astype(np.float64) if reward == "bank" else rank_rewards(ranks[1:]),
        "ranks": ranks[-1],
        "players": np.array([replay.players.get(seat, "") for seat in GAME.seats(first.state)]),
        "version": np.array(VERSION),
    }


def _write_actions(resolution: LumenResolution, masks: Mask, actions: Bytes) -> None:
    """An order outside the mask counts as none, so that a masked policy can give every label."""
    size = resolution.before.size
    for outcome in resolution.ship_outcomes():
        fleet, cell = outcome.ship.fleet, outcome.ship.y * size + outcome.ship.x
        actions[fleet, cell] = outcome.order if masks[fleet, cell * ORDER_CHOICES + outcome.order] else WAIT
    actions[:, -1] = masks[:, -1] * resolution.per_fleet("build")
