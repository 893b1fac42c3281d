"""What each of a ship's five moves is worth. The auction then keeps own ships apart, and finds swaps by itself."""

import numpy as np

from spielleiter.lumen.bots.admiral.auction import FORBIDDEN, MAX_VALUE, TICKS, Values
from spielleiter.lumen.bots.admiral.combat import collision_gain
from spielleiter.lumen.bots.admiral.geometry import steps_between
from spielleiter.lumen.bots.admiral.homing import LAST_TRIP, MINING
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import MOVES, SLOTS, Chart, Log, Tuning
from spielleiter.lumen.codes import EAST, NOBODY, WAIT
from spielleiter.lumen.kernel import fuel_to_leave
from spielleiter.lumen.layout import Board, PackedRules

_OPPOSITE = (0, 2, 1, 4, 3)


@part
def rate_moves(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart, values: Values) -> None:
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        origin, cargo = chart.cell_of[ship], board.ship_cargo[ship]
        errand = log.homebound[board.ship_id[ship] % SLOTS]
        target = log.site if member == chart.founder else chart.target[member]
        room = float(rules.hold - cargo)
        way = steps_between(chart, origin, target)
        prize = min(chart.worth_later[target], room * tuning.room_cap) / rules.mine_divisor
        step = tuning.step_pace * chart.pace + tuning.step_prize * prize / (1 + tuning.way_discount * way)
        if member == chart.founder:
            step = 4 * chart.pace
        for cell in range(chart.cells):
            values[member, cell] = FORBIDDEN
        for move in range(MOVES if cargo >= fuel_to_leave(board, rules, ship) else 1):
            cell = chart.beside[origin, move] + 0
            mined = min(chart.worth_now[cell] / rules.mine_divisor, room)
            fuel = chart.lumen[cell] / rules.fuel_divisor
            if errand != MINING and member != chart.founder:
                if move == WAIT:
                    value = mined + fuel / rules.mine_divisor * (mined < room) - tuning.home_step * chart.pace
                else:
                    value = chart.home_cost[origin] - chart.home_cost[cell] - chart.lumen[origin] / rules.fuel_divisor
                    value -= tuning.home_step * chart.pace
                if errand == LAST_TRIP:
                    slack = max(1.0, chart.rounds_left - chart.home_steps[origin])
                    value += (chart.home_steps[origin] - chart.home_steps[cell]) * (
                        cargo / slack + mined * (move != WAIT)
                    )
            elif move == WAIT:
                value = mined - 2 * chart.pace * (chart.port[cell] == chart.fleet)
            else:
                closer = way - steps_between(chart, cell, target)
                value = step * closer + max(tuning.next_yield * (mined - step), -tuning.next_fuel * fuel)
                across = abs(chart.x[origin] - chart.x[target])
                across = min(across, chart.size - across)
                value += tuning.long_axis * step * ((across if move >= EAST else way - across) / max(way, 1.0) - 0.5)
            value += _encounters(board, rules, tuning, chart, ship, cell)
            values[member, cell] = np.int32(min(MAX_VALUE, max(-MAX_VALUE, value * TICKS / chart.pace)))


@part
def _encounters(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart, ship: int, cell: int) -> float:
    """The expected gain from the rivals that may come to a cell too."""
    total = 0.0
    for side in range(MOVES):
        rival = chart.ship_at[chart.beside[cell, side]] + 0
        if rival != NOBODY and board.ship_fleet[rival] != chart.fleet:
            gain = collision_gain(board, rules, tuning, chart, ship, rival, cell)
            odds = chart.odds[rival, _OPPOSITE[side]]
            if gain > 0:
                total += tuning.ram * gain * odds
            elif chart.port[cell] != chart.fleet and odds > 0:
                total += tuning.fear * gain * (odds + tuning.wariness)
    return total
