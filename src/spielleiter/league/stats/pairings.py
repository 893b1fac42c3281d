"""A game of any number of seats, as contests of two."""

import itertools
from collections.abc import Iterator, Sequence

from spielleiter.match.result import MatchResult


def pairings(results: Sequence[MatchResult]) -> Iterator[tuple[str, str, float]]:
    """For the games on one map: every two seats of different bots, and the first one's 1, ½ or 0 points.

    Bots that were alone on the map are held against each other by their scores.
    """
    if len(results[0].seats) == 1:
        tables = [[(seat.bot, (not seat.failure, seat.score)) for result in results for seat in result.seats]]
    else:
        tables = [[(seat.bot, (True, -seat.rank)) for seat in result.seats] for result in results]
    for table in tables:
        for (bot, ours), (rival, theirs) in itertools.combinations(table, 2):
            if bot != rival:
                yield bot, rival, ((ours > theirs) + (ours >= theirs)) / 2
