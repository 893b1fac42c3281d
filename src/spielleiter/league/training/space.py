"""Maps parameter values to and from points in the unit cube."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from spielleiter.core.bots import Parameter, parameter_values
from spielleiter.core.errors import BadSetting, Refused, unknown
from spielleiter.core.game import AnyGame
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot
from spielleiter.match.parameters import declared_parameters, given_parameters
from spielleiter.match.sources.manifest import MANIFEST

MAX_PARAMETERS = 200
Point = Sequence[float]


class SearchSpace(Struct, frozen=True):
    # Every parameter, tuned or not.
    start: dict[str, float]
    # The low and high of each that is tuned, in the order of a point's coordinates.
    ranges: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, config: SeriesConfig, bot: Bot, only: Sequence[str] = ()) -> "SearchSpace":
        game = config.game
        declared = declared_parameters(game, bot, config.clock.start, config.sandbox)
        if not declared:
            raise Refused(f"{bot.label} declares no parameters, so there is nothing to train; {_advice(game, bot)}")
        for name in only:
            if name not in declared:
                raise BadSetting(unknown("parameter", name, declared))
        ranges = _tunable_ranges({name: declared[name] for name in declared if name in only or not only})
        if not ranges:
            raise Refused(f"{bot.label} has no parameter to tune whose low is below its high")
        if len(ranges) > MAX_PARAMETERS:
            raise Refused(f"{bot.label} has {len(ranges)} parameters; choose at most {MAX_PARAMETERS} with --only")
        return cls(parameter_values(declared, given_parameters(bot)), ranges)

    def starting_point(self) -> list[float]:
        return [(self.start[name] - low) / (high - low) for name, (low, high) in self.ranges.items()]

    def values(self, point: Point) -> dict[str, float]:
        tuned = {
            name: min(high, max(low, low + reflected(coordinate) * (high - low)))
            for coordinate, (name, (low, high)) in zip(point, self.ranges.items(), strict=True)
        }
        return self.start | {name: _round(value, *self.ranges[name]) for name, value in tuned.items()}


def reflected(coordinate: float) -> float:
    """Mirrors a coordinate into the range from 0 to 1. Unlike clipping, this creates no plateau."""
    return 1 - abs(coordinate % 2 - 1)


def _round(value: float, low: float, high: float) -> float:
    """Rounds to five digits, unless that leaves the range or changes the value by a thousandth of it."""
    rounded = float(f"{value:.5g}")
    return rounded if low <= rounded <= high and abs(rounded - value) < (high - low) / 1000 else value


def _tunable_ranges(declared: Mapping[str, Parameter]) -> dict[str, tuple[float, float]]:
    return {name: (float(given.low), float(given.high)) for name, given in declared.items() if given.low < given.high}


def _advice(game: AnyGame, bot: Bot) -> str:
    if isinstance(bot, BuiltInBot):
        tunable = [name for name, built_in in game.bots.items() if built_in.parameters]
        return f"built-in bots that have some: {', '.join(tunable) or 'none'}"
    if isinstance(bot, PythonBot) and bot.uses_api:
        return 'give the file a line such as: PARAMETERS = {"full": Parameter(0.8, low=0.3, high=1.0)}'
    return (
        f'put it in a folder whose {MANIFEST} has a command such as "./bot --full {{full}}" '
        "and, under [parameters], a line such as: full = { default = 0.8, low = 0.3, high = 1.0 }"
    )
