"""The referee's side of the Halite III bot protocol."""

import re
from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from spielleiter.core.bots import Wire
from spielleiter.core.codec import Json
from spielleiter.core.errors import UnreadableReply, quoted
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.state import State

_COMMAND = re.compile(r"m\s*+([-+]?\d{1,18}+)\s*+([nsewo])|c\s*+([-+]?\d{1,18}+)|(g)|(\S)", re.ASCII)
_LETTERS = {"n": "N", "s": "S", "e": "E", "w": "W", "o": "O", "": "R"}


class HaliteWire(Wire[State, Orders]):
    def __init__(self, constants: Mapping[str, Json], start: State, seed: int) -> None:
        self._constants = {**constants, "game_seed": seed, "map_height": start.size, "map_width": start.size}
        self._start = start
        self._known_cells = start.cells

    def greeting(self, seat: str) -> bytes:
        start = self._start
        lines = [msgspec.json.encode(self._constants).decode(), f"{start.fleets} {seat}"]
        lines += [f"{fleet} {x} {y}" for fleet, (x, y) in enumerate(start.yards)]
        lines.append(f"{start.size} {start.size}")
        lines += [" ".join(map(str, row)) for row in start.cells.tolist()]
        return "\n".join([*lines, ""]).encode()

    def prompts(self, state: State, seats: Sequence[str]) -> Mapping[str, bytes]:
        if not seats:
            return {}
        ships: list[list[str]] = [[] for _ in range(state.fleets)]
        relays: list[list[str]] = [[] for _ in range(state.fleets)]
        for ship_id, fleet, x, y, cargo, _ in state.ships:
            ships[fleet].append(f"{ship_id} {x} {y} {cargo}")
        for relay_id, (fleet, x, y) in enumerate(state.relays):
            relays[fleet].append(f"{relay_id} {x} {y}")
        lines = [str(state.turn + 1)]
        for fleet, bank in enumerate(state.banks):
            lines += [f"{fleet} {len(ships[fleet])} {len(relays[fleet])} {bank}", *ships[fleet], *relays[fleet]]
        cells = state.cells
        changes = changed_cells(self._known_cells, cells)
        self._known_cells = cells
        lines += [str(len(changes)), *[f"{x} {y} {amount}" for x, y, amount in changes], ""]
        return dict.fromkeys(seats, "\n".join(lines).encode())

    def read(self, line: bytes) -> Orders:
        text = line.decode("utf-8", "replace")
        orders = Orders()
        for mover, direction, builder, build, stray in _COMMAND.findall(text):
            if stray:
                raise UnreadableReply(
                    f"cannot read the reply {quoted(text.strip())}; valid: m <id> <n|s|e|w|o>, c <id> and g"
                )
            if build:
                if orders.build:
                    orders.repeated.append(None)
                orders.build = True
            elif (ship := int(mover or builder)) in orders.ships:
                orders.repeated.append(ship)
            else:
                orders.ships[ship] = _LETTERS[direction]
        return orders


def changed_cells(before: np.ndarray, after: np.ndarray) -> list[tuple[int, int, int]]:
    """As `(x, y, amount)`."""
    y, x = np.divmod((before != after).ravel().nonzero()[0], len(after))
    return list(zip(x.tolist(), y.tolist(), after[y, x].tolist(), strict=True))
