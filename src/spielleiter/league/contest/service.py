"""The threads that check uploads and play the ladder and the final. Games run in worker processes."""

import logging
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.locks import file_lock
from spielleiter.core.support.times import Clock
from spielleiter.core.text import Text
from spielleiter.league.arena.ladder import Ladder
from spielleiter.league.arena.store import BotVersion
from spielleiter.league.contest import checking, messages
from spielleiter.league.contest.final import begin_if_due, game_timer, play_final
from spielleiter.league.contest.records import Upload
from spielleiter.league.contest.store import Contest, open_contest
from spielleiter.league.execution.pool import PoolRunner
from spielleiter.league.execution.runner import Runner

CHECKS_AT_ONCE = 4
_POLL_SECONDS, _PAUSE_SECONDS = 0.3, 5
log = logging.getLogger(__name__)


@contextmanager
def service_lock(folder: Path, seconds: float = 0) -> Iterator[bool]:
    """Only the process that holds it may run a `ContestService`."""
    with file_lock(folder / ".lock", seconds) as locked:
        yield locked


class ContestService:
    """Use it in a `with` block. What is under way at its end, or at a kill, is done again at the next start."""

    def __init__(self, folder: Path, clock: Clock, jobs: int) -> None:
        self._folder, self._clock, self._jobs = folder, clock, jobs
        self._stopping = threading.Event()
        # An upload that could not be put back, as when the disk is full, waits here for its thread's next try.
        self._claimed: dict[int, Upload] = {}

    def __enter__(self) -> None:
        with open_contest(self._folder) as contest:
            contest.start_afresh()
        for draft in self._folder.glob("bots/.*.part"):  # Left by a kill in mid-build.
            shutil.rmtree(draft, ignore_errors=True)
        for work in [("games", self._play, self._jobs), *[("queue", self._check_next, 1)] * CHECKS_AT_ONCE]:
            threading.Thread(target=self._repeat, args=work, daemon=True).start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()

    def _repeat(self, topic: str, step: Callable[[Contest, Runner], None], workers: int) -> None:
        """No failure ends a thread: it is told to the organiser, and the step is tried again."""
        told = None
        with PoolRunner(workers) as runner:
            while not self._stopping.wait(_POLL_SECONDS):
                try:
                    with open_contest(self._folder) as contest:
                        while not self._stopping.wait(_POLL_SECONDS):
                            step(contest, runner)
                            contest.save_problem(topic, told := None)
                except Exception as error:
                    problem = messages.PROBLEMS[topic].format(why=_cause(error))
                    if problem != told and not self._stopping.is_set():
                        log.error("%s", problem.en, exc_info=not isinstance(error, Refused | OSError))
                    with suppress(Refused), open_contest(self._folder) as contest:
                        contest.save_problem(topic, told := problem)
                    self._stopping.wait(_PAUSE_SECONDS)

    def _check_next(self, contest: Contest, runner: Runner) -> None:
        thread = threading.get_ident()
        if not (upload := self._claimed.get(thread) or checking.claim_next(contest)):
            return
        self._claimed[thread] = upload
        try:
            verdict = checking.check(contest, upload, runner)
            # A signal that stops the whole service reaches a bot first, and is not the bot's failure.
            if self._stopping.wait(1 if verdict.failure else 0):
                return
            checking.conclude(contest, upload, verdict)
        except Exception as error:
            if _cause(error) != upload.reason and not self._stopping.is_set():
                name, unforeseen = contest.entrant(upload.entrant).name, not isinstance(error, Refused | OSError)
                log.error("The upload of %s stays queued: %s", name, error, exc_info=unforeseen)
            checking.put_back(contest, upload, _cause(error))
        del self._claimed[thread]

    def _play(self, contest: Contest, runner: Runner) -> None:
        begin_if_due(contest, self._clock())
        if (final := contest.final()) and final.standings is None:
            play_final(contest, final, runner)
        elif self._ladder_runs(contest):
            wanted = contest.settings.ladder_games

            def needs_games(version: BotVersion) -> bool:
                return version.games < wanted and self._ladder_runs(contest)

            ladder = Ladder(contest.arena, contest.arena.settings, None)
            ladder.play(runner, needs_games, game_timer(contest))

    def _ladder_runs(self, contest: Contest) -> bool:
        """It gives way to uploads that wait for their turn."""
        gives_way = contest.final_requested or self._stopping.is_set() or contest.next_in_queue()
        return contest.stage(self._clock()) == "open" and not gives_way


def _cause(error: Exception) -> Text:
    return error.text if isinstance(error, LocalizedError) else Text.same(str(error) or repr(error))
