"""One game as a PettingZoo `ParallelEnv`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from gymnasium import Space
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from spielleiter.core.errors import BadSetting, Refused, unknown
from spielleiter.diplomacy.compiled import DiplomacyBatch
from spielleiter.diplomacy.compiled.layout import COMPLETED, Array
from spielleiter.diplomacy.learning.encoding import VERSION, Encoding, Observation
from spielleiter.diplomacy.model.rules import BOTS_YEARS
from spielleiter.diplomacy.model.state import opening, write_state

Infos = dict[str, dict[str, int]]
REWARDS = ("centres", "win")


class DiplomacyParallelEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    """The agents are the board's powers, and a step is a phase. Any rule can be set by name, such as `board`."""

    metadata = {"name": f"diplomacy_v{VERSION}", "render_modes": [], "is_parallelizable": True}  # noqa: RUF012

    def __init__(
        self,
        profile: str | Path = "datc",
        reward: Literal["centres", "win"] = "centres",
        render_mode: None = None,
        **rules: object,
    ) -> None:
        EzPickle.__init__(self, profile, reward, **rules)
        if reward not in REWARDS:
            raise BadSetting(unknown("reward", reward, REWARDS))
        if render_mode is not None:
            raise BadSetting("this environment does not render; `batch.state(0)` gives its position")
        self.render_mode, self._reward = render_mode, reward
        self.batch = DiplomacyBatch(1, profile, **rules)
        self._encoding = Encoding(self.batch)
        self._last_year = self.batch.rules.last_year or self.batch.rules.board.opening_year + BOTS_YEARS - 1
        self.possible_agents = list(self.batch.powers)
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._encoding.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._encoding.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """The game has no chance in it, so the seed changes nothing. `options["state"]` is a position to start from."""
        start = self.batch.take([0])
        state = (options or {}).get("state") or write_state(opening(self.batch.rules.board))
        start.set_state(0, state)
        if not start.rules.turns:
            start.set_state(0, {"last_year": self._last_year} | start.state(0))
        if start.done[0]:
            raise Refused("in that state the game is over; the rule last_year sets the limit")
        self.batch.set_state(0, start.state(0))
        self.agents = [agent for agent, alive in zip(self.possible_agents, self._alive(), strict=True) if alive]
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent without an action gives no orders. Codes for provinces that are not its to order are ignored."""
        if not self.agents:
            raise Refused("no game is running; call reset")
        batch, ordered_by = self.batch, self.batch.ordered_by[0]
        orders = np.zeros(len(batch.provinces), np.int32)
        for agent, action in actions.items():
            if agent not in self.possible_agents:
                raise Refused(unknown("agent", agent, self.possible_agents))
            try:
                codes = batch.checked_codes(action, orders.shape)
            except Refused as error:
                raise Refused(f"{agent}: {error}") from None
            orders = np.where(ordered_by == self.possible_agents.index(agent), codes, orders)
        before = batch.centres[0]
        batch.step(orders[None])
        centres, won = batch.centres[0], batch.phase[0] == COMPLETED
        rewards = centres - before if self._reward == "centres" else won & (centres == centres.max())
        terminated = won | ~self._alive()
        truncated = batch.done[0] & ~terminated
        observations, infos = self._observations(), self._infos()
        results = self._by_agent(rewards.astype(float)), self._by_agent(terminated), self._by_agent(truncated)
        self.agents = [agent for agent, ended in self._by_agent(terminated | truncated).items() if not ended]
        return observations, *results, infos

    def _alive(self) -> Array:
        batch = self.batch
        return np.isin(np.arange(len(batch.powers)), [batch.power, batch.dislodged_power, batch.owner])

    def _sides(self) -> list[int]:
        return [self.possible_agents.index(agent) for agent in self.agents]

    def _by_agent(self, values: Array) -> dict[str, Any]:
        return dict(zip(self.agents, values[self._sides()].tolist(), strict=True))

    def _observations(self) -> dict[str, Observation]:
        first = self.batch.rules.board.opening_year
        progress = np.clip((self.batch.year[0] - first) / max(self._last_year + 1 - first, 1), 0, 1)
        return dict(zip(self.agents, self._encoding.observe(self._sides(), progress), strict=True))

    def _infos(self) -> Infos:
        return {agent: {"centres": count} for agent, count in self._by_agent(self.batch.centres[0]).items()}
