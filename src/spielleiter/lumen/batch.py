"""Many games at once, in arrays that are allocated once."""

import operator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, quoted
from spielleiter.jit.thread_pool import ThreadPool
from spielleiter.lumen.engine.batch_kernel import restart_games, step_games
from spielleiter.lumen.engine.codes import ORDER_LETTERS, RELAY
from spielleiter.lumen.engine.layout import BOARD, ROUND_BUFFER, packed
from spielleiter.lumen.game_setup import check_game_setup
from spielleiter.lumen.rules import PROFILES
from spielleiter.lumen.state import State, copy_of
from spielleiter.lumen.state_codec import read_state

MAX_GAMES = 100_000
MAX_THREADS = 256


class Batch:
    """Games of one size and one set of rules, stepped together.

    The arrays are read-only views that every step updates in place. Game `i` starts on the map of seed `seed + i`,
    and each of its later games on a seed that is higher by `games`.
    """

    def __init__(
        self,
        games: int = 256,
        size: int = 32,
        players: int = 2,
        profile: str | Path | None = None,
        seed: int = 0,
        threads: int = 1,
        **rules: object,
    ) -> None:
        self.games = _whole("games", games, 1, MAX_GAMES)
        self.threads = _whole("threads", threads, 1, MAX_THREADS)
        self.size, self.players = _whole("size", size), _whole("players", players)
        check_game_setup(self.players, _whole("seed", seed), self.size)
        self.rules = PROFILES.load(profile, rules)
        self.packed_rules = packed(self.rules, self.size)
        self._rules_array = np.array([self.packed_rules])
        # The raw records, for compiled code that builds on the batch.
        self.boards = np.zeros(self.games, BOARD)
        self.boards["size"], self.boards["fleets"] = self.size, self.players
        self.pool = ThreadPool(min(self.threads, self.games))
        self._buffers = np.zeros(self.pool.threads, ROUND_BUFFER)
        self._seeds = np.zeros(self.games, np.int64)

        self.cells, self.cargo = self._grids("cells"), self._grids("cargo")
        self.owner, self.ports, self.inspired = (
            self._grids("owner"),
            self._grids("port"),
            self._grids("inspired").view(bool),
        )
        self.bank = _read_only(self.boards["bank"][:, : self.players])
        # Zero until the game is done.
        self.ranks = _read_only(self.boards["rank"][:, : self.players])
        self.turn, self.done = _read_only(self.boards["turn"]), _read_only(self.boards["over"])
        # The seed of each game's current map.
        self.seeds = _read_only(self._seeds.view())
        self.reset(seed)

    @property
    def crew(self) -> ThreadPool:
        """The released name of `pool`."""
        return self.pool

    def _grids(self, field: str) -> NDArray[Any]:
        return _read_only(self.boards[field][:, : self.size, : self.size])

    def reset(self, seed: int | None = None) -> None:
        """Start every game again: from this seed, or else on its next map."""
        if seed is not None:
            first = _whole("seed", seed)
            check_game_setup(self.players, first)
            self._seeds[:] = np.arange(first - self.games, first)
        self.pool.run(restart_games, self.games, self.boards, self.packed_rules, self._buffers, self._seeds)

    def step(self, orders: ArrayLike, build: ArrayLike) -> None:
        """Play one round of every game. A game that is done starts again instead, and ignores its orders.

        `orders[game, y, x]` is for the ship on that cell: 0 to 5 for O N S E W R. `build` is `[game, player]`.
        """
        orders = _checked("orders", orders, (self.games, self.size, self.size), np.uint8, RELAY)
        build = _checked("build", build, (self.games, self.players), np.bool_, 1)
        self.pool.run(step_games, self.games, self.boards, self._rules_array, self._buffers, self._seeds, orders, build)

    def get_state(self, game: int) -> State:
        """A copy of one game's state."""
        return State(copy_of(self.boards[_whole("game", game, 0, self.games - 1)]))

    def set_state(self, game: int, state: State | dict[str, Json]) -> None:
        """Let one game go on from a state of `get_state`, or from one in the JSON form of `resolve`."""
        index = _whole("game", game, 0, self.games - 1)
        if not isinstance(state, State):
            state = read_state(self.rules, state)
        if (state.size, state.fleets) != (self.size, self.players):
            raise Refused(
                f"the state has size {state.size} and {state.fleets} players, "
                f"but the batch has size {self.size} and {self.players} players"
            )
        self.boards[index : index + 1].view(np.uint8)[:] = np.frombuffer(state.board.data, np.uint8)


def _read_only(view: NDArray[Any]) -> NDArray[Any]:
    view.flags.writeable = False
    return view


def _whole(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise BadSetting(f"{name} must be a whole number, not {quoted(value)}") from None
    if low is not None and high is not None and not low <= number <= high:
        raise BadSetting(f"{name} must be from {low} to {high}, not {number}")
    return number


def _checked(name: str, given: ArrayLike, shape: tuple[int, ...], dtype: type, highest: int) -> NDArray[Any]:
    """The array as the kernel takes it. One that already is so is not copied."""
    array = np.asarray(given)
    if array.shape != shape:
        raise Refused(f"{name} must have the shape {shape}, not {array.shape}")
    if array.dtype.kind not in "biu":
        raise Refused(f"{name} must be of the type {np.dtype(dtype)} or another whole-number type, not {array.dtype}")
    if array.dtype.kind != "b":
        worst = array.min() if array.dtype.kind == "i" and array.min() < 0 else array.max()
        if not 0 <= worst <= highest:
            valid = f"0 to {RELAY} for {' '.join(ORDER_LETTERS)}" if highest == RELAY else "true or false"
            raise Refused(f"unknown code {worst} in {name}; valid: {valid}")
    # Numba would compile again for a read-only array.
    return np.require(array, dtype, ["C", "W"]) if array.dtype != dtype or not array.flags.carray else array
