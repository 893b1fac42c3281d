"""Many games at once, in arrays that are allocated once."""

import operator
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.bots import Choice
from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, quoted
from spielleiter.core.settings import as_values
from spielleiter.jit.thread_pool import ThreadPool
from spielleiter.lumen.bots.dispatch import play_games
from spielleiter.lumen.bots.player import bots_for_seats
from spielleiter.lumen.engine.batch_kernel import BatchArrays, Planes, redraw_games, restart_games, step_games
from spielleiter.lumen.engine.codes import NOBODY, ORDER_LETTERS, RELAY
from spielleiter.lumen.engine.first_layout import FIRST_BOARD
from spielleiter.lumen.engine.layout import ROUND_BUFFER, Records, new_boards, packed_array, records_in
from spielleiter.lumen.game_setup import check_game_setup
from spielleiter.lumen.rules import MAX_TURNS, PROFILES, Rules
from spielleiter.lumen.state import State, require_rules
from spielleiter.lumen.state_codec import read_state

MAX_GAMES = 100_000
MAX_THREADS = 256
# What `Batch._allocate` sets, and a copy therefore makes anew.
_ALLOCATED = {"pool", "lock", "arrays", "packed_rules", "_records"}
_ALLOCATED |= {"cells", "ports", "bank", "ranks", "turn", "done", "ship_count", "seeds"}


