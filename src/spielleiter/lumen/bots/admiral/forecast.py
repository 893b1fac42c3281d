"""Where nearby rival ships will move. Each fleet's preferences are learnt during the game, by logistic regression."""

import math

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.geometry import nearest_port, neighbour_of, steps_between
from spielleiter.lumen.bots.admiral.records import FEATURES, MOVES, SLOTS, WATCHED, Memory, Workspace
from spielleiter.lumen.engine.codes import NOBODY, WAIT
from spielleiter.lumen.engine.inspiration import is_inspired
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
) = range(FEATURES)
# The features' weights before anything has been learnt about a fleet.
_PRIOR_WEIGHTS = (0.5, 1.5, -2.0, 0.5, 0.5, 2.0, 0.0, 0.7, -0.5, -1.0, 0.5, -1.5, 1.0, -1.0, -1.0, 0.5)
_LEARNING_RATE = 0.04


@subroutine
def update_move_model(board: Board, memory: Memory, work: Workspace) -> None:
    """Compare the last forecasts with what happened. Both lists of ships are sorted by id."""
    ship = 0
    for watched in range(memory.watched_count):
        while ship < board.ship_count - 1 and board.ship_id[ship] < memory.watched_id[watched]:
            ship += 1
        if board.ship_id[ship] != memory.watched_id[watched]:
            continue
        origin = memory.last_cell[board.ship_id[ship] % SLOTS]
        for move in range(MOVES):
            error = (work.neighbour[origin, move] == work.cell_of[ship]) - memory.watched_odds[watched, move]
            for feature in range(FEATURES):
                update = _LEARNING_RATE * error * memory.watched_features[watched, move, feature]
                memory.learnt_weights[board.ship_fleet[ship], feature] += update


@subroutine
def forecast_moves(board: Board, rules: PackedRules, memory: Memory, work: Workspace) -> None:
    memory.watched_count = 0
    for ship in range(board.ship_count):
        fleet, cell = board.ship_fleet[ship], work.cell_of[ship]
        if fleet == work.fleet:
            continue
        for move in range(MOVES):
            work.odds[ship, move] = move == WAIT
        nearest = 1e9
        for own_index in range(work.own_count):
            nearest = min(nearest, steps_between(work, cell, work.cell_of[work.own_ships[own_index]]))
        stranded = board.ship_cargo[ship] < work.lumen[cell] // rules.fuel_divisor
        if stranded or nearest > 2 or memory.watched_count == WATCHED:
            continue
        watched = memory.watched_count
        memory.watched_count += 1
        memory.watched_id[watched] = board.ship_id[ship]
        _describe_moves(board, rules, memory, work, ship, watched)
        total = 0.0
        for move in range(MOVES):
            appeal = 0.0
            for feature in range(FEATURES):
                appeal += (_PRIOR_WEIGHTS[feature] + memory.learnt_weights[fleet, feature]) * memory.watched_features[
                    watched, move, feature
                ]
            work.odds[ship, move] = math.exp(min(30.0, max(-30.0, appeal)))
            total += work.odds[ship, move]
        for move in range(MOVES):
            work.odds[ship, move] /= total
            memory.watched_odds[watched, move] = work.odds[ship, move]
    for ship in range(board.ship_count):
        memory.last_cell[board.ship_id[ship] % SLOTS] = work.cell_of[ship]


@subroutine
def _describe_moves(board: Board, rules: PackedRules, memory: Memory, work: Workspace, ship: int, watched: int) -> None:
    fleet, origin = board.ship_fleet[ship], work.cell_of[ship]
    before = memory.last_cell[board.ship_id[ship] % SLOTS]
    laden = board.ship_cargo[ship] / rules.hold
    full = min(1.0, max(0.0, (laden - 0.75) * 5))
    home = nearest_port(work, fleet, origin)
    home_steps = steps_between(work, origin, home)
    inspired = is_inspired(board, rules, ship)
    usual = work.pace * rules.mine_divisor
    for move in range(MOVES):
        cell = neighbour_of(work, origin, move)
        stays = move == WAIT
        rich = math.log((work.lumen[cell] + 0.2 * usual) / usual) * (1 - full)
        homeward = home_steps - steps_between(work, cell, home)
        # The lightest ship of another fleet that could reach the cell, and any that stands on it.
        exposed, lightest, onto_foe, foe_laden = False, 1.0, False, 0.0
        for side in range(MOVES):
            other = work.ship_at[work.neighbour[cell, side]]
            if other != NOBODY and board.ship_fleet[other] != fleet:
                exposed, lightest = True, min(lightest, board.ship_cargo[other] / rules.hold)
                if side == WAIT:
                    onto_foe, foe_laden = True, lightest
        own, rivals = work.own_force[cell], work.rival_force[cell]
        features = memory.watched_features[watched, move]
        features[_STAYS] = stays
        features[_STAYS_RICH] = stays * rich
        features[_STAYS_FULL] = stays * full
        features[_STAYS_AGAIN] = stays * (before == origin)
        features[_STAYS_INSPIRED] = stays * inspired * (1 - full)
        features[_RICHER] = (1 - stays) * rich
        features[_HOMEWARD_FULL] = homeward * full
        features[_HOMEWARD] = homeward * (1 - full)
        features[_ONWARD] = (1 - stays) * ((work.neighbour[before, move] == origin) - 1.0 * (cell == before))
        features[_ONTO_FRIEND] = not stays and not onto_foe and work.ship_at[cell] != NOBODY
        features[_EXPOSED] = exposed
        features[_EXPOSED_STAYING] = exposed * stays
        features[_EXPOSED_LADEN] = exposed * (laden - lightest) * 2
        features[_EXPOSED_FORCE] = exposed * (rivals - own) / (rivals + own + 0.1) * 2
        features[_ONTO_FOE] = onto_foe
        features[_ONTO_FOE_LADEN] = onto_foe * (laden - foe_laden) * 2
