"""Learners and built-in bots over a range of games. The public functions are jobs for `ThreadPool.run`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.spans import Span, span
from spielleiter.lumen.bots.dispatch import give_orders, reset_bots
from spielleiter.lumen.engine.batch_kernel import BatchArrays, draw_ships, erase_ships, prefetch_games, restart_game
from spielleiter.lumen.engine.codes import NO_FAULT, RELAY, WAIT
from spielleiter.lumen.engine.kernel import cell_of, play_round, relay_price
from spielleiter.lumen.engine.layout import Board, PackedRules, Records, RoundBuffer, board_at
from spielleiter.lumen.learning.observing import Bytes, Floats, Mask, can_become_relay, write_observation

# The tasks of `step_games`.
STEP, RESTART_FINISHED, OBSERVE = range(3)


class SeatArrays(NamedTuple):
    """What an environment keeps for each game beside its board."""

    # [game, player]: the seat of each learner, and then of each opponent.
    seats: NDArray[np.int64]
    # [game, opponent]
    bot_states: Records
    # [game, round]: each fleet's build and then each ship's order. It holds no games where none are recorded.
    order_log: Bytes


@compiled
def seat_games(thread: int, first: int, end: int, batch: BatchArrays, seating: SeatArrays) -> None:
    for game in range(first, end):
        _assign_seats(seating, game, batch.seeds[game])


@compiled
def step_games(
    thread: int,
    first: int,
    end: int,
    batch: BatchArrays,
    seating: SeatArrays,
    task: int,
    actions: Bytes,
    gains: NDArray[np.float64],
    planes: Bytes,
    numbers: Floats,
    masks: Mask,
) -> None:
    """Do the task, and observe each game that it concerns while that is still in the cache, unless `planes` is empty.

    Only STEP uses `actions` and `gains`. The latter is by game and seat, and starts as zeros.
    """
    boards, rules, buffer, views = batch.boards, batch.rules[0], batch.buffers[thread], batch.planes
    seats, bot_states, order_log = seating
    learners = seats.shape[1] - bot_states.shape[1]
    for game in range(first, end):
        board = board_at(boards, game)
        if task == RESTART_FINISHED and not board.over:
            continue
        if task != OBSERVE:
            prefetch_games(boards, views, game, end)
            erase_ships(board, views, game)
            if board.over:
                restart_game(board, rules, batch.seeds, game)
                _assign_seats(seating, game, batch.seeds[game])
            else:
                for player in range(board.fleets):
                    fleet = seats[game, player]
                    if player < learners:
                        _enter_action(board, rules, buffer, fleet, span(actions), game * learners + player)
                    else:
                        give_orders(board, rules, buffer, fleet, bot_states[game, player - learners])
                    gains[game, fleet] -= board.bank[fleet]
                if len(order_log):
                    _record(board, buffer, order_log[game, board.turn])
                play_round(board, rules, buffer)
                for fleet in range(board.fleets):
                    gains[game, fleet] += board.bank[fleet]
            draw_ships(board, rules, views, game)
        for learner in range(learners if len(planes) else 0):
            row = game * learners + learner
            write_observation(board, rules, seats[game, learner], planes[row], numbers[row], masks[row])


@compiled
def _assign_seats(seating: SeatArrays, game: int, seed: int) -> None:
    """Against opponents, the seed rotates the seats, so that a learner plays from each of them."""
    players, opponents = seating.seats.shape[1], seating.bot_states.shape[1]
    for player in range(players):
        seating.seats[game, player] = (player + seed) % players if opponents else player
    reset_bots(seating.bot_states[game], seed)


@subroutine
def _enter_action(board: Board, rules: PackedRules, buffer: RoundBuffer, fleet: int, actions: Span, row: int) -> None:
    """Under strict orders, what would get the fleet expelled is dropped: a mask cannot tell what fits together."""
    budget = board.bank[fleet]
    for ship in range(board.ship_count):
        order, own = actions[row, cell_of(board, ship)] + 0, board.ship_fleet[ship] == fleet
        if order == RELAY and rules.strict_orders and own:
            if can_become_relay(board, rules, ship, budget):
                budget -= relay_price(board, rules, ship)
            else:
                order = WAIT
        buffer.order[ship] += (order - buffer.order[ship]) * own
    buffer.build[fleet] = actions[row, board.area] != 0 and (budget >= rules.ship_cost or not rules.strict_orders)
    buffer.expel[fleet] = NO_FAULT


@subroutine
def _record(board: Board, buffer: RoundBuffer, line: Bytes) -> None:
    for fleet in range(board.fleets):
        line[fleet] = buffer.build[fleet]
    for ship in range(board.ship_count):
        line[board.fleets + ship] = buffer.order[ship]
