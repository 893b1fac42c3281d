"""Where nearby rival ships will move. Each fleet's habits are learnt during the game, by logistic regression."""

import math

from spielleiter.lumen.bots.admiral.geometry import nearest_port, reached, steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import MOVES, SLOTS, TRAITS, WATCHED, Chart, Log
from spielleiter.lumen.engine.codes import NOBODY, WAIT
from spielleiter.lumen.engine.layout import Board, PackedRules

(
    _STAYS,
    _STAYS_RICH,
    _STAYS_FULL,
    _STAYS_AGAIN,
    _RICHER,
    _HOMEWARD_FULL,
    _HOMEWARD,
    _ONWARD,
    _ONTO_FRIEND,
    _EXPOSED,
    _EXPOSED_STAYING,
    _EXPOSED_LADEN,
    _EXPOSED_FORCE,
    _ONTO_FOE,
    _ONTO_FOE_LADEN,
    _STAYS_INSPIRED,
) = range(TRAITS)
# What is expected of a fleet before it has been watched.
_USUAL_HABITS = (0.5, 1.5, -2.0, 0.5, 0.5, 2.0, 0.0, 0.7, -0.5, -1.0, 0.5, -1.5, 1.0, -1.0, -1.0, 0.5)
_LEARNING_RATE = 0.04


@part
def learn_habits(board: Board, log: Log, chart: Chart) -> None:
    """Compare the last forecasts with what happened. Both lists of ships are sorted by id."""
    ship = 0
    for watched in range(log.watched_count):
        while ship < board.ship_count - 1 and board.ship_id[ship] < log.watched_id[watched]:
            ship += 1
        if board.ship_id[ship] != log.watched_id[watched]:
            continue
        origin = log.last_cell[board.ship_id[ship] % SLOTS]
        for move in range(MOVES):
            surprise = (chart.beside[origin, move] == chart.cell_of[ship]) - log.watched_odds[watched, move]
            for trait in range(TRAITS):
                lesson = _LEARNING_RATE * surprise * log.watched_traits[watched, move, trait]
                log.habits[board.ship_fleet[ship], trait] += lesson


@part
def forecast_moves(board: Board, rules: PackedRules, log: Log, chart: Chart) -> None:
    log.watched_count = 0
    for ship in range(board.ship_count):
        fleet, cell = board.ship_fleet[ship], chart.cell_of[ship]
        if fleet == chart.fleet:
            continue
        for move in range(MOVES):
            chart.odds[ship, move] = move == WAIT
        nearest = 1e9
        for member in range(chart.crew_count):
            nearest = min(nearest, steps_between(chart, cell, chart.cell_of[chart.crew[member]]))
        stranded = board.ship_cargo[ship] < chart.lumen[cell] // rules.fuel_divisor
        if stranded or nearest > 2 or log.watched_count == WATCHED:
            continue
        watched = log.watched_count
        log.watched_count += 1
        log.watched_id[watched] = board.ship_id[ship]
        _describe_moves(board, rules, log, chart, ship, watched)
        total = 0.0
        for move in range(MOVES):
            appeal = 0.0
            for trait in range(TRAITS):
                appeal += (_USUAL_HABITS[trait] + log.habits[fleet, trait]) * log.watched_traits[watched, move, trait]
            chart.odds[ship, move] = math.exp(min(30.0, max(-30.0, appeal)))
            total += chart.odds[ship, move]
        for move in range(MOVES):
            chart.odds[ship, move] /= total
            log.watched_odds[watched, move] = chart.odds[ship, move]
    for ship in range(board.ship_count):
        log.last_cell[board.ship_id[ship] % SLOTS] = chart.cell_of[ship]


@part
def _describe_moves(board: Board, rules: PackedRules, log: Log, chart: Chart, ship: int, watched: int) -> None:
    fleet, origin = board.ship_fleet[ship], chart.cell_of[ship]
    before = log.last_cell[board.ship_id[ship] % SLOTS]
    laden = board.ship_cargo[ship] / rules.hold
    full = min(1.0, max(0.0, (laden - 0.75) * 5))
    home = nearest_port(chart, fleet, origin)
    home_steps = steps_between(chart, origin, home)
    usual = chart.pace * rules.mine_divisor
    for move in range(MOVES):
        cell = reached(chart, origin, move)
        stays = move == WAIT
        rich = math.log((chart.lumen[cell] + 0.2 * usual) / usual) * (1 - full)
        homeward = home_steps - steps_between(chart, cell, home)
        # The lightest ship of another fleet that could reach the cell, and any that stands on it.
        exposed, lightest, onto_foe, foe_laden = False, 1.0, False, 0.0
        for side in range(MOVES):
            other = chart.ship_at[chart.beside[cell, side]]
            if other != NOBODY and board.ship_fleet[other] != fleet:
                exposed, lightest = True, min(lightest, board.ship_cargo[other] / rules.hold)
                if side == WAIT:
                    onto_foe, foe_laden = True, lightest
        own, rivals = chart.own_force[cell], chart.rival_force[cell]
        traits = log.watched_traits[watched, move]
        traits[_STAYS] = stays
        traits[_STAYS_RICH] = stays * rich
        traits[_STAYS_FULL] = stays * full
        traits[_STAYS_AGAIN] = stays * (before == origin)
        traits[_STAYS_INSPIRED] = stays * board.ship_inspired[ship] * (1 - full)
        traits[_RICHER] = (1 - stays) * rich
        traits[_HOMEWARD_FULL] = homeward * full
        traits[_HOMEWARD] = homeward * (1 - full)
        traits[_ONWARD] = (1 - stays) * ((chart.beside[before, move] == origin) - 1.0 * (cell == before))
        traits[_ONTO_FRIEND] = not stays and not onto_foe and chart.ship_at[cell] != NOBODY
        traits[_EXPOSED] = exposed
        traits[_EXPOSED_STAYING] = exposed * stays
        traits[_EXPOSED_LADEN] = exposed * (laden - lightest) * 2
        traits[_EXPOSED_FORCE] = exposed * (rivals - own) / (rivals + own + 0.1) * 2
        traits[_ONTO_FOE] = onto_foe
        traits[_ONTO_FOE_LADEN] = onto_foe * (laden - foe_laden) * 2
