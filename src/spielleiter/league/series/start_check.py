"""Checks before a series that its external bots start and send their names."""

from collections.abc import Iterable

from spielleiter.core.errors import Refused
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.maps import Series
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.result import Failure

_ATTEMPTS = 3


class CannotStart(Refused):
    """Some bots failed before sending their names."""


def check_bots_start(runner: Runner, series: Series, bots: Iterable[Bot]) -> None:
    """Refuses bots that time out at the start or fail on every map tried. Others just lose the games they fail in."""
    filler = find_bot(series.config.game, next(iter(series.config.game.bots)))

    def job_for(bot: Bot, number: int) -> MatchJob:
        setup = series.setup(number)
        seated = [filler] * setup.seats
        seated[number % setup.seats] = bot
        return MatchJob(series.config, setup, tuple(seated), start_only=True)

    unchecked: list[Bot] = [bot for bot in bots if not isinstance(bot, BuiltInBot)]
    errors = []
    for number in range(_ATTEMPTS):
        jobs, unchecked = [job_for(bot, number) for bot in unchecked], []
        for job, outcome in runner.play(jobs):
            for bot, seat in zip(job.bots, outcome.result.seats, strict=True):
                if not seat.failure or seat.failure.cause == "flood":
                    continue
                if seat.failure.cause == "timeout" or number == _ATTEMPTS - 1:
                    errors.append(f"{bot.label} cannot start: {_describe(seat.failure)}")
                else:
                    unchecked.append(bot)
    if errors:
        raise CannotStart(". ".join(errors))


def _describe(failure: Failure) -> str:
    advice = " (see --start-time-limit)" if failure.cause == "timeout" else ""
    stderr = " | ".join(line.strip() for line in failure.stderr[-4:] if line.strip(" ^~"))
    return f"{failure.detail}{advice}" + (f"; its last words: {stderr}" if stderr else "")
