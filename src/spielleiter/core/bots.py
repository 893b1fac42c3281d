"""How a game and the bots that play it meet."""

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
    """A number that shapes a bot's play, and the range within which it may be tuned."""

    default: float
    low: float
    high: float


class BuiltIn(Struct, frozen=True):
    summary: str
    parameters: Mapping[str, Parameter] = {}


class Choice(Struct, frozen=True):
    """A built-in bot, with those of its parameters that differ from the defaults."""

    name: str
    parameters: Mapping[str, float] = {}


def parameter_values(declared: Mapping[str, Parameter], given: Mapping[str, float]) -> dict[str, float]:
    """A value for every declared parameter, in their order."""
    for name, value in given.items():
        if name not in declared:
            raise BadSetting(unknown("parameter", name, declared))
        low, high = declared[name].low, declared[name].high
        if not isinstance(value, int | float) or not low <= value <= high:
            raise BadSetting(f"parameter {name} must be from {low:g} to {high:g}, not {quoted(value)}")
    return {name: float(given.get(name, parameter.default)) for name, parameter in declared.items()}


class Player(ABC, Generic[StateT, OrdersT]):
    """A bot, or a person's controls, inside the referee's process."""

    @abstractmethod
    def orders(self, state: StateT) -> OrdersT: ...

    def remarks(self) -> Sequence[str]:
        """What an external bot would have written to stderr with the last orders: its log, and `#note` lines."""
        return ()


class FastRoundLoop(ABC, Generic[StateT]):
    """A quicker way through rounds in which all seats are external bots, get the same prompt, and are not recorded."""

    @abstractmethod
    def prompt(self) -> bytes:
        """Empty once the game is over, or the rules have expelled somebody."""

    @abstractmethod
    def play(self, replies: Sequence[bytes]) -> bool:
        """One round, from every seat's reply. False, with nothing changed, if they need the usual way."""

    @abstractmethod
    def state(self) -> StateT: ...

    @abstractmethod
    def expulsions(self) -> Sequence[Expulsion]:
        """Those of the last round that was played."""


class BotProtocol(ABC, Generic[StateT, OrdersT]):
    """One match's protocol. A bot answers its greeting with a line that holds its name, and each prompt with a line."""

    @abstractmethod
    def greeting(self, seat: str) -> bytes: ...

    @abstractmethod
    def prompts(self, state: StateT, seats: Sequence[str]) -> Mapping[str, bytes]:
        """Called once for each round, in order."""

    @abstractmethod
    def read(self, line: bytes) -> OrdersT:
        """Raises `UnreadableReply`."""

    def sprint(self, rules: Any, state: StateT) -> FastRoundLoop[StateT] | None:
        """If the protocol has one. It gives the same game as `prompts` and `read`, which go on where it ends."""
        return None


class PythonBots(ABC, Generic[RulesT, StateT, OrdersT]):
    """A game's API for bots in `.py` files."""

    @abstractmethod
    def is_used_by(self, source: str) -> bool:
        """Tells, without running it, whether a file is written against this API."""

    @abstractmethod
    def command(self, path: Path, parameters: Mapping[str, float]) -> list[str]:
        """The command that runs the file as an external bot."""

    @abstractmethod
    def declared_parameters(self, path: Path) -> Mapping[str, Parameter]: ...

    @abstractmethod
    def player(
        self, path: Path, parameters: Mapping[str, float], rules: RulesT, state: StateT, seat: str, seed: int
    ) -> Player[StateT, OrdersT]:
        """The same bot inside this process, for debuggers."""


# Released names.
Sprint = FastRoundLoop
Wire = BotProtocol
