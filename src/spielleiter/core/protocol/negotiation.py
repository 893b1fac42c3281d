"""Messages between seats, and the limits on those that bots send."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec import Struct, field

from spielleiter.core.errors import Refused, quoted, unknown
from spielleiter.core.support.files import MEBIBYTE

__all__ = ["Message"]

MAX_EXCHANGES = 10
MAX_MESSAGES_PER_EXCHANGE = 40
MAX_MESSAGE_CHARACTERS = 2000
# For each bot, so that no bot can make the replay too large to save.
MAX_BYTES_PER_MATCH = 4 * MEBIBYTE


class Message(Struct, frozen=True, omit_defaults=True):
    """A text from one seat to others. If `to` is empty, it is for everybody."""

    sender: str = field(name="from")
    to: tuple[str, ...]
    text: str
    # Counted from 1 in each round of a match; 0 elsewhere.
    exchange: int = 0
    # Microseconds since 1970, where another program recorded them.
    time: int = 0


class WrittenMessage(Struct):
    """A message as a bot writes it."""

    to: list[str] | str
    text: str


class Outbox:
    """Checks one bot's messages against the limits."""

    def __init__(self, seat: str) -> None:
        self._seat = seat
        self._bytes_left = MAX_BYTES_PER_MATCH

    def send(
        self, drafts: Sequence[WrittenMessage], seats: Collection[str], exchange: int
    ) -> tuple[list[Message], list[str]]:
        """Return the messages that go out, and why the others do not."""
        sent, refusals = [], []
        for number, draft in enumerate(drafts[:MAX_MESSAGES_PER_EXCHANGE], 1):
            try:
                sent.append(self._checked(draft, seats, exchange))
            except Refused as error:
                refusals.append(f"message {number} was not sent: {error}")
        if len(drafts) > (limit := MAX_MESSAGES_PER_EXCHANGE):
            refusals.append(f"the last {len(drafts) - limit} messages were not sent: the limit is {limit} an exchange")
        return sent, refusals

    def _checked(self, draft: WrittenMessage, seats: Collection[str], exchange: int) -> Message:
        if len(draft.text) > MAX_MESSAGE_CHARACTERS:
            raise Refused(f"it has {len(draft.text)} characters, and the limit is {MAX_MESSAGE_CHARACTERS}")
        message = Message(self._seat, addressees(self._seat, draft.to, seats), draft.text, exchange)
        size = len(msgspec.json.encode(message))
        if size > self._bytes_left:
            raise Refused(f"a bot may send {MAX_BYTES_PER_MATCH // MEBIBYTE} MiB in a match")
        self._bytes_left -= size
        return message


def addressees(sender: str, to: str | Sequence[str], seats: Collection[str]) -> tuple[str, ...]:
    """Return each named seat once. Raises `Refused` unless there is one, and all are other seats of the game."""
    names = tuple(dict.fromkeys([to] if isinstance(to, str) else to))
    if not names:
        raise Refused("it has no addressee")
    for name in names:
        if name == sender:
            raise Refused(f"{quoted(name)} is its sender")
        if name not in seats:
            raise Refused(unknown("seat", name, seats))
    return names
