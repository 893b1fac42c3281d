"""What a ship is worth, and where a relay would pay."""

import math

import numpy as np

from spielleiter.lumen.bots.admiral.geometry import mean_factor, spread, steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import NOWHERE, Chart, Log, Tuning
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.engine.layout import Board, PackedRules

_MAX_CREW = 300
# A planned site is kept until another is this much better.
_LOYALTY = 1.25
# The cells that a relay is taken to serve.
_CATCHMENT = 49
_WITHOUT_CREDIT = 1.25
# A new ship's rounds on its first way out and its last way home.
_IDLE_ROUNDS = 15.0


@part
def value_ships(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    """All ships together empty the map exponentially. One more speeds that up, and takes a share from the rivals."""
    rounds = max(0.0, chart.rounds_left - _IDLE_ROUNDS)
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
    worth *= max(0.2, 1 + tuning.build_behind * (1 - own * board.fleets))
    worth *= tuning.build_duel if chart.duel else tuning.build_crowd
    chart.ship_worth = min(worth, rules.hold * rounds / tuning.trip)
    chart.wants_ship = chart.ship_worth > rules.ship_cost and chart.crew_count < min(_MAX_CREW, chart.cells // 6)


@part
def plan_relay(rules: PackedRules, tuning: Tuning, log: Log, chart: Chart) -> None:
    """The site is the richest area away from own ports, if that holds several times the price of a relay."""
    planned, log.site = log.site, NOWHERE
    if chart.rounds_left < tuning.relay_time or chart.crew_count < tuning.relay_ships * chart.own_ports:
        return
    blooms = tuning.relay_bloom * min(chart.rounds_left / rules.bloom_every, rules.bloom_divisor)
    wealth, to_total = chart.spare, _CATCHMENT * mean_factor(tuning.relay_decay)
    for cell in range(chart.cells):
        wealth[cell] = (chart.lumen[cell] + blooms * chart.growth[cell]) * to_total
    spread(chart, wealth, np.float32(tuning.relay_decay))
    best = tuning.relay_worth * rules.relay_cost * (1 if rules.relay_credit else _WITHOUT_CREDIT)
    for cell in range(chart.cells):
        steps = chart.home_steps[cell]
        if steps >= tuning.relay_gap and chart.port[cell] == NOBODY:
            own, rivals = chart.own_force[cell], chart.rival_force[cell]
            worth = wealth[cell] * (1 - tuning.relay_rivals * rivals / (own + rivals + 0.3))
            worth *= min(1.0, steps / tuning.relay_far) * (_LOYALTY if cell == planned else 1.0)
            # A site that no ship is near takes time to reach, and may be gone by then.
            worth *= 1 - tuning.relay_lonely / (1 + 4 * own)
            if worth > best:
                best, log.site = worth, cell


@part
def choose_founder(board: Board, rules: PackedRules, log: Log, chart: Chart) -> None:
    """The nearest ship that could pay for the planned relay; a full one counts as three steps nearer."""
    chart.founder, nearest = NOBODY, 1e9
    for member in range(chart.crew_count if log.site != NOWHERE else 0):
        ship = chart.crew[member]
        credit = (board.ship_cargo[ship] + chart.lumen[log.site]) * rules.relay_credit
        steps = steps_between(chart, log.site, chart.cell_of[ship]) - 3 * board.ship_cargo[ship] / rules.hold
        if steps < nearest and board.bank[chart.fleet] + credit >= rules.relay_cost:
            nearest, chart.founder = steps, member
