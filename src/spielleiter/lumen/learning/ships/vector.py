"""Many games as one Gymnasium vector environment in which every ship is an agent."""

import os
from typing import Any, Literal, get_args

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.errors import BadSetting, Refused, quoted, unknown
from spielleiter.lumen.learning.encoding import ORDER_CHOICES, action_length
from spielleiter.lumen.learning.episodes import Episodes, Opponents, Profile
from spielleiter.lumen.learning.observing import Floats
from spielleiter.lumen.learning.rendering import RENDER_METADATA, check_render_mode, render_state
from spielleiter.lumen.learning.ships.encoding import DEFAULT_RADIUS, observation_length
from spielleiter.lumen.learning.ships.slots import EMPTY, ShipArrays, empty_slots, follow_ships
from spielleiter.lumen.learning.ships.windows import NO_PLACE, Flags, Numbers, write_windows
from spielleiter.lumen.learning.vector import Infos, with_masks

ShipReward = Literal["ship", "bank", "rank"]


class LumenShipEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Each of the `num_envs` is a slot that holds a ship, the yard or nothing. A fleet's `slots` lie side by side.

    An episode is one ship's life, from the yard's decision to build it. Games restart in the step that ends them.
    """

    metadata = RENDER_METADATA | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        num_envs: int = 256,
        slots: int = 16,
        radius: int = DEFAULT_RADIUS,
        size: int = 32,
        players: int = 2,
        profile: Profile = None,
        opponents: Opponents = "miner",
        reward: ShipReward = "ship",
        record: bool = False,
        threads: int = 1,
        copy: bool = True,
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        if type(slots) is not int or slots < 1 or not isinstance(num_envs, int | np.integer) or num_envs % slots:
            raise BadSetting(f"num_envs must be a multiple of a positive `slots`, unlike {quoted((num_envs, slots))}")
        if reward not in get_args(ShipReward):
            raise BadSetting(unknown("reward", reward, get_args(ShipReward)))
        length = observation_length(radius)
        self.render_mode = check_render_mode(render_mode)
        fleets, fleet_reward = int(num_envs) // slots, "bank" if reward == "ship" else reward
        try:
            self._episodes = Episodes(fleets, size, players, profile, opponents, fleet_reward, record, rules, threads)
        except BadSetting as error:
            raise BadSetting(str(error).replace("num_envs", "num_envs ÷ slots")) from None
        self.batch, self.num_envs, self.slots = self._episodes.batch, int(num_envs), slots
        self._radius, self._reward, self._copy = radius, reward, copy
        self._by_cell, self._slots = self._episodes.blank(), empty_slots(fleets, slots)
        self._windows = np.zeros((fleets, slots, length), np.float32)
        self._masks = np.zeros((fleets, slots, ORDER_CHOICES), np.bool_)
        # The last column takes the actions of empty slots.
        self._actions = np.zeros((fleets, action_length(self.batch.size) + 1), np.uint8)
        self.single_observation_space = spaces.Box(-2, np.finfo(np.float32).max, (length,), np.float32)
        self.single_action_space = spaces.Discrete(ORDER_CHOICES)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, Infos]:
        with self.batch.lock:
            if options and "reset_mask" in options:
                raise Refused("reset_mask is not supported: a game that has ended starts again by itself")
            super().reset(seed=seed)
            self._episodes.reset(seed, self.np_random, self._by_cell)
            self._fill_slots(np.arange(self._episodes.rows))
            return self._observe(), with_masks(self._infos())

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[Any], NDArray[Any], NDArray[Any], Infos]:
        with self.batch.lock:
            slots, episodes = self._slots, self._episodes
            held = slots.holders != EMPTY
            fleet_rewards = episodes.step(self._actions_by_cell(actions), self._by_cell)
            self._follow(np.arange(episodes.rows))
            done = episodes.done()[:, None]
            rewards = slots.gains - slots.cargo * done if self._reward == "ship" else fleet_rewards[:, None] * held
            ended = (slots.ended | (done & held)).reshape(-1)
            last_infos = self._infos()
            if done.any():
                episodes.restart_finished(self._by_cell)
                self._fill_slots(np.flatnonzero(done))
            observations, infos = self._observe(), with_masks(self._infos() if done.any() else last_infos)
            if ended.any():
                nothing = np.full(self.num_envs, None)
                for slot in np.flatnonzero(ended):
                    nothing[slot] = np.zeros_like(observations[slot])
                final_infos = with_masks({name: values * ended for name, values in last_infos.items()}, ended)
                infos |= with_masks({"final_obs": nothing, "final_info": final_infos}, ended)
            return observations, rewards.reshape(-1), ended, np.zeros(self.num_envs, bool), infos

    def action_masks(self) -> Flags:
        """`[num_envs, 6]`. The yard may wait or, with 1, build; an empty slot may only wait."""
        return self._masks.reshape(self.num_envs, -1).copy()

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each slot's game."""
        if self.render_mode is None:
            return None
        pictures = [render_state(self.batch.get_state(game)) for game in range(self.batch.games)]
        return tuple(picture for picture in pictures for _ in range(self.slots * self._episodes.learners))

    def save_replay(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """That slot's game so far."""
        if not isinstance(index, int | np.integer) or not 0 <= index < self.num_envs:
            raise Refused(f"the index must be from 0 to {self.num_envs - 1}, not {quoted(index)}")
        self._episodes.save_replay(index // self.slots, path)

    def _actions_by_cell(self, given: ArrayLike) -> NDArray[np.uint8]:
        orders, places = np.asarray(given), self._slots.places
        if orders.shape != (self.num_envs,) or orders.dtype.kind not in "biu":
            raise Refused(f"actions must be {self.num_envs} whole numbers, not {orders.dtype} of shape {orders.shape}")
        if orders.min() < 0 or orders.max() >= ORDER_CHOICES:
            raise Refused(f"actions must be from 0 to {ORDER_CHOICES - 1}")
        self._actions[:, -2] = 0
        np.put_along_axis(self._actions, places, orders.reshape(places.shape), axis=1)
        self._actions[:, -2] = self._actions[:, -2] == 1
        return self._actions[:, :-1]

    def _fill_slots(self, rows: Numbers) -> None:
        self._slots.holders[rows], self._slots.places[rows], self._slots.cargo[rows] = EMPTY, NO_PLACE, 0
        self._follow(rows)

    def _follow(self, rows: Numbers) -> None:
        batch = self.batch
        ships = ShipArrays(
            batch.ship_count, batch.ship_id, batch.ship_owner, batch.ship_x, batch.ship_y, batch.ship_cargo
        )
        seats = self._episodes.infos()["seat"]
        follow_ships(self._slots, ships, rows, seats, self._by_cell["planes"], batch.rules.ship_cost)

    def _observe(self) -> Floats:
        windows = np.empty_like(self._windows) if self._copy else self._windows
        arrays = (*self._by_cell.values(), self._slots.places, self._radius, windows, self._masks)
        self.batch.pool.run(write_windows, self._episodes.rows, *arrays)
        return windows.reshape(self.num_envs, -1)

    def _infos(self) -> Infos:
        infos = {name: np.repeat(values, self.slots) for name, values in self._episodes.infos().items()}
        return infos | {"active": self._slots.holders.reshape(-1) != EMPTY}
