"""The referee's side of the Halite III bot protocol."""

import re
from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from spielleiter.core.bots import BotProtocol
from spielleiter.core.codec import Json
from spielleiter.core.errors import UnreadableReply, quoted
from spielleiter.lumen.failures import UNREADABLE
from spielleiter.lumen.halite.constants import constants_for
from spielleiter.lumen.halite.fast_loop import HaliteFastLoop
from spielleiter.lumen.halite.prompt import MAX_PROMPT_BYTES, write_prompt
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import State

_COMMAND = re.compile(r"m\s*+([-+]?\d{1,18}+)\s*+([nsewo])|c\s*+([-+]?\d{1,18}+)|(g)|(\S)", re.ASCII)
_LETTERS = {"n": "N", "s": "S", "e": "E", "w": "W", "o": "O", "": "R"}


class HaliteProtocol(BotProtocol[State, Orders]):
    def __init__(self, constants: Mapping[str, Json], start: State, seed: int) -> None:
        self._constants = {**constants, "game_seed": seed, "map_height": start.size, "map_width": start.size}
        self._start = self._known = start
        self._text = np.empty(MAX_PROMPT_BYTES, np.uint8)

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
        length = write_prompt(self._text, state.header, self._known.header)
        self._known = state
        return dict.fromkeys(seats, self._text[:length].tobytes())

    def sprint(self, rules: Rules, state: State) -> HaliteFastLoop:
        loop = HaliteFastLoop(rules, state, self._known)
        self._known = loop.known
        return loop

    def read(self, line: bytes) -> Orders:
        text = line.decode("utf-8", "replace")
        orders = Orders()
        for mover, direction, builder, build, unreadable in _COMMAND.findall(text):
            if unreadable:
                raise UnreadableReply(UNREADABLE.format(reply=quoted(text.strip())).en)
            if build:
                if orders.build:
                    orders.repeated.append(None)
                orders.build = True
            elif (ship := int(mover or builder)) in orders.ships:
                orders.repeated.append(ship)
            else:
                orders.ships[ship] = _LETTERS[direction]
        return orders


def protocol_for(rules: Rules, start: State, seed: int, profile: str) -> HaliteProtocol:
    return HaliteProtocol(constants_for(rules, start.size, profile), start, seed)
