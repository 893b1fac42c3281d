"""Learners and built-in bots over a range of games. The public functions are jobs for `ThreadPool.run`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.bots.dispatch import give_orders
from spielleiter.lumen.engine.batch_kernel import restart_game
from spielleiter.lumen.engine.codes import NO_FAULT, RELAY, WAIT
from spielleiter.lumen.engine.kernel import play_round, relay_price
from spielleiter.lumen.engine.layout import Board, PackedRules, RoundBuffer
from spielleiter.lumen.learning.observing import Bytes, Floats, Mask, can_become_relay, write_observation

Records = NDArray[Any]


class GameArrays(NamedTuple):
    """Arrays by game, but for `buffers`, which are by thread."""

    boards: Records
    buffers: Records
    seeds: NDArray[np.int64]
    # [game, player]: the seat of each learner, and then of each opponent.
    seats: NDArray[np.int64]
    # [game, opponent]
    bot_states: Records
    # [game, round]: each fleet's build and then each ship's order. It holds no games where none are recorded.
    order_log: Bytes


@compiled
def seat_games(thread: int, first: int, end: int, games: GameArrays) -> None:
    for game in range(first, end):
        _assign_seats(games, game)


@compiled
def observe_games(
    thread: int,
    first: int,
    end: int,
    games: GameArrays,
    rules: PackedRules,
    planes: Bytes,
    numbers: Floats,
    masks: Mask,
) -> None:
    for game in range(first, end):
        _observe(games, rules, game, planes, numbers, masks)


@compiled
def step_games(
    thread: int,
    first: int,
    end: int,
    games: GameArrays,
    rules: PackedRules,
    actions: Bytes,
    gains: NDArray[np.float64],
    planes: Bytes,
    numbers: Floats,
    masks: Mask,
) -> None:
    """`gains` is by game and seat, and starts as zeros."""
    buffer = games.buffers[thread]
    learners = games.seats.shape[1] - games.bot_states.shape[1]
    for game in range(first, end):
        board = games.boards[game]
        if board.over:
            restart_game(games.boards, rules, buffer, games.seeds, game)
            _assign_seats(games, game)
        else:
            for player in range(board.fleets):
                fleet = games.seats[game, player]
                if player < learners:
                    _enter_action(board, rules, buffer, fleet, actions[game * learners + player])
                else:
                    give_orders(board, rules, buffer, fleet, games.bot_states[game, player - learners])
                gains[game, fleet] -= board.bank[fleet]
            if len(games.order_log):
                _record(board, buffer, games.order_log[game, board.turn])
            play_round(board, rules, buffer)
            for fleet in range(board.fleets):
                gains[game, fleet] += board.bank[fleet]
        _observe(games, rules, game, planes, numbers, masks)


@compiled
def _assign_seats(games: GameArrays, game: int) -> None:
    """Against opponents, the seed rotates the seats, so that a learner plays from each of them."""
    players, opponents = games.seats.shape[1], games.bot_states.shape[1]
    for player in range(players):
        games.seats[game, player] = (player + games.seeds[game]) % players if opponents else player
    for opponent in range(opponents):
        bot_state = games.bot_states[game, opponent]
        bot_state.seed = games.seeds[game]
        bot_state.memory[:] = 0


@compiled
def _observe(games: GameArrays, rules: PackedRules, game: int, planes: Bytes, numbers: Floats, masks: Mask) -> None:
    learners = games.seats.shape[1] - games.bot_states.shape[1]
    for learner in range(learners):
        row = game * learners + learner
        write_observation(games.boards[game], rules, games.seats[game, learner], planes[row], numbers[row], masks[row])


@compiled
def _enter_action(board: Board, rules: PackedRules, buffer: RoundBuffer, fleet: int, action: Bytes) -> None:
    """Under strict orders, what would get the fleet expelled is dropped: a mask cannot tell what fits together."""
    budget = board.bank[fleet]
    for ship in range(board.ship_count):
        if board.ship_fleet[ship] != fleet:
            continue
        order = action[board.ship_y[ship] * board.size + board.ship_x[ship]]
        if order == RELAY and rules.strict_orders:
            if can_become_relay(board, rules, ship, budget):
                budget -= relay_price(board, rules, ship)
            else:
                order = WAIT
        buffer.order[ship] = order
    buffer.build[fleet] = action[-1] != 0 and (budget >= rules.ship_cost or not rules.strict_orders)
    buffer.expel[fleet] = NO_FAULT


@compiled
def _record(board: Board, buffer: RoundBuffer, line: Bytes) -> None:
    for fleet in range(board.fleets):
        line[fleet] = buffer.build[fleet]
    for ship in range(board.ship_count):
        line[board.fleets + ship] = buffer.order[ship]
