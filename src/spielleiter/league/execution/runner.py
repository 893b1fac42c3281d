"""Chooses where match jobs are played: in this process, on local workers or on a cluster.

with open_runner(jobs=4) as runner:
    for job, outcome in runner.play(match_jobs):
        ...
"""

from spielleiter.core.errors import BadSetting
from spielleiter.core.support.machine import available_cores
from spielleiter.league.execution.base_runner import Runner
from spielleiter.league.execution.batch import BatchResult, play_batch
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.pool import PoolRunner

__all__ = ["InProcessRunner", "Runner", "open_runner"]

MAX_JOBS = 1024


class InProcessRunner(Runner):
    _submitted: tuple[int, list[MatchJob]] | None = None

    @property
    def slots(self) -> int:
        return 1

    def _submit(self, batch_id: int, jobs: list[MatchJob]) -> None:
        self._submitted = batch_id, [self._prepared(job) for job in jobs]

    def _collect(self) -> tuple[int, BatchResult]:
        assert self._submitted
        return self._submitted[0], play_batch(self._submitted[1])

    def _cancel_pending(self) -> None:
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
