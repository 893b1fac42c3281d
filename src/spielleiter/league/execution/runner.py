"""Playing many fixtures: in this process, on warm local workers, or on a cluster.

with open_runner(jobs=4) as runner:
    for fixture, outcome in runner.play(fixtures):
        ...
"""

from spielleiter.core.errors import BadSetting
from spielleiter.core.support.machine import available_cores
from spielleiter.league.execution.base_runner import Runner
from spielleiter.league.execution.batch import Batch, play_batch
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.pool import PoolRunner

__all__ = ["InProcessRunner", "Runner", "open_runner"]

MAX_JOBS = 1024


class InProcessRunner(Runner):
    _submitted: tuple[int, list[MatchJob]] | None = None

    @property
    def slots(self) -> int:
        return 1

    def _submit(self, ticket: int, fixtures: list[MatchJob]) -> None:
        self._submitted = ticket, fixtures

    def _collect(self) -> tuple[int, Batch]:
        assert self._submitted
        return self._submitted[0], play_batch(self._submitted[1])

    def _abandon(self) -> None:
        self._submitted = None


def open_runner(jobs: int | None = None, cluster: str | None = None) -> Runner:
    """`jobs` is the number of games at once; by default, one for each core here or each thread of the cluster."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise BadSetting(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if cluster is not None:
        from spielleiter.league.execution.cluster import ClusterRunner

        return ClusterRunner(cluster, jobs)
    jobs = jobs or available_cores()
    return InProcessRunner() if jobs == 1 else PoolRunner(jobs)
