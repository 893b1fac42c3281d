"""Two bots on the same maps in every seating, until it is clear which is better."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec import Struct

from spielleiter.core.errors import BadSetting
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.labels import with_distinct_labels
from spielleiter.league.series.series import Board, Series
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.league.stats.failures import BotFailures, FailureLog
from spielleiter.league.stats.pairings import pairings
from spielleiter.league.stats.sequential import Estimate, SequentialTest, Verdict
from spielleiter.match.bots import Bot
from spielleiter.match.result import MatchResult

DEFAULT_GAMES = 4000
DEFAULT_TEST = SequentialTest()


class BoardComparison(Struct, frozen=True):
    players: int
    size: int | None
    games: int
    score: float
    elo: Estimate


class Comparison(Struct, frozen=True):
    games: int
    verdict: Verdict
    # The first bot's lead.
    elo: Estimate
    first: str
    second: str
    maps: int
    # The share of its pairings that the first bot won, with a tie as a half.
    score: float
    margin: float
    error: float
    seed: int
    boards: list[BoardComparison]
    failures: list[BotFailures]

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


class Duel:
    """A comparison under way. `report` may be called at any time, also after an interrupt."""

    def __init__(
        self, series: Series, first: Bot, second: Bot, games: int = DEFAULT_GAMES, test: SequentialTest = DEFAULT_TEST
    ) -> None:
        if games < 2:
            raise BadSetting(f"games must be at least 2, to play one map both ways, not {games}")
        self.bots = with_distinct_labels([first, second])
        self.games = 0
        self._series, self._most_games, self._test = series, games, test
        self._counts: Counter[float] = Counter()
        self._counts_by_board: dict[Board, Counter[float]] = {}
        self._failures = FailureLog()
        self._verdict: Verdict = "open"

    def run(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> Comparison:
        check_bots_start(runner, self._series, self.bots)
        group: list[MatchResult] = []
        for fixture, outcome in runner.play(self._fixtures()):
            group.append(outcome.result)
            if len(group) == len(self._seatings(fixture.setup.seats)):
                self._observe(Board(fixture.setup.seats, fixture.setup.size), group)
                group = []
            on_game()
            if self._verdict != "open":
                break
        return self.report()

    def _seatings(self, players: int) -> list[tuple[int, ...]]:
        """All of them, unless the games do not even suffice for one map."""
        return seatings(players)[: self._most_games // 2 * 2]

    def _fixtures(self) -> Iterator[MatchJob]:
        left = self._most_games
        for number in itertools.count():
            setup = self._series.setup(number)
            left -= len(self._seatings(setup.seats))
            if left < 0:
                return
            for seating in self._seatings(setup.seats):
                yield MatchJob(self._series.conditions, setup, tuple(self.bots[bot] for bot in seating))

    def _observe(self, board: Board, results: Sequence[MatchResult]) -> None:
        score = map_score(results, self.bots[0].label)
        self.games += len(results)
        self._counts[score] += 1
        self._counts_by_board.setdefault(board, Counter())[score] += 1
        for result in results:
            self._failures.add(result)
        # Every board has the same say in a verdict.
        if self._counts.total() % len(self._series.boards) == 0:
            self._verdict = self._test.verdict(self._counts)

    def report(self) -> Comparison:
        test = self._test
        boards = [
            BoardComparison(
                board.players,
                board.size,
                counts.total() * len(self._seatings(board.players)),
                _mean(counts),
                test.elo(counts),
            )
            for board, counts in self._counts_by_board.items()
        ]
        return Comparison(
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
            boards=boards,
            failures=self._failures.report(),
        )


def compare(
    runner: Runner,
    series: Series,
    first: Bot,
    second: Bot,
    games: int = DEFAULT_GAMES,
    test: SequentialTest = DEFAULT_TEST,
    on_game: Callable[[], object] = lambda: None,
) -> Comparison:
    return Duel(series, first, second, games, test).run(runner, on_game)


def _mean(counts: Counter[float]) -> float:
    return round(sum(score * count for score, count in counts.items()) / counts.total(), 4) if counts else 0.5
