"""Compiled bots for the referee: round by round, or a whole game with no Python in between."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.bots import Choice, Player, parameter_values
from spielleiter.core.errors import BadSetting, quoted, unknown
from spielleiter.lumen.bots import BOTS
from spielleiter.lumen.bots.dispatch import ADMIRAL_POINTER, BOT_STATE, give_orders, play_rounds
from spielleiter.lumen.engine.codes import ORDER_LETTERS
from spielleiter.lumen.engine.layout import BOARD, ROUND_BUFFER, RULES, new_record, packed
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import MAX_TURNS, Rules
from spielleiter.lumen.state import State, header_of


@cache
def link_admiral() -> None:
    from spielleiter.lumen.bots.admiral.records import MEMORY, TUNING
    from spielleiter.lumen.bots.admiral.round import order_fleet

    ADMIRAL_POINTER.link(order_fleet, BOARD, RULES, ROUND_BUFFER, np.dtype(np.int64), TUNING, MEMORY)


def new_bot_states(bots: Sequence[Choice], seed: int) -> NDArray[Any]:
    bot_states = np.zeros(len(bots), BOT_STATE)
    for bot_state, bot in zip(bot_states, bots, strict=True):
        if bot.name not in BOTS:
            raise BadSetting(unknown("built-in bot", bot.name, BOTS))
        if bot.name == "admiral":
            link_admiral()
        values = list(parameter_values(BOTS[bot.name].parameters, bot.parameters).values())
        bot_state["bot"], bot_state["seed"] = list(BOTS).index(bot.name), seed
        bot_state["parameters"][: len(values)] = values
    return bot_states


def bots_for_seats(bots: Sequence[str | Choice], fleets: int, seed: int) -> NDArray[Any]:
    if isinstance(bots, str | Choice):
        raise BadSetting(f"bots must be a list with one bot for each seat, not {quoted(bots)}")
    if len(bots) != fleets:
        raise BadSetting(f"{fleets} fleets need as many bots, not {len(bots)}")
    return new_bot_states([bot if isinstance(bot, Choice) else Choice(str(bot)) for bot in bots], seed)


class CompiledPlayer(Player[State, Orders]):
    def __init__(self, bot: Choice, rules: Rules, state: State, fleet: int, seed: int) -> None:
        self._rules = packed(rules, state.size)
        self._fleet = fleet
        self._bot_state = new_bot_states([bot], seed)[0]
        self._buffer = new_record(ROUND_BUFFER)
        # Load the compiled code now, so that it does not count as thinking time.
        give_orders(state.header, self._rules, self._buffer, fleet, new_bot_states([Choice("idle")], seed)[0])

    def orders(self, state: State) -> Orders:
        give_orders(state.header, self._rules, self._buffer, self._fleet, self._bot_state)
        given = zip(state.ships, self._buffer["order"][: len(state.ships)].tolist(), strict=True)
        ships = {ship.id: ORDER_LETTERS[code] for ship, code in given if code and ship.fleet == self._fleet}
        return Orders(ships, bool(self._buffer["build"][self._fleet]))


def play_out(rules: Rules, state: State, bots: Sequence[Choice], seed: int) -> State:
    bot_states, memory = bots_for_seats(bots, state.fleets, seed), state.memory.copy()
    play_rounds(header_of(memory), packed(rules, state.size), new_record(ROUND_BUFFER), bot_states, MAX_TURNS)
    return State.of_memory(rules, state.size, memory)
