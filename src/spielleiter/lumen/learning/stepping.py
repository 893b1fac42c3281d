"""Learners and built-in bots over a range of games. The public functions are jobs for `ThreadPool.run`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.intrinsics import BYTE_LANES, lowest_bit
from spielleiter.jit.spans import Span, copy_bytes, items_from, prefetch, span
from spielleiter.lumen.bots.dispatch import give_orders, reset_bots
from spielleiter.lumen.engine.batch_kernel import BatchArrays, draw_ships, erase_ships, prefetch_games, restart_game
from spielleiter.lumen.engine.codes import NO_FAULT, RELAY, WAIT
from spielleiter.lumen.engine.kernel import play_round, relay_price
from spielleiter.lumen.engine.layout import CACHE_LINE, Board, PackedRules, Records, RoundBuffer, board_at
from spielleiter.lumen.engine.ships import cell_of, ships_of
from spielleiter.lumen.learning.observing import (
    PLANE_COUNT,
    Bytes,
    Floats,
    Mask,
    can_become_relay,
    write_common_planes,
    write_fleet_view,
)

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
            for place in range(0, learners * actions.shape[1] if task == STEP and game + 1 < end else 0, CACHE_LINE):
                prefetch(span(actions), ((game + 1) * learners, place))
            for cell in range(0, board.area if len(planes) else 0, CACHE_LINE // 4):
                prefetch(board.cells, cell)
                prefetch(board.start_cells, cell)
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
        if len(planes):
            fleets = items_from(span(seats), (game, 0))
            _observe(board, rules, fleets, learners, game * learners, span(planes), span(numbers), span(masks))


@subroutine
def _observe(
    board: Board, rules: PackedRules, fleets: Span, learners: int, row: int, planes: Span, numbers: Span, masks: Span
) -> None:
    """Write a game's rows, from `row` on."""
    length = PLANE_COUNT * board.area
    planes = items_from(planes, row * length)
    write_common_planes(board, rules, planes)
    for learner in range(1, learners):
        copy_bytes(items_from(planes, learner * length), planes, length)
    for learner in range(learners):
        own_planes, start = items_from(planes, learner * length), (row + learner, 0)
        write_fleet_view(
            board, rules, fleets[learner], own_planes, items_from(numbers, start), items_from(masks, start)
        )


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
    for first in range(0, board.ship_count, BYTE_LANES):
        ships = ships_of(board, first, fleet)
        while ships:
            ship = first + lowest_bit(ships)
            ships &= ships - 1
            order = actions[row, cell_of(board, ship)]
            if order == RELAY and rules.strict_orders:
                if can_become_relay(board, rules, ship, budget):
                    budget -= relay_price(board, rules, ship)
                else:
                    order = WAIT
            buffer.order[ship] = order
    buffer.build[fleet] = actions[row, board.area] != 0 and (budget >= rules.ship_cost or not rules.strict_orders)
    buffer.expel[fleet] = NO_FAULT


@subroutine
def _record(board: Board, buffer: RoundBuffer, line: Bytes) -> None:
    for fleet in range(board.fleets):
        line[fleet] = buffer.build[fleet]
    for ship in range(board.ship_count):
        line[board.fleets + ship] = buffer.order[ship]
