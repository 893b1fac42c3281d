"""One learner against built-in bots, as a plain Gymnasium environment."""

import os
from typing import Any

import numpy as np
from gymnasium import Env
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.lumen.learning.episodes import Episodes, Opponents, Profile
from spielleiter.lumen.learning.observing import Observation
from spielleiter.lumen.learning.one_game import first_steps, next_steps
from spielleiter.lumen.learning.rendering import RENDER_METADATA, check_render_mode, render_state
from spielleiter.lumen.learning.rewards import Reward
from spielleiter.lumen.learning.spaces import action_space, observation_space


class LumenEnv(Env[Observation, ArrayLike]):
    metadata = RENDER_METADATA

    def __init__(
        self,
        size: int = 32,
        players: int = 2,
        profile: Profile = None,
        opponents: Opponents = "miner",
        reward: Reward = "bank",
        record: bool = False,
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._episodes = Episodes(None, size, players, profile, opponents, reward, record, rules)
        if self._episodes.learners != 1:
            raise BadSetting("LumenEnv needs an opponent for every other seat; for self-play use LumenVectorEnv")
        self.batch = self._episodes.batch
        self.observation_space = observation_space(self.batch.size)
        self.action_space = action_space(self.batch.size)
        self._mask: NDArray[np.bool_] | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        [view] = first_steps(self._episodes, seed, self.np_random)
        self._mask = view.observation["action_mask"] != 0
        return view.observation, view.info

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        [view] = next_steps(self._episodes, [action])
        self._mask = view.observation["action_mask"] != 0
        return view.observation, view.reward, view.done, False, view.info

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observation's mask, as MaskablePPO asks for it."""
        if self._mask is None:
            raise Refused("call reset() first")
        return self._mask

    def render(self) -> Any:
        return render_state(self.batch.get_state(0)) if self.render_mode else None

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """The episode so far."""
        self._episodes.save_replay(0, path)
