"""One bot over a fixed series of maps."""

import itertools
import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from spielleiter.core.codec import decode
from spielleiter.core.errors import Refused
from spielleiter.core.support.files import MEBIBYTE, read_text
from spielleiter.league.execution.job import MatchJob, Outcome
from spielleiter.league.execution.runner import Runner
from spielleiter.league.execution.timing import Timing
from spielleiter.league.series.record import SeriesRecord, differences
from spielleiter.league.series.series import Board, Series
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.league.stats.failures import BotFailures, FailureLog, GameReference
from spielleiter.league.stats.sequential import Estimate
from spielleiter.match.bots import Bot

_WORST = 3
# Timing a built-in bot means playing round by round, which is many times slower, so it is done on the first maps only.
_TIMED_MAPS = 2


class Seconds(Struct, frozen=True):
    median: float
    worst: float
    # How many rounds were timed.
    rounds: int


class BoardScore(Struct, frozen=True):
    players: int
    size: int | None
    games: int
    score: Estimate


class WeakGame(Struct, frozen=True):
    score: int | float
    game: GameReference


class Change(Struct, frozen=True):
    """Against an earlier run, map by map."""

    bot: str
    games: int
    score: Estimate
    better: int
    worse: int


class Benchmark(Struct, frozen=True, kw_only=True):
    games: int
    rounds: int
    score: Estimate
    bot: str
    against: list[str]
    mean_rank: float
    # The means of the game's own figures, such as the share of the map.
    statistics: dict[str, float]
    seconds_per_round: Seconds
    boards: list[BoardScore]
    failures: list[BotFailures]
    worst: list[WeakGame]
    change: Change | None
    settings: SeriesRecord
    # Game by game, for later runs to compare with.
    scores: list[int | float]


class Baseline(Struct, frozen=True):
    """What is needed of a saved `Benchmark`."""

    bot: str
    against: list[str]
    settings: SeriesRecord
    scores: list[int | float]


def mean_interval(values: Sequence[float]) -> Estimate:
    """Student's 95% interval. One value has no spread to go by, so its interval is that value."""
    count, mean = len(values), statistics.fmean(values)
    reach = 0.0
    if count > 1:
        variance = math.fsum((value - mean) ** 2 for value in values) / (count - 1)
        reach = _student_quantile(count - 1) * math.sqrt(variance / count)
    return Estimate(*(round(value, 3) for value in (mean, mean - reach, mean + reach)))


def _student_quantile(freedom: int) -> float:
    if freedom < 30:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, 0.975))
    # Right to three decimals from here on, and loading SciPy takes longer than a hundred quick games.
    return 1.95996 + 2.37227 / freedom + 2.8225 / freedom**2


def _unnumbered(labels: Sequence[str]) -> list[str]:
    """An opponent is `miner#2` only while the bot under test is `miner` too."""
    return [re.sub(r"#\d+$", "", label) for label in labels]


class Course:
    """A benchmark under way. The bot takes the seats in turn, and the opponents fill the others."""

    def __init__(self, series: Series, bot: Bot, opponents: Sequence[Bot], games: int) -> None:
        self.scores: list[int | float] = []
        self._series, self._bot, self._opponents, self._games = series, bot, opponents, games
        self._rounds = self._ranks = 0
        self._totals: Counter[str] = Counter()
        self._timing = Timing.of()
        self._failures = FailureLog()
        self._weakest: dict[Board, list[WeakGame]] = {board: [] for board in series.boards}
        self._baseline: Baseline | None = None

    def hold_against(self, path: Path) -> None:
        """Refuses a saved run that was not played on the same maps."""
        baseline = decode(read_text(path, 256 * MEBIBYTE), Baseline, f"{path}, which should be a saved benchmark,")
        then = {**baseline.settings.map_values(), "against": _unnumbered(baseline.against)}
        now = SeriesRecord.of(self._series).map_values()
        now["against"] = _unnumbered([bot.label for bot in self._opponents])
        if changed := differences(then, now):
            raise Refused(f"{path} was played under other settings: {changed}")
        if not baseline.scores or not all(abs(score) < 1e100 for score in baseline.scores):
            raise Refused(f"{path} holds no usable scores")
        self._baseline = baseline

    def run(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> Benchmark:
        check_bots_start(runner, self._series, [self._bot, *self._opponents])
        for fixture, outcome in runner.play(self._fixtures()):
            self._observe(fixture, outcome)
            on_game()
        return self.report()

    def _fixtures(self) -> Iterator[MatchJob]:
        for number in range(self._games):
            setup, lap = self._series.setup(number), number // len(self._series.boards)
            seated = list(itertools.islice(itertools.cycle(self._opponents), setup.seats - 1))
            seated.insert(lap % setup.seats, self._bot)
            yield MatchJob(self._series.conditions, setup, tuple(seated), timed=lap < _TIMED_MAPS)

    def _observe(self, fixture: MatchJob, outcome: Outcome) -> None:
        result, own = outcome.result, fixture.bots.index(self._bot)
        seat = result.seats[own]
        self.scores.append(seat.score)
        self._rounds += result.rounds
        self._ranks += seat.rank
        self._totals.update(seat.statistics)
        if outcome.timings:
            self._timing.add(outcome.timings[own])
        self._failures.add(result)
        weakest = self._weakest[Board(fixture.setup.seats, fixture.setup.size)]
        if len(weakest) < _WORST or seat.score < weakest[-1].score:
            weakest.append(WeakGame(seat.score, GameReference.to(result)))
            weakest[:] = sorted(weakest, key=lambda weak: weak.score)[:_WORST]

    def report(self) -> Benchmark:
        """Needs at least one game."""
        games, boards = len(self.scores), self._series.boards
        by_board = {board: self.scores[place :: len(boards)] for place, board in enumerate(boards[:games])}
        # A score that is poor on a large map may be fine on a small one.
        shortfalls = []
        for board, scores in by_board.items():
            mean = statistics.fmean(scores)
            shortfalls += [((weak.score - mean) / (abs(mean) or 1), weak) for weak in self._weakest[board]]
        return Benchmark(
            games=games,
            rounds=self._rounds,
            score=mean_interval(self.scores),
            bot=self._bot.label,
            against=[bot.label for bot in self._opponents],
            mean_rank=round(self._ranks / games, 3),
            statistics={name: round(total / games, 4) for name, total in self._totals.items()},
            seconds_per_round=Seconds(round(self._timing.median, 7), round(self._timing.worst, 7), self._timing.rounds),
            boards=[
                BoardScore(board.players, board.size, len(scores), mean_interval(scores))
                for board, scores in by_board.items()
            ],
            failures=self._failures.report(),
            worst=[weak for _, weak in sorted(shortfalls, key=lambda pair: pair[0])[:_WORST]],
            change=self._change(),
            settings=SeriesRecord.of(self._series),
            scores=self.scores,
        )

    def _change(self) -> Change | None:
        if self._baseline is None:
            return None
        gains = [now - then for now, then in zip(self.scores, self._baseline.scores, strict=False)]
        better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        return Change(self._baseline.bot, len(gains), mean_interval(gains), better, worse)
