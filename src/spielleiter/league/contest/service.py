"""The threads that check uploads and play the ladder and the final. Games run in worker processes."""

import logging
import shutil
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.locks import file_lock
from spielleiter.core.support.machine import available_mebibytes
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
from spielleiter.match.build import BuildLimits

# Checks share the processor, so that slow ones hold up nobody. Past the usual number, memory must allow one more.
USUAL_CHECKS, MOST_CHECKS = 4, 32
_SECONDS_BETWEEN_FURTHER_CHECKS = 1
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
        self._checks: list[threading.Thread] = []
        self._last_check_began = 0.0
        # Starting a worker takes about as long as a trial game.
        self._idle_runners: deque[Runner] = deque()
        # Uploads that we failed to check. They wait here while they cannot be put back, as when the disk is full.
        self._unchecked: deque[tuple[Upload, Exception]] = deque()

    def __enter__(self) -> None:
        with open_contest(self._folder) as contest:
            contest.start_afresh()
        for draft in self._folder.glob("bots/.*.part"):  # Left by a kill.
            shutil.rmtree(draft, ignore_errors=True)
        for draft in [*self._folder.glob("uploads/.*.part"), *self._folder.glob("trials/.*.part")]:
            draft.unlink(missing_ok=True)
        for work in (self._play_games, self._work_off_queue):
            threading.Thread(target=work, daemon=True).start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()

    def _play_games(self) -> None:
        with PoolRunner(self._jobs) as runner:
            self._repeat("games", lambda contest: self._play(contest, runner))

    def _work_off_queue(self) -> None:
        self._repeat("queue", self._begin_checks)
        for check in self._checks:
            check.join()
        for runner in self._idle_runners:
            runner.close()

    def _repeat(self, topic: str, step: Callable[[Contest], None]) -> None:
        """No failure ends a thread: it is told to the organiser, and the step is tried again."""
        told = None
        while not self._stopping.wait(_POLL_SECONDS):
            try:
                with open_contest(self._folder) as contest:
                    while not self._stopping.wait(_POLL_SECONDS):
                        step(contest)
                        contest.save_problem(topic, told := None)
            except Exception as error:
                problem = messages.PROBLEMS[topic].format(why=_cause(error))
                if problem != told and not self._stopping.is_set():
                    log.error("%s", problem.en, exc_info=not isinstance(error, Refused | OSError))
                with suppress(Refused), open_contest(self._folder) as contest:
                    contest.save_problem(topic, told := problem)
                self._stopping.wait(_PAUSE_SECONDS)

    def _begin_checks(self, contest: Contest) -> None:
        while self._unchecked:
            upload, error = self._unchecked[0]
            checking.put_back(contest, upload, _cause(error))
            self._unchecked.popleft()
            if _cause(error) != upload.reason:
                name, trace = contest.entrant(upload.entrant).name, not isinstance(error, Refused | OSError) and error
                log.error("The upload of %s stays queued: %s", name, error, exc_info=trace)
        self._checks = [check for check in self._checks if check.is_alive()]
        while len(self._idle_runners) > USUAL_CHECKS:
            self._idle_runners.popleft().close()
        while self._has_room() and (claimed := checking.claim_next(contest)):
            runner = self._idle_runners.pop() if self._idle_runners else PoolRunner(1)
            check = threading.Thread(target=self._check, args=(claimed, runner), daemon=True)
            try:
                check.start()
            except RuntimeError as error:
                self._unchecked.append((claimed, error))
                raise
            self._checks.append(check)
            self._last_check_began = time.monotonic()

    def _has_room(self) -> bool:
        if len(self._checks) < USUAL_CHECKS:
            return True
        # The pause lets the last one's need of memory show.
        is_due = time.monotonic() - self._last_check_began > _SECONDS_BETWEEN_FURTHER_CHECKS
        return is_due and len(self._checks) < MOST_CHECKS and available_mebibytes() > BuildLimits().mebibytes

    def _check(self, upload: Upload, runner: Runner) -> None:
        try:
            with open_contest(self._folder) as contest:
                verdict = checking.check(contest, upload, runner)
                # A signal that stops the whole service reaches a bot first, and is not the bot's failure.
                if not self._stopping.wait(1 if verdict.failure else 0):
                    checking.conclude(contest, upload, verdict)
        except Exception as error:
            self._unchecked.append((upload, error))
        self._idle_runners.append(runner)

    def _play(self, contest: Contest, runner: Runner) -> None:
        begin_if_due(contest, self._clock())
        if (final := contest.final()) and final.standings is None:
            play_final(contest, final, runner)
        elif self._ladder_runs(contest):
            wanted = contest.settings.ladder_games

            def needs_games(version: BotVersion) -> bool:
                return contest.current_games(version) < wanted and self._ladder_runs(contest)

            ladder = Ladder(contest.arena, contest.arena.settings, None)
            ladder.play(runner, needs_games, game_timer(contest))

    def _ladder_runs(self, contest: Contest) -> bool:
        """It gives way to uploads that wait for their turn."""
        gives_way = contest.final_requested or self._stopping.is_set() or contest.next_in_queue()
        return contest.stage(self._clock()) == "open" and not gives_way


def _cause(error: Exception) -> Text:
    return error.text if isinstance(error, LocalizedError) else Text.same(str(error) or repr(error))
