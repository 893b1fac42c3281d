"""Plays several match jobs as one unit of work."""

import time
from collections.abc import Sequence

from msgspec import Struct

from spielleiter.league.execution.job import MatchJob, Outcome, play

# The target duration of a batch: long enough to hide the cost of sending it, short enough to stop a series promptly.
BATCH_SECONDS = 0.1


class Batch(Struct, frozen=True):
    outcomes: list[Outcome]
    seconds: float


def play_batch(fixtures: Sequence[MatchJob]) -> Batch:
    """It ends early where the games take longer than was thought, so that a slow bot holds up nothing else."""
    started = time.perf_counter()
    outcomes = []
    for fixture in fixtures:
        outcomes.append(play(fixture))
        if time.perf_counter() - started > 3 * BATCH_SECONDS:
            break
    return Batch(outcomes, time.perf_counter() - started)
