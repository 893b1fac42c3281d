"""The maps of a series, and the check that comes before it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable
from spielleiter.core.game import AnyGame, Setup
from spielleiter.league.execution.job import MatchJob, SeriesConfig, derived_seed
from spielleiter.league.execution.runner import Runner
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.result import Failure

_TRIALS = 3


class CannotStart(Refused):
    """Some bots never got as far as giving their names."""


class Board(Struct, frozen=True):
    """A kind of map."""

    players: int
    size: int | None

    def __str__(self) -> str:
        seats = "alone" if self.players == 1 else f"{self.players} players"
        return f"{seats}, {self.size}×{self.size}" if self.size else seats


class Series(Struct, frozen=True):
    """An endless row of maps, which takes its boards in turn."""

    conditions: SeriesConfig
    boards: tuple[Board, ...]
    seed: int

    @classmethod
    def of(
        cls, conditions: SeriesConfig, seed: int, players: Sequence[int] = (), sizes: Sequence[int] = ()
    ) -> "Series":
        """The checked way to make one. Empty lists stand for the game's defaults."""
        game = conditions.game
        sides: Sequence[int | None] = sizes or (None,)
        wanted = itertools.product(players or [usual_seats(game)], sides)
        setups = [game.setup(seats, seed, size) for seats, size in wanted]
        return cls(conditions, tuple(dict.fromkeys(Board(setup.seats, setup.size) for setup in setups)), seed)

    def board(self, number: int) -> Board:
        return self.boards[number % len(self.boards)]

    def setup(self, number: int) -> Setup:
        board = self.board(number)
        return Setup(board.players, derived_seed(self.seed, number), board.size)


def usual_seats(game: AnyGame) -> int:
    return len(game.default_bots)


def numbered(label: str) -> Iterator[str]:
    """The names that a bot may get, made fit for files and terminals."""
    yield printable(label)
    yield from (f"{printable(label)}#{number}" for number in itertools.count(2))


def with_distinct_labels(bots: Iterable[Bot]) -> list[Bot]:
    """The second `miner` becomes `miner#2`."""
    distinct: dict[str, Bot] = {}
    for bot in bots:
        label = next(name for name in numbered(bot.label) if name not in distinct)
        distinct[label] = replace(bot, label=label)
    return list(distinct.values())


def check_bots_start(runner: Runner, series: Series, bots: Iterable[Bot]) -> None:
    """Refuse bots that cannot start at all. One that only stumbles on some maps will lose those games instead."""
    stand_in = find_bot(series.conditions.game, next(iter(series.conditions.game.bots)))

    def trial(bot: Bot, number: int) -> MatchJob:
        setup = series.setup(number)
        seated = [stand_in] * setup.seats
        seated[number % setup.seats] = bot
        return MatchJob(series.conditions, setup, tuple(seated), trial=True)

    suspects: list[Bot] = [bot for bot in bots if not isinstance(bot, BuiltInBot)]
    complaints = []
    for number in range(_TRIALS):
        trials, suspects = [trial(bot, number) for bot in suspects], []
        for fixture, outcome in runner.play(trials):
            for bot, seat in zip(fixture.bots, outcome.result.seats, strict=True):
                if not seat.failure or seat.failure.cause == "flood":
                    continue
                if seat.failure.cause == "timeout" or number == _TRIALS - 1:
                    complaints.append(f"{bot.label} cannot start: {_cause(seat.failure)}")
                else:
                    suspects.append(bot)
    if complaints:
        raise CannotStart(". ".join(complaints))


def _cause(failure: Failure) -> str:
    advice = " (see --start-time-limit)" if failure.cause == "timeout" else ""
    said = " | ".join(line.strip() for line in failure.stderr[-4:] if line.strip(" ^~"))
    return f"{failure.detail}{advice}" + (f"; its last words: {said}" if said else "")
