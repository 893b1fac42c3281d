"""The kernel over a range of games. Each function is a job for `ThreadPool.run`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import as_index
from spielleiter.lumen.engine.codes import NO_FAULT
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import PackedRules, RoundBuffer
from spielleiter.lumen.engine.maps import start_game
from spielleiter.lumen.engine.terrain import Terrain

Records = NDArray[Any]
_TERRAIN = Terrain()


@compiled
def restart_game(boards: Records, rules: PackedRules, buffer: RoundBuffer, seeds: NDArray[np.int64], game: int) -> None:
    seeds[game] = (seeds[game] + len(seeds)) & 0xFFFFFFFF
    start_game(boards[game], rules, buffer, seeds[game], _TERRAIN)


@compiled
def restart_games(
    thread: int, first: int, end: int, boards: Records, rules: PackedRules, buffers: Records, seeds: NDArray[np.int64]
) -> None:
    for game in range(first, end):
        restart_game(boards, rules, buffers[thread], seeds, game)


@compiled
def step_games(
    thread: int,
    first: int,
    end: int,
    boards: Records,
    rules_array: Records,
    buffers: Records,
    seeds: NDArray[np.int64],
    orders: NDArray[np.uint8],
    build: NDArray[np.bool_],
) -> None:
    """The rules come as an array of one, which Numba takes many times faster than a bare record."""
    buffer, rules = buffers[thread], rules_array[0]
    for game in range(first, end):
        board = boards[game]
        if board.over:
            restart_game(boards, rules, buffer, seeds, game)
            continue
        for ship in range(board.ship_count):
            buffer.order[ship] = orders[game, as_index(board.ship_y[ship]), as_index(board.ship_x[ship])]
        for fleet in range(board.fleets):
            buffer.build[fleet] = build[game, fleet]
            buffer.expel[fleet] = NO_FAULT
        play_round(board, rules, buffer)
