"""Splits games with any number of seats into pairwise results."""

import itertools
from collections.abc import Iterator, Sequence

from spielleiter.match.result import MatchResult


def pairings(results: Sequence[MatchResult]) -> Iterator[tuple[str, str, float]]:
    """For the games on one map: every two seats of different bots, and the first one's 1, ½ or 0 points.

    Bots that played the map alone are compared by score.
    """
    if len(results[0].seats) == 1:
        rankings = [[(seat.bot, (not seat.failure, seat.score)) for result in results for seat in result.seats]]
    else:
        rankings = [[(seat.bot, (True, -seat.rank)) for seat in result.seats] for result in results]
    for ranking in rankings:
        for (bot, ours), (rival, theirs) in itertools.combinations(ranking, 2):
            if bot != rival:
                yield bot, rival, ((ours > theirs) + (ours >= theirs)) / 2
