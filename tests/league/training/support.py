"""Small trainings for tests."""

from spielleiter.core.registry import load_game
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.execution.runner import InProcessRunner
from spielleiter.league.series.maps import Series
from spielleiter.league.training.plan import TrainingOptions, TrainingPlan
from spielleiter.match.bots import find_bot

LUMEN = load_game("lumen")
MINER, RANDOM = find_bot(LUMEN, "miner"), find_bot(LUMEN, "random")


def series(seed=1, players=(2,), sizes=(16,), turns=60):
    rules = LUMEN.profiles.by_name("kobaltmeer", {"turns": turns})
    return Series.of(SeriesConfig("lumen", "kobaltmeer", rules), seed, players, sizes)


def plan(on=None, **options):
    return TrainingPlan.of(on or series(), MINER, TrainingOptions(**options))


class RecordingRunner(InProcessRunner):
    """Records every job that it is given."""

    def __init__(self):
        self.jobs = []

    def _submit(self, batch_id, jobs):
        self.jobs += jobs
        super()._submit(batch_id, jobs)
