"""Inspiration: the bonus that own ships can get, and the one that they would give away."""

import numpy as np

from spielleiter.lumen.bots.admiral.geometry import reached, spot_of, steps_between, steps_from
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import MOVES, Chart, Tuning
from spielleiter.lumen.engine.layout import Board, PackedRules

_ZERO, _ONE = np.float32(0), np.float32(1)


@part
def count_inspirers(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    """The rivals around each cell: exactly for now, and with a soft edge for later, when they will have moved."""
    for cell in range(chart.cells):
        chart.rivals_now[cell] = chart.rivals_later[cell] = chart.gift[cell] = 0
    radius, slope = np.float32(rules.inspiration_radius), np.float32(1 / tuning.inspired_blur)
    edge = np.float32(radius + tuning.inspired_reach + tuning.inspired_blur / 2)
    for rival in range(board.ship_count if rules.inspiration else 0):
        if board.ship_fleet[rival] == chart.fleet:
            continue
        place, lacking = chart.cell_of[rival], rules.inspiration_ships
        for member in range(chart.crew_count):
            lacking -= steps_between(chart, place, chart.cell_of[chart.crew[member]]) <= radius
        bonus = chart.lumen[place] / rules.mine_divisor * rules.inspiration_bonus
        chart.lacking[rival], chart.bonus[rival] = lacking, min(bonus, rules.hold - board.ship_cargo[rival])
        # One own ship matters most to a rival that is on the verge of inspiration.
        gift = np.float32(chart.bonus[rival] / (1 + (lacking - 0.5) ** 2))
        spot = spot_of(chart, place)
        for cell in range(chart.cells):
            steps = steps_from(spot, chart, cell)
            inside = min(_ONE, max(_ZERO, radius + _ONE - steps))
            chart.rivals_now[cell] += inside
            chart.rivals_later[cell] += min(_ONE, max(_ZERO, (edge - steps) * slope))
            chart.gift[cell] += gift * inside


@part
def count_gifts(board: Board, rules: PackedRules, chart: Chart, origin: int) -> None:
    """For each move of an own ship, the bonus that rivals at the edge of its reach would owe to it."""
    for move in range(MOVES):
        chart.gift_by_move[move] = 0
    radius = rules.inspiration_radius
    for rival in range(board.ship_count if rules.inspiration else 0):
        place = chart.cell_of[rival]
        steps = steps_between(chart, origin, place)
        if board.ship_fleet[rival] != chart.fleet and radius <= steps <= radius + 1:
            lacking = chart.lacking[rival] + (steps <= radius)
            # Other own ships move too, so it may also tip the count where that is off by one.
            gift = chart.bonus[rival] * (1.0 if lacking == 1 else 0.25 if 0 <= lacking <= 2 else 0.0)
            for move in range(MOVES):
                if steps_between(chart, reached(chart, origin, move), place) <= radius:
                    chart.gift_by_move[move] += gift
