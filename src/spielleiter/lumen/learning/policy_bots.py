"""A trained policy as a Python bot: `act(turn, policy(observe(turn)))`."""

from numpy.typing import ArrayLike

from spielleiter.lumen.api import MOVES, Direction, Turn
from spielleiter.lumen.engine.codes import RELAY
from spielleiter.lumen.engine.layout import packed
from spielleiter.lumen.learning.actions import checked_actions
from spielleiter.lumen.learning.observing import Observation, blank_observations, write_observation
from spielleiter.lumen.learning.ships.windows import observe_ships
from spielleiter.lumen.rules import SIZES, Rules
from spielleiter.lumen.state import State
from spielleiter.lumen.state_codec import read_state

_DIRECTIONS = (Direction.WAIT, *MOVES)


def observe(turn: Turn) -> Observation:
    """What the environments show a learner in this position."""
    fleets = [
        {
            "yard": tuple(fleet.yard),
            "bank": fleet.bank,
            "relays": [tuple(relay) for relay in fleet.relays],
            "ships": [{"id": ship.id, "x": ship.cell.x, "y": ship.cell.y, "cargo": ship.cargo} for ship in fleet.ships],
        }
        for fleet in turn.fleets
    ]
    data = {"turn": turn.number - 1, "cells": turn.sea.rows, "start_cells": turn.sea.start_rows, "fleets": fleets}
    return _observation(turn.rules, read_state(turn.rules, data), turn.me.id)


def act(turn: Turn, action: ArrayLike) -> None:
    """Give an action's orders, but for relays and a ship that `Turn` finds illegal or unsafe."""
    *orders, build = checked_actions(action, turn.sea.size).tolist()
    for ship in turn.me.ships:
        order = orders[ship.cell.y * turn.sea.size + ship.cell.x]
        if order == RELAY:
            turn.build_relay(ship)
        else:
            turn.move(ship, _DIRECTIONS[order])
    if build:
        turn.build_ship()


def _observation(rules: Rules, state: State, fleet: int) -> Observation:
    observation = blank_observations(state.size)
    write_observation(state.header, packed(rules, state.size), fleet, *observation.values())
    return observation


# Load the compiled code while the bot starts: a round's time limit is too short for that.
_EMPTY = read_state(Rules(), {"cells": [[0] * SIZES[0]] * SIZES[0], "fleets": [{"yard": [0, 0]}]})
observe_ships(_observation(Rules(), _EMPTY, 0))
