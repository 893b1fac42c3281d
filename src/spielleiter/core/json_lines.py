"""The default protocol for external bots: one JSON object per line."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from spielleiter.core.bots import BotProtocol, OrdersT, StateT
from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, UnreadableReply
from spielleiter.core.settings import Settings, as_values

PROTOCOL_VERSION = 1


_OrdersT_co = TypeVar("_OrdersT_co", covariant=True)


class _Game(Protocol[_OrdersT_co]):
    """The part of `core.game.Game` that the protocol uses."""

    name: str

    def seats(self, state: Any) -> Sequence[str]: ...
    def write_state(self, state: Any) -> Json: ...
    def options(self, rules: Any, state: Any, seat: str) -> Json: ...
    def read_orders(self, data: Json) -> _OrdersT_co: ...


class Reply(Struct):
    """A bot's answer to a prompt."""

    orders: Json


class JsonLinesProtocol(BotProtocol[StateT, OrdersT]):
    """Sends a `start` message, then a `round` message with the state and the seat's options for each round."""

    def __init__(self, game: _Game[OrdersT], rules: Settings, state: StateT, seed: int) -> None:
        self._game = game
        self._rules = rules
        self._seats = list(game.seats(state))
        self._seed = seed
        self._round = 0

    def skip_to(self, state: StateT, rounds: int) -> None:
        self._seats, self._round = list(self._game.seats(state)), rounds

    def greeting(self, seat: str) -> bytes:
        return _line(
            type="start",
            protocol=PROTOCOL_VERSION,
            game=self._game.name,
            seat=seat,
            seats=self._seats,
            seed=self._seed,
            rules=as_values(self._rules),
        )

    def prompts(self, state: StateT, seats: Sequence[str]) -> Mapping[str, bytes]:
        self._round += 1
        written = self._game.write_state(state) if seats else None
        return {
            seat: _line(
                type="round", round=self._round, state=written, options=self._game.options(self._rules, state, seat)
            )
            for seat in seats
        }

    def read(self, line: bytes) -> OrdersT:
        try:
            return self._game.read_orders(decode(line, Reply, 'the reply, which must be {"orders": ...},').orders)
        except Refused as error:
            raise UnreadableReply(str(error)) from None


def _line(**message: Json) -> bytes:
    return msgspec.json.encode(message) + b"\n"
