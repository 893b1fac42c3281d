"""Compiled steps on one board, for `State`. They take arrays of one, so that a call costs under a microsecond."""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import BYTE_LANES
from spielleiter.jit.spans import stack_words
from spielleiter.lumen.engine.codes import NO_FAULT
from spielleiter.lumen.engine.inspiration import CROWD_SETS, inspired_among, survey_crowd
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import BoardMemory, Records, board_at
from spielleiter.lumen.engine.ships import ships_from


@compiled
def play_orders(memory: BoardMemory, rules: Records, buffers: Records, orders: bytearray) -> None:
    """`orders` has each ship's order, and then each fleet's build."""
    board, buffer = board_at(memory, 0), buffers[0]
    for ship in range(board.ship_count):
        buffer.order[ship] = orders[ship]
    for fleet in range(board.fleets):
        buffer.build[fleet], buffer.expel[fleet] = orders[board.ship_count + fleet], NO_FAULT
    play_round(board, rules[0], buffer)


@compiled
def list_inspired(memory: BoardMemory, rules: Records, flags: NDArray[np.int8]) -> None:
    board, crowd = board_at(memory, 0), stack_words(1, CROWD_SETS)
    survey_crowd(board, rules[0], crowd)
    for first in range(0, len(flags), BYTE_LANES):
        inspired = inspired_among(board, rules[0], crowd, first, ships_from(board, first))
        for ship in range(first, min(len(flags), first + BYTE_LANES)):
            flags[ship] = inspired >> ship - first & 1
