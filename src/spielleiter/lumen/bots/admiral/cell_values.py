"""Fills the workspace: ships' positions, each cell's value, and the strength of the fleets around it."""

import math

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.geometry import blur, mean_factor
from spielleiter.lumen.bots.admiral.records import Tuning, Workspace
from spielleiter.lumen.engine.codes import EAST, NOBODY, NORTH, SOUTH, WAIT, WEST
from spielleiter.lumen.engine.layout import Board, PackedRules

# So many rounds ahead, a bloom begins to count.
_BLOOM_HORIZON = 12


@subroutine
def copy_board(board: Board, rules: PackedRules, tuning: Tuning, fleet: int, work: Workspace) -> None:
    size = board.size
    work.fleet, work.size, work.cells = fleet, size, size * size
    work.rounds_left = rules.turns - board.turn
    work.duel = board.fleets <= 2
    work.spite = 1.0 if work.duel else tuning.spite_crowd
    work.yard = board.yard_y[fleet] * size + board.yard_x[fleet]
    work.own_count = work.port_count = work.own_ports = 0
    regrowth = rules.bloom / rules.bloom_divisor
    for y in range(size):
        for x in range(size):
            cell = y * size + x
            work.x[cell], work.y[cell] = x, y
            work.neighbour[cell, WAIT] = cell
            work.neighbour[cell, NORTH] = cell - size if y else cell + work.cells - size
            work.neighbour[cell, SOUTH] = cell + size if y < size - 1 else x
            work.neighbour[cell, EAST] = cell + 1 if x < size - 1 else cell - x
            work.neighbour[cell, WEST] = cell - 1 if x else cell + size - 1
            work.lumen[cell] = board.cells[y, x]
            work.growth[cell] = max(0, board.start_cells[y, x] - board.cells[y, x]) * regrowth
            work.ship_at[cell] = NOBODY
            work.port[cell] = board.port[y, x]
            if board.port[y, x] != NOBODY:
                work.ports[work.port_count] = cell
                work.port_count += 1
                work.own_ports += board.port[y, x] == fleet
                work.growth[cell] = 0
    for ship in range(board.ship_count):
        cell = work.cell_of[ship] = board.ship_y[ship] * size + board.ship_x[ship]
        work.ship_at[cell] = ship
        if board.ship_fleet[ship] == fleet:
            work.own_ships[work.own_count] = ship
            work.own_count += 1


@subroutine
def rate_cells(board: Board, rules: PackedRules, tuning: Tuning, work: Workspace) -> None:
    bonus = ((1 + rules.inspiration_bonus) * rules.mine_divisor / rules.inspired_mine_divisor - 1) * rules.inspiration
    expected_bonus = bonus * (tuning.inspired_duel if work.duel else tuning.inspired_crowd)
    until_bloom = rules.bloom_every - board.turn % rules.bloom_every
    blooming = max(0.0, 1 - until_bloom / _BLOOM_HORIZON) * (until_bloom < work.rounds_left)
    to_mean = mean_factor(tuning.area_decay)
    for cell in range(work.cells):
        surplus = work.rivals_later[cell] - rules.inspiration_ships + 0.25
        chance = min(1.0, max(0.0, 0.5 + surplus * tuning.inspired_slope))
        work.worth_now[cell] = work.lumen[cell] * (1 + bonus * (work.rivals_now[cell] >= rules.inspiration_ships))
        later = (work.lumen[cell] + blooming * work.growth[cell]) * max(0.0, 1 + expected_bonus * chance)
        work.worth_later[cell], work.area[cell] = later, later * to_mean
    blur(work, work.area, np.float32(tuning.area_decay))


@subroutine
def compute_forces(board: Board, rules: PackedRules, tuning: Tuning, work: Workspace) -> None:
    for cell in range(work.cells):
        work.own_force[cell] = work.rival_force[cell] = 0
    for ship in range(board.ship_count):
        force = work.own_force if board.ship_fleet[ship] == work.fleet else work.rival_force
        force[work.cell_of[ship]] = 1 - board.ship_cargo[ship] / rules.hold
    blur(work, work.own_force, np.float32(tuning.force_decay))
    blur(work, work.rival_force, np.float32(tuning.force_decay))


@subroutine
def set_pace(rules: PackedRules, tuning: Tuning, work: Workspace) -> None:
    """What a ship can expect to mine in a round, judged by the cells near home. It is the price of time."""
    weights = total = squares = 0.0
    for cell in range(work.cells):
        weight = 1 / (4 + work.home_steps[cell])
        worth = min(work.worth_later[cell], 2.0 * rules.hold)
        weights += weight
        total += weight * worth
        squares += weight * worth * worth
    usual = tuning.pace_mean * total / weights + tuning.pace_peak * math.sqrt(squares / weights)
    work.pace = max(usual / rules.mine_divisor, rules.hold / 1000)
