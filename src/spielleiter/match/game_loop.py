"""Plays one match round by round, and removes the bots that fail. `time_limits` enforces the `Clock`."""

import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.bots import BotProtocol, FastRoundLoop, Player
from spielleiter.core.errors import BadSetting, Refused, UnreadableReply, printable
from spielleiter.core.events import Event, Expulsion, RuleChange
from spielleiter.core.game import AnyGame, Game, Resolution, Setup
from spielleiter.core.position import Position
from spielleiter.core.protocol.json_lines import JsonLinesProtocol
from spielleiter.core.protocol.negotiation import MAX_EXCHANGES, Message
from spielleiter.core.replay import Replay, final_standings
from spielleiter.match.bot_files import files_of
from spielleiter.match.bot_log import MatchLog
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot, launch_of
from spielleiter.match.build import built
from spielleiter.match.channel import BotFailed, Channel
from spielleiter.match.history import History
from spielleiter.match.result import Failure, MatchResult, SeatResult
from spielleiter.match.sandbox import Core, Sandbox, SandboxedChannel
from spielleiter.match.time_limits import collect_replies

_NAME_LENGTH = 30
_LOGGED_REFUSALS = 3


class Clock(Struct, frozen=True):
    """A bot's time limits in seconds: for each round, and for starting and sending its name. None is no limit."""

    round: float | None = 2.0
    start: float | None = 30.0


NO_CLOCK = Clock(None, None)


class MatchConfig(Struct, frozen=True):
    """All settings of a match except its bots."""

    game: AnyGame
    profile: str
    rules: Any
    setup: Setup
    clock: Clock = Clock()
    sandbox: Sandbox | None = None
    # The number of exchanges of messages before each round's orders.
    negotiation: int = 0


def check_negotiation(game: AnyGame, exchanges: int) -> None:
    """Raises `BadSetting` unless the game's bots can have so many exchanges."""
    if not 0 <= exchanges <= MAX_EXCHANGES:
        raise BadSetting(f"negotiation must be from 0 to {MAX_EXCHANGES} exchanges, not {exchanges}")
    if exchanges and type(game).wire is not Game.wire:
        raise BadSetting(f"{game.name} has no negotiation, because its bots have a protocol of their own")


class LabelledPlayer(Struct, frozen=True):
    """A player object that the caller supplies in place of a bot, such as a person's controls."""

    label: str
    player: Player[Any, Any]


