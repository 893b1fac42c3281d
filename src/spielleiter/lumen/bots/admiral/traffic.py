"""What each of a ship's five moves is worth, in Lumen. The auction then keeps ships apart, and finds the swaps."""

import numpy as np

from spielleiter.lumen.bots.admiral.auction import FORBIDDEN, MAX_VALUE, TICKS, Values
from spielleiter.lumen.bots.admiral.combat import expected_collisions
from spielleiter.lumen.bots.admiral.geometry import nearest_port, reached, steps_between
from spielleiter.lumen.bots.admiral.inspiring import count_gifts
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import LAST_TRIP, MINING, MOVES, SLOTS, Chart, Log, Tuning
from spielleiter.lumen.engine.codes import EAST, WAIT
from spielleiter.lumen.engine.kernel import fuel_to_leave
from spielleiter.lumen.engine.layout import Board, PackedRules

# With salvage, ships crash into their ports in so many last rounds.
_CRASH_ROUNDS = 12
# In rounds of a ship's work: a step toward a planned relay, and standing in the way on a port.
_FOUNDERS_STEP, _BLOCKING = 4.0, 2.0


@part
def rate_moves(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart, values: Values) -> None:
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        slot, origin, cargo = board.ship_id[ship] % SLOTS, chart.cell_of[ship], board.ship_cargo[ship]
        log.last_target[slot] = chart.target[member]
        can_move = cargo >= fuel_to_leave(board, rules, ship)
        chart.bidding[member] = True
        if rules.port_salvage and can_move and log.errand[slot] == LAST_TRIP and chart.rounds_left <= _CRASH_ROUNDS:
            chart.target[member] = nearest_port(chart, chart.fleet, origin)
            chart.bidding[member] = steps_between(chart, origin, chart.target[member]) > 1
        for cell in range(chart.cells):
            values[member, cell] = FORBIDDEN
        count_gifts(board, rules, chart, origin)
        for move in range(MOVES if can_move else 1):
            cell = reached(chart, origin, move)
            if log.errand[slot] == MINING or member == chart.founder:
                value = _outward(rules, tuning, chart, member, move, rules.hold - cargo)
            else:
                value = _homeward(rules, tuning, log, chart, slot, origin, cell, cargo)
            value += expected_collisions(board, rules, tuning, chart, ship, cell)
            value -= tuning.gift_move * chart.spite * chart.gift_by_move[move]
            values[member, cell] = np.int32(min(MAX_VALUE, max(-MAX_VALUE, value * TICKS / chart.pace)))


@part
def _outward(rules: PackedRules, tuning: Tuning, chart: Chart, member: int, move: int, room: int) -> float:
    """A ship stops on its way wherever a round of mining brings more than a step toward its target."""
    origin, target = chart.cell_of[chart.crew[member]], chart.target[member]
    cell = reached(chart, origin, move)
    mined = min(chart.worth_now[cell] / rules.mine_divisor, room)
    fuel = chart.lumen[cell] / rules.fuel_divisor
    if move == WAIT:
        return float(mined + tuning.stay_fuel * fuel - _BLOCKING * chart.pace * (chart.port[cell] == chart.fleet))

    way = steps_between(chart, origin, target)
    prize = min(chart.worth_later[target], room * tuning.room_cap) / rules.mine_divisor
    step = tuning.step_pace * chart.pace + tuning.step_prize * prize / (1 + tuning.way_discount * way)
    if member == chart.founder:
        step = _FOUNDERS_STEP * chart.pace
    value = step if steps_between(chart, cell, target) < way else -step * tuning.step_back
    # On the next cell it will either mine or only pay to leave.
    mined += tuning.next_later * (min(chart.worth_later[cell] / rules.mine_divisor, room) - mined)
    value += max(tuning.next_yield * (mined - step), -tuning.next_fuel * fuel)
    # Along the longer axis first, which keeps two ways open.
    across = abs(chart.x[origin] - chart.x[target])
    across = min(across, chart.size - across)
    return float(value + tuning.long_axis * step * ((across if move >= EAST else way - across) / max(way, 1.0) - 0.5))


@part
def _homeward(
    rules: PackedRules, tuning: Tuning, log: Log, chart: Chart, slot: int, origin: int, cell: int, cargo: int
) -> float:
    """The best step home is worth about nothing. A ship that is held up, or late, grows bolder."""
    room = rules.hold - cargo
    mined = min(chart.worth_now[cell] / rules.mine_divisor, room)
    fuel = chart.lumen[origin] / rules.fuel_divisor
    if cell == origin:
        return float(mined + fuel / rules.mine_divisor * (mined < room) - tuning.home_step * chart.pace)
    urgency = cargo * (log.stalled[slot] / tuning.home_patience) ** 2
    if log.errand[slot] == LAST_TRIP:
        urgency += cargo / max(1.0, chart.rounds_left - chart.home_steps[origin]) + mined
    saved = chart.home_cost[origin] - chart.home_cost[cell] - fuel - tuning.home_step * chart.pace
    return float(saved + urgency * (chart.home_steps[origin] - chart.home_steps[cell]))
