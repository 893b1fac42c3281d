"""The seeded sequence of maps on which a series is played."""

import itertools
from collections.abc import Sequence

from msgspec import Struct

from spielleiter.core.game import AnyGame, Setup
from spielleiter.league.execution.job import SeriesConfig, derived_seed


class MapType(Struct, frozen=True):
    """A number of players and a map size."""

    players: int
    size: int | None

    def __str__(self) -> str:
        seats = "alone" if self.players == 1 else f"{self.players} players"
        return f"{seats}, {self.size}×{self.size}" if self.size else seats


class Series(Struct, frozen=True):
    """An endless sequence of maps that cycles through its map types."""

    config: SeriesConfig
    map_types: tuple[MapType, ...]
    seed: int

    @classmethod
    def of(cls, config: SeriesConfig, seed: int, players: Sequence[int] = (), sizes: Sequence[int] = ()) -> "Series":
        """Validates the numbers of players and the sizes. Empty lists mean the game's defaults."""
        game = config.game
        sides: Sequence[int | None] = sizes or (None,)
        wanted = itertools.product(players or [default_seats(game)], sides)
        setups = [game.setup(seats, seed, size) for seats, size in wanted]
        return cls(config, tuple(dict.fromkeys(MapType(setup.seats, setup.size) for setup in setups)), seed)

    def map_type(self, number: int) -> MapType:
        return self.map_types[number % len(self.map_types)]

    def setup(self, number: int) -> Setup:
        map_type = self.map_type(number)
        return Setup(map_type.players, derived_seed(self.seed, number), map_type.size)


def default_seats(game: AnyGame) -> int:
    return len(game.default_bots)
