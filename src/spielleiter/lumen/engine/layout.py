"""The three records that compiled code works on.

A board is a header, followed by arrays with one item for each cell of its map: there is room for a ship and a relay on
every cell, but a round reads only the first few. Compiled code takes the header, whose type is the same for all sizes,
and reaches the arrays as its attributes. All whole numbers are signed, because Numba turns a mix of signed and unsigned
into floats.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.settings import as_values, settings_of
from spielleiter.jit.spans import add_arrays, record_reader
from spielleiter.lumen.engine.codes import FIGURE_COUNT
from spielleiter.lumen.rules import Rules

MAX_SIZE = 64
MAX_FLEETS = 4
MAX_SHIPS = MAX_SIZE * MAX_SIZE
CACHE_LINE = 64
# 0 or 1: Numba takes no arrays of booleans inside a record.
_FLAG = "i1"

# One game's whole state. What every round reads comes first.
Board = Any
BOARD = np.dtype(
    [
        ("size", "i8"),
        # The number of cells.
        ("area", "i8"),
        ("fleets", "i8"),
        ("turn", "i8"),
        ("next_ship", "i8"),
        ("ship_count", "i8"),
        ("relay_count", "i8"),
        ("lumen_left", "i8"),
        ("over", "?"),
        ("expelled", _FLAG, MAX_FLEETS),
        ("rank", "i1", MAX_FLEETS),
        ("yard_x", "i1", MAX_FLEETS),
        ("yard_y", "i1", MAX_FLEETS),
        # [a, b]: a's bank was the higher one when the two last differed with both still in.
        ("ahead", _FLAG, (MAX_FLEETS, MAX_FLEETS)),
        ("bank", "i8", MAX_FLEETS),
        ("last_alive", "i8", MAX_FLEETS),
        # Sums over the rounds: no part of the rules, and zero in a state that was read from JSON.
        ("totals", "i8", (MAX_FLEETS, FIGURE_COUNT)),
        ("exit_bank", "i8", MAX_FLEETS),
        ("lot", "i8", MAX_FLEETS),
        # Up to a whole number of cache lines.
        ("padding", "i1", 56),
    ],
    align=True,
)
# By ascending id.
SHIP_ARRAYS = {"ship_id": "i4", "ship_fleet": "i1", "ship_x": "i1", "ship_y": "i1", "ship_cargo": "i4"}
# As `[y, x]`; in compiled code also as `[y * size + x]`.
GRIDS = {"cells": "i4", "start_cells": "i4", "port": "i1"}
# As built.
RELAY_ARRAYS = {"relay_x": "i1", "relay_y": "i1"}
_ARRAYS = SHIP_ARRAYS | GRIDS | RELAY_ARRAYS
add_arrays(BOARD, _ARRAYS, length="area", width="size")

# The bytes of boards, one in each row.
BoardMemory = NDArray[np.uint8]
# (memory, row), in compiled code.
board_at = record_reader(BOARD)

# One round's orders, and what became of them. Ships are indexed as on the board before the round.
RoundBuffer = Any
# A little longer than needed, so that the arrays' starts do not compete for one set of the cache.
_BY_SHIP = MAX_SHIPS + CACHE_LINE
ROUND_BUFFER = np.dtype(
    [
        ("build", _FLAG, MAX_FLEETS),
        # The fault for which a fleet goes in this round; the kernel adds those that it finds.
        ("expel", "i1", MAX_FLEETS),
        ("build_fault", "i1", MAX_FLEETS),
        ("build_wrecked", _FLAG, MAX_FLEETS),
        ("built_id", "i8", MAX_FLEETS),
        ("bloom", "i8"),
        # Working space. `arrivals` has `first_arrival + ship` on each cell that a ship has reached in this round, and
        # something lower on all others, so it need not be cleared between rounds.
        ("surplus", "i8", MAX_FLEETS),
        ("first_arrival", "i8"),
        ("arrivals", "i4", MAX_SHIPS),
        # The Lumen under each ship before the round, and its cell after the moves.
        *[(name, "i4", _BY_SHIP) for name in ("lumen", "cell")],
        *[(name, "i1", _BY_SHIP) for name in ("order", "fate", "x", "y")],
        *[(name, "i4", _BY_SHIP) for name in ("fuel", "mined", "bonus")],
        # Written only for the ships that they concern, so whoever reads them starts with a new buffer.
        ("fault", "i1", _BY_SHIP),
        *[(name, "i4", _BY_SHIP) for name in ("delivered", "spilled")],
    ],
    align=True,
)

# `Rules` for one map size, with nothing left open.
PackedRules = Any
RULES = np.dtype(
    [(name, {bool: "?", int: "i8", float: "f8"}[declared.kind]) for name, declared in settings_of(Rules).items()],
    align=True,
)
# Numba takes an array of one record many times faster than the bare record.
Records = NDArray[Any]


def new_record(dtype: np.dtype[np.void]) -> Any:
    return np.zeros(1, dtype)[0]


@cache
def board_type(size: int) -> np.dtype[np.void]:
    """A whole board of this size, for Python code."""
    header = [(name, BOARD[name]) for name in BOARD.names or ()]
    arrays = [(name, kind, (size, size) if name in GRIDS else (size * size,)) for name, kind in _ARRAYS.items()]
    return np.dtype([*header, *arrays], align=True)


def aligned_bytes(length: int, allocate: Callable[..., NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """Bytes from `np.zeros` or `np.empty` that start on a cache line."""
    space = allocate(length + CACHE_LINE, np.uint8)
    return space[-space.ctypes.data % CACHE_LINE :][:length]


def new_boards(count: int, size: int, fleets: int) -> BoardMemory:
    """Boards with nothing on them, each at the start of a cache line."""
    memory = aligned_bytes(count * board_type(size).itemsize, np.zeros).reshape(count, -1)
    boards = records_in(memory, size)
    boards["size"], boards["area"], boards["fleets"] = size, size * size, fleets
    return memory


def records_in(memory: BoardMemory, size: int) -> Records:
    return np.frombuffer(memory, board_type(size))


def packed(rules: Rules, size: int) -> PackedRules:
    return packed_array(rules, size)[0]


@lru_cache(maxsize=64)
def packed_array(rules: Rules, size: int) -> Records:
    array = np.zeros(1, RULES)
    record = array[0]
    for name, value in as_values(rules).items():
        # Rules that were constructed directly have not been checked yet.
        record[name] = settings_of(Rules)[name].checked(value) or 0
    record["turns"] = rules.length(size)
    record["inspired_mine_divisor"] = rules.inspired_mine_divisor or rules.mine_divisor
    record["inspired_fuel_divisor"] = rules.inspired_fuel_divisor or rules.fuel_divisor
    return array