class Batch:
    """Games of one size and one set of rules, stepped together.

    The arrays by cell, player and game are read-only views that every step updates in place. Those by ship are copies.
    Game `i` starts on the map of seed `seed + i`, and each of its later games on a seed that is higher by `games`.
    With `restart=False`, a game that is done stays as it is. Calls from several Python threads take turns.
    """

    def __init__(
        self,
        games: int = 256,
        size: int = 32,
        players: int = 2,
        profile: str | Path | None = None,
        seed: int = 0,
        threads: int = 1,
        *,
        restart: bool = True,
        **rules: object,
    ) -> None:
        self.games = _whole("games", games, 1, MAX_GAMES)
        self.threads = _whole("threads", threads, 1, MAX_THREADS)
        self.size, self.players = _whole("size", size), _whole("players", players)
        check_game_setup(self.players, _whole("seed", seed), self.size)
        self.rules = PROFILES.load(profile, rules)
        if not isinstance(restart, bool | np.bool_):
            raise BadSetting(f"restart must be True or False, not {quoted(restart)}")
        self.restart = bool(restart)
        self._allocate()
        self.reset(seed)

    @classmethod
    def from_state(cls, state: State | dict[str, Json], rules: Rules, games: int = 256, threads: int = 1) -> "Batch":
        """Copies of one state, which stop at their end."""
        require_rules(rules)
        state = state if isinstance(state, State) else read_state(rules, state)
        batch = cls(games, state.size, state.fleets, None, 0, threads, restart=False, **as_values(rules))
        batch.fill(state)
        return batch

    def _allocate(self) -> None:
        self.pool = ThreadPool(min(self.threads, self.games))
        # Code that builds on the batch holds `lock` while it uses `arrays` or `pool`.
        self.lock = threading.RLock()
        area = self.size**2
        self.arrays = BatchArrays(
            new_boards(self.games, self.size, self.players),
            packed_array(self.rules, self.size),
            np.zeros(self.pool.threads, ROUND_BUFFER),
            np.zeros(self.games, np.int64),
            Planes(np.zeros((0, area), np.int8), np.zeros((0, area), np.int32), np.zeros((0, area), np.bool_)),
        )
        self.packed_rules = self.arrays.rules[0]
        self._records = records = _read_only(records_in(self.arrays.boards, self.size))
        self.cells, self.ports = records["cells"], records["port"]
        self.bank = records["bank"][:, : self.players]
        # Zero until the game is done.
        self.ranks = records["rank"][:, : self.players]
        self.turn, self.done, self.ship_count = records["turn"], records["over"], records["ship_count"]
        # The seed of each game's current map.
        self.seeds = _read_only(self.arrays.seeds.view())

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            games = {"boards": self.arrays.boards.copy(), "seeds": self.seeds.copy()}
        return {name: value for name, value in vars(self).items() if name not in _ALLOCATED} | {"_games": games}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if "_games" not in saved:
            self._load_first_release(saved)
            return
        vars(self).update(saved)
        games = vars(self).pop("_games")
        self._allocate()
        self.arrays.boards[:], self.arrays.seeds[:] = games["boards"], games["seeds"]

    def _load_first_release(self, saved: dict[str, Any]) -> None:
        vars(self).update({name: saved[name] for name in ("games", "threads", "size", "players", "rules")})
        self.restart = True
        self._allocate()
        self.reset(0)
        for game, board in enumerate(saved["boards"]):
            self.set_state(game, State(board))
        self.arrays.seeds[:] = saved["_seeds"]

    @property
    def crew(self) -> ThreadPool:
        """The released name of `pool`."""
        return self.pool

    @property
    def boards(self) -> Records:
        """A read-only copy of all games, in the layout of the first release."""
        boards = np.zeros(self.games, FIRST_BOARD)
        with self.lock:
            for game in range(self.games):
                self.get_state(game).write_board(boards[game])
        return _read_only(boards)

    @property
    def owner(self) -> NDArray[np.int8]:
        return self._plane("owner", NOBODY)

    @property
    def cargo(self) -> NDArray[np.int32]:
        return self._plane("cargo", 0)

    @property
    def inspired(self) -> NDArray[np.bool_]:
        return self._plane("inspired", False)

    def _plane(self, name: str, empty: int) -> NDArray[Any]:
        """A plane is made when it is first asked for, and every step updates it from then on."""
        with self.lock:
            plane = getattr(self.arrays.planes, name)
            if not len(plane):
                plane = np.full((self.games, self.size**2), empty, plane.dtype)
                arrays = self.arrays._replace(planes=self.arrays.planes._replace(**{name: plane}))
                redraw_games(0, self.games, arrays, True)
                self.arrays = arrays
        return _read_only(plane.reshape(self.cells.shape))

    @property
    def ship_id(self) -> NDArray[np.int32]:
        return self._by_ship("ship_id", np.int32(NOBODY))

    @property
    def ship_owner(self) -> NDArray[np.int32]:
        return self._by_ship("ship_fleet", np.int32(NOBODY))

    @property
    def ship_x(self) -> NDArray[np.int32]:
        return self._by_ship("ship_x", np.int32(0))

    @property
    def ship_y(self) -> NDArray[np.int32]:
        return self._by_ship("ship_y", np.int32(0))

    @property
    def ship_cargo(self) -> NDArray[np.int32]:
        return self._by_ship("ship_cargo", np.int32(0))

    def _by_ship(self, field: str, padding: np.int32) -> NDArray[np.int32]:
        """`[game, ship]` by ascending id, as wide as the most ships of any game."""
        with self.lock:
            counts = self.ship_count[:, None].copy()
            width = counts.max()
            return np.where(np.arange(width) < counts, self._records[field][:, :width], padding)

    def reset(self, seed: int | None = None) -> None:
        """Start every game again: from this seed, or else on its next map."""
        with self.lock:
            if seed is not None:
                self.arrays.seeds[:] = self._checked_seed(seed) + np.arange(-self.games, 0)
            self.pool.run(restart_games, self.games, self.arrays)

    def _checked_seed(self, seed: int) -> int:
        check_game_setup(self.players, _whole("seed", seed))
        return int(seed)

    def step(self, orders: ArrayLike, build: ArrayLike) -> None:
        """Play one round of every game. A game that is done starts again instead, and ignores its orders.

        `orders[game, y, x]` is for the ship on that cell: 0 to 5 for O N S E W R. `build` is `[game, player]`.
        """
        orders = _checked("orders", orders, self.cells.shape, np.uint8, RELAY)
        self._step(orders.reshape(self.games, -1), True, build)

    def step_ships(self, orders: ArrayLike, build: ArrayLike) -> None:
        """As `step`, with `orders[game, ship]` in the order of `ship_id`, of any width. Ships past that width wait."""
        orders = _array("orders", orders)
        if orders.ndim != 2:
            raise Refused(f"orders must have the shape ({self.games}, n), for any n, not {orders.shape}")
        self._step(_checked("orders", orders, (self.games, orders.shape[1]), np.uint8, RELAY), False, build)

    def _step(self, orders: NDArray[np.uint8], by_cell: bool, build: ArrayLike) -> None:
        build = _checked("build", build, self.bank.shape, np.bool_, 1)
        with self.lock:
            self.pool.share(step_games, self.arrays, orders, by_cell, build, self.restart)

    def play_out(self, bots: Sequence[str | Choice], rounds: int | None = None, seed: int | None = None) -> None:
        """Let built-in bots, one for each seat, play every game to its end, or for at most so many rounds.

        The bots start each call with no memory. In game `i` their seed is `seed + i`, by default that of the map.
        """
        bot_states = np.tile(bots_for_seats(bots, self.players, 0), (self.pool.threads, 1))
        rounds = MAX_TURNS if rounds is None else _whole("rounds", rounds, 0, MAX_TURNS)
        with self.lock:
            seeds = self.arrays.seeds if seed is None else self._checked_seed(seed) + np.arange(self.games)
            self.pool.run(play_games, self.games, self.arrays, bot_states, seeds, rounds)

    def get_state(self, game: int) -> State:
        """A copy of one game's state."""
        index = _whole("game", game, 0, self.games - 1)
        with self.lock:
            memory = self.arrays.boards[index : index + 1].copy()
        return State.of_memory(self.rules, self.size, memory)

    def set_state(self, game: int, state: State | dict[str, Json]) -> None:
        """Let one game go on from a `State`, or from one in the JSON form of `resolve`."""
        index = _whole("game", game, 0, self.games - 1)
        self._set_states(index, index + 1, state)

    def fill(self, state: State | dict[str, Json]) -> None:
        """`set_state` for every game."""
        self._set_states(0, self.games, state)

    def _set_states(self, first: int, end: int, state: State | dict[str, Json]) -> None:
        if isinstance(state, State):
            state.check_rules(self.rules)
        else:
            state = read_state(self.rules, state)
        if (state.size, state.fleets) != (self.size, self.players):
            raise Refused(
                f"the state has size {state.size} and {state.fleets} players, "
                f"but the batch has size {self.size} and {self.players} players"
            )
        with self.lock:
            redraw_games(first, end, self.arrays, False)
            self.arrays.boards[first:end] = state.memory
            redraw_games(first, end, self.arrays, True)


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


def _array(name: str, given: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(given)
    except ValueError:
        raise Refused(f"{name} must have rows of one length; fill the shorter ones with 0") from None


def _checked(name: str, given: ArrayLike, shape: tuple[int, ...], dtype: type, highest: int) -> NDArray[Any]:
    """The array as the kernel takes it. One that already is so is not copied."""
    array = _array(name, given)
    if array.shape != shape:
        raise Refused(f"{name} must have the shape {shape}, not {array.shape}")
    if not array.size:
        return np.zeros(shape, dtype)
    if array.dtype.kind not in "biu":
        raise Refused(f"{name} must be of the type {np.dtype(dtype)} or another whole-number type, not {array.dtype}")
    if array.dtype.kind != "b":
        worst = array.min() if array.dtype.kind == "i" and array.min() < 0 else array.max()
        if not 0 <= worst <= highest:
            valid = f"0 to {RELAY} for {' '.join(ORDER_LETTERS)}" if highest == RELAY else "true or false"
            raise Refused(f"unknown code {worst} in {name}; valid: {valid}")
    # Numba would compile again for a read-only array.
    return np.require(array, dtype, ["C", "W"]) if array.dtype != dtype or not array.flags.carray else array
