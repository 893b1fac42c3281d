"""One game's state: a Python view of the engine's board."""

import threading
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.errors import Refused, one_of, quoted, unknown
from spielleiter.lumen.engine.checks import check_board
from spielleiter.lumen.engine.codes import FIGURES, NOBODY, ORDER_CODES, STILL_IN
from spielleiter.lumen.engine.ending import rank_fleets
from spielleiter.lumen.engine.first_layout import FIRST_BOARD, GRID_FIELDS, HEADER_FIELDS
from spielleiter.lumen.engine.layout import (
    BOARD,
    GRIDS,
    RELAY_ARRAYS,
    ROUND_BUFFER,
    SHIP_ARRAYS,
    Board,
    BoardMemory,
    new_boards,
    packed,
    packed_array,
    records_in,
)
from spielleiter.lumen.engine.maps import start_game
from spielleiter.lumen.engine.single_game import list_inspired, play_orders
from spielleiter.lumen.engine.terrain import Terrain
from spielleiter.lumen.game_setup import check_game_setup
from spielleiter.lumen.rules import Rules

_USUAL_TERRAIN = Terrain()
_FLEET_FIELDS = ("bank", "yard_x", "yard_y", "last_alive", "exit_bank", "expelled", "lot")


class ShipRecord(NamedTuple):
    id: int
    fleet: int
    x: int
    y: int
    cargo: int
    inspired: int


# Its released name.
Ship = ShipRecord


class Relay(NamedTuple):
    fleet: int
    x: int
    y: int


class _ThreadBuffers(threading.local):
    def __init__(self) -> None:
        self.buffers = np.zeros(1, ROUND_BUFFER)


_OF_THREAD = _ThreadBuffers()


