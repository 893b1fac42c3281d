"""Counts bots' failures in a series, and keeps example games."""

from msgspec import Struct

from spielleiter.core.events import Cause
from spielleiter.match.result import Failure, MatchResult

_EXAMPLES = 3


class GameReference(Struct, omit_defaults=True):
    """What is needed to rerun one game."""

    seed: int
    size: int | None
    # The labels, seat by seat.
    bots: list[str]
    command: str | None = None

    @classmethod
    def to(cls, result: MatchResult) -> "GameReference":
        return cls(result.seed, result.size, [seat.bot for seat in result.seats])


class FailedGame(Struct):
    game: GameReference
    failure: Failure


class BotFailures(Struct):
    bot: str
    games: int = 0
    causes: dict[Cause, int] = {}
    examples: list[FailedGame] = []


class FailureLog:
    """Counts every failure, and keeps each bot's first few."""

    def __init__(self) -> None:
        self._by_bot: dict[str, BotFailures] = {}

    def add(self, result: MatchResult) -> None:
        for bot, failure in {seat.bot: seat.failure for seat in reversed(result.seats) if seat.failure}.items():
            failures = self._by_bot.setdefault(bot, BotFailures(bot))
            failures.games += 1
            failures.causes[failure.cause] = failures.causes.get(failure.cause, 0) + 1
            if len(failures.examples) < _EXAMPLES:
                failures.examples.append(FailedGame(GameReference.to(result), failure))

    def report(self) -> list[BotFailures]:
        return sorted(self._by_bot.values(), key=lambda failures: (-failures.games, failures.bot))
