"""`miner`: mine the best cell nearby, come home when full, and never hit an own ship. It builds no relays."""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.spans import Span, span
from spielleiter.lumen.bots.torus import destination, distance, wrapped
from spielleiter.lumen.engine.codes import NOBODY, NORTH, RELAY, WAIT
from spielleiter.lumen.engine.kernel import fuel_to_leave
from spielleiter.lumen.engine.layout import Board, PackedRules, RoundBuffer

# Indices of the parameters: the share of the hold that counts as full; the share of the average cell below which a
# ship moves on; how much a step weighs against a cell's Lumen; the share of the game in which it builds; and how many
# ship prices must lie on the map for each ship.
FULL, LEAVE_BELOW, DISTANCE_COST, BUILD_UNTIL, LUMEN_PER_SHIP = range(5)
_SEARCH_RADIUS = 4
_UNDECIDED = -1

Numbers = NDArray[np.float64]


@compiled
def order_miners(
    board: Board, rules: PackedRules, buffer: RoundBuffer, fleet: int, parameters: Numbers, homebound: NDArray[np.int32]
) -> None:
    yard_x, yard_y = board.yard_x[fleet] + 0, board.yard_y[fleet] + 0
    worth_mining = parameters[LEAVE_BELOW] * board.lumen_left / board.size**2
    grids = np.full((2, board.size, board.size), NOBODY, np.int16)
    # The own ship that will stand on each cell after the round, as far as decided, and the fleet that stands there now.
    holder, owners = span(grids[0]), span(grids[1])
    for ship in range(board.ship_count):
        owners[board.ship_y[ship], board.ship_x[ship]] = board.ship_fleet[ship]
    goals = np.empty((board.ship_count, 2), np.int64)

    for ship in range(board.ship_count):
        if board.ship_fleet[ship] != fleet:
            continue
        x, y, cargo = board.ship_x[ship] + 0, board.ship_y[ship] + 0, board.ship_cargo[ship]
        slot = board.ship_id[ship] % len(homebound)
        time_is_up = rules.turns - board.turn <= distance(board.size, x, y, yard_x, yard_y) + board.ship_count // 4 + 4
        homebound[slot] = cargo > 0 and (homebound[slot] != 0 or cargo >= parameters[FULL] * rules.hold or time_is_up)
        holder[y, x] = ship
        stays = cargo < fuel_to_leave(board, rules, ship) or (not homebound[slot] and board.cells[y, x] > worth_mining)
        buffer.order[ship] = WAIT if stays else _UNDECIDED
        if not stays:
            goals[ship, 0], goals[ship, 1] = (
                (yard_x, yard_y) if homebound[slot] else _best_cell(board, owners, x, y, parameters[DISTANCE_COST])
            )

    # Ships on their way home choose first, or those that have just delivered would jam the yard.
    for everybody in (False, True):
        for ship in range(board.ship_count):
            undecided = board.ship_fleet[ship] == fleet and buffer.order[ship] == _UNDECIDED
            if undecided and (everybody or homebound[board.ship_id[ship] % len(homebound)]):
                _steer(board, buffer, holder, owners, ship, goals[ship, 0], goals[ship, 1])

    # Reading `grids` here keeps Numba from freeing it while its spans are in use.
    buffer.build[fleet] = (
        board.bank[fleet] >= rules.ship_cost
        and grids[0, yard_y, yard_x] == NOBODY
        and board.turn < parameters[BUILD_UNTIL] * rules.turns
        and board.lumen_left > parameters[LUMEN_PER_SHIP] * max(rules.ship_cost, rules.hold) * board.ship_count
    )


@subroutine
def _best_cell(board: Board, owners: Span, x: int, y: int, distance_cost: float) -> tuple[int, int]:
    """The free cell with the most Lumen for the way there. Where all in sight are poor, it looks further, coarsely."""
    best, best_x, best_y = -1.0, x, y
    for stride in (1, 2, 4):
        if stride * _SEARCH_RADIUS > board.size // 2 or best * board.size**2 > 0.3 * board.lumen_left:
            break
        for down in range(-_SEARCH_RADIUS, _SEARCH_RADIUS + 1):
            to_y = wrapped(y + down * stride, board.size)
            for across in range(abs(down) - _SEARCH_RADIUS, _SEARCH_RADIUS - abs(down) + 1):
                to_x = wrapped(x + across * stride, board.size)
                steps = (abs(across) + abs(down)) * stride
                value = board.cells[to_y, to_x] / (1 + distance_cost * steps / 4)
                if value > best and owners[to_y, to_x] == NOBODY:
                    best, best_x, best_y = value, to_x, to_y
    return best_x, best_y


@subroutine
def _steer(board: Board, buffer: RoundBuffer, holder: Span, owners: Span, ship: int, goal_x: int, goal_y: int) -> None:
    """Take the cheapest open step toward the goal, changing places with an emptier own ship that has yet to move."""
    x, y, fleet = board.ship_x[ship] + 0, board.ship_y[ship] + 0, board.ship_fleet[ship]
    now = distance(board.size, x, y, goal_x, goal_y)
    # A ship on a port, or one that faces a rival, steps aside rather than wait.
    must_leave = board.port[y, x] == fleet
    best, best_cost = WAIT, np.inf
    for order in range(NORTH, RELAY):
        to_x, to_y = destination(board, ship, order)
        closer = distance(board.size, to_x, to_y, goal_x, goal_y) < now
        other, owner = holder[to_y, to_x], owners[to_y, to_x]
        if owner != NOBODY and owner != fleet and board.port[to_y, to_x] != fleet:
            must_leave |= closer
        elif other == NOBODY or (
            buffer.order[other] == _UNDECIDED and board.ship_cargo[other] < board.ship_cargo[ship]
        ):
            cost = board.cells[to_y, to_x] + (0 if other == NOBODY else 1e10) + (0 if closer else 1e11)
            if cost < best_cost:
                best, best_cost = order, cost
    buffer.order[ship] = best if best_cost < 1e11 or must_leave else WAIT
    to_x, to_y = destination(board, ship, buffer.order[ship] + 0)
    other = holder[to_y, to_x]
    holder[y, x], holder[to_y, to_x] = other, ship
    if other != NOBODY and other != ship:
        buffer.order[other] = best + 1 if best % 2 else best - 1  # The opposite direction.
