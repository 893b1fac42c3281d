"""One match between bots, round by round."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.bots import BotProtocol, FastRoundLoop, Player
from spielleiter.core.errors import BadSetting, Refused, UnreadableReply, printable
from spielleiter.core.events import Expulsion
from spielleiter.core.game import AnyGame, Resolution, Setup
from spielleiter.core.position import Position
from spielleiter.core.replay import Replay
from spielleiter.match.bot_files import files_of
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot, launch_of
from spielleiter.match.channel import BotFailed, Channel
from spielleiter.match.result import Failure, MatchResult, SeatResult
from spielleiter.match.sandbox import ConfinedChannel, Sandbox
from spielleiter.match.time_limits import exchange

_NAME_LENGTH = 30


class Clock(Struct, frozen=True):
    """Seconds for each round, and for starting and giving a name. None is no limit."""

    round: float | None = 2.0
    start: float | None = 30.0


NO_CLOCK = Clock(None, None)


class MatchConfig(Struct, frozen=True):
    """All that makes a match, but its bots."""

    game: AnyGame
    profile: str
    rules: Any
    setup: Setup
    clock: Clock = Clock()
    sandbox: Sandbox | None = None


class Seated(Struct, frozen=True):
    """A player that the caller made, such as a person's controls."""

    label: str
    player: Player[Any, Any]


class Match:
    """Use it in a `with` block, which starts the bots and makes sure that none outlives it.

    `start` and `wire` replace the game's own, for a match from a given position or under other constants.
    """

    def __init__(
        self,
        terms: MatchConfig,
        bots: Sequence[Bot | Seated],
        *,
        record: bool = False,
        start: Any = None,
        wire: BotProtocol[Any, Any] | None = None,
    ) -> None:
        game, seed = terms.game, terms.setup.seed
        state = game.start(terms.rules, terms.setup) if start is None else start
        self.terms = terms
        self.position = Position(game, game.fitted(terms.rules, state), state)
        self.bots = _by_seat(self.position, bots)
        # As external bots call themselves.
        self.names = {seat: bot.label for seat, bot in self.bots.items()}
        self.failures: dict[str, Failure] = {}
        # What each bot took for each round.
        self.seconds: dict[str, list[float]] = {seat: [] for seat in self.bots}
        self._replay = Replay.begin(self.position, terms.profile, seed, self.names) if record else None
        self._wire = wire or game.wire(self.position.rules, state, seed, terms.profile)
        self._players: dict[str, Player[Any, Any]] = {}
        self._channels: dict[str, Channel] = {}
        self._leaving: list[Expulsion] = []
        self._remarks: dict[str, list[str]] = {}

    def __enter__(self) -> Self:
        try:
            for seat, bot in self.bots.items():
                self._seat(seat, bot)
            replies = self._ask({seat: self._wire.greeting(seat) for seat in self._channels}, self.terms.clock.start, 0)
        except BaseException:
            self.close()
            raise
        for seat, reply in replies.items():
            self.names[seat] = printable(reply.decode("utf-8", "replace").strip()[:_NAME_LENGTH])
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        while self._channels:
            try:
                next(iter(self._channels.values())).close()
            except KeyboardInterrupt:  # A second Ctrl-C must not leave bots behind.
                self.close()
                raise
            del self._channels[next(iter(self._channels))]

    def _seat(self, seat: str, bot: Bot | Seated) -> None:
        game, rules, state, seed = self.terms.game, self.position.rules, self.position.state, self.terms.setup.seed
        if isinstance(bot, Seated):
            self._players[seat] = bot.player
        elif isinstance(bot, BuiltInBot):
            self._players[seat] = game.player(bot.choice, rules, state, seat, seed)
        elif isinstance(bot, PythonBot) and bot.in_process:
            api = game.python_bots()
            if not (api and bot.uses_api):
                raise Refused(f"{bot.label} cannot run in-process, because it does not use the Python bot API")
            if self.terms.sandbox:
                raise Refused(f"{bot.label} cannot run both in-process and in the sandbox")
            self._players[seat] = api.player(Path(bot.path), bot.parameters, rules, state, seat, seed)
        else:
            launch, sandbox = launch_of(game, bot), self.terms.sandbox
            try:
                self._channels[seat] = ConfinedChannel(launch, files_of(bot), sandbox) if sandbox else Channel(launch)
            except OSError as error:
                raise Refused(f"cannot start {bot.label}: {error}") from None

    def step(self) -> Resolution[Any]:
        """Ask every bot, and resolve the round."""
        position = self.position
        seats = position.game.seats_to_order(position.rules, position.state)
        orders = {}
        for seat, player in self._players.items():
            if seat in seats and seat not in self.failures:
                started = time.perf_counter()
                orders[seat] = player.orders(position.state)
                self.seconds[seat].append(time.perf_counter() - started)
                self._keep_remarks(seat, player.remarks())
        replies = {}
        if self._channels:
            prompts = self._wire.prompts(position.state, [seat for seat in self._channels if seat in seats])
            replies = self._ask(prompts, self.terms.clock.round, position.rounds + 1)
        return self._resolve(orders, replies)

    def _resolve(self, orders: dict[str, Any], replies: Mapping[str, bytes]) -> Resolution[Any]:
        for seat, reply in replies.items():
            try:
                orders[seat] = self._wire.read(reply)
            except UnreadableReply as error:
                self._expel(seat, self.position.rounds + 1, BotFailed("garbage", str(error)))
        self.position, resolution = self.position.advance(orders, self._leaving)
        if self._replay:
            self._replay.record(self.position, resolution, orders, self._leaving, self._remarks)
        self._leaving, self._remarks = [], {}
        self._dismiss_each(resolution.expulsions())
        return resolution

    def run(self) -> MatchResult:
        plain = not (self._replay or self._players or self.failures)
        if plain and (sprint := self._wire.sprint(self.position.rules, self.position.state)):
            self._sprint(sprint)
        while not self.position.is_over:
            self.step()
        return self.result()

    def _sprint(self, sprint: FastRoundLoop[Any]) -> None:
        """Until the game is over, or a round needs more care."""
        rounds, limit, unplayed = self.position.rounds, self.terms.clock.round, None
        try:
            while unplayed is None and (prompt := sprint.prompt()):
                replies = self._ask(dict.fromkeys(self._channels, prompt), limit, rounds + 1)
                if not self.failures and sprint.play(list(replies.values())):
                    rounds += 1
                else:
                    unplayed = replies
        finally:
            self.position = replace(self.position, state=sprint.state(), rounds=rounds)
        self._dismiss_each(sprint.expulsions())
        if unplayed is not None:
            self._resolve({}, unplayed)

    def result(self) -> MatchResult:
        """As things stand."""
        return _result(self.terms, self.position, self.bots, self.failures)

    def replay(self) -> Replay:
        """The match so far."""
        assert self._replay, "the match was made without record=True"
        self._replay.conclude(self.position)
        return self._replay

    def last_stderr(self) -> dict[str, list[str]]:
        """Of each external bot that is still running."""
        return {seat: channel.last_stderr() for seat, channel in self._channels.items()}

    def _ask(self, prompts: Mapping[str, bytes], limit: float | None, number: int) -> dict[str, bytes]:
        exchange({self._channels[seat]: prompt for seat, prompt in prompts.items()}, limit)
        replies = {}
        for seat in prompts:
            channel = self._channels[seat]
            if self._replay:
                self._keep_remarks(seat, channel.take_remarks())
            if channel.failure:
                self._expel(seat, number, channel.failure)
            elif channel.reply is not None:
                replies[seat] = channel.reply
                if number:
                    self.seconds[seat].append(channel.seconds)
        return replies

    def _keep_remarks(self, seat: str, remarks: Sequence[str]) -> None:
        if remarks and self._replay:
            self._remarks.setdefault(seat, []).extend(remarks)

    def _expel(self, seat: str, number: int, failure: BotFailed) -> None:
        self._leaving.append(Expulsion(seat, failure.cause, failure.detail))
        self._dismiss(seat, number, failure)

    def _dismiss_each(self, expulsions: Sequence[Expulsion]) -> None:
        for expulsion in expulsions:
            self._dismiss(expulsion.seat, self.position.rounds, BotFailed(expulsion.cause, expulsion.detail))

    def _dismiss(self, seat: str, number: int, failure: BotFailed) -> None:
        channel = self._channels.get(seat)
        self.failures[seat] = Failure(number, failure.cause, failure.detail, channel.last_stderr() if channel else [])
        if channel:
            channel.close()
            del self._channels[seat]


