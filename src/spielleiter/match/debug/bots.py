"""Runs one bot for `debugging`, so that a debugger stops in the last round and not in those before it."""

import bdb
import io
import os
import pdb
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import BadSetting, Refused, UnreadableReply
from spielleiter.core.position import Position
from spielleiter.core.protocol.json_lines import JsonLinesProtocol
from spielleiter.core.replay import Replay
from spielleiter.core.support.files import write_atomically
from spielleiter.match.bots import Bot, BuiltInBot, CommandBot, PythonBot, launch_of
from spielleiter.match.build import built
from spielleiter.match.channel import Channel
from spielleiter.match.debug import child_debugger
from spielleiter.match.time_limits import collect_replies


class DebugOptions(Struct, frozen=True):
    # Stop before the last round: in pdb for a bot on the Python API, or else until Enter is pressed.
    stop: bool = False
    # Let breakpoints stop the earlier rounds too.
    all_breakpoints: bool = False
    # Where to save all that an external bot was sent.
    input_file: Path | None = None
    seconds: float | None = None
    # The exchanges of messages in each round. None takes the highest that the replay has a message of.
    negotiation: int | None = None


class InProcessBot:
    """A built-in bot, or one on the game's Python API."""

    def __init__(
        self, bot: BuiltInBot | PythonBot, replay: Replay, first: Position, seat: str, options: DebugOptions
    ) -> None:
        self._bot, self._options = bot, options
        self.log: list[str] = []
        game, rules, state = first.game, first.rules, first.state
        if isinstance(bot, BuiltInBot):
            self._player = game.player(bot.choice, rules, state, seat, replay.seed)
        else:
            api = game.python_bots()
            assert api
            with self._reporting_failure("at its start"):
                self._player = api.player(Path(bot.path), bot.parameters, rules, state, seat, replay.seed)

    def orders(self, position: Position, is_last: bool) -> Any:
        with self._reporting_failure(f"in round {position.rounds + 1}"), ExitStack() as stack:
            if not (is_last or self._options.all_breakpoints):
                stack.enter_context(_without_debugger())
            if is_last and self._options.stop:
                stack.enter_context(_stopping_in(self._path()))
            orders = self._player.orders(position.state)
        self.log = list(self._player.remarks())
        return orders

    def _path(self) -> str:
        return self._bot.path if isinstance(self._bot, PythonBot) else ""

    @contextmanager
    def _reporting_failure(self, when: str) -> Iterator[None]:
        try:
            yield
        except bdb.BdbQuit:
            raise Refused(f"the debugger was left {when}, before the bot gave its orders") from None
        except (Exception, SystemExit) as error:
            trace = error.__traceback__
            while trace and trace.tb_frame.f_code.co_filename != self._path():
                trace = trace.tb_next
            if isinstance(error, Refused) and not trace:
                raise
            traceback.print_exception(type(error), error, trace)
            if trace and self._options.stop:
                pdb.post_mortem(trace)
            raise Refused(f"{self._bot.label} failed {when}: {error!r}") from None

    def close(self) -> None:
        pass


@contextmanager
def _without_debugger() -> Iterator[None]:
    """Skips `breakpoint()`, `pdb.set_trace()` and a tracing debugger's breakpoints, and hides what is printed."""
    tracer = sys.gettrace()
    with patch("sys.breakpointhook", _skip), patch("pdb.set_trace", _skip), redirect_stdout(io.StringIO()):
        _set_tracer(None)
        try:
            yield
        finally:
            _set_tracer(tracer)


def _set_tracer(tracer: Any) -> None:
    with redirect_stderr(io.StringIO()):  # The debugger of VS Code and PyCharm warns of any call.
        sys.settrace(tracer)


def _skip(*arguments: object, **options: object) -> None:
    pass


