"""A bot in a process of its own. It is told the rules, its seat and the public position, as in a match."""

import sys
from typing import Any, Self

import msgspec
from msgspec import structs

from spielleiter.core.bots import BotProtocol
from spielleiter.core.errors import Refused
from spielleiter.core.position import Position
from spielleiter.core.protocol.json_lines import JsonLinesProtocol
from spielleiter.match.bots import Bot, BuiltInBot, Launch, launch_of
from spielleiter.match.build import built
from spielleiter.match.channel import Channel
from spielleiter.match.time_limits import collect_replies
from spielleiter.table.model.account import PASSWORD_VARIABLE


class BotFailure(Refused):
    """The bot could not be started, gave no answer in time, or broke the protocol."""


class BotProcess:
    """Use it in a `with` block. The bot keeps running for as long as it is asked for the same seat's later rounds."""

    def __init__(self, bot: Bot, seconds: float | None) -> None:
        self._bot, self._seconds = bot, seconds
        self._channel: Channel | None = None
        self._protocol: BotProtocol[Any, Any] | None = None
        self._seated: tuple[object, ...] = ()
        self._rounds = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self._seated = None, ()

    def orders(self, position: Position, seat: str, seed: int) -> str:
        """Raises `BotFailure`."""
        game, state = position.game, position.state
        seated = (seat, seed, position.rules, list(game.seats(state)))
        try:
            if self._protocol is None or seated != self._seated or position.rounds < self._rounds:
                self._protocol = self._start(position, seat, seed)
            self._seated, self._rounds = seated, position.rounds + 1
            self._protocol.skip_to(state, position.rounds)
            return str(self._protocol.read(self._ask(self._protocol.prompts(state, [seat])[seat])))
        except (Refused, OSError) as error:
            last_words = self._channel.last_stderr()[-1:] if self._channel else []
            self.close()
            raise BotFailure(": ".join([str(error), *last_words])) from None

    def _start(self, position: Position, seat: str, seed: int) -> BotProtocol[Any, Any]:
        game, rules, state, bot = position.game, position.rules, position.state, self._bot
        protocol: BotProtocol[Any, Any]
        if isinstance(bot, BuiltInBot):
            choice = msgspec.json.encode(bot.choice).decode()
            launch = Launch([sys.executable, "-P", "-m", f"{__package__}.built_in", choice])
            protocol = JsonLinesProtocol(game, rules, state, seed)
        else:
            self.close()
            launch, protocol = (
                launch_of(game, built(bot, None)),
                game.wire(rules, state, seed, game.profiles.label(None)),
            )
        self._channel = self._channel or Channel(structs.replace(launch, environment={PASSWORD_VARIABLE: ""}))
        protocol.skip_to(state, position.rounds)
        self._ask(protocol.greeting(seat))
        return protocol

    def _ask(self, prompt: bytes) -> bytes:
        assert self._channel
        collect_replies({self._channel: prompt}, self._seconds)
        if self._channel.failure:
            raise BotFailure(self._channel.failure.detail)
        return self._channel.reply or b""
