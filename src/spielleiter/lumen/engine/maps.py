"""A new game from a seed. The map equals Halite III's cell for cell, so the order of the arithmetic matters."""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.lumen.engine.codes import FIGURE_COUNT, NOBODY, STILL_IN
from spielleiter.lumen.engine.kernel import launch_ship
from spielleiter.lumen.engine.layout import Board, PackedRules
from spielleiter.lumen.engine.terrain import Terrain
from spielleiter.lumen.engine.twister import draws

Grid = NDArray[np.float64]


@compiled
def start_game(board: Board, rules: PackedRules, seed: int, terrain: Terrain) -> None:
    """Overwrite everything on the board but its `size`, `area` and `fleets`."""
    board.turn = board.ship_count = board.relay_count = 0
    board.over = False
    _draw_map(board, seed, terrain)
    lots = draws(seed, board.fleets)
    for fleet in range(board.fleets):
        board.bank[fleet] = rules.start_bank
        board.last_alive[fleet] = STILL_IN
        board.exit_bank[fleet] = board.rank[fleet] = 0
        board.expelled[fleet] = False
        board.lot[fleet] = lots[fleet]
        for other in range(board.fleets):
            board.ahead[fleet, other] = False
        for figure in range(FIGURE_COUNT):
            board.totals[fleet, figure] = 0
        board.port[board.yard_y[fleet], board.yard_x[fleet]] = fleet
        if rules.initial_ships:
            launch_ship(board, fleet, fleet)
    board.next_ship = board.ship_count


@compiled
def _draw_map(board: Board, seed: int, terrain: Terrain) -> None:
    """One tile for each fleet, mirrored left to right and then top to bottom."""
    size = board.size
    width = size if board.fleets == 1 else size // 2
    height = size if board.fleets < 4 else size // 2
    tile = _tile(width, height, seed, terrain)

    yard_x, yard_y = width // 2, height // 2
    if 16 <= width <= 40 and 16 <= height <= 40:
        yard_x = int(8 + (width - 16) / 24 * 20)
        if board.fleets == 4:
            yard_y = int(8 + (height - 16) / 24 * 20)
    tile[yard_y, yard_x] = 0
    for fleet in range(board.fleets):
        board.yard_x[fleet] = yard_x if fleet % 2 == 0 else size - 1 - yard_x
        board.yard_y[fleet] = yard_y if fleet < 2 else size - 1 - yard_y

    total = 0
    for y in range(size):
        for x in range(size):
            amount = int(tile[y if y < height else size - 1 - y, x if x < width else size - 1 - x] + 0.5)
            board.cells[y, x] = board.start_cells[y, x] = amount
            board.port[y, x] = NOBODY
            total += amount
    board.lumen_left = total


@compiled
def _tile(width: int, height: int, seed: int, terrain: Terrain) -> Grid:
    words = draws(seed, 2 * width * height + 1)
    noise, tile = np.empty((height, width)), np.empty((height, width))
    for y in range(height):
        for x in range(width):
            at = 2 * (y * width + x)
            noise[y, x] = _power((words[at] + words[at + 1] * 2.0**32) / 2.0**64, terrain.noise_exponent)
            tile[y, x] = 0

    spacing, weight = 1, 1.0
    while 4 * spacing <= min(width, height):
        spacing *= 2
    while spacing:
        _add_layer(tile, noise, spacing, weight)
        spacing //= 2
        weight *= terrain.persistence

    top = 0.0
    for y in range(height):
        for x in range(width):
            tile[y, x] = _power(tile[y, x] + weight * noise[y, x], terrain.sum_exponent)
            top = max(top, tile[y, x])
    peak = terrain.lowest_peak + words[-1] % (1 + terrain.highest_peak - terrain.lowest_peak)
    for y in range(height):
        for x in range(width):
            tile[y, x] *= peak / top
    return tile


@subroutine
def _add_layer(tile: Grid, noise: Grid, spacing: int, weight: float) -> None:
    """The noise, interpolated between lattice points; the spacing is a power of two."""
    height, width = tile.shape
    for y in range(height):
        top = y & -spacing
        bottom = top + spacing if top + spacing < height else 0
        down = (y - top) / spacing
        for x in range(width):
            left = x & -spacing
            right = left + spacing if left + spacing < width else 0
            across = (x - left) / spacing
            upper = (1 - across) * noise[top, left] + across * noise[top, right]
            lower = (1 - across) * noise[bottom, left] + across * noise[bottom, right]
            tile[y, x] += weight * ((1 - down) * upper + down * lower)


@subroutine
def _power(base: float, exponent: float) -> float:
    return base * base if exponent == 2 else base**exponent