@contextmanager
def _stopping_in(path: str) -> Iterator[None]:
    """Starts pdb at the first call of a function in the file."""

    def on_event(frame: Any, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_filename == path:
            sys.setprofile(None)
            pdb.Pdb().set_trace(frame)

    tracer = sys.gettrace()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(None)
        _set_tracer(tracer)


class ExternalBot:
    """A bot in a child process. In a `.py` file, `breakpoint()` opens pdb on this process's terminal."""

    def __init__(
        self, bot: PythonBot | CommandBot, replay: Replay, first: Position, seat: str, options: DebugOptions
    ) -> None:
        self._label, self._seat, self._options = bot.label, seat, options
        self._protocol = first.game.wire(first.rules, first.state, replay.seed, replay.profile)
        self._sent: list[bytes] = []
        # A saved game's messages have no exchange, and count as those of the first.
        self._messages = [
            [replace(message, exchange=message.exchange or 1) for message in each.messages] for each in replay.rounds
        ]
        self._posted_rounds = 0
        self._negotiators = {seat} | {message.sender for each in self._messages for message in each}
        recorded = max((message.exchange for each in self._messages for message in each), default=0)
        self._exchanges = recorded if options.negotiation is None else options.negotiation
        self.log: list[str] = []
        with ExitStack() as stack:
            self._switch = stack.enter_context(tempfile.TemporaryFile(buffering=0))
            self._switch.write(b"on" * options.all_breakpoints)
            launch = launch_of(first.game, built(bot, None))
            if isinstance(bot, PythonBot):
                descriptors = (os.dup(0), os.dup(2), self._switch.fileno())
                for descriptor in descriptors[:2]:
                    stack.callback(os.close, descriptor)
                launch = replace(launch, environment=child_debugger.environment(descriptors), descriptors=descriptors)
            try:
                self._channel = Channel(launch)
            except OSError as error:
                raise Refused(f"cannot start {bot.label}: {error}") from None
            stack.callback(self._channel.close)
            if options.input_file:
                stack.callback(write_atomically, options.input_file, self._sent)
            self._protocol.read_name(seat, self._ask(self._protocol.greeting(seat), "at its start", None))
            self._resources = stack.pop_all()

    def orders(self, position: Position, is_last: bool) -> Any:
        when = f"in round {position.rounds + 1}"
        if is_last:
            self._switch.write(b"on")
        if is_last and self._options.stop:
            process = self._channel.process_id
            print(f"The bot is process {process} or its child. Attach a debugger, then press Enter.", file=sys.stderr)
            sys.stdin.readline()
        self._protocol.skip_to(position.state, position.rounds)
        self.log = []
        try:
            if isinstance(self._protocol, JsonLinesProtocol) and self._protocol.negotiating([self._seat]):
                self._negotiate(self._protocol, position, when)
            prompt = self._protocol.prompts(position.state, [self._seat])[self._seat]
            return self._protocol.read(self._ask(prompt, when, self._options.seconds))
        except UnreadableReply as error:
            raise Refused(f"{self._label} failed {when}: {error}") from None

    def _negotiate(self, protocol: JsonLinesProtocol[Any, Any], position: Position, when: str) -> None:
        """The bot gets the recorded messages, whatever it writes itself."""
        state, seat, now = position.state, self._seat, position.rounds
        for skipped in range(self._posted_rounds, now):
            for message in self._messages[skipped]:
                if message.exchange <= self._exchanges:
                    protocol.post(message, skipped + 1)
        self._posted_rounds = now + 1
        asked = [each for each in position.game.seats_to_order(position.rules, state) if each in self._negotiators]
        for number in range(1, self._exchanges + 1):
            prompt = protocol.exchange_prompts(state, asked, number, self._exchanges)[seat]
            protocol.deliver(state, seat, self._ask(prompt, when, self._options.seconds), number)
            for message in self._messages[now]:
                if message.exchange == number:
                    protocol.post(message, now + 1)

    def _ask(self, prompt: bytes, when: str, seconds: float | None) -> bytes:
        self._sent.append(prompt)
        collect_replies({self._channel: prompt}, seconds)
        if self._channel.failure:
            for line in self._channel.last_stderr():
                print(f"  | {line}", file=sys.stderr)
            raise Refused(f"{self._label} failed {when}: {self._channel.failure.detail}")
        self.log += self._channel.take_log()
        return self._channel.reply or b""

    def close(self) -> None:
        self._resources.close()


def debugged_bot(
    bot: Bot, replay: Replay, first: Position, seat: str, options: DebugOptions
) -> InProcessBot | ExternalBot:
    if isinstance(bot, BuiltInBot) and (options.stop or options.input_file):
        raise BadSetting(f"--break and --save-input are for your own bots, and {bot.label} is built in")
    if isinstance(bot, BuiltInBot) or (isinstance(bot, PythonBot) and bot.uses_api and not options.input_file):
        return InProcessBot(bot, replay, first, seat, options)
    return ExternalBot(bot, replay, first, seat, options)
