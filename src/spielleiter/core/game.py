"""The interface of a game. Rules are pure: no clock, file, print or global randomness; no argument changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from spielleiter.core.bots import BotProtocol, BuiltIn, Choice, Player, PythonBots
from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, one_of, quoted
from spielleiter.core.events import Event, Expulsion
from spielleiter.core.profiles import Profiles
from spielleiter.core.protocol.json_lines import JsonLinesProtocol
from spielleiter.core.settings import R, Settings
from spielleiter.core.text import Text

__all__ = ["Act", "AnyGame", "Game", "Renderer", "Resolution", "Setup", "Standing"]

StateT = TypeVar("StateT")
OrdersT = TypeVar("OrdersT")
MAX_SEED = 2**32 - 1


class Setup(Struct, frozen=True):
    """The number of seats, the seed and the board size of one game."""

    seats: int
    seed: int
    size: int | None = None


def check_setup(game: str, counts: Sequence[int], sizes: Sequence[int], setup: Setup) -> None:
    """Raises `BadSetting` unless a game with these seat counts and sizes allows the setup."""
    seats, seed, size = setup.seats, setup.seed, setup.size
    if type(seats) is not int or seats not in counts:
        valid = f"{counts[0]} to {counts[-1]}" if isinstance(counts, range) else one_of(counts)
        raise BadSetting(f"{game} is for {valid} players, not {quoted(seats)}")
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise BadSetting(f"seed must be a whole number from 0 to {MAX_SEED}, not {quoted(seed)}")
    if size is not None and not sizes:
        raise BadSetting(f"{game} has no size to choose")
    if size is not None and (type(size) is not int or size not in sizes):
        raise BadSetting(f"size must be {one_of(sizes)}, not {quoted(size)}")


class Standing(Struct, frozen=True):
    score: int | float
    rank: int


def ranked(scores: Mapping[str, int | float], expelled: Mapping[str, int]) -> dict[str, Standing]:
    scores = {seat: 0 if seat in expelled else score for seat, score in scores.items()}
    merit = {seat: (expelled.get(seat, float("inf")), score) for seat, score in scores.items()}
    return {seat: Standing(scores[seat], 1 + sum(m > merit[seat] for m in merit.values())) for seat in scores}


class Act(Struct, frozen=True):
    """Something that a game master can do to the state between rounds; `form` declares its arguments."""

    title: Text
    form: type[Settings]


class Renderer(Struct, frozen=True):
    """How the viewer draws a game's replays in the browser."""

    # The JavaScript module that starts the page. It imports its own modules as "./x.js", the viewer's as "viewer/x.js".
    script: Path
    # From a `core.replay.Replay` to the script's data. The viewer adds `title`, `profile`, `seed` and `rules`.
    data: Callable[[Any], dict[str, Json]]
    styles: Sequence[Path] = ()


class Resolution(ABC, Generic[StateT]):
    """One resolved round. Only the state is always needed, so the rest is made on demand."""

    state: StateT

    @abstractmethod
    def outcomes(self) -> Json:
        """What became of each order, and why."""

    def figures(self) -> Json:
        """The round's public numbers, which replays record and `verify` checks."""
        return {}

    def expulsions(self) -> Sequence[Expulsion]:
        """The seats that the rules themselves put out in this round, for illegal orders."""
        return ()


