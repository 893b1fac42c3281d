"""The limits of a board's numbers, and a check of boards that did not come from the engine.

Each limit rises with the turn by the most that a round can add, so a round never leads out of the limits, and no number
outgrows its bits.
"""

from typing import Any

import numpy as np

from spielleiter.core.errors import Refused
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.rules import MAX_HOLD, MAX_TURNS


def max_cell(turn: int) -> int:
    """At most five ships are wrecked on a cell in a round."""
    return 10**9 + 5 * MAX_HOLD * turn


def max_bank(turn: int) -> int:
    """A round brings at most every ship's cargo and, with `relay_credit`, every cell."""
    return 10**18 + 10**13 * turn


def max_ship_id(turn: int) -> int:
    """Each of four fleets builds at most one ship in a round."""
    return 2 * 10**9 + 4 * turn


def require_range(what: str, values: Any, low: int, high: int) -> None:
    values = np.ravel(values)
    if len(outside := values[(values < low) | (values > high)]):
        raise Refused(f"{what} must be from {low} to {high}, not {outside[0]}")


def check_board(board: Any) -> None:
    """Refuse a board record, of either layout, that the kernel could not safely take."""
    size, fleets, turn = int(board["size"]), int(board["fleets"]), int(board["turn"])
    require_range("the board's turn", turn, 0, MAX_TURNS)
    for field in ("ship_count", "relay_count"):
        require_range(f"the board's {field}", board[field], 0, size * size)
    ships, relays, corner = slice(board["ship_count"]), slice(board["relay_count"]), (slice(size), slice(size))
    for field, part, low, high in [
        ("cells", corner, 0, max_cell(turn)),
        ("start_cells", corner, 0, max_cell(turn)),
        ("port", corner, NOBODY, fleets - 1),
        ("bank", slice(fleets), 0, max_bank(turn)),
        ("ship_id", ships, 0, max_ship_id(turn)),
        ("ship_fleet", ships, 0, fleets - 1),
        ("ship_cargo", ships, 0, MAX_HOLD),
        *[(f"ship_{axis}", ships, 0, size - 1) for axis in "xy"],
        *[(f"relay_{axis}", relays, 0, size - 1) for axis in "xy"],
        *[(f"yard_{axis}", slice(fleets), 0, size - 1) for axis in "xy"],
    ]:
        require_range(f"the board's {field}", board[field][part], low, high)
    if (np.diff([*board["ship_id"][ships].tolist(), int(board["next_ship"])]) <= 0).any():
        raise Refused("the board's ship_id must ascend, and stay below next_ship")
    if len(set(_places(board, "ship", ships))) < ships.stop:
        raise Refused("two of the board's ships are on the same cell")
    listed = sorted(_places(board, "yard", slice(fleets)) + _places(board, "relay", relays))
    if listed != list(map(tuple, np.argwhere(board["port"][corner] != NOBODY).tolist())):
        raise Refused("the board's port grid must show its yards and relays, and nothing else")


def _places(board: Any, kind: str, part: slice) -> list[tuple[int, int]]:
    return list(zip(board[f"{kind}_y"][part].tolist(), board[f"{kind}_x"][part].tolist(), strict=True))
