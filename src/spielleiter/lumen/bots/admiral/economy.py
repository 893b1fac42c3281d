"""What a ship is worth, and where a relay would pay."""

import math

import numpy as np

from spielleiter.lumen.bots.admiral.geometry import spread, steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import NOWHERE, Chart, Log, Tuning
from spielleiter.lumen.codes import NOBODY
from spielleiter.lumen.layout import Board, PackedRules

_MAX_CREW = 300
# A planned site is kept until another is this much better.
_LOYALTY = 1.25


@part
def value_ships(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    """All ships together empty the map exponentially. One more speeds that up, and takes a share from the rivals."""
    rounds = max(0.0, chart.rounds_left - 15.0)
    supply = float(board.lumen_left)
    if rules.bloom:
        grown = 0
        for y in range(board.size):
            for x in range(board.size):
                grown += board.start_cells[y, x]
        supply += tuning.build_bloom * grown * min(3.0, rounds / rules.bloom_every / rules.bloom_divisor)
    if rules.inspiration and board.fleets > 1:
        supply *= 1 + tuning.build_inspired * rules.inspiration_bonus

    ships = board.ship_count + board.fleets
    own = (chart.crew_count + 1) / ships
    effort = tuning.harvest * 4 / rules.mine_divisor * rounds / chart.cells
    left = math.exp(-effort * ships)
    faster, share = supply * effort * left, supply * (1 - left) / ships
    worth = own * faster + (1 - own) * share
    if chart.duel:
        worth += (1 - own) * (share - faster)
    worth *= tuning.build_duel if chart.duel else tuning.build_crowd
    chart.ship_worth = min(worth, rules.hold * rounds / tuning.trip)
    chart.wants_ship = chart.ship_worth > rules.ship_cost and chart.crew_count < min(_MAX_CREW, chart.cells // 6)


@part
def plan_relay(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart) -> None:
    """Choose the site, and the ship that will found the relay as soon as the bank allows."""
    planned, log.site, chart.founder = log.site, NOWHERE, NOBODY
    ports = 0
    for index in range(chart.port_count):
        ports += chart.port[chart.ports[index]] == chart.fleet
    if chart.rounds_left < tuning.relay_time or chart.crew_count < tuning.relay_ships * ports:
        return
    for cell in range(chart.cells):
        chart.spare[cell] = chart.lumen[cell] * ((1 - tuning.relay_decay) / (1 + tuning.relay_decay)) ** 2 * 49
    spread(chart, chart.spare, np.float32(tuning.relay_decay))
    best = tuning.relay_worth * rules.relay_cost * (1 if rules.relay_credit else 1.25)
    for cell in range(chart.cells):
        steps = chart.home_steps[cell]
        if steps < tuning.relay_gap or chart.port[cell] != NOBODY or chart.spare[cell] * 2 < best:
            continue
        rivals = chart.rival_force[cell] / (chart.rival_force[cell] + chart.own_force[cell] + 0.3)
        worth = chart.spare[cell] * min(1.0, steps / tuning.relay_far) * (1 - tuning.relay_rivals * rivals)
        worth *= _LOYALTY if cell == planned else 1.0
        if worth <= best:
            continue
        errand = 1e9
        for member in range(chart.crew_count):
            errand = min(errand, steps_between(chart, cell, chart.cell_of[chart.crew[member]]))
        worth /= 1 + tuning.relay_errand * errand
        if worth > best:
            best, log.site = worth, cell
    if log.site == NOWHERE:
        return

    nearest = 1e9
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        credit = (board.ship_cargo[ship] + chart.lumen[log.site]) * rules.relay_credit
        steps = steps_between(chart, log.site, chart.cell_of[ship]) - 3 * board.ship_cargo[ship] / rules.hold
        if steps < nearest and board.bank[chart.fleet] + credit >= rules.relay_cost:
            nearest, chart.founder = steps, member


@part
def count_site_as_home(log: Log, chart: Chart) -> None:
    if log.site != NOWHERE:
        for cell in range(chart.cells):
            chart.home_steps[cell] = min(chart.home_steps[cell], steps_between(chart, cell, log.site))
