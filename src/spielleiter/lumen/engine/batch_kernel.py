"""The kernel over a range of games. Each function is a job for `ThreadPool.run`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import natural
from spielleiter.lumen.engine.codes import NO_FAULT
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import Ledger, PackedRules
from spielleiter.lumen.engine.maps import start_game
from spielleiter.lumen.engine.terrain import Terrain

Records = NDArray[Any]
_TERRAIN = Terrain()


@compiled
def restart_game(boards: Records, rules: PackedRules, ledger: Ledger, seeds: NDArray[np.int64], game: int) -> None:
    seeds[game] = (seeds[game] + len(seeds)) & 0xFFFFFFFF
    start_game(boards[game], rules, ledger, seeds[game], _TERRAIN)


@compiled
def restart_games(
    hand: int, first: int, end: int, boards: Records, rules: PackedRules, ledgers: Records, seeds: NDArray[np.int64]
) -> None:
    for game in range(first, end):
        restart_game(boards, rules, ledgers[hand], seeds, game)


@compiled
def step_games(
    hand: int,
    first: int,
    end: int,
    boards: Records,
    only_rules: Records,
    ledgers: Records,
    seeds: NDArray[np.int64],
    orders: NDArray[np.uint8],
    build: NDArray[np.bool_],
) -> None:
    """The rules come as an array of one, which Numba takes many times faster than a bare record."""
    ledger, rules = ledgers[hand], only_rules[0]
    for game in range(first, end):
        board = boards[game]
        if board.over:
            restart_game(boards, rules, ledger, seeds, game)
            continue
        for ship in range(board.ship_count):
            ledger.order[ship] = orders[game, natural(board.ship_y[ship]), natural(board.ship_x[ship])]
        for fleet in range(board.fleets):
            ledger.build[fleet] = build[game, fleet]
            ledger.expel[fleet] = NO_FAULT
        play_round(board, rules, ledger)
