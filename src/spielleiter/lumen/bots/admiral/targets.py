"""Which cell each mining ship makes for."""

import numpy as np

from spielleiter.lumen.bots.admiral.auction import MAX_VALUE, TICKS, Values
from spielleiter.lumen.bots.admiral.combat import collision_gain
from spielleiter.lumen.bots.admiral.geometry import steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import SLOTS, Chart, Log, Tuning
from spielleiter.lumen.codes import NOBODY
from spielleiter.lumen.layout import Board, PackedRules

_ZERO, _ONE = np.float32(0), np.float32(1)
_MAX_VALUE = np.float32(MAX_VALUE)


@part
def rate_targets(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart, values: Values) -> None:
    """A cell's prize, discounted and charged for the way there and the way home."""
    appeal = chart.spare
    for cell in range(chart.cells):
        own, rivals = chart.own_force[cell], chart.rival_force[cell]
        appeal[cell] = 1 + tuning.contest * rivals / (own + rivals + 0.3)
        ship = chart.ship_at[cell]
        if ship != NOBODY and board.ship_fleet[ship] != chart.fleet:
            appeal[cell] *= tuning.occupied
        if chart.port[cell] != NOBODY and chart.lumen[cell] == 0:
            appeal[cell] = -1

    ticks = np.float32(TICKS / chart.pace)
    rounds_left = np.float32(chart.rounds_left - 1)
    way_cost = np.float32(tuning.way_cost * chart.pace)
    fade, way_discount = np.float32(tuning.inspired_fade), np.float32(tuning.way_discount)
    home_discount = np.float32(tuning.home_discount)
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        origin = chart.cell_of[ship]
        if log.homebound[board.ship_id[ship] % SLOTS] or member == chart.founder:
            # It needs no target, so it takes any that nobody wants.
            for cell in range(chart.cells):
                values[member, cell] = -np.int32(chart.lumen[cell])
            continue
        laden = board.ship_cargo[ship] / rules.hold
        room = np.float32((1 - laden) * rules.hold * tuning.room_cap)
        area_weight = np.float32(tuning.area_weight * (1 - laden))
        home_cost = np.float32((tuning.home_cost + tuning.laden_home_cost * laden) * chart.pace)
        for cell in range(chart.cells):
            way, home = steps_between(chart, cell, origin), chart.home_steps[cell]
            later = min(_ONE, way * fade)
            worth = chart.worth_now[cell] + later * (chart.worth_later[cell] - chart.worth_now[cell])
            prize = (min(worth, room) + area_weight * chart.area[cell]) * appeal[cell]
            prize *= min(_ONE, max(_ZERO, (rounds_left - way - home) * np.float32(0.25)))
            value = prize / (_ONE + way_discount * way + home_discount * home)
            value -= way_cost * way + home_cost * home
            values[member, cell] = np.int32(min(_MAX_VALUE, max(-_MAX_VALUE, value * ticks)))
        values[member, origin] += np.int32(
            min(_MAX_VALUE, tuning.stay_bonus * min(chart.worth_now[origin], room) * ticks)
        )

        for rival in range(board.ship_count):
            if board.ship_fleet[rival] != chart.fleet and board.ship_cargo[rival] > board.ship_cargo[ship]:
                cell = chart.cell_of[rival]
                way = steps_between(chart, cell, origin)
                if way <= 5:
                    gain = collision_gain(board, rules, tuning, chart, ship, rival, cell)
                    values[member, cell] += np.int32(min(_MAX_VALUE, tuning.hunt * max(0.0, gain) / (1 + way) * ticks))
