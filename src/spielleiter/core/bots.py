"""Interfaces for bots: built-in bots and their parameters, in-process players, and protocols for external bots."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from spielleiter.core.errors import BadSetting, quoted, unknown
from spielleiter.core.events import Expulsion

__all__ = [
    "BotProtocol",
    "BuiltIn",
    "Choice",
    "FastRoundLoop",
    "Parameter",
    "Player",
    "PythonBots",
    "Sprint",
    "Wire",
    "parameter_values",
]

RulesT = TypeVar("RulesT")
StateT = TypeVar("StateT")
OrdersT = TypeVar("OrdersT")


class Parameter(Struct, frozen=True):
    """A tunable number of a bot: its default and its inclusive range."""

    default: float
    low: float
    high: float


class BuiltIn(Struct, frozen=True):
    """The declaration of a built-in bot: a one-line description and its tunable parameters."""

    summary: str
    parameters: Mapping[str, Parameter] = {}


class Choice(Struct, frozen=True):
    """Selects a built-in bot by name. `parameters` holds the values that differ from the defaults."""

    name: str
    parameters: Mapping[str, float] = {}


def parameter_values(declared: Mapping[str, Parameter], given: Mapping[str, float]) -> dict[str, float]:
    """Return a value for every declared parameter, in declaration order, using defaults where none is given.

    Raises `BadSetting` for an unknown name or a value out of range.
    """
    for name, value in given.items():
        if name not in declared:
            raise BadSetting(unknown("parameter", name, declared))
        low, high = declared[name].low, declared[name].high
        if not isinstance(value, int | float) or not low <= value <= high:
            raise BadSetting(f"parameter {name} must be from {low:g} to {high:g}, not {quoted(value)}")
    return {name: float(given.get(name, parameter.default)) for name, parameter in declared.items()}


class Player(ABC, Generic[StateT, OrdersT]):
    """Supplies one seat's orders from inside the referee's process: a bot, or a person's controls."""

    @abstractmethod
    def orders(self, state: StateT) -> OrdersT:
        """Return the seat's orders for the coming round. The state must not be changed."""

    def remarks(self) -> Sequence[str]:
        """Return the log and `#note` lines for the last orders, which an external bot would write to stderr."""
        return ()


class FastRoundLoop(ABC, Generic[StateT]):
    """An optional fast path that plays rounds directly from the bots' replies.

    It is used only when every seat is an external bot, all get the same prompt, and no replay is recorded.
    """

    @abstractmethod
    def prompt(self) -> bytes:
        """Return the coming round's prompt, or `b""` once the game is over or the rules have expelled a seat."""

    @abstractmethod
    def play(self, replies: Sequence[bytes]) -> bool:
        """Play one round from every seat's reply.

        Returns False and changes nothing if the replies must go through `BotProtocol.read` instead.
        """

    @abstractmethod
    def state(self) -> StateT:
        """Return the current game state."""

    @abstractmethod
    def expulsions(self) -> Sequence[Expulsion]:
        """Return the expulsions of the last round played."""


class BotProtocol(ABC, Generic[StateT, OrdersT]):
    """The line protocol between the referee and the external bots of one match.

    A bot answers the greeting with one line that holds its name, and each prompt with one line of orders.
    """

    @abstractmethod
    def greeting(self, seat: str) -> bytes:
        """Return the bytes that the seat's bot receives before the first round."""

    def read_name(self, seat: str, line: bytes) -> str:
        """Return the name in a bot's answer to the greeting."""
        return line.decode("utf-8", "replace")

    @abstractmethod
    def prompts(self, state: StateT, seats: Sequence[str]) -> Mapping[str, bytes]:
        """Return the bytes to send to each of `seats`. Called once for each round, in order."""

    @abstractmethod
    def read(self, line: bytes) -> OrdersT:
        """Parse a bot's reply into orders. Raises `UnreadableReply` if it breaks the protocol."""

    def skip_to(self, state: StateT, rounds: int) -> None:
        """Called before the greeting where the bots join a game that has reached `state` after so many rounds."""
        return

    def sprint(self, rules: Any, state: StateT) -> FastRoundLoop[StateT] | None:
        """Return a fast round loop that starts from `state`, or None if the protocol has none.

        The loop must play the same game as `prompts` and `read`, which take over when it stops.
        """
        return None


class PythonBots(ABC, Generic[RulesT, StateT, OrdersT]):
    """Loads and runs `.py` bots that are written against a game's own Python API."""

    @abstractmethod
    def is_used_by(self, source: str) -> bool:
        """Return whether the source code uses this API, without running it."""

    @abstractmethod
    def command(self, path: Path, parameters: Mapping[str, float]) -> list[str]:
        """Return the command that runs the file as an external bot."""

    @abstractmethod
    def declared_parameters(self, path: Path) -> Mapping[str, Parameter]:
        """Return the tunable parameters that the file declares."""

    def needs_compiled_code(self, source: str) -> bool:
        """Return whether a bot with this among its files may run the game's compiled code."""
        return False

    def compile_for_bots(self) -> bool:
        """Put all compiled code that bots can use into the cache. Returns False if it could not be saved."""
        return True

    @abstractmethod
    def player(
        self, path: Path, parameters: Mapping[str, float], rules: RulesT, state: StateT, seat: str, seed: int
    ) -> Player[StateT, OrdersT]:
        """Load the bot into this process, so that a debugger can step through it."""


# Aliases for released names.
Sprint = FastRoundLoop
Wire = BotProtocol
