"""Built-in bots chosen by number: Numba cannot cache a function that takes a function."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.bots import ADMIRAL, MINER, RANDOM
from spielleiter.lumen.bots.linking import call_admiral
from spielleiter.lumen.bots.miner import order_miners
from spielleiter.lumen.bots.random_bot import order_at_random
from spielleiter.lumen.engine.codes import NO_FAULT, WAIT
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import Board, Ledger, PackedRules

# One seat's bot for one game. `memory` starts as zeros and is the bot's to use.
Mind = Any
MIND = np.dtype([("bot", "i8"), ("seed", "i8"), ("parameters", "f8", 128), ("memory", "i4", 12288)], align=True)


@compiled
def give_orders(board: Board, rules: PackedRules, ledger: Ledger, fleet: int, mind: Mind) -> None:
    """Write the fleet's part of the ledger, and read no other fleet's."""
    for ship in range(board.ship_count):
        if board.ship_fleet[ship] == fleet:
            ledger.order[ship] = WAIT
    ledger.build[fleet] = False
    ledger.expel[fleet] = NO_FAULT
    if mind.bot == RANDOM:
        order_at_random(board, rules, ledger, fleet, mind.seed)
    elif mind.bot == MINER:
        order_miners(board, rules, ledger, fleet, mind.parameters[:], mind.memory[:])
    elif mind.bot == ADMIRAL:
        call_admiral(board, rules, ledger, fleet, mind.parameters, mind.memory)


@compiled
def play_to_the_end(board: Board, rules: PackedRules, ledger: Ledger, minds: NDArray[Any]) -> None:
    while not board.over:
        for fleet in range(board.fleets):
            give_orders(board, rules, ledger, fleet, minds[fleet])
        play_round(board, rules, ledger)
