"""Built-in bots chosen by number: Numba cannot cache a function that takes a function."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.jit.linking import FunctionPointer
from spielleiter.lumen.bots import ADMIRAL, MINER, RANDOM
from spielleiter.lumen.bots.miner import order_miners
from spielleiter.lumen.bots.random_bot import order_at_random
from spielleiter.lumen.engine.batch_kernel import BatchArrays, draw_ships, erase_ships
from spielleiter.lumen.engine.codes import NO_FAULT, WAIT
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import Board, PackedRules, Records, RoundBuffer, board_at

# One seat's bot for one game. `memory` starts as zeros and is the bot's to use.
BotState = Any
BOT_STATE = np.dtype([("bot", "i8"), ("seed", "i8"), ("parameters", "f8", 128), ("memory", "i4", 12288)], align=True)

# Set by `player.link_admiral`, so that `admiral` is compiled only for those who play it.
ADMIRAL_POINTER = FunctionPointer("admiral")
call_admiral = ADMIRAL_POINTER.call


@compiled
def give_orders(board: Board, rules: PackedRules, buffer: RoundBuffer, fleet: int, bot_state: BotState) -> None:
    """Write the fleet's part of the round buffer, and read no other fleet's."""
    for ship in range(board.ship_count):
        if board.ship_fleet[ship] == fleet:
            buffer.order[ship] = WAIT
    buffer.build[fleet] = False
    buffer.expel[fleet] = NO_FAULT
    if bot_state.bot == RANDOM:
        order_at_random(board, rules, buffer, fleet, bot_state.seed)
    elif bot_state.bot == MINER:
        order_miners(board, rules, buffer, fleet, bot_state.parameters[:], bot_state.memory[:])
    elif bot_state.bot == ADMIRAL:
        call_admiral(board, rules, buffer, fleet, bot_state.parameters, bot_state.memory)


@compiled
def play_rounds(board: Board, rules: PackedRules, buffer: RoundBuffer, bot_states: Records, rounds: int) -> None:
    for _ in range(rounds):
        if board.over:
            return
        for fleet in range(board.fleets):
            give_orders(board, rules, buffer, fleet, bot_states[fleet])
        play_round(board, rules, buffer)


@compiled
def reset_bots(bot_states: Records, seed: int) -> None:
    for bot_state in bot_states:
        bot_state.seed = seed
        if bot_state.bot >= MINER:
            bot_state.memory[:] = 0


@compiled
def play_games(
    thread: int, first: int, end: int, batch: BatchArrays, bot_states: Records, seeds: NDArray[np.int64], rounds: int
) -> None:
    """A job for `ThreadPool`. `bot_states` is by thread and seat."""
    rules = batch.rules[0]
    for game in range(first, end):
        board = board_at(batch.boards, game)
        reset_bots(bot_states[thread], seeds[game])
        erase_ships(board, batch.planes, game)
        play_rounds(board, rules, batch.buffers[thread], bot_states[thread], rounds)
        draw_ships(board, rules, batch.planes, game)
