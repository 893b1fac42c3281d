"""Inspiration: the bonus that own ships can get, and the one that they would give away."""

import numpy as np

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.geometry import neighbour_of, point_of, steps_between, steps_from
from spielleiter.lumen.bots.admiral.records import MOVES, Tuning, Workspace
from spielleiter.lumen.engine.layout import Board, PackedRules

_ZERO, _ONE = np.float32(0), np.float32(1)


@subroutine
def count_nearby_rivals(board: Board, rules: PackedRules, tuning: Tuning, work: Workspace) -> None:
    """The rivals around each cell: exactly for now, and with a soft edge for later, when they will have moved."""
    for cell in range(work.cells):
        work.rivals_now[cell] = work.rivals_later[cell] = work.gift[cell] = 0
    radius, slope = np.float32(rules.inspiration_radius), np.float32(1 / tuning.inspired_blur)
    edge = np.float32(radius + tuning.inspired_reach + tuning.inspired_blur / 2)
    for rival in range(board.ship_count if rules.inspiration else 0):
        if board.ship_fleet[rival] == work.fleet:
            continue
        place, lacking = work.cell_of[rival], rules.inspiration_ships
        for own_index in range(work.own_count):
            lacking -= steps_between(work, place, work.cell_of[work.own_ships[own_index]]) <= radius
        bonus = work.lumen[place] / rules.mine_divisor * rules.inspiration_bonus
        work.lacking[rival], work.bonus[rival] = lacking, min(bonus, rules.hold - board.ship_cargo[rival])
        # One own ship matters most to a rival that is on the verge of inspiration.
        gift = np.float32(work.bonus[rival] / (1 + (lacking - 0.5) ** 2))
        point = point_of(work, place)
        for cell in range(work.cells):
            steps = steps_from(point, work, cell)
            inside = min(_ONE, max(_ZERO, radius + _ONE - steps))
            work.rivals_now[cell] += inside
            work.rivals_later[cell] += min(_ONE, max(_ZERO, (edge - steps) * slope))
            work.gift[cell] += gift * inside


@subroutine
def count_gifts(board: Board, rules: PackedRules, work: Workspace, origin: int) -> None:
    """For each move of an own ship, the bonus that rivals at the edge of its reach would owe to it."""
    for move in range(MOVES):
        work.gift_by_move[move] = 0
    radius = rules.inspiration_radius
    for rival in range(board.ship_count if rules.inspiration else 0):
        place = work.cell_of[rival]
        steps = steps_between(work, origin, place)
        if board.ship_fleet[rival] != work.fleet and radius <= steps <= radius + 1:
            lacking = work.lacking[rival] + (steps <= radius)
            # Other own ships move too, so it may also tip the count where that is off by one.
            gift = work.bonus[rival] * (1.0 if lacking == 1 else 0.25 if 0 <= lacking <= 2 else 0.0)
            for move in range(MOVES):
                if steps_between(work, neighbour_of(work, origin, move), place) <= radius:
                    work.gift_by_move[move] += gift