class Game(ABC, Generic[R, StateT, OrdersT]):
    """A game, registered as an instance under the entry point group `spielleiter.games`. Importing it must be cheap."""

    name: str
    title: Text
    # Rises when the same orders would give another result, so that old replays are not misjudged.
    rules_version: int
    profiles: Profiles[R]
    seat_counts: Sequence[int]
    sizes: Sequence[int] = ()
    default_size: int | None = None
    bots: Mapping[str, BuiltIn]
    # Who plays when no bot is named.
    default_bots: Sequence[str]
    # The profile for bots, where the default one is meant for people.
    bot_profile: str | None = None
    acts: Mapping[str, Act] = {}
    # What `import_replay` reads, for error messages: ".abc from Other Program".
    imported_formats: Sequence[str] = ()
    # What `export_replay` writes, as the label of a download; None if it writes nothing.
    exported_format: Text | None = None
    # The details that its rules and its protocol give for putting a bot out. Pages word the stored English from these.
    failure_details: Sequence[Text] = ()
    # The folder that holds the library of the game's starter kits, beside a bot's main file.
    kit_folder: str | None = None

    def for_rules(self, rules: R) -> Self:
        """The game with the seats that these rules give: their counts, default bots, titles and colours."""
        return self

    def setup(self, seats: int, seed: int, size: int | None = None) -> Setup:
        """The checked way to make a `Setup`."""
        check_setup(self.name, self.seat_counts, self.sizes, Setup(seats, seed, size))
        return Setup(seats, seed, size or self.default_size)

    @abstractmethod
    def start(self, rules: R, setup: Setup) -> StateT: ...

    def bot_limits(self, rules: R, state: StateT) -> dict[str, Json]:
        """Settings that end a match of bots which goes on from this state, if nothing but a victory would."""
        return {}

    def fitted(self, rules: R, state: StateT) -> R:
        """The rules with every value that depends on the board filled in, as a replay holds them."""
        return rules

    @abstractmethod
    def seats(self, state: StateT) -> Sequence[str]: ...

    def seats_to_order(self, rules: R, state: StateT) -> Sequence[str]:
        """Who has something to order in the coming round."""
        return self.seats(state)

    @abstractmethod
    def read_state(self, rules: R, data: Json) -> StateT:
        """Raises `Refused`, naming what is impossible."""

    @abstractmethod
    def write_state(self, state: StateT) -> Json: ...

    @abstractmethod
    def read_orders(self, data: Json) -> OrdersT:
        """One seat's orders. Refuses only the wrong shape: a bad order is an outcome, not an error."""

    @abstractmethod
    def write_orders(self, orders: OrdersT) -> Json: ...

    def itemized_orders(self, state: StateT, seat: str, orders: OrdersT) -> Mapping[str, str] | None:
        """The order for each thing that the seat commands, defaults included, if the game can list them so."""
        return None

    @abstractmethod
    def resolve(
        self, rules: R, state: StateT, orders: Mapping[str, OrdersT], events: Sequence[Event] = ()
    ) -> Resolution[StateT]:
        """Play one round. Seats without orders get the default. May raise `RulingNeeded`.

        Rule changes and amendments among the events have already been applied (see `Position.advance`).
        """

    def amend(self, rules: R, state: StateT, form: Settings) -> StateT:
        """Carry out one of `acts`."""
        raise Refused(f"{self.name} has no acts")

    @abstractmethod
    def is_over(self, rules: R, state: StateT) -> bool: ...

    @abstractmethod
    def scores(self, rules: R, state: StateT) -> Mapping[str, int | float]:
        """Each seat's score as things stand; more is better."""

    def final_scores(self, rules: R, state: StateT, agreed: Sequence[str]) -> Mapping[str, int | float] | None:
        """A finished game's scores, if they are not `scores`. `agreed` are the winners of a draw or concession."""
        return None

    def standings(self, rules: R, state: StateT, expelled: Mapping[str, int]) -> dict[str, Standing]:
        """Equal scores share a rank. Seats that were `expelled` (in that round) come last, the later exit first."""
        return ranked(self.scores(rules, state), expelled)

    def statistics(self, rules: R, state: StateT) -> Mapping[str, Mapping[str, int | float]]:
        """Per seat, named totals of the game so far that tell a bot's author more than the score."""
        return {}

    def digest(self, state: StateT) -> str:
        return blake2b(msgspec.json.encode(self.write_state(state), order="sorted"), digest_size=8).hexdigest()

    @abstractmethod
    def player(self, bot: Choice, rules: R, state: StateT, seat: str, seed: int) -> Player[StateT, OrdersT]:
        """One of `bots`, ready to play from this state. The same seed gives the same play."""

    def play_out(self, rules: R, setup: Setup, bots: Sequence[Choice]) -> tuple[StateT, int] | None:
        """The final state and the number of rounds, if the game has a quicker way there than round by round."""
        return None

    def wire(self, rules: R, state: StateT, seed: int, profile: str) -> BotProtocol[StateT, OrdersT]:
        """The protocol for the external bots of one match."""
        return JsonLinesProtocol(self, rules, state, seed)

    def options(self, rules: R, state: StateT, seat: str) -> Json:
        """What the seat may order now, as a help to JSON Lines bots."""
        return None

    def python_bots(self) -> PythonBots[R, StateT, OrdersT] | None:
        """The game's own API for bots in Python, if it has one."""
        return None

    def renderer(self) -> Renderer | None:
        """The game's own drawing of replays. Without one, the viewer shows its pictures and reports, or its states."""
        return None

    def import_replay(self, data: bytes, what: str) -> Any:
        """Converts and checks another program's replay. Returns a `core.replay.Replay`, or None for other JSON."""
        return None

    def export_replay(self, replay: Any) -> Json:
        """Converts a `core.replay.Replay` to the saved game of another program, which `exported_format` names."""
        raise Refused(f"{self.name} has no saved-game format besides the replay")


AnyGame = Game[Any, Any, Any]
