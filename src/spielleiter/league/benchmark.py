"""Measures one bot's scores and speed on a fixed series of maps."""

import itertools
import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field

from spielleiter.core.codec import decode
from spielleiter.core.errors import Refused
from spielleiter.core.support.files import MEBIBYTE, read_text
from spielleiter.league.execution.job import MatchJob, MatchOutcome
from spielleiter.league.execution.runner import Runner
from spielleiter.league.execution.timing import Timing
from spielleiter.league.series.maps import MapType, Series
from spielleiter.league.series.record import SeriesRecord, differences
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.league.stats.failures import BotFailures, FailureLog, GameReference
from spielleiter.league.stats.sequential import Estimate
from spielleiter.match.bots import Bot

_WORST = 3
# Timing a built-in bot means playing round by round, which is many times slower, so it is done on the first maps only.
_TIMED_MAPS = 2


class SecondsPerRound(Struct, frozen=True):
    median: float
    worst: float
    # How many rounds were timed.
    rounds: int


class MapTypeScore(Struct, frozen=True):
    players: int
    size: int | None
    games: int
    score: Estimate


class WeakGame(Struct, frozen=True):
    score: int | float
    game: GameReference


class BaselineChange(Struct, frozen=True):
    """The difference from a saved run, compared map by map."""

    bot: str
    games: int
    score: Estimate
    better: int
    worse: int


class BenchmarkReport(Struct, frozen=True, kw_only=True):
    games: int
    rounds: int
    score: Estimate
    bot: str
    against: list[str]
    mean_rank: float
    # The means of the game's own figures, such as the share of the map.
    statistics: dict[str, float]
    seconds_per_round: SecondsPerRound
    map_types: list[MapTypeScore] = field(name="boards")
    failures: list[BotFailures]
    worst: list[WeakGame]
    change: BaselineChange | None
    settings: SeriesRecord
    # Game by game, for later runs to compare with.
    scores: list[int | float]


class Baseline(Struct, frozen=True):
    """The fields of a saved `BenchmarkReport` that a later run needs."""

    bot: str
    against: list[str]
    settings: SeriesRecord
    scores: list[int | float]


def mean_interval(values: Sequence[float]) -> Estimate:
    """The mean with Student's 95% interval. For a single value, the interval is that value."""
    count, mean = len(values), statistics.fmean(values)
    half_width = 0.0
    if count > 1:
        variance = math.fsum((value - mean) ** 2 for value in values) / (count - 1)
        half_width = _student_quantile(count - 1) * math.sqrt(variance / count)
    return Estimate(*(round(value, 3) for value in (mean, mean - half_width, mean + half_width)))


def _student_quantile(degrees: int) -> float:
    if degrees < 30:
        from scipy.special import stdtrit

        return float(stdtrit(degrees, 0.975))
    # Right to three decimals from here on, and loading SciPy takes longer than a hundred quick games.
    return 1.95996 + 2.37227 / degrees + 2.8225 / degrees**2


def _without_numbers(labels: Sequence[str]) -> list[str]:
    """Drops suffixes such as `#2`, which depend on the label of the bot under test."""
    return [re.sub(r"#\d+$", "", label) for label in labels]


class BenchmarkRun:
    """Plays a benchmark. The bot takes each seat in turn, and the opponents fill the others."""

    def __init__(self, series: Series, bot: Bot, opponents: Sequence[Bot], games: int) -> None:
        self.scores: list[int | float] = []
        self._series, self._bot, self._opponents, self._games = series, bot, opponents, games
        self._rounds = self._ranks = 0
        self._totals: Counter[str] = Counter()
        self._timing = Timing.of()
        self._failures = FailureLog()
        self._weakest: dict[MapType, list[WeakGame]] = {map_type: [] for map_type in series.map_types}
        self._baseline: Baseline | None = None

    def load_baseline(self, path: Path) -> None:
        """Loads a saved run to compare with, and refuses one that was played on other maps."""
        baseline = decode(read_text(path, 256 * MEBIBYTE), Baseline, f"{path}, which should be a saved benchmark,")
        then = {**baseline.settings.map_values(), "against": _without_numbers(baseline.against)}
        now = SeriesRecord.of(self._series).map_values()
        now["against"] = _without_numbers([bot.label for bot in self._opponents])
        if changed := differences(then, now):
            raise Refused(f"{path} was played under other settings: {changed}")
        if not baseline.scores or not all(abs(score) < 1e100 for score in baseline.scores):
            raise Refused(f"{path} holds no usable scores")
        self._baseline = baseline

    def run(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> BenchmarkReport:
        check_bots_start(runner, self._series, [self._bot, *self._opponents])
        for job, outcome in runner.play(self._jobs()):
            self._observe(job, outcome)
            on_game()
        return self.report()

    def _jobs(self) -> Iterator[MatchJob]:
        for number in range(self._games):
            setup, cycle = self._series.setup(number), number // len(self._series.map_types)
            seated = list(itertools.islice(itertools.cycle(self._opponents), setup.seats - 1))
            seated.insert(cycle % setup.seats, self._bot)
            yield MatchJob(self._series.config, setup, tuple(seated), timed=cycle < _TIMED_MAPS)

    def _observe(self, job: MatchJob, outcome: MatchOutcome) -> None:
        result, own = outcome.result, job.bots.index(self._bot)
        seat = result.seats[own]
        self.scores.append(seat.score)
        self._rounds += result.rounds
        self._ranks += seat.rank
        self._totals.update(seat.statistics)
        if outcome.timings:
            self._timing.add(outcome.timings[own])
        self._failures.add(result)
        weakest = self._weakest[MapType(job.setup.seats, job.setup.size)]
        if len(weakest) < _WORST or seat.score < weakest[-1].score:
            weakest.append(WeakGame(seat.score, GameReference.to(result)))
            weakest[:] = sorted(weakest, key=lambda weak: weak.score)[:_WORST]

    def report(self) -> BenchmarkReport:
        """Needs at least one game."""
        games, map_types = len(self.scores), self._series.map_types
        by_map_type = {
            map_type: self.scores[place :: len(map_types)] for place, map_type in enumerate(map_types[:games])
        }
        # A score that is poor on a large map may be fine on a small one.
        shortfalls = []
        for map_type, scores in by_map_type.items():
            mean = statistics.fmean(scores)
            shortfalls += [((weak.score - mean) / (abs(mean) or 1), weak) for weak in self._weakest[map_type]]
        return BenchmarkReport(
            games=games,
            rounds=self._rounds,
            score=mean_interval(self.scores),
            bot=self._bot.label,
            against=[bot.label for bot in self._opponents],
            mean_rank=round(self._ranks / games, 3),
            statistics={name: round(total / games, 4) for name, total in self._totals.items()},
            seconds_per_round=SecondsPerRound(
                round(self._timing.median, 7), round(self._timing.worst, 7), self._timing.rounds
            ),
            map_types=[
                MapTypeScore(map_type.players, map_type.size, len(scores), mean_interval(scores))
                for map_type, scores in by_map_type.items()
            ],
            failures=self._failures.report(),
            worst=[weak for _, weak in sorted(shortfalls, key=lambda pair: pair[0])[:_WORST]],
            change=self._change(),
            settings=SeriesRecord.of(self._series),
            scores=self.scores,
        )

    def _change(self) -> BaselineChange | None:
        if self._baseline is None:
            return None
        gains = [now - then for now, then in zip(self.scores, self._baseline.scores, strict=False)]
        better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        return BaselineChange(self._baseline.bot, len(gains), mean_interval(gains), better, worse)
