"""Splits games with any number of seats into pairwise results, and finds their winners."""

import itertools
from collections.abc import Iterator, Sequence

from spielleiter.match.result import MatchResult

# Each seat's bot, and a value by which the better seat is the greater.
_Ranking = list[tuple[str, tuple[bool, float]]]


def pairings(results: Sequence[MatchResult]) -> Iterator[tuple[str, str, float]]:
    """For the games on one map: every two seats of different bots, and the first one's 1, ½ or 0 points."""
    for ranking in _rankings(results):
        for (bot, ours), (rival, theirs) in itertools.combinations(ranking, 2):
            if bot != rival:
                yield bot, rival, ((ours > theirs) + (ours >= theirs)) / 2


def winners(results: Sequence[MatchResult]) -> Iterator[str]:
    """For the games on one map: the bot of each first place that no other bot shares."""
    for ranking in _rankings(results):
        best = max(merit for _, merit in ranking)
        if len(ranking) > 1 and len(first := {bot for bot, merit in ranking if merit == best}) == 1:
            yield first.pop()


def winner(result: MatchResult) -> str | None:
    return next(winners([result]), None)


def _rankings(results: Sequence[MatchResult]) -> list[_Ranking]:
    """One for each game. Bots that played the map alone are ranked together, by score."""
    if len(results[0].seats) == 1:
        return [[(seat.bot, (not seat.failure, seat.score)) for result in results for seat in result.seats]]
    return [[(seat.bot, (True, -seat.rank)) for seat in result.seats] for result in results]
