"""Draws the chart: who is where, what each cell is worth, and who holds sway over it."""

import math

import numpy as np

from spielleiter.lumen.bots.admiral.geometry import mean_factor, spread
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import Chart, Tuning
from spielleiter.lumen.engine.codes import EAST, NOBODY, NORTH, SOUTH, WAIT, WEST
from spielleiter.lumen.engine.layout import Board, PackedRules

# So many rounds ahead, a bloom begins to count.
_BLOOM_SIGHT = 12


@part
def copy_board(board: Board, rules: PackedRules, tuning: Tuning, fleet: int, chart: Chart) -> None:
    size = board.size
    chart.fleet, chart.size, chart.cells = fleet, size, size * size
    chart.rounds_left = rules.turns - board.turn
    chart.duel = board.fleets <= 2
    chart.spite = 1.0 if chart.duel else tuning.spite_crowd
    chart.yard = board.yard_y[fleet] * size + board.yard_x[fleet]
    chart.crew_count = chart.port_count = chart.own_ports = 0
    regrowth = rules.bloom / rules.bloom_divisor
    for y in range(size):
        for x in range(size):
            cell = y * size + x
            chart.x[cell], chart.y[cell] = x, y
            chart.beside[cell, WAIT] = cell
            chart.beside[cell, NORTH] = cell - size if y else cell + chart.cells - size
            chart.beside[cell, SOUTH] = cell + size if y < size - 1 else x
            chart.beside[cell, EAST] = cell + 1 if x < size - 1 else cell - x
            chart.beside[cell, WEST] = cell - 1 if x else cell + size - 1
            chart.lumen[cell] = board.cells[y, x]
            chart.growth[cell] = max(0, board.start_cells[y, x] - board.cells[y, x]) * regrowth
            chart.ship_at[cell] = NOBODY
            chart.port[cell] = board.port[y, x]
            if board.port[y, x] != NOBODY:
                chart.ports[chart.port_count] = cell
                chart.port_count += 1
                chart.own_ports += board.port[y, x] == fleet
                chart.growth[cell] = 0
    for ship in range(board.ship_count):
        cell = chart.cell_of[ship] = board.ship_y[ship] * size + board.ship_x[ship]
        chart.ship_at[cell] = ship
        if board.ship_fleet[ship] == fleet:
            chart.crew[chart.crew_count] = ship
            chart.crew_count += 1


@part
def rate_cells(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    bonus = ((1 + rules.inspiration_bonus) * rules.mine_divisor / rules.inspired_mine_divisor - 1) * rules.inspiration
    hope = bonus * (tuning.inspired_duel if chart.duel else tuning.inspired_crowd)
    until_bloom = rules.bloom_every - board.turn % rules.bloom_every
    blooming = max(0.0, 1 - until_bloom / _BLOOM_SIGHT) * (until_bloom < chart.rounds_left)
    to_mean = mean_factor(tuning.area_decay)
    for cell in range(chart.cells):
        surplus = chart.rivals_later[cell] - rules.inspiration_ships + 0.25
        chance = min(1.0, max(0.0, 0.5 + surplus * tuning.inspired_slope))
        chart.worth_now[cell] = chart.lumen[cell] * (1 + bonus * (chart.rivals_now[cell] >= rules.inspiration_ships))
        later = (chart.lumen[cell] + blooming * chart.growth[cell]) * max(0.0, 1 + hope * chance)
        chart.worth_later[cell], chart.area[cell] = later, later * to_mean
    spread(chart, chart.area, np.float32(tuning.area_decay))


@part
def weigh_forces(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    for cell in range(chart.cells):
        chart.own_force[cell] = chart.rival_force[cell] = 0
    for ship in range(board.ship_count):
        force = chart.own_force if board.ship_fleet[ship] == chart.fleet else chart.rival_force
        force[chart.cell_of[ship]] = 1 - board.ship_cargo[ship] / rules.hold
    spread(chart, chart.own_force, np.float32(tuning.force_decay))
    spread(chart, chart.rival_force, np.float32(tuning.force_decay))


@part
def set_pace(rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    """What a ship can expect to mine in a round, judged by the cells near home. It is the price of time."""
    weights = total = squares = 0.0
    for cell in range(chart.cells):
        weight = 1 / (4 + chart.home_steps[cell])
        worth = min(chart.worth_later[cell], 2.0 * rules.hold)
        weights += weight
        total += weight * worth
        squares += weight * worth * worth
    usual = tuning.pace_mean * total / weights + tuning.pace_peak * math.sqrt(squares / weights)
    chart.pace = max(usual / rules.mine_divisor, rules.hold / 1000)
