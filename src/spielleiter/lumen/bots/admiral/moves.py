"""What each of a ship's five moves is worth, in Lumen. The auction then keeps ships apart, and finds the swaps."""

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.auction import FORBIDDEN, MAX_VALUE, VALUE_SCALE, Values
from spielleiter.lumen.bots.admiral.combat import expected_collisions
from spielleiter.lumen.bots.admiral.geometry import nearest_port, neighbour_of, steps_between
from spielleiter.lumen.bots.admiral.inspiration import count_gifts
from spielleiter.lumen.bots.admiral.records import LAST_TRIP, MINING, MOVES, SLOTS, Memory, Tuning, Workspace
from spielleiter.lumen.engine.codes import EAST, WAIT
from spielleiter.lumen.engine.kernel import fuel_to_leave
from spielleiter.lumen.engine.layout import Board, PackedRules

# With salvage, ships crash into their ports in so many last rounds.
_CRASH_ROUNDS = 12
# In rounds of a ship's work: a step toward a planned relay, and standing in the way on a port.
_RELAY_BUILDER_STEP, _BLOCKING = 4.0, 2.0


@subroutine
def rate_moves(
    board: Board, rules: PackedRules, tuning: Tuning, memory: Memory, work: Workspace, values: Values
) -> None:
    for own_index in range(work.own_count):
        ship = work.own_ships[own_index]
        slot, origin, cargo = board.ship_id[ship] % SLOTS, work.cell_of[ship], board.ship_cargo[ship]
        memory.last_target[slot] = work.target[own_index]
        can_move = cargo >= fuel_to_leave(board, rules, ship)
        work.bidding[own_index] = True
        if rules.port_salvage and can_move and memory.task[slot] == LAST_TRIP and work.rounds_left <= _CRASH_ROUNDS:
            work.target[own_index] = nearest_port(work, work.fleet, origin)
            work.bidding[own_index] = steps_between(work, origin, work.target[own_index]) > 1
        first = last = origin
        for move in range(MOVES):
            first, last = min(first, neighbour_of(work, origin, move)), max(last, neighbour_of(work, origin, move))
        work.first_cell[own_index], work.end_cell[own_index] = first, last + 1
        values[own_index, work.yard] = FORBIDDEN  # Read when the yard is cleared, wherever the ship is.
        for cell in range(work.first_cell[own_index], work.end_cell[own_index]):
            values[own_index, cell] = FORBIDDEN
        count_gifts(board, rules, work, origin)
        for move in range(MOVES if can_move else 1):
            cell = neighbour_of(work, origin, move)
            if memory.task[slot] == MINING or own_index == work.relay_builder:
                value = _outward(rules, tuning, work, own_index, move, rules.hold - cargo)
            else:
                value = _homeward(rules, tuning, memory, work, slot, origin, cell, cargo)
            value += expected_collisions(board, rules, tuning, work, ship, cell)
            value -= tuning.gift_move * work.spite * work.gift_by_move[move]
            values[own_index, cell] = np.int32(min(MAX_VALUE, max(-MAX_VALUE, value * VALUE_SCALE / work.pace)))


@subroutine
def _outward(rules: PackedRules, tuning: Tuning, work: Workspace, own_index: int, move: int, room: int) -> float:
    """A ship stops on its way wherever a round of mining brings more than a step toward its target."""
    origin, target = work.cell_of[work.own_ships[own_index]], work.target[own_index]
    cell = neighbour_of(work, origin, move)
    mined = min(work.worth_now[cell] / rules.mine_divisor, room)
    fuel = work.lumen[cell] / rules.fuel_divisor
    if move == WAIT:
        return float(mined + tuning.stay_fuel * fuel - _BLOCKING * work.pace * (work.port[cell] == work.fleet))

    way = steps_between(work, origin, target)
    prize = min(work.worth_later[target], room * tuning.room_cap) / rules.mine_divisor
    step = tuning.step_pace * work.pace + tuning.step_prize * prize / (1 + tuning.way_discount * way)
    if own_index == work.relay_builder:
        step = _RELAY_BUILDER_STEP * work.pace
    value = step if steps_between(work, cell, target) < way else -step * tuning.step_back
    # On the next cell it will either mine or only pay to leave.
    mined += tuning.next_later * (min(work.worth_later[cell] / rules.mine_divisor, room) - mined)
    value += max(tuning.next_yield * (mined - step), -tuning.next_fuel * fuel)
    # Along the longer axis first, which keeps two ways open.
    across = abs(work.x[origin] - work.x[target])
    across = min(across, work.size - across)
    return float(value + tuning.long_axis * step * ((across if move >= EAST else way - across) / max(way, 1.0) - 0.5))


@subroutine
def _homeward(
    rules: PackedRules, tuning: Tuning, memory: Memory, work: Workspace, slot: int, origin: int, cell: int, cargo: int
) -> float:
    """The best step home is worth about nothing. A ship that is held up, or late, grows bolder."""
    room = rules.hold - cargo
    mined = min(work.worth_now[cell] / rules.mine_divisor, room)
    fuel = work.lumen[origin] / rules.fuel_divisor
    if cell == origin:
        return float(mined + fuel / rules.mine_divisor * (mined < room) - tuning.home_step * work.pace)
    urgency = cargo * (memory.stalled[slot] / tuning.home_patience) ** 2
    if memory.task[slot] == LAST_TRIP:
        urgency += cargo / max(1.0, work.rounds_left - work.home_steps[origin]) + mined
    saved = work.home_cost[origin] - work.home_cost[cell] - fuel - tuning.home_step * work.pace
    return float(saved + urgency * (work.home_steps[origin] - work.home_steps[cell]))
