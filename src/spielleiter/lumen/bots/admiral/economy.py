"""What a ship is worth, and where a relay would pay."""

import math

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.geometry import blur, mean_factor, steps_between
from spielleiter.lumen.bots.admiral.records import NOWHERE, Memory, Tuning, Workspace
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.engine.layout import Board, PackedRules

_MAX_OWN_SHIPS = 300
# A planned site is kept until another is this much better.
_KEEP_SITE_FACTOR = 1.25
# The cells that a relay is taken to serve.
_CELLS_PER_RELAY = 49
_WITHOUT_CREDIT = 1.25
# A new ship's rounds on its first way out and its last way home.
_IDLE_ROUNDS = 15.0


@subroutine
def value_ships(board: Board, rules: PackedRules, tuning: Tuning, work: Workspace) -> None:
    """All ships together empty the map exponentially. One more speeds that up, and takes a share from the rivals."""
    rounds = max(0.0, work.rounds_left - _IDLE_ROUNDS)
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
    own = (work.own_count + 1) / ships
    effort = tuning.harvest * 4 / rules.mine_divisor * rounds / work.cells
    left = math.exp(-effort * ships)
    faster, share = supply * effort * left, supply * (1 - left) / ships
    worth = own * faster + (1 - own) * share
    if work.duel:
        worth += (1 - own) * (share - faster)
    worth *= max(0.2, 1 + tuning.build_behind * (1 - own * board.fleets))
    worth *= tuning.build_duel if work.duel else tuning.build_crowd
    work.ship_worth = min(worth, rules.hold * rounds / tuning.trip)
    work.wants_ship = work.ship_worth > rules.ship_cost and work.own_count < min(_MAX_OWN_SHIPS, work.cells // 6)


@subroutine
def plan_relay(rules: PackedRules, tuning: Tuning, memory: Memory, work: Workspace) -> None:
    """The site is the richest area away from own ports, if that holds several times the price of a relay."""
    planned, memory.site = memory.site, NOWHERE
    if work.rounds_left < tuning.relay_time or work.own_count < tuning.relay_ships * work.own_ports:
        return
    blooms = tuning.relay_bloom * min(work.rounds_left / rules.bloom_every, rules.bloom_divisor)
    wealth, to_total = work.scratch, _CELLS_PER_RELAY * mean_factor(tuning.relay_decay)
    for cell in range(work.cells):
        wealth[cell] = (work.lumen[cell] + blooms * work.growth[cell]) * to_total
    blur(work, wealth, np.float32(tuning.relay_decay))
    best = tuning.relay_worth * rules.relay_cost * (1 if rules.relay_credit else _WITHOUT_CREDIT)
    for cell in range(work.cells):
        steps = work.home_steps[cell]
        if steps >= tuning.relay_gap and work.port[cell] == NOBODY:
            own, rivals = work.own_force[cell], work.rival_force[cell]
            worth = wealth[cell] * (1 - tuning.relay_rivals * rivals / (own + rivals + 0.3))
            worth *= min(1.0, steps / tuning.relay_far) * (_KEEP_SITE_FACTOR if cell == planned else 1.0)
            # A site that no ship is near takes time to reach, and may be gone by then.
            worth *= 1 - tuning.relay_lonely / (1 + 4 * own)
            if worth > best:
                best, memory.site = worth, cell


@subroutine
def choose_relay_builder(board: Board, rules: PackedRules, memory: Memory, work: Workspace) -> None:
    """The nearest ship that could pay for the planned relay; a full one counts as three steps nearer."""
    work.relay_builder, nearest = NOBODY, 1e9
    for own_index in range(work.own_count if memory.site != NOWHERE else 0):
        ship = work.own_ships[own_index]
        credit = (board.ship_cargo[ship] + work.lumen[memory.site]) * rules.relay_credit
        steps = steps_between(work, memory.site, work.cell_of[ship]) - 3 * board.ship_cargo[ship] / rules.hold
        if steps < nearest and board.bank[work.fleet] + credit >= rules.relay_cost:
            nearest, work.relay_builder = steps, own_index