class Match:
    """Use it in a `with` block, which starts the bots and makes sure that none outlives it.

    `start` and `protocol` replace the game's own, for a match from a given position or with other constants.
    With a `history`, the match goes on from its end, and its rounds count as the match's first.
    Another thread may set `stop` to end a wait for the bots with `Interrupted`.
    """

    def __init__(
        self,
        config: MatchConfig,
        bots: Sequence[Bot | LabelledPlayer],
        *,
        record: bool = False,
        start: Any = None,
        protocol: BotProtocol[Any, Any] | None = None,
        history: History | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        game, seed = config.game, config.setup.seed
        check_negotiation(game, config.negotiation)
        if history:
            start = history.first.state
        elif start is None:
            start = game.start(config.rules, config.setup)
        self.config, self._stop = config, stop
        self.position = history.last if history else Position(game, game.fitted(config.rules, start), start)
        # What the referee has decided for the coming round.
        self._events: list[Event] = []
        if history and (limits := game.bot_limits(self.position.rules, self.position.state)):
            self._events.append(RuleChange(limits))
            self.position = self.position.amended(self._events)
        # Bots are greeted with it also in mid-game, so that they know the map as it began.
        self._first_state = start
        self.bots = _by_seat(self.position, bots)
        # The labels, replaced by the names that external bots send.
        self.names = {seat: bot.label for seat, bot in self.bots.items()}
        self.failures: dict[str, Failure] = dict(history.failures) if history else {}
        # Each bot's time for each round.
        self.seconds: dict[str, list[float]] = {seat: [] for seat in self.bots}
        self._replay: Replay | None = None
        if record and history:
            self._replay = history.replay_to_extend(seed, self.names)
        elif record:
            self._replay = Replay.begin(self.position, config.profile, seed, self.names)
        self._protocol = protocol or game.wire(self.position.rules, start, seed, config.profile)
        if history:
            self._protocol.skip_to(self.position.state, self.position.rounds)
        self._players: dict[str, Player[Any, Any]] = {}
        self._channels: dict[str, Channel] = {}
        self._core: Core | None = None
        self._logs: dict[str, list[str]] = {}
        self._match_logs = {seat: MatchLog() for seat in self.bots}
        self._messages: list[Message] = []
        # The seconds that each bot has used in this round's exchanges.
        self._spent: dict[Channel, float] = {}

    def __enter__(self) -> Self:
        try:
            ready = {
                seat: bot if isinstance(bot, LabelledPlayer) else built(bot, self.config.sandbox, self._stop)
                for seat, bot in self.bots.items()
                if seat not in self.failures
            }
            for seat, bot in ready.items():
                self._start_bot(seat, bot)
            replies = self._ask(
                {seat: self._protocol.greeting(seat) for seat in self._channels}, self.config.clock.start, 0
            )
        except BaseException:
            self.close()
            raise
        for seat, reply in replies.items():
            self.names[seat] = printable(self._protocol.read_name(seat, reply).strip()[:_NAME_LENGTH])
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
        if self._core:
            self._core.close()

    def _start_bot(self, seat: str, bot: Bot | LabelledPlayer) -> None:
        game, rules, state, seed = self.config.game, self.position.rules, self.position.state, self.config.setup.seed
        if isinstance(bot, LabelledPlayer):
            self._players[seat] = bot.player
        elif isinstance(bot, BuiltInBot):
            self._players[seat] = game.player(bot.choice, rules, state, seat, seed)
        elif isinstance(bot, PythonBot) and bot.in_process:
            api = game.python_bots()
            if not (api and bot.uses_api):
                raise Refused(f"{bot.label} cannot run in-process, because it does not use the Python bot API")
            if self.config.sandbox:
                raise Refused(f"{bot.label} cannot run both in-process and in the sandbox")
            self._players[seat] = api.player(Path(bot.path), bot.parameters, rules, self._first_state, seat, seed)
        else:
            launch, sandbox = launch_of(game, bot), self.config.sandbox
            try:
                if sandbox:
                    self._core = self._core or Core()
                    self._channels[seat] = SandboxedChannel(launch, files_of(bot), sandbox, game, self._core)
                else:
                    self._channels[seat] = Channel(launch)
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
                self._record_log(seat, player.remarks())
        replies = {}
        if self._channels:
            for number in range(1, self.config.negotiation + 1):
                self._exchange(seats, number)
            prompts = self._protocol.prompts(position.state, [seat for seat in self._channels if seat in seats])
            replies = self._ask(prompts, self.config.clock.round, position.rounds + 1)
        return self._resolve(orders, replies)

    def _exchange(self, seats: Sequence[str], number: int) -> None:
        """All bots write at once, so none sees a message of the same exchange."""
        protocol, state, round_number = self._protocol, self.position.state, self.position.rounds + 1
        assert isinstance(protocol, JsonLinesProtocol)
        asked = protocol.negotiating(seat for seat in self._channels if seat in seats)
        prompts = protocol.exchange_prompts(state, asked, number, self.config.negotiation)
        for seat, reply in self._collect(prompts, self.config.clock.round, round_number).items():
            self._spent[self._channels[seat]] = self._channels[seat].seconds
            try:
                sent, refusals = protocol.deliver(state, seat, reply, number)
            except UnreadableReply as error:
                self._expel(seat, round_number, BotFailed("garbage", str(error)))
            else:
                self._messages += sent
                self._record_log(seat, [f"[{refusal}]" for refusal in refusals[:_LOGGED_REFUSALS]])

    def _resolve(self, orders: dict[str, Any], replies: Mapping[str, bytes]) -> Resolution[Any]:
        for seat, reply in replies.items():
            try:
                orders[seat] = self._protocol.read(reply)
            except UnreadableReply as error:
                self._expel(seat, self.position.rounds + 1, BotFailed("garbage", str(error)))
        self.position, resolution = self.position.advance(orders, self._events)
        if self._replay:
            self._replay.record(self.position, resolution, orders, self._events, self._logs, self._messages)
            for seat, lines in self._logs.items():
                self._match_logs[seat].add(lines)
        self._events, self._logs, self._messages, self._spent = [], {}, [], {}
        self._record_expulsions(resolution.expulsions())
        return resolution

    def run(self) -> MatchResult:
        """Plays to the end of the game."""
        plain = not (self._replay or self._players or self.failures)
        if plain and (fast_loop := self._protocol.sprint(self.position.rules, self.position.state)):
            self._run_fast_loop(fast_loop)
        while not self.position.is_over:
            self.step()
        return self.result()

    def _run_fast_loop(self, fast_loop: FastRoundLoop[Any]) -> None:
        """Plays until the game is over, a bot fails, or the fast loop declines a round."""
        rounds, limit, unplayed = self.position.rounds, self.config.clock.round, None
        try:
            while unplayed is None and (prompt := fast_loop.prompt()):
                replies = self._ask(dict.fromkeys(self._channels, prompt), limit, rounds + 1)
                if not self.failures and fast_loop.play(list(replies.values())):
                    rounds += 1
                else:
                    unplayed = replies
        finally:
            self.position = replace(self.position, state=fast_loop.state(), rounds=rounds)
        self._record_expulsions(fast_loop.expulsions())
        if unplayed is not None:
            self._resolve({}, unplayed)

    def result(self) -> MatchResult:
        """The standings after the rounds played so far."""
        return _result(self.config, self.position, self.bots, self.failures)

    def replay(self) -> Replay:
        """The replay of the rounds played so far."""
        assert self._replay, "the match was made without record=True"
        self._replay.conclude(self.position)
        return self._replay

    def last_stderr(self) -> dict[str, list[str]]:
        """The last lines on stderr of each external bot that is still running."""
        return {seat: channel.last_stderr() for seat, channel in self._channels.items()}

    def _ask(self, prompts: Mapping[str, bytes], limit: float | None, round_number: int) -> dict[str, bytes]:
        """Collects the replies that end a round, and records their times. Round 0 is the start."""
        replies = self._collect(prompts, limit, round_number)
        for seat in replies if round_number else ():
            self.seconds[seat].append(self._channels[seat].seconds)
        return replies

    def _collect(self, prompts: Mapping[str, bytes], limit: float | None, round_number: int) -> dict[str, bytes]:
        """The replies by seat. A bot that times out, crashes or floods is expelled."""
        asked = {self._channels[seat]: prompt for seat, prompt in prompts.items()}
        collect_replies(asked, limit, self._spent, self._stop)
        replies = {}
        for seat in prompts:
            channel = self._channels[seat]
            if self._replay:
                self._record_log(seat, channel.take_log())
            if channel.failure:
                self._expel(seat, round_number, channel.failure)
            elif channel.reply is not None:
                replies[seat] = channel.reply
        return replies

    def _record_log(self, seat: str, lines: Sequence[str]) -> None:
        if lines and self._replay:
            self._logs.setdefault(seat, []).extend(lines)

    def _expel(self, seat: str, round_number: int, failure: BotFailed) -> None:
        self._events.append(Expulsion(seat, failure.cause, failure.detail))
        if channel := self._channels.get(seat):
            channel.failure = failure
            self._record_log(seat, channel.take_log())
        self._record_failure(seat, round_number, failure)

    def _record_expulsions(self, expulsions: Sequence[Expulsion]) -> None:
        for expulsion in expulsions:
            self._record_failure(expulsion.seat, self.position.rounds, BotFailed(expulsion.cause, expulsion.detail))

    def _record_failure(self, seat: str, round_number: int, failure: BotFailed) -> None:
        channel = self._channels.get(seat)
        self.failures[seat] = Failure(
            round_number, failure.cause, failure.detail, channel.last_stderr() if channel else []
        )
        if channel:
            channel.close()
            del self._channels[seat]


def play_quickly(config: MatchConfig, bots: Sequence[Bot]) -> MatchResult | None:
    """The result that `Match.run` would give, if all bots are built in and the game has a quicker way to it."""
    choices = [bot.choice for bot in bots if isinstance(bot, BuiltInBot)]
    played = config.game.play_out(config.rules, config.setup, choices) if len(choices) == len(bots) else None
    if played is None:
        return None
    final = Position(config.game, config.rules, *played)
    return _result(config, final, _by_seat(final, bots), {})


def _by_seat(position: Position, bots: Sequence[Bot | LabelledPlayer]) -> dict[str, Bot | LabelledPlayer]:
    seats = position.game.seats(position.state)
    if len(seats) != len(bots):
        raise BadSetting(f"{len(seats)} seats need as many bots, not {len(bots)}")
    return dict(zip(seats, bots, strict=True))


def _result(
    config: MatchConfig, position: Position, bots: Mapping[str, Bot | LabelledPlayer], failures: Mapping[str, Failure]
) -> MatchResult:
    standings, statistics = final_standings(position, None), config.game.statistics(position.rules, position.state)
    seats = [
        SeatResult(
            seat, bot.label, standings[seat].score, standings[seat].rank, statistics.get(seat, {}), failures.get(seat)
        )
        for seat, bot in bots.items()
    ]
    return MatchResult(config.game.name, config.profile, config.setup.size, config.setup.seed, position.rounds, seats)