def play_quickly(terms: MatchConfig, bots: Sequence[Bot]) -> MatchResult | None:
    """The result that `Match.run` would give, if all bots are built in and the game has a quicker way to it."""
    choices = [bot.choice for bot in bots if isinstance(bot, BuiltInBot)]
    played = terms.game.play_out(terms.rules, terms.setup, choices) if len(choices) == len(bots) else None
    if played is None:
        return None
    final = Position(terms.game, terms.rules, *played)
    return _result(terms, final, _by_seat(final, bots), {})


def _by_seat(position: Position, bots: Sequence[Bot | Seated]) -> dict[str, Bot | Seated]:
    seats = position.game.seats(position.state)
    if len(seats) != len(bots):
        raise BadSetting(f"{len(seats)} seats need as many bots, not {len(bots)}")
    return dict(zip(seats, bots, strict=True))


def _result(
    terms: MatchConfig, position: Position, bots: Mapping[str, Bot | Seated], failures: Mapping[str, Failure]
) -> MatchResult:
    standings, statistics = position.standings(), terms.game.statistics(position.rules, position.state)
    seats = [
        SeatResult(
            seat, bot.label, standings[seat].score, standings[seat].rank, statistics.get(seat, {}), failures.get(seat)
        )
        for seat, bot in bots.items()
    ]
    return MatchResult(terms.game.name, terms.profile, terms.setup.size, terms.setup.seed, position.rounds, seats)
