"""Plays several match jobs as one unit of work."""

import time
from collections.abc import Sequence

from msgspec import Struct

from spielleiter.league.execution.job import MatchJob, MatchOutcome, play

# The target duration of a batch: long enough to hide the cost of sending it, short enough to stop a series promptly.
BATCH_SECONDS = 0.1


class BatchResult(Struct, frozen=True):
    outcomes: list[MatchOutcome]
    seconds: float


def play_batch(jobs: Sequence[MatchJob]) -> BatchResult:
    """Returns early, with fewer outcomes than jobs, if the matches take much longer than expected."""
    started = time.perf_counter()
    outcomes = []
    for job in jobs:
        outcomes.append(play(job))
        if time.perf_counter() - started > 3 * BATCH_SECONDS:
            break
    return BatchResult(outcomes, time.perf_counter() - started)
