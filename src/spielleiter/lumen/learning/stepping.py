"""Learners and built-in bots over a range of games. The public functions are jobs for `ThreadPool.run`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.bots.dispatch import give_orders
from spielleiter.lumen.engine.batch_kernel import restart_game
from spielleiter.lumen.engine.codes import NO_FAULT, RELAY, WAIT
from spielleiter.lumen.engine.kernel import play_round, relay_price
from spielleiter.lumen.engine.layout import Board, Ledger, PackedRules
from spielleiter.lumen.learning.observing import Bytes, Floats, Mask, can_become_relay, write_observation

Records = NDArray[Any]


class Games(NamedTuple):
    """Arrays by game, but for `ledgers`, which are by thread."""

    boards: Records
    ledgers: Records
    seeds: NDArray[np.int64]
    # [game, player]: the seat of each learner, and then of each opponent.
    seats: NDArray[np.int64]
    # [game, opponent]
    minds: Records
    # [game, round]: each fleet's build and then each ship's order. It holds no games where none are recorded.
    tape: Bytes


@compiled
def open_games(hand: int, first: int, end: int, games: Games) -> None:
    for game in range(first, end):
        _take_seats(games, game)


@compiled
def observe_games(
    hand: int, first: int, end: int, games: Games, rules: PackedRules, planes: Bytes, numbers: Floats, masks: Mask
) -> None:
    for game in range(first, end):
        _observe(games, rules, game, planes, numbers, masks)


@compiled
def step_games(
    hand: int,
    first: int,
    end: int,
    games: Games,
    rules: PackedRules,
    actions: Bytes,
    gains: NDArray[np.float64],
    planes: Bytes,
    numbers: Floats,
    masks: Mask,
) -> None:
    """`gains` is by game and seat, and starts as zeros."""
    ledger = games.ledgers[hand]
    learners = games.seats.shape[1] - games.minds.shape[1]
    for game in range(first, end):
        board = games.boards[game]
        if board.over:
            restart_game(games.boards, rules, ledger, games.seeds, game)
            _take_seats(games, game)
        else:
            for player in range(board.fleets):
                fleet = games.seats[game, player]
                if player < learners:
                    _enter_action(board, rules, ledger, fleet, actions[game * learners + player])
                else:
                    give_orders(board, rules, ledger, fleet, games.minds[game, player - learners])
                gains[game, fleet] -= board.bank[fleet]
            if len(games.tape):
                _record(board, ledger, games.tape[game, board.turn])
            play_round(board, rules, ledger)
            for fleet in range(board.fleets):
                gains[game, fleet] += board.bank[fleet]
        _observe(games, rules, game, planes, numbers, masks)


@compiled
def _take_seats(games: Games, game: int) -> None:
    """Against opponents, the seed turns the table, so that a learner meets every seat."""
    players, opponents = games.seats.shape[1], games.minds.shape[1]
    for player in range(players):
        games.seats[game, player] = (player + games.seeds[game]) % players if opponents else player
    for opponent in range(opponents):
        mind = games.minds[game, opponent]
        mind.seed = games.seeds[game]
        mind.memory[:] = 0


@compiled
def _observe(games: Games, rules: PackedRules, game: int, planes: Bytes, numbers: Floats, masks: Mask) -> None:
    learners = games.seats.shape[1] - games.minds.shape[1]
    for learner in range(learners):
        row = game * learners + learner
        write_observation(games.boards[game], rules, games.seats[game, learner], planes[row], numbers[row], masks[row])


@compiled
def _enter_action(board: Board, rules: PackedRules, ledger: Ledger, fleet: int, action: Bytes) -> None:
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
        ledger.order[ship] = order
    ledger.build[fleet] = action[-1] != 0 and (budget >= rules.ship_cost or not rules.strict_orders)
    ledger.expel[fleet] = NO_FAULT


@compiled
def _record(board: Board, ledger: Ledger, line: Bytes) -> None:
    for fleet in range(board.fleets):
        line[fleet] = ledger.build[fleet]
    for ship in range(board.ship_count):
        line[board.fleets + ship] = ledger.order[ship]
