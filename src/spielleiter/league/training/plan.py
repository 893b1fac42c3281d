"""Plans a training: its rivals, and how the budget of games is split into generations, candidates and maps."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import BadSetting
from spielleiter.league.comparison import DEFAULT_GAMES, seatings
from spielleiter.league.series.labels import with_distinct_labels
from spielleiter.league.series.maps import Series
from spielleiter.league.training.space import SearchSpace
from spielleiter.match.bots import Bot, BuiltInBot

# Built-in bots play a game in milliseconds, others in seconds.
BUILT_IN_GAMES, EXTERNAL_GAMES = 40_000, 2_000
MAX_GAMES = 100_000_000
_MAX_GENERATIONS = 2_000
# Of all candidates together, so that a checkpoint stays below the limit for trained files.
_MAX_COORDINATES = 4_000_000
MIN_POPULATION, MAX_POPULATION = 4, 1_000
MAX_MAPS = 10_000
_WIDEST_STEP = 0.15
# The more parameters, the smaller the step, so that candidates stay about this far from the start.
_FIRST_DISTANCE = 0.45
_EVALUATION_SHARE = 0.08
_CANDIDATES_PER_MAP = 8
# Enough for the sequential test to see a clear lead, with two players.
_SMALL_CHECK = 100

START, CENTRE, CANDIDATE = "start", "centre", "candidate"


class Rival(Struct, frozen=True):
    """The opponent on a map: the centre of the search, the starting point, or a bot named by the user."""

    kind: Literal["centre", "start", "named"]
    bot: Bot


class TrainingOptions(Struct, frozen=True):
    """The user's options. For each None, `TrainingPlan.of` picks a default."""

    games: int | None = None
    opponents: Sequence[Bot] = ()
    self_play: bool = True
    only: Sequence[str] = ()
    population: int | None = None
    maps: int | None = None
    step: float | None = None


class TrainingPlan(Struct, frozen=True):
    series: Series
    start: Bot
    space: SearchSpace
    # They take the maps in turn.
    rivals: list[Rival]
    # At most, with those of the final check.
    games: int
    population: int
    # For each generation.
    maps: int
    step: float

    @classmethod
    def of(cls, series: Series, start: Bot, options: TrainingOptions) -> "TrainingPlan":
        _check_options(options)
        space = SearchSpace.of(series.config, start, options.only)
        built_in = all(isinstance(bot, BuiltInBot) for bot in [start, *options.opponents])
        games = options.games or (BUILT_IN_GAMES if built_in else EXTERNAL_GAMES)
        population, maps = _population_and_maps(max(1, games - _games_for_check(series, games)), options)
        step = options.step or min(_WIDEST_STEP, round(_FIRST_DISTANCE / math.sqrt(len(space.ranges)), 3))
        plan = cls(series, start, space, _rivals(start, options), games, population, maps, step)
        plan._check_budget()
        return plan

    @property
    def check_games(self) -> int:
        return _games_for_check(self.series, self.games)

    @property
    def evaluation_maps(self) -> int:
        """How many maps the centre plays in each generation, only for the learning curve."""
        return max(1, round(self.population * self.maps * _EVALUATION_SHARE))

    @property
    def generation_games(self) -> int:
        """An upper bound on a generation's games. On a map for one player, the rival needs its own game."""
        alone = any(map_type.players == 1 for map_type in self.series.map_types)
        return self.maps * (self.population + alone) + self.evaluation_maps * (1 + alone)

    @property
    def generations(self) -> int:
        return (self.games - self.check_games) // self.generation_games

    def _check_budget(self) -> None:
        if self.generations < 1:
            least = self.generation_games
            while replace(self, games=least).generations < 1:
                least = self.generation_games + _games_for_check(self.series, least)
            raise BadSetting(f"games must be at least {least} for one generation and the check, not {self.games}")
        if self.generations > (most := _most_generations(self.space, self.population)):
            raise BadSetting(
                f"that makes {self.generations:,} generations, and {most:,} is the limit; "
                "give more --maps or fewer --games"
            )


def _population_and_maps(games: int, options: TrainingOptions) -> tuple[int, int]:
    """Results are noisy, so a few generations of many candidates work best."""
    each = games ** (2 / 3) / (1 + _EVALUATION_SHARE)
    roughly = options.population or min(math.sqrt(each * _CANDIDATES_PER_MAP), MAX_POPULATION)
    maps = options.maps or max(1, round(each / roughly))
    return options.population or max(MIN_POPULATION, min(int(each / maps), MAX_POPULATION)), min(maps, MAX_MAPS)


def _most_generations(space: SearchSpace, population: int) -> int:
    return min(_MAX_GENERATIONS, _MAX_COORDINATES // (population * (len(space.ranges) + 1)))


def _games_for_check(series: Series, games: int) -> int:
    share = max(games // 10, min(games // 3, _SMALL_CHECK))
    return max(len(seatings(series.map_type(0).players)), min(share, DEFAULT_GAMES))


def _rivals(start: Bot, options: TrainingOptions) -> list[Rival]:
    own = [replace(start, label=label) for label in (CANDIDATE, CENTRE, START)]
    # An opponent that is named twice keeps its label and gets twice the maps.
    different = [bot for place, bot in enumerate(options.opponents) if bot not in options.opponents[:place]]
    labelled = with_distinct_labels([*own, *different])[len(own) :]
    named = [Rival("named", labelled[different.index(bot)]) for bot in options.opponents]
    return [Rival("start", own[2]), Rival("centre", own[1])] * options.self_play + named


def _check_options(options: TrainingOptions) -> None:
    limits = [
        ("games", options.games, 1, MAX_GAMES),
        ("population", options.population, MIN_POPULATION, MAX_POPULATION),
        ("maps", options.maps, 1, MAX_MAPS),
        ("step", options.step, 0.001, 1),
    ]
    for name, value, low, high in limits:
        if value is not None and not low <= value <= high:
            raise BadSetting(f"{name} must be from {low} to {high:,}, not {value}")
    if not (options.self_play or options.opponents):
        raise BadSetting("without self-play, name at least one opponent with --against")
