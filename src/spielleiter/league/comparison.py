"""Compares two bots on the same maps in every seating, until a sequential test gives a verdict."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec import Struct, field

from spielleiter.core.errors import BadSetting
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.labels import with_distinct_labels
from spielleiter.league.series.maps import MapType, Series
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.league.stats.failures import BotFailures, FailureLog
from spielleiter.league.stats.pairings import pairings
from spielleiter.league.stats.sequential import Estimate, SequentialTest, Verdict
from spielleiter.match.bots import Bot
from spielleiter.match.result import MatchResult

DEFAULT_GAMES = 4000
DEFAULT_TEST = SequentialTest()
_MARGINS = (10, 20, 30, 50, 75, 100, 150, 200, 300, 400)


class MapTypeComparison(Struct, frozen=True):
    players: int
    size: int | None
    games: int
    score: float
    elo: Estimate


class ComparisonReport(Struct, frozen=True):
    games: int
    verdict: Verdict
    # The first bot's lead.
    elo: Estimate
    first: str
    second: str
    maps: int
    # The mean share of a map's pairings that the first bot won, with a tie as a half.
    score: float
    margin: float
    error: float
    seed: int
    map_types: list[MapTypeComparison] = field(name="boards")
    failures: list[BotFailures]
    # No verdict can come before so many games.
    minimum_games: int

    def sentence(self) -> str:
        first, second, elo = self.first, self.second, self.elo
        if self.verdict == "second":
            first, second, elo = second, first, Estimate(-elo.mean, -elo.high, -elo.low)
        mean, low, high = (f"{value:+d}" for value in elo.rounded())
        lead = f"{mean} Elo ({100 * (1 - self.error):g}% interval {low} to {high}), after {self.games:,} games"
        if self.verdict == "equal":
            return f"{first} and {second} are equal within {self.margin:g} Elo: {lead}."
        if self.verdict == "open":
            return f"It is still open whether {first} is better than {second}: {lead}."
        return f"{first} is better than {second}: {lead}."


@cache
def seatings(players: int) -> list[tuple[int, ...]]:
    """Every way in which one map is played; 0 is the first bot and 1 the second. Each is followed by its opposite."""
    firsts = [(0, 1), (0, 2), (0, 3)] if players == 4 else [(seat,) for seat in range(players)]
    both_ways = (tuple(bot if seat in own else 1 - bot for seat in range(players)) for own in firsts for bot in (0, 1))
    return list(dict.fromkeys(both_ways))


def map_score(results: Sequence[MatchResult], first: str) -> float:
    """The first bot's share of all pairings of one of its seats with one of the other's, in the games on one map."""
    points = [points if bot == first else 1 - points for bot, _, points in pairings(results)]
    return sum(points) / len(points)


class FewestGames(Struct, frozen=True):
    """The games that each kind of verdict takes at best: if one bot wins every game, and if every map is drawn."""

    better: int
    equal: int

    @classmethod
    def of(cls, series: Series, test: SequentialTest) -> "FewestGames":
        cycle = sum(len(seatings(map_type.players)) for map_type in series.map_types)
        return cls(*(cycle * math.ceil(test.fewest_observations(score) / len(series.map_types)) for score in (1, 0.5)))

    @property
    def verdict(self) -> int:
        return min(self.better, self.equal)


class ComparisonRun:
    """Plays a comparison. `report` may be called at any time, also after an interrupt."""

    def __init__(
        self, series: Series, first: Bot, second: Bot, games: int = DEFAULT_GAMES, test: SequentialTest = DEFAULT_TEST
    ) -> None:
        if games < 2:
            raise BadSetting(f"games must be at least 2, to play one map both ways, not {games}")
        self.bots = with_distinct_labels([first, second])
        self.games = 0
        self._series, self._most_games, self._test = series, games, test
        self.fewest = FewestGames.of(series, test)
        self._scores: list[float] = []
        self._counts: Counter[float] = Counter()
        self._counts_by_map_type: dict[MapType, Counter[float]] = {}
        self._failures = FailureLog()
        self._verdict: Verdict = "open"

    def run(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> ComparisonReport:
        check_bots_start(runner, self._series, self.bots)
        group: list[MatchResult] = []
        for job, outcome in runner.play(self._jobs()):
            group.append(outcome.result)
            if len(group) == len(self._seatings(job.setup.seats)):
                self._observe(MapType(job.setup.seats, job.setup.size), group)
                group = []
            on_game()
            if self._verdict != "open":
                break
        return self.report()

    def _seatings(self, players: int) -> list[tuple[int, ...]]:
        """The seatings of one map, cut short if the game limit does not allow them all."""
        return seatings(players)[: self._most_games // 2 * 2]

    def _jobs(self) -> Iterator[MatchJob]:
        left = self._most_games
        for number in itertools.count():
            setup = self._series.setup(number)
            left -= len(self._seatings(setup.seats))
            if left < 0:
                return
            for seating in self._seatings(setup.seats):
                yield MatchJob(self._series.config, setup, tuple(self.bots[bot] for bot in seating))

    def _observe(self, map_type: MapType, results: Sequence[MatchResult]) -> None:
        score = map_score(results, self.bots[0].label)
        self.games += len(results)
        self._scores.append(score)
        self._counts[score] += 1
        self._counts_by_map_type.setdefault(map_type, Counter())[score] += 1
        for result in results:
            self._failures.add(result)
        # Test only after whole cycles, so that all map types have the same weight.
        if self._counts.total() % len(self._series.map_types) == 0:
            self._verdict = self._test.verdict(self._counts)

    def margin_for_equal(self) -> int | None:
        """The narrowest round margin with which the maps played so far would have ended in the verdict "equal"."""
        tests = (SequentialTest(margin, self._test.error) for margin in _MARGINS if margin > self._test.margin)
        return next((int(test.margin) for test in tests if self._verdict_of(test) == "equal"), None)

    def _verdict_of(self, test: SequentialTest) -> Verdict:
        counts: Counter[float] = Counter()
        for maps, score in enumerate(self._scores, 1):
            counts[score] += 1
            if maps % len(self._series.map_types) == 0 and (verdict := test.verdict(counts)) != "open":
                return verdict
        return "open"

    def report(self) -> ComparisonReport:
        test = self._test
        map_types = [
            MapTypeComparison(
                map_type.players,
                map_type.size,
                counts.total() * len(self._seatings(map_type.players)),
                _mean(counts),
                test.elo(counts),
            )
            for map_type, counts in self._counts_by_map_type.items()
        ]
        return ComparisonReport(
            games=self.games,
            verdict=self._verdict,
            elo=test.elo(self._counts),
            first=self.bots[0].label,
            second=self.bots[1].label,
            maps=self._counts.total(),
            score=_mean(self._counts),
            margin=test.margin,
            error=test.error,
            seed=self._series.seed,
            map_types=map_types,
            failures=self._failures.report(),
            minimum_games=self.fewest.verdict,
        )


def compare(
    runner: Runner,
    series: Series,
    first: Bot,
    second: Bot,
    games: int = DEFAULT_GAMES,
    test: SequentialTest = DEFAULT_TEST,
    on_game: Callable[[], object] = lambda: None,
) -> ComparisonReport:
    return ComparisonRun(series, first, second, games, test).run(runner, on_game)


def _mean(counts: Counter[float]) -> float:
    return round(sum(score * count for score, count in counts.items()) / counts.total(), 4) if counts else 0.5
