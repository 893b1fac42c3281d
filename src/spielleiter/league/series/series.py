"""The maps of a series, and the check that comes before it."""

import itertools
from collections.abc import Sequence

from msgspec import Struct

from spielleiter.core.game import AnyGame, Setup
from spielleiter.league.execution.job import SeriesConfig, derived_seed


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
