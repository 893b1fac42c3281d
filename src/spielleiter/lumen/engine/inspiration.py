"""Who is inspired. A row of the map fits one 64-bit word, so a ship's surroundings are a few bit counts."""

import numpy as np

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import as_index, count_bits
from spielleiter.lumen.engine.layout import MAX_FLEETS, Board, PackedRules, RoundBuffer


@compiled
def mark_inspired(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    """Set the flags that hold for the coming round."""
    # The masks change no value; they show the compiler that no index is negative.
    size, ships = board.size & 127, board.ship_count
    _list_rivals(board, buffer, size)
    reach = min(rules.inspiration_radius & 127, size // 2)
    rows = min(2 * reach + 1, size)
    needed = rules.inspiration_ships if rules.inspiration else ships + 1
    for ship in range(ships):
        x, y, fleet = as_index(board.ship_x[ship]), as_index(board.ship_y[ship]), as_index(board.ship_fleet[ship])
        top = (y - reach if y >= reach else y - reach + size) & 63
        near = 0
        for row in range(rows):
            near += count_bits(buffer.rival_rows[fleet, top + row] & rules.windows[x, row])
        board.ship_inspired[ship] = board.inspired[y, x] = near >= needed


@compiled
def _list_rivals(board: Board, buffer: RoundBuffer, size: int) -> None:
    """For each fleet, the other fleets' ships as bits. The map stands twice, so that a window need not wrap."""
    own, rivals = buffer.own_rows, buffer.rival_rows
    for fleet in range(MAX_FLEETS):
        for y in range(size):
            own[fleet, y] = 0
    for ship in range(board.ship_count):
        bit = np.uint64(1) << np.uint64(as_index(board.ship_x[ship]))
        own[as_index(board.ship_fleet[ship]), as_index(board.ship_y[ship])] |= bit
    for fleet in range(board.fleets):
        for y in range(size):
            rivals[fleet, y] = own[fleet ^ 1, y] | own[fleet ^ 2, y] | own[fleet ^ 3, y]
        for y in range(size):
            rivals[fleet, y + size] = rivals[fleet, y]
