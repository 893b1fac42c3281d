"""Compiled bots for the referee: round by round, or a whole game with no Python in between."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.bots import Choice, Player, parameter_values
from spielleiter.core.errors import BadSetting, unknown
from spielleiter.lumen.bots import BOTS
from spielleiter.lumen.bots.dispatch import MIND, give_orders, play_to_the_end
from spielleiter.lumen.bots.linking import link_admiral
from spielleiter.lumen.engine.codes import ORDER_LETTERS
from spielleiter.lumen.engine.layout import LEDGER, new_record, packed
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import State, copy_of


def new_minds(bots: Sequence[Choice], seed: int) -> NDArray[Any]:
    minds = np.zeros(len(bots), MIND)
    for mind, bot in zip(minds, bots, strict=True):
        if bot.name not in BOTS:
            raise BadSetting(unknown("built-in bot", bot.name, BOTS))
        if bot.name == "admiral":
            link_admiral()
        values = list(parameter_values(BOTS[bot.name].parameters, bot.parameters).values())
        mind["bot"], mind["seed"] = list(BOTS).index(bot.name), seed
        mind["parameters"][: len(values)] = values
    return minds


class CompiledPlayer(Player[State, Orders]):
    def __init__(self, bot: Choice, rules: Rules, state: State, fleet: int, seed: int) -> None:
        self._rules = packed(rules, state.size)
        self._fleet = fleet
        self._mind = new_minds([bot], seed)[0]
        self._ledger = new_record(LEDGER)
        # Load the compiled code now, so that it does not count as thinking time.
        give_orders(state.board, self._rules, self._ledger, fleet, new_minds([Choice("idle")], seed)[0])

    def orders(self, state: State) -> Orders:
        give_orders(state.board, self._rules, self._ledger, self._fleet, self._mind)
        given = zip(state.ships, self._ledger["order"][: len(state.ships)].tolist(), strict=True)
        ships = {ship.id: ORDER_LETTERS[code] for ship, code in given if code and ship.fleet == self._fleet}
        return Orders(ships, bool(self._ledger["build"][self._fleet]))


def play_out(rules: Rules, state: State, bots: Sequence[Choice], seed: int) -> State:
    if len(bots) != state.fleets:
        raise BadSetting(f"{state.fleets} fleets need as many bots, not {len(bots)}")
    board = copy_of(state.board)
    play_to_the_end(board, packed(rules, state.size), new_record(LEDGER), new_minds(bots, seed))
    return State(board)
