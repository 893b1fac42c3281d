import itertools
import os
import signal

import pytest

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.league.execution import base_runner, batch
from spielleiter.league.execution.batch import BatchResult
from spielleiter.league.execution.job import MatchJob, derived_seed, play
from spielleiter.league.execution.runner import Runner, open_runner
from spielleiter.match.bots import find_bot
from tests.league.support import plain_bot, series
from tests.match.support import is_running
from tests.support import wait_until

SERIES = series()


def jobs(count, *names):
    bots = tuple(find_bot(SERIES.config.game, str(name)) for name in names or ("miner", "random"))
    return [MatchJob(SERIES.config, SERIES.setup(number), bots) for number in range(count)]


@pytest.fixture(scope="module")
def pool():
    with open_runner(jobs=2) as runner:
        yield runner


class OutOfOrderRunner(Runner):
    """Finishes the newest batch first, and plays only a part of each."""

    slots = 3

    def _cancel_pending(self):
        self.batches = []

    def _submit(self, batch_id, jobs):
        self.batches.append((batch_id, jobs))

    def _collect(self):
        batch_id, jobs = self.batches.pop()
        return batch_id, BatchResult([-number for number in jobs[:5]], 0.001)


def test_outcomes_come_in_order_and_once_however_batches_finish():
    assert list(OutOfOrderRunner().play(range(3000))) == [(number, -number) for number in range(3000)]
    assert sorted(OutOfOrderRunner().play_as_finished(range(3000))) == [(number, -number) for number in range(3000)]


def test_an_endless_series_is_drawn_only_a_little_ahead_of_a_slow_game():
    drawn = itertools.count()
    assert next(OutOfOrderRunner().play(drawn)) == (0, 0)
    assert next(drawn) <= OutOfOrderRunner.slots * (base_runner._LOOKAHEAD + 2) * base_runner._MAX_BATCH


def test_a_batch_of_slow_games_ends_early(monkeypatch):
    monkeypatch.setattr(batch, "BATCH_SECONDS", 0)
    assert len(batch.play_batch(jobs(3)).outcomes) == 1


def test_workers_give_the_results_of_this_process(pool):
    assert list(pool.play(jobs(60))) == [(job, play(job)) for job in jobs(60)]


def test_a_series_that_was_left_does_not_leak_into_the_next(pool):
    next(pool.play(jobs(500)))
    wanted = jobs(9, "idle", "idle")
    assert list(pool.play(wanted)) == [(job, play(job)) for job in wanted]


def test_a_worker_that_dies_is_replaced_and_its_game_is_played_again(pool, tmp_path):
    note = tmp_path / "worker"
    wait_once = (
        f"if not os.path.exists({str(note)!r}): open({str(note)!r}, 'w').write(str(os.getppid())); time.sleep(600)"
    )
    slow = jobs(1, plain_bot(tmp_path / "bot.py", start=wait_once), "idle")

    def with_a_death():
        yield from slow
        os.kill(int(wait_until(lambda: note.exists() and note.read_text())), signal.SIGKILL)

    [(_, outcome)] = pool.play(with_a_death())
    assert [seat.failure for seat in outcome.result.seats] == [None, None]


def test_closing_ends_the_bots_of_games_under_way(tmp_path):
    note = tmp_path / "pid"
    bot = plain_bot(tmp_path / "bot.py", start=f"open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(600)")

    def interrupted():
        yield from jobs(1, bot, "idle")
        wait_until(lambda: note.exists() and note.read_text())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), open_runner(jobs=2) as runner:
        list(runner.play(interrupted()))
    wait_until(lambda: not is_running(note.read_text()))


def test_a_refusal_in_a_worker_reaches_the_caller(pool):
    with pytest.raises(Refused, match="need as many bots"):
        list(pool.play(jobs(1, "idle")))


@pytest.mark.parametrize("jobs", [0, -1, 10**6])
def test_a_senseless_number_of_jobs_is_refused(jobs):
    with pytest.raises(BadSetting, match="jobs must be"):
        open_runner(jobs)


def test_series_of_neighbouring_seeds_share_no_map():
    assert len({derived_seed(seed, number) for seed in range(20) for number in range(100)}) == 2000
