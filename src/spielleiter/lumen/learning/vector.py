"""Many games as one Gymnasium vector environment."""

import os
from typing import Any

import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.errors import Refused
from spielleiter.lumen.learning.episodes import Episodes, Opponents, Profile
from spielleiter.lumen.learning.observing import Observation
from spielleiter.lumen.learning.rewards import Reward
from spielleiter.lumen.learning.spaces import action_space, observation_space

Infos = dict[str, Any]


class LumenVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]], EzPickle):
    """Each of the `num_envs` is one learner's seat. With `opponents=None`, a game's seats lie side by side.

    With `copy=False`, every step writes its observations over the last ones.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 256,
        size: int = 32,
        players: int = 2,
        profile: Profile = None,
        opponents: Opponents = "miner",
        reward: Reward = "bank",
        record: bool = False,
        threads: int = 1,
        copy: bool = True,
        **rules: object,
    ) -> None:
        EzPickle.__init__(self, num_envs, size, players, profile, opponents, reward, record, threads, copy, **rules)
        self._episodes = Episodes(num_envs, size, players, profile, opponents, reward, record, rules, threads)
        self._reused = None if copy else self._episodes.blank()
        self.batch = self._episodes.batch
        self.num_envs = int(self._episodes.rows)
        self.single_observation_space = observation_space(self.batch.size)
        self.single_action_space = action_space(self.batch.size)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Infos]:
        if options and "reset_mask" in options:
            raise Refused("reset_mask is not supported: a game that has ended starts again at its next step")
        super().reset(seed=seed)
        observations = self._reused or self._episodes.blank()
        self._episodes.reset(seed, self.np_random, observations)
        return dict(observations), self._infos()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Infos]:
        observations = self._reused or self._episodes.blank()
        rewards = self._episodes.step(actions, observations)
        return dict(observations), rewards, self._episodes.done(), np.zeros(self.num_envs, bool), self._infos()

    def observe(self) -> Observation:
        """The observations as things stand, for instance after `batch.set_state`."""
        observations = self._reused or self._episodes.blank()
        self._episodes.observe(observations)
        return dict(observations)

    def save_replay(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """That environment's episode so far. One that has just ended can be saved until the next step."""
        self._episodes.save_replay(index, path)

    def _infos(self) -> Infos:
        infos = self._episodes.infos()
        return infos | {f"_{name}": np.ones(self.num_envs, bool) for name in infos}
