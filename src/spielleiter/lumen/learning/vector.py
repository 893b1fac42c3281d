"""Many games as one Gymnasium vector environment."""

import os
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.errors import BadSetting, Refused, unknown
from spielleiter.lumen.learning.episodes import Episodes, Opponents, Profile
from spielleiter.lumen.learning.observing import Observation
from spielleiter.lumen.learning.rendering import RENDER_METADATA, check_render_mode, render_state
from spielleiter.lumen.learning.rewards import Reward
from spielleiter.lumen.learning.spaces import action_space, observation_space

Infos = dict[str, Any]
_AUTORESET_MODES = (AutoresetMode.NEXT_STEP.value, AutoresetMode.SAME_STEP.value)


class LumenVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Each of the `num_envs` is one learner's seat. With `opponents=None`, a game's seats lie side by side.

    With `copy=False`, every step writes its observations over the last ones.
    """

    metadata = RENDER_METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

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
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        mode = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        if mode not in _AUTORESET_MODES:
            raise BadSetting(unknown("autoreset_mode", mode, _AUTORESET_MODES))
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(mode)}
        self.render_mode = check_render_mode(render_mode)
        self._last: Observation | None = None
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
            raise Refused("reset_mask is not supported: a game that has ended starts again by itself")
        super().reset(seed=seed)
        observations = self._arrays_to_write()
        self._episodes.reset(seed, self.np_random, observations)
        return dict(observations), with_masks(self._episodes.infos())

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Infos]:
        with self.batch.lock:
            observations = self._arrays_to_write()
            rewards = self._episodes.step(actions, observations)
            done, infos = self._episodes.done(), self._episodes.infos()
            final: Infos = {}
            if self.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP and done.any():
                last = np.full(self.num_envs, None)
                for row in np.flatnonzero(done):
                    last[row] = {name: array[row].copy() for name, array in observations.items()}
                last_infos = with_masks({name: values * done for name, values in infos.items()}, done)
                final = with_masks({"final_obs": last, "final_info": last_infos}, done)
                self._episodes.restart_finished(observations)
                infos = self._episodes.infos()
            return dict(observations), rewards, done, np.zeros(self.num_envs, bool), with_masks(infos) | final

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observations' masks, as MaskablePPO asks for them."""
        if self._last is None:
            raise Refused("call reset() first")
        return self._last["action_mask"].astype(bool)

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each environment's game."""
        if self.render_mode is None:
            return None
        return tuple(render_state(self.batch.get_state(row // self._episodes.learners)) for row in range(self.num_envs))

    def observe(self) -> Observation:
        """The observations as things stand, for instance after `batch.set_state`."""
        observations = self._arrays_to_write()
        self._episodes.observe(observations)
        return dict(observations)

    def save_replay(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """That environment's episode so far. In next-step mode, one that has just ended can still be saved."""
        self._episodes.save_replay(index, path)

    def _arrays_to_write(self) -> Observation:
        self._last = self._reused or self._episodes.blank()
        return self._last


def with_masks(infos: Infos, valid: NDArray[np.bool_] | None = None) -> Infos:
    """Adds Gymnasium's `_name` entries, which say for which environments `name` is set: by default for all."""
    return infos | {f"_{name}": np.ones(len(infos[name]), bool) if valid is None else valid.copy() for name in infos}
