"""Who is inspired. A row of the map fits one 64-bit word, so a ship's surroundings are a few bit counts."""

import numpy as np

from spielleiter.lumen.compiler import compiled, count_bits
from spielleiter.lumen.layout import Board, Ledger, PackedRules

_ONE = np.uint64(1)
_ALL = np.uint64(2**64 - 1)


@compiled
def mark_inspired(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    """Set the flags that hold for the coming round."""
    size, radius = board.size, rules.inspiration_radius
    rivals = ledger.rival_rows
    for fleet in range(board.fleets):
        for y in range(size):
            rivals[fleet, y] = 0
    for ship in range(board.ship_count):
        for fleet in range(board.fleets):
            is_rival = np.uint64(fleet != board.ship_fleet[ship])
            rivals[fleet, board.ship_y[ship]] |= is_rival << np.uint64(board.ship_x[ship])

    for ship in range(board.ship_count):
        x, y, fleet = board.ship_x[ship], board.ship_y[ship], board.ship_fleet[ship]
        near = 0
        for away in range(min(radius, size // 2) + 1):
            reach = min(radius - away, size // 2)
            first = x - reach if x >= reach else x - reach + size
            run = _ALL >> np.uint64(64 - min(2 * reach + 1, size))
            window = run << np.uint64(first) | run >> _ONE >> np.uint64(size - 1 - first)
            above = y - away if y >= away else y - away + size
            below = y + away if y + away < size else y + away - size
            near += count_bits(rivals[fleet, above] & window)
            if below != above:
                near += count_bits(rivals[fleet, below] & window)
        inspired = rules.inspiration and near >= rules.inspiration_ships
        board.ship_inspired[ship] = inspired
        board.inspired[y, x] = inspired
