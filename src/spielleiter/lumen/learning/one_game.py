"""Splits the arrays of a single game by learner, for the environments that are not vectorised."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from spielleiter.core.errors import Refused
from spielleiter.lumen.learning.actions import checked_actions
from spielleiter.lumen.learning.episodes import Episodes
from spielleiter.lumen.learning.observing import Observation


class LearnerStep(NamedTuple):
    observation: Observation
    reward: float
    done: bool
    info: dict[str, int]


def first_steps(episodes: Episodes, seed: int | None, random: np.random.Generator) -> list[LearnerStep]:
    observations = episodes.blank()
    episodes.reset(seed, random, observations)
    return _steps(episodes, observations, [0.0] * episodes.rows)


def next_steps(episodes: Episodes, actions: Sequence[ArrayLike]) -> list[LearnerStep]:
    with episodes.batch.lock:
        if episodes.done().any():
            raise Refused("the game is over; call reset() for the next one")
        observations = episodes.blank()
        rewards = episodes.step([checked_actions(action, episodes.batch.size) for action in actions], observations)
        return _steps(episodes, observations, rewards.tolist())


def _steps(episodes: Episodes, observations: Observation, rewards: list[float]) -> list[LearnerStep]:
    infos, done = episodes.infos(), bool(episodes.done().any())
    return [
        LearnerStep(
            {name: array[row] for name, array in observations.items()},
            reward,
            done,
            {name: int(values[row]) for name, values in infos.items()},
        )
        for row, reward in enumerate(rewards)
    ]
