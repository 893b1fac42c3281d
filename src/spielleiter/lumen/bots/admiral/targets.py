"""What each cell is worth to each mining ship as a target."""

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.auction import MAX_VALUE, VALUE_SCALE, Values
from spielleiter.lumen.bots.admiral.combat import collision_gain
from spielleiter.lumen.bots.admiral.geometry import point_of, steps_between, steps_from
from spielleiter.lumen.bots.admiral.records import MINING, SLOTS, Memory, Tuning, Workspace
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.engine.layout import Board, PackedRules

# Single precision throughout lets the processor rate eight cells at once.
_ZERO, _QUARTER, _ONE, _MAX_VALUE = map(np.float32, (0, 0.25, 1, MAX_VALUE))
_HUNTING_RANGE = 5
# In the last rounds a ship is worth little, so it hunts more eagerly, and in the very last ones anywhere.
_LATE, _VERY_LATE = 80, 30


@subroutine
def rate_places(tuning: Tuning, work: Workspace) -> None:
    """The part of a target's value that is the same for all ships."""
    contest = tuning.contest_duel if work.duel else tuning.contest_crowd
    for cell in range(work.cells):
        own, rivals = work.own_force[cell], work.rival_force[cell]
        bare_port = work.port[cell] != NOBODY and work.lumen[cell] == 0
        work.appeal[cell] = -1 if bare_port else 1 - contest * rivals / (own + rivals + 0.3)
        work.prospect[cell] = tuning.area_weight * work.area[cell] / (1 + tuning.throng * own)
        work.danger[cell] = rivals * rivals / (rivals + own + 0.5) / (1 + rivals)


@subroutine
def rate_targets(
    board: Board, rules: PackedRules, tuning: Tuning, memory: Memory, work: Workspace, values: Values
) -> None:
    """A prize for the cell and its area, discounted for the way there, and charged for the way home and for danger."""
    scale, rounds_left = np.float32(VALUE_SCALE / work.pace), np.float32(work.rounds_left - 1)
    fade, spite = np.float32(tuning.inspired_fade), np.float32(tuning.gift_target * work.spite)
    way_discount, home_discount = np.float32(tuning.way_discount), np.float32(tuning.home_discount)
    for own_index in range(work.own_count):
        ship = work.own_ships[own_index]
        slot, origin, cargo = board.ship_id[ship] % SLOTS, work.cell_of[ship], board.ship_cargo[ship]
        work.target[own_index] = memory.site if own_index == work.relay_builder else origin
        work.bidding[own_index] = memory.task[slot] == MINING and own_index != work.relay_builder
        work.first_cell[own_index], work.end_cell[own_index] = 0, work.cells
        if not work.bidding[own_index]:
            continue
        free = np.float32(1 - cargo / rules.hold)
        most = np.float32(free * rules.hold * tuning.room_cap)
        caution = np.float32(tuning.caution * cargo)
        home_cost = np.float32((tuning.home_cost + tuning.laden_home_cost * (1 - free)) * work.pace)
        point = point_of(work, origin)
        for cell in range(work.cells):
            way, home = steps_from(point, work, cell), work.home_steps[cell]
            worth = work.worth_now[cell] + min(_ONE, way * fade) * (work.worth_later[cell] - work.worth_now[cell])
            prize = (min(worth, most) + free * work.prospect[cell]) * work.appeal[cell] - spite * work.gift[cell]
            in_time = min(_ONE, max(_ZERO, (rounds_left - way - home) * _QUARTER))
            value = prize * in_time / (_ONE + way_discount * way + home_discount * home)
            value -= home_cost * home + caution * work.danger[cell]
            values[own_index, cell] = np.int32(min(_MAX_VALUE, max(-_MAX_VALUE, value * scale)))
        values[own_index, memory.last_target[slot]] += np.int32(tuning.loyalty * VALUE_SCALE)


@subroutine
def rate_ramming(board: Board, rules: PackedRules, tuning: Tuning, work: Workspace, values: Values) -> None:
    """A rival that is worth ramming adds to its cell's value."""
    eagerness = (tuning.hunt + tuning.hunt_late * max(0.0, 1 - work.rounds_left / _LATE)) * VALUE_SCALE / work.pace
    for own_index in range(work.own_count):
        ship = work.own_ships[own_index]
        for rival in range(board.ship_count if work.bidding[own_index] else 0):
            if board.ship_fleet[rival] != work.fleet and board.ship_cargo[rival] > board.ship_cargo[ship]:
                cell = work.cell_of[rival]
                way = steps_between(work, cell, work.cell_of[ship])
                if way <= _HUNTING_RANGE or work.rounds_left < _VERY_LATE:
                    gain = collision_gain(board, rules, tuning, work, ship, rival, cell)
                    values[own_index, cell] += np.int32(min(_MAX_VALUE, eagerness * max(0.0, gain) / (1 + way)))
