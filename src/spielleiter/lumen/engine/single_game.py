"""Compiled steps on one board, for `State`. They take arrays of one, so that a call costs under a microsecond."""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.engine.codes import NO_FAULT
from spielleiter.lumen.engine.inspiration import is_inspired
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import BoardMemory, Records, board_at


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
    for ship in range(len(flags)):
        flags[ship] = is_inspired(board_at(memory, 0), rules[0], ship)