class State:
    """An immutable board. States are equal, and hash alike, if they have the same `digest`."""

    __slots__ = ("_digest", "_inspired", "_ships", "fleets", "memory", "record", "size", "turn")

    def __init__(self, board: Any) -> None:
        """From a record such as `State.board` or an item of `Batch.boards`."""
        size, fleets = int(board["size"]), int(board["fleets"])
        check_game_setup(fleets, 0, size)
        check_board(board)
        memory = new_boards(1, size, fleets)
        record = records_in(memory, size)[0]
        for field, *_ in HEADER_FIELDS:
            record[field] = board[field]
        for field in SHIP_ARRAYS | RELAY_ARRAYS:
            record[field] = board[field][: size * size]
        for field in GRIDS:
            record[field] = board[field][:size, :size]
        self._take(memory, size)
        self._inspired[:] = board["ship_inspired"][: len(self._inspired)]

    def _take(self, memory: BoardMemory, size: int) -> None:
        # The board's bytes, and its fields by name. Neither is to be changed.
        self.memory, self.record = memory, records_in(memory, size)[0]
        self.size, self.fleets = size, int(self.record["fleets"])
        # Finished rounds.
        self.turn = int(self.record["turn"])
        self._inspired = np.zeros(self.record["ship_count"], np.int8)
        self._ships: list[ShipRecord] | None = None
        self._digest: str | None = None

    @classmethod
    def of_memory(cls, rules: Rules, size: int, memory: BoardMemory) -> "State":
        """For the engine: the state that owns this board from now on. Nothing is checked."""
        state = cls.__new__(cls)
        state._take(memory, size)
        list_inspired(memory, packed_array(rules, size), state._inspired)
        return state

    @classmethod
    def new(cls, rules: Rules, size: int, fleets: int, seed: int, terrain: Terrain = _USUAL_TERRAIN) -> "State":
        check_game_setup(fleets, seed, size)
        memory = new_boards(1, size, fleets)
        start_game(header_of(memory), packed(rules, size), seed, terrain)
        return cls.of_memory(rules, size, memory)

    def after(self, rules: Rules, orders: Mapping[int, str] | None = None, build: Iterable[int] = ()) -> "State":
        """The state one round on. `orders` has a letter for any ships, by id; `build` lists fleets."""
        if self.over:
            raise Refused("the game is over, so it has no next round")
        self.check_rules(rules)
        if not isinstance(orders, Mapping | None):
            raise Refused(f"orders must map ships' ids to letters, not be {quoted(orders)}")
        if not isinstance(build, Iterable):
            raise Refused(f"build must be a list of fleets, not {quoted(build)}")
        count = len(self._inspired)
        entered = bytearray(count + self.fleets)
        if orders:
            index_of = dict(zip(self.record["ship_id"][:count].tolist(), range(count), strict=True))
            for ship, letter in orders.items():
                if ship not in index_of:
                    raise Refused(f"there is no ship with the id {quoted(ship)}")
                if letter not in ORDER_CODES:
                    raise Refused(f"unknown order {quoted(letter)} for ship {ship}; valid: {one_of(ORDER_CODES)}")
                entered[index_of[ship]] = ORDER_CODES[letter]
        for fleet in build:
            if isinstance(fleet, bool | np.bool_) or fleet not in range(self.fleets):
                raise Refused(f"build must list fleets from 0 to {self.fleets - 1}, not {quoted(fleet)}")
            entered[count + fleet] = True
        memory = self.memory.copy()
        play_orders(memory, packed_array(rules, self.size), _OF_THREAD.buffers, entered)
        return self.of_memory(rules, self.size, memory)

    def check_rules(self, rules: Rules) -> None:
        """Refuse rules under which this state cannot be: a shorter game, or a smaller hold."""
        require_rules(rules)
        length = rules.length(self.size)
        if self.turn > length or (self.turn == length and not self.over):
            raise Refused(f"the state is at turn {self.turn}, but under these rules the game ends after {length} turns")
        if (cargo := max(self.record["ship_cargo"][: len(self._inspired)].tolist(), default=0)) > rules.hold:
            raise Refused(f"a ship's cargo must be from 0 to the hold of {rules.hold}, not {cargo}")

    def ranks_now(self, rules: Rules) -> list[int]:
        """The fleets' ranks if the game ended here."""
        header = header_of(self.memory.copy())
        rank_fleets(header, packed(rules, self.size))
        ranks: list[int] = header["rank"][: self.fleets].tolist()
        return ranks

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.digest())

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_parts, (self.size, self.memory.tobytes(), self._inspired.tobytes())

    @property
    def header(self) -> Board:
        """The board as compiled code takes it."""
        return header_of(self.memory)

    @property
    def board(self) -> Any:
        """A read-only copy in the layout of the first release."""
        boards = np.zeros(1, FIRST_BOARD)
        self.write_board(boards[0])
        boards.flags.writeable = False
        return boards[0]

    def write_board(self, board: Any) -> None:
        """Fill a new record in the layout of the first release."""
        for field, *_ in HEADER_FIELDS:
            board[field] = self.record[field]
        for field in (*SHIP_ARRAYS, "ship_inspired"):
            board[field][: len(self._inspired)] = self.per_ship(field)
        for field in RELAY_ARRAYS:
            board[field][: self.size**2] = self.record[field]
        for field in GRID_FIELDS:
            board[field][: self.size, : self.size] = self.grid(field)

    def grid(self, field: str) -> NDArray[Any]:
        """A read-only array of `cells`, `start_cells`, `port`, `owner`, `cargo` or `inspired`, as `[y, x]`."""
        grid: NDArray[Any]
        if field in GRIDS:
            grid = self.record[field]
        elif field in GRID_FIELDS:
            grid = np.full((self.size, self.size), NOBODY if field == "owner" else 0, GRID_FIELDS[field])
            values = self.per_ship("ship_fleet" if field == "owner" else f"ship_{field}")
            grid[self.per_ship("ship_y"), self.per_ship("ship_x")] = values
        else:
            raise Refused(unknown("grid", field, GRID_FIELDS))
        grid.flags.writeable = False
        return grid

    def per_ship(self, field: str) -> NDArray[Any]:
        """A read-only array of `ship_id`, `ship_fleet`, `ship_x`, `ship_y`, `ship_cargo` or `ship_inspired`."""
        values = (self._inspired if field == "ship_inspired" else self.record[field])[: len(self._inspired)]
        values.flags.writeable = False
        return values

    def per_fleet(self, field: str) -> list[Any]:
        values: list[Any] = self.record[field][: self.fleets].tolist()
        return values

    @property
    def over(self) -> bool:
        return bool(self.record["over"])

    @property
    def cells(self) -> NDArray[np.int32]:
        return self.grid("cells")

    @property
    def banks(self) -> list[int]:
        return self.per_fleet("bank")

    @property
    def scores(self) -> list[int]:
        return [bank * (left == STILL_IN) for bank, left in zip(self.banks, self.per_fleet("last_alive"), strict=True)]

    @property
    def yards(self) -> list[tuple[int, int]]:
        return list(zip(self.per_fleet("yard_x"), self.per_fleet("yard_y"), strict=True))

    @property
    def ships(self) -> list[ShipRecord]:
        """By ascending id."""
        if self._ships is None:
            columns = [self.record[field][: len(self._inspired)].tolist() for field in SHIP_ARRAYS]
            self._ships = list(map(ShipRecord, *columns, self._inspired.tolist()))
        return self._ships.copy()

    @property
    def relays(self) -> list[Relay]:
        """As built."""
        board, count = self.record, int(self.record["relay_count"])
        if not count:
            return []
        x, y = board["relay_x"][:count], board["relay_y"][:count]
        return list(map(Relay, board["port"][y, x].tolist(), x.tolist(), y.tolist()))

    @property
    def totals(self) -> list[dict[str, int]]:
        """Each fleet's figures, summed over the rounds played on this board."""
        return [dict(zip(FIGURES, row, strict=True)) for row in self.per_fleet("totals")]

    def digest(self) -> str:
        """Covers all that the JSON form holds, and nothing else."""
        if self._digest is None:
            self._digest = blake2b(self._content(), digest_size=8).hexdigest()
        return self._digest

    def _content(self) -> bytes:
        board, fleets = self.record, self.fleets
        parts = [board[field] for field in GRIDS]
        parts += [board[field][: len(self._inspired)] for field in SHIP_ARRAYS]
        parts += [board[field][:fleets] for field in _FLEET_FIELDS]
        parts += [board["ahead"][:fleets, :fleets], board["turn"], board["next_ship"], board["over"]]
        return b"".join([part.tobytes() for part in parts])


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise Refused(f"rules must be a Rules, such as Rules() or batch.rules, not {quoted(rules)}")


def header_of(memory: BoardMemory) -> Board:
    return np.frombuffer(memory, BOARD, 1)[0]


def _from_parts(size: int, memory: bytes, inspired: bytes) -> State:
    state = State.__new__(State)
    state._take(np.frombuffer(bytearray(memory), np.uint8).reshape(1, -1), size)
    state._inspired[:] = np.frombuffer(inspired, np.int8)
    return state


def _from_bytes(data: bytes) -> State:
    """Pickles of the first release name this function."""
    return State(np.frombuffer(data, FIRST_BOARD)[0])
