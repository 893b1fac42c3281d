"""One game as a PettingZoo `ParallelEnv`."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.utils import seeding
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from spielleiter.core.errors import Refused, unknown
from spielleiter.lumen.learning.encoding import VERSION, action_length
from spielleiter.lumen.learning.episodes import Episodes, Opponents, Profile
from spielleiter.lumen.learning.observing import Observation
from spielleiter.lumen.learning.one_game import first_steps, next_steps
from spielleiter.lumen.learning.rendering import RENDER_METADATA, check_render_mode, render_state
from spielleiter.lumen.learning.rewards import Reward
from spielleiter.lumen.learning.spaces import action_space, observation_space

Infos = dict[str, dict[str, int]]


class LumenParallelEnv(ParallelEnv):  # type: ignore[misc]
    """The agents are `fleet_0`, `fleet_1` and so on. All of them stay until the game ends."""

    metadata = RENDER_METADATA | {"name": f"lumen_v{VERSION}", "is_parallelizable": True}

    def __init__(
        self,
        size: int = 32,
        players: int = 2,
        profile: Profile = None,
        opponents: Opponents = None,
        reward: Reward = "bank",
        record: bool = False,
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._episodes = Episodes(None, size, players, profile, opponents, reward, record, rules)
        self._random = np.random.default_rng()
        self.batch = self._episodes.batch
        self.possible_agents = [f"fleet_{learner}" for learner in range(self._episodes.learners)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: observation_space(self.batch.size) for agent in self.possible_agents}
        self.action_spaces = {agent: action_space(self.batch.size) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        observations, _, _, infos = zip(*first_steps(self._episodes, seed, self._random), strict=True)
        self.agents = list(self.possible_agents)
        return self._by_agent(observations), self._by_agent(infos)

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent without an action lets its ships wait."""
        for agent in actions:
            if agent not in self.possible_agents:
                raise Refused(unknown("agent", agent, self.possible_agents))
        waiting = np.zeros(action_length(self.batch.size), np.uint8)
        steps = next_steps(self._episodes, [actions.get(agent, waiting) for agent in self.possible_agents])
        observations, rewards, done, infos = map(self._by_agent, zip(*steps, strict=True))
        self.agents = [agent for agent in self.agents if not done[agent]]
        return observations, rewards, done, dict.fromkeys(done, False), infos

    def render(self) -> Any:
        return render_state(self.batch.get_state(0)) if self.render_mode else None

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """The episode so far."""
        self._episodes.save_replay(0, path)

    def _by_agent(self, values: tuple[Any, ...]) -> dict[str, Any]:
        return dict(zip(self.possible_agents, values, strict=True))
