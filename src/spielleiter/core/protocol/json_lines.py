"""The default protocol for external bots: one JSON object per line."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from spielleiter.core.bots import BotProtocol, OrdersT, StateT
from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, UnreadableReply
from spielleiter.core.protocol.negotiation import (
    MAX_MESSAGE_CHARACTERS,
    MAX_MESSAGES_PER_EXCHANGE,
    Message,
    Outbox,
    WrittenMessage,
)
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


class _Introduction(Struct):
    """What a bot that negotiates sends in place of its bare name."""

    name: str
    negotiates: bool


class _Drafts(Struct):
    messages: list[WrittenMessage]


class _Inbox(Struct):
    """What a negotiating bot is told with its next prompt."""

    messages: list[Json] = []
    refused: list[str] = []


class JsonLinesProtocol(BotProtocol[StateT, OrdersT]):
    """Sends a `start` message, then a `round` message with the state and the seat's options for each round.

    Bots that ask for it also get `exchange` messages. The others get the same bytes with and without negotiation.
    """

    def __init__(self, game: _Game[OrdersT], rules: Settings, state: StateT, seed: int) -> None:
        self._game = game
        self._rules = rules
        self._seats = list(game.seats(state))
        self._seed = seed
        self._round = 0
        self._inboxes: dict[str, _Inbox] = {}
        self._outboxes: dict[str, Outbox] = {}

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

    def read_name(self, seat: str, line: bytes) -> str:
        try:
            introduction = decode(line, _Introduction, "the name")
        except Refused:
            return super().read_name(seat, line)
        if introduction.negotiates:
            self._inboxes[seat], self._outboxes[seat] = _Inbox(), Outbox(seat)
        return introduction.name

    def prompts(self, state: StateT, seats: Sequence[str]) -> Mapping[str, bytes]:
        self._round += 1
        return self._prompts(state, seats, type="round", round=self._round)

    def negotiating(self, seats: Iterable[str]) -> list[str]:
        """Return those of the seats whose bots asked to negotiate."""
        return [seat for seat in seats if seat in self._inboxes]

    def exchange_prompts(self, state: StateT, seats: Sequence[str], number: int, total: int) -> Mapping[str, bytes]:
        """Return the prompts for one of the exchanges before the coming round."""
        return self._prompts(
            state,
            seats,
            type="exchange",
            round=self._round + 1,
            exchange=number,
            exchanges=total,
            negotiating=seats,
            limits={"messages": MAX_MESSAGES_PER_EXCHANGE, "characters": MAX_MESSAGE_CHARACTERS},
        )

    def deliver(self, state: StateT, seat: str, line: bytes, number: int) -> tuple[list[Message], list[str]]:
        """Put the messages of a reply into their addressees' next prompts. Raises `UnreadableReply`.

        Returns the messages that were sent, and why the others were not.
        """
        try:
            drafts = decode(line, _Drafts, 'the reply, which must be {"messages": [{"to": ..., "text": ...}]},')
        except Refused as error:
            raise UnreadableReply(str(error)) from None
        sent, refusals = self._outboxes[seat].send(drafts.messages, self._game.seats(state), number)
        self._inboxes[seat].refused += refusals
        for message in sent:
            self.post(message, self._round + 1)
        return sent, refusals

    def post(self, message: Message, round_number: int) -> None:
        """Put a message into the next prompt of each addressee that negotiates."""
        to = message.to or tuple(seat for seat in self._seats if seat != message.sender)
        shown = {"from": message.sender, "to": to, "text": message.text}
        for addressee in self.negotiating(to):
            self._inboxes[addressee].messages.append({**shown, "round": round_number, "exchange": message.exchange})

    def _prompts(self, state: StateT, seats: Sequence[str], **head: Json) -> Mapping[str, bytes]:
        written = self._game.write_state(state) if seats else None
        return {
            seat: _line(**head, state=written, options=self._game.options(self._rules, state, seat), **self._news(seat))
            for seat in seats
        }

    def _news(self, seat: str) -> dict[str, Json]:
        if seat not in self._inboxes:
            return {}
        inbox, self._inboxes[seat] = self._inboxes[seat], _Inbox()
        return msgspec.structs.asdict(inbox)

    def read(self, line: bytes) -> OrdersT:
        try:
            return self._game.read_orders(decode(line, Reply, 'the reply, which must be {"orders": ...},').orders)
        except Refused as error:
            raise UnreadableReply(str(error)) from None


def _line(**message: Json) -> bytes:
    return msgspec.json.encode(message) + b"\n"
