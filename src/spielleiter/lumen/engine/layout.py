"""The three records that compiled code works on.

Each has one layout for every map size, so that the kernel is compiled once and reaches every field at a constant
offset. Grids are `[y, x]`, and only their top-left `size` × `size` corner is used. All whole numbers are signed,
because Numba turns a mix of signed and unsigned into floats.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from spielleiter.core.settings import as_values, settings_of
from spielleiter.lumen.engine.codes import FIGURE_COUNT
from spielleiter.lumen.rules import Rules

MAX_SIZE = 64
MAX_FLEETS = 4
# Ships are launched before the round's wrecks are struck from the list.
MAX_SHIPS = MAX_SIZE * MAX_SIZE + MAX_FLEETS
_GRID = (MAX_SIZE, MAX_SIZE)
# 0 or 1: Numba takes no arrays of booleans inside a record.
_FLAG = "i1"

# One game's whole state.
Board = Any
BOARD = np.dtype(
    [
        ("size", "i8"),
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
        ("exit_bank", "i8", MAX_FLEETS),
        ("lot", "i8", MAX_FLEETS),
        # Sums of the rounds' figures: no part of the rules, and zero in a state that was read from JSON.
        ("totals", "i8", (MAX_FLEETS, FIGURE_COUNT)),
        # Ships, by ascending id.
        ("ship_id", "i4", MAX_SHIPS),
        ("ship_cargo", "i4", MAX_SHIPS),
        ("ship_x", "i1", MAX_SHIPS),
        ("ship_y", "i1", MAX_SHIPS),
        ("ship_fleet", "i1", MAX_SHIPS),
        ("ship_inspired", _FLAG, MAX_SHIPS),
        ("cells", "i4", _GRID),
        ("start_cells", "i4", _GRID),
        ("port", "i1", _GRID),
        # The ships again, by cell.
        ("owner", "i1", _GRID),
        ("cargo", "i4", _GRID),
        ("inspired", _FLAG, _GRID),
        # Relays, as built.
        ("relay_x", "i1", MAX_SIZE * MAX_SIZE),
        ("relay_y", "i1", MAX_SIZE * MAX_SIZE),
    ],
    align=True,
)

# One round's orders, and what became of them. Ships are indexed as on the board before the round.
RoundBuffer = Any
ROUND_BUFFER = np.dtype(
    [
        ("build", _FLAG, MAX_FLEETS),
        # The fault for which a fleet goes in this round; the kernel adds those that it finds.
        ("expel", "i1", MAX_FLEETS),
        ("build_fault", "i1", MAX_FLEETS),
        ("built_id", "i8", MAX_FLEETS),
        ("build_wrecked", _FLAG, MAX_FLEETS),
        ("bloom", "i8"),
        ("figures", "i8", (MAX_FLEETS, FIGURE_COUNT)),
        ("order", "i1", MAX_SHIPS),
        ("fate", "i1", MAX_SHIPS),
        ("fault", "i1", MAX_SHIPS),
        ("x", "i1", MAX_SHIPS),
        ("y", "i1", MAX_SHIPS),
        ("fuel", "i4", MAX_SHIPS),
        ("mined", "i4", MAX_SHIPS),
        ("bonus", "i4", MAX_SHIPS),
        ("delivered", "i4", MAX_SHIPS),
        ("spilled", "i4", MAX_SHIPS),
        # Working space.
        ("surplus", "i8", MAX_FLEETS),
        ("own_rows", "u8", (MAX_FLEETS, MAX_SIZE)),
        ("rival_rows", "u8", (MAX_FLEETS, 2 * MAX_SIZE)),
    ],
    align=True,
)

# `Rules` for one map size, with nothing left open.
PackedRules = Any
RULES = np.dtype(
    [
        *[(name, {bool: "?", int: "i8", float: "f8"}[declared.kind]) for name, declared in settings_of(Rules).items()],
        # [x, row]: as bits, the columns within the inspiration radius of column x; row 0 is the northernmost in reach.
        ("windows", "u8", _GRID),
    ],
    align=True,
)


def new_record(dtype: np.dtype[np.void]) -> Any:
    return np.zeros(1, dtype)[0]


@lru_cache(maxsize=64)
def packed(rules: Rules, size: int) -> PackedRules:
    record = new_record(RULES)
    for name, value in as_values(rules).items():
        # Rules that were constructed directly have not been checked yet.
        record[name] = settings_of(Rules)[name].checked(value) or 0
    record["turns"] = rules.length(size)
    record["inspired_mine_divisor"] = rules.inspired_mine_divisor or rules.mine_divisor
    record["inspired_fuel_divisor"] = rules.inspired_fuel_divisor or rules.fuel_divisor
    _fill_windows(record["windows"], rules.inspiration_radius, size)
    return record


def _fill_windows(windows: Any, radius: int, size: int) -> None:
    columns = np.arange(size)
    apart = np.minimum((columns - columns[:, None]) % size, (columns[:, None] - columns) % size)
    bits = np.uint64(1) << columns.astype(np.uint64)
    reach = min(radius, size // 2)
    for row in range(min(2 * reach + 1, size)):
        windows[:size, row] = ((apart <= radius - abs(row - reach)) * bits).sum(axis=1)
