"""What each cell is worth to each mining ship as a target."""

import numpy as np

from spielleiter.lumen.bots.admiral.auction import MAX_VALUE, TICKS, Values
from spielleiter.lumen.bots.admiral.combat import collision_gain
from spielleiter.lumen.bots.admiral.geometry import spot_of, steps_between, steps_from
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import MINING, SLOTS, Chart, Log, Tuning
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.engine.layout import Board, PackedRules

# Single precision throughout lets the processor rate eight cells at once.
_ZERO, _QUARTER, _ONE, _MAX_VALUE = map(np.float32, (0, 0.25, 1, MAX_VALUE))
_HUNTING_RANGE = 5
# In the last rounds a ship is worth little, so it hunts more eagerly, and in the very last ones anywhere.
_LATE, _VERY_LATE = 80, 30


@part
def rate_places(tuning: Tuning, chart: Chart) -> None:
    """The part of a target's value that is the same for all ships."""
    contest = tuning.contest_duel if chart.duel else tuning.contest_crowd
    for cell in range(chart.cells):
        own, rivals = chart.own_force[cell], chart.rival_force[cell]
        bare_port = chart.port[cell] != NOBODY and chart.lumen[cell] == 0
        chart.appeal[cell] = -1 if bare_port else 1 - contest * rivals / (own + rivals + 0.3)
        chart.prospect[cell] = tuning.area_weight * chart.area[cell] / (1 + tuning.throng * own)
        chart.danger[cell] = rivals * rivals / (rivals + own + 0.5) / (1 + rivals)


@part
def rate_targets(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart, values: Values) -> None:
    """A prize for the cell and its area, discounted for the way there, and charged for the way home and for danger."""
    ticks, rounds_left = np.float32(TICKS / chart.pace), np.float32(chart.rounds_left - 1)
    fade, spite = np.float32(tuning.inspired_fade), np.float32(tuning.gift_target * chart.spite)
    way_discount, home_discount = np.float32(tuning.way_discount), np.float32(tuning.home_discount)
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        slot, origin, cargo = board.ship_id[ship] % SLOTS, chart.cell_of[ship], board.ship_cargo[ship]
        chart.target[member] = log.site if member == chart.founder else origin
        chart.bidding[member] = log.errand[slot] == MINING and member != chart.founder
        if not chart.bidding[member]:
            continue
        free = np.float32(1 - cargo / rules.hold)
        most = np.float32(free * rules.hold * tuning.room_cap)
        caution = np.float32(tuning.caution * cargo)
        home_cost = np.float32((tuning.home_cost + tuning.laden_home_cost * (1 - free)) * chart.pace)
        spot = spot_of(chart, origin)
        for cell in range(chart.cells):
            way, home = steps_from(spot, chart, cell), chart.home_steps[cell]
            worth = chart.worth_now[cell] + min(_ONE, way * fade) * (chart.worth_later[cell] - chart.worth_now[cell])
            prize = (min(worth, most) + free * chart.prospect[cell]) * chart.appeal[cell] - spite * chart.gift[cell]
            in_time = min(_ONE, max(_ZERO, (rounds_left - way - home) * _QUARTER))
            value = prize * in_time / (_ONE + way_discount * way + home_discount * home)
            value -= home_cost * home + caution * chart.danger[cell]
            values[member, cell] = np.int32(min(_MAX_VALUE, max(-_MAX_VALUE, value * ticks)))
        values[member, log.last_target[slot]] += np.int32(tuning.loyalty * TICKS)


@part
def rate_prey(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart, values: Values) -> None:
    """A rival that is worth ramming adds to its cell's value."""
    eagerness = (tuning.hunt + tuning.hunt_late * max(0.0, 1 - chart.rounds_left / _LATE)) * TICKS / chart.pace
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        for rival in range(board.ship_count if chart.bidding[member] else 0):
            if board.ship_fleet[rival] != chart.fleet and board.ship_cargo[rival] > board.ship_cargo[ship]:
                cell = chart.cell_of[rival]
                way = steps_between(chart, cell, chart.cell_of[ship])
                if way <= _HUNTING_RANGE or chart.rounds_left < _VERY_LATE:
                    gain = collision_gain(board, rules, tuning, chart, ship, rival, cell)
                    values[member, cell] += np.int32(min(_MAX_VALUE, eagerness * max(0.0, gain) / (1 + way)))
