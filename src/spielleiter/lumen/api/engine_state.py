"""Builds the engine's `State` from what the protocol has told a bot. Numba is loaded only when one is asked for."""

from itertools import permutations
from typing import TYPE_CHECKING

from spielleiter.core.support.bot_clock import clock_stopped
from spielleiter.lumen.api.sea import Fleet, Sea
from spielleiter.lumen.rules import SIZES, Rules

if TYPE_CHECKING:
    from spielleiter.lumen.state import State


class StateBuilder:
    """Keeps what a state holds and no single round's message says: the next ship's id, and who led last."""

    def __init__(self, seed: object = None) -> None:
        self._seed = seed % 2**32 if isinstance(seed, int) else 0
        self._next_ship = 0
        self._leads: dict[tuple[int, int], bool] = {}
        self._lots: list[int] = []
        self.round = 0

    def see(self, number: int, fleets: list[Fleet]) -> None:
        self.round = number
        self._next_ship = max([self._next_ship, *[fleet.ships[-1].id + 1 for fleet in fleets if fleet.ships]])
        for one, other in permutations(fleets, 2):
            if one.bank != other.bank:
                self._leads[one.id, other.id] = one.bank > other.bank

    def build(self, rules: Rules, sea: Sea, fleets: list[Fleet]) -> "State":
        with clock_stopped():
            from spielleiter.lumen.state import State
            from spielleiter.lumen.state_codec import read_state

        # The lots that break ties depend on the seed alone.
        self._lots = self._lots or State.new(Rules(), SIZES[0], len(fleets), self._seed).per_fleet("lot")
        written = [
            {
                "yard": tuple(fleet.yard),
                "bank": fleet.bank,
                "relays": [tuple(relay) for relay in fleet.relays],
                "ships": [{"id": one.id, "x": one.cell.x, "y": one.cell.y, "cargo": one.cargo} for one in fleet.ships],
                "ahead_of": [other.id for other in fleets if self._leads.get((fleet.id, other.id))],
                "lot": self._lots[fleet.id],
            }
            for fleet in fleets
        ]
        grids = {"cells": sea.rows, "start_cells": sea.start_rows}
        return read_state(rules, {"turn": self.round - 1, "next_ship": self._next_ship, "fleets": written, **grids})
