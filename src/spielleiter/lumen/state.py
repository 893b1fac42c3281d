"""One game's state: a Python view of the engine's board record."""

from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.lumen.engine.codes import FIGURES, STILL_IN
from spielleiter.lumen.engine.layout import BOARD, ROUND_BUFFER, Board, new_record, packed
from spielleiter.lumen.engine.maps import start_game
from spielleiter.lumen.engine.terrain import Terrain
from spielleiter.lumen.game_setup import check_game_setup
from spielleiter.lumen.rules import Rules

_USUAL_TERRAIN = Terrain()
_SHIP_FIELDS = ("ship_id", "ship_fleet", "ship_x", "ship_y", "ship_cargo", "ship_inspired")
_FLEET_FIELDS = ("bank", "yard_x", "yard_y", "last_alive", "exit_bank", "expelled", "lot")


class ShipRecord(NamedTuple):
    id: int
    fleet: int
    x: int
    y: int
    cargo: int
    inspired: int


class Relay(NamedTuple):
    fleet: int
    x: int
    y: int


class State:
    """An immutable board."""

    __slots__ = ("_ships", "board", "fleets", "size", "turn")

    def __init__(self, board: Board) -> None:
        self.board = board
        self.size = int(board["size"])
        self.fleets = int(board["fleets"])
        # Finished rounds.
        self.turn = int(board["turn"])
        self._ships: list[ShipRecord] | None = None

    @classmethod
    def new(cls, rules: Rules, size: int, fleets: int, seed: int, terrain: Terrain = _USUAL_TERRAIN) -> "State":
        check_game_setup(fleets, seed, size)
        board = new_record(BOARD)
        board["size"], board["fleets"] = size, fleets
        start_game(board, packed(rules, size), new_record(ROUND_BUFFER), seed, terrain)
        return cls(board)

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_bytes, (self.board.tobytes(),)

    def grid(self, field: str) -> NDArray[Any]:
        """A read-only view of `cells`, `start_cells`, `port`, `owner`, `cargo` or `inspired`, as `[y, x]`."""
        view: NDArray[Any] = self.board[field][: self.size, : self.size]
        view.flags.writeable = False
        return view

    def per_fleet(self, field: str) -> list[Any]:
        values: list[Any] = self.board[field][: self.fleets].tolist()
        return values

    @property
    def over(self) -> bool:
        return bool(self.board["over"])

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
            board, count = self.board, int(self.board["ship_count"])
            self._ships = list(map(ShipRecord, *[board[field][:count].tolist() for field in _SHIP_FIELDS]))
        return self._ships

    @property
    def relays(self) -> list[Relay]:
        """As built."""
        board, count = self.board, int(self.board["relay_count"])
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
        board, fleets, count = self.board, self.fleets, int(self.board["ship_count"])
        parts = [self.grid(field) for field in ("cells", "start_cells", "port")]
        parts += [board[field][:count] for field in _SHIP_FIELDS[:-1]]
        parts += [board[field][:fleets] for field in _FLEET_FIELDS]
        parts += [board["ahead"][:fleets, :fleets], board["turn"], board["next_ship"], board["over"]]
        return blake2b(b"".join([part.tobytes() for part in parts]), digest_size=8).hexdigest()


def copy_of(board: Board) -> Board:
    # NumPy copies a record field by field, which is much slower than copying its bytes.
    return np.frombuffer(bytearray(board.data), BOARD)[0]


def _from_bytes(data: bytes) -> State:
    return State(np.frombuffer(bytearray(data), BOARD)[0])
