"""Checks before a series that its external bots start and send their names."""

from collections.abc import Iterable

from spielleiter.core.errors import Refused
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.maps import Series
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.build import losing
from spielleiter.match.result import Failure
from spielleiter.match.sources.errors import BuildFailed

_ATTEMPTS = 3


class CannotStart(Refused):
    """Some bots could not be built, or failed before sending their names. The notes hold the builds' logs."""


def check_bots_start(runner: Runner, series: Series, bots: Iterable[Bot]) -> None:
    """Refuses bots that time out at the start or fail on every map tried. Others just lose the games they fail in."""
    filler = find_bot(series.config.game, next(iter(series.config.game.bots)))

    def job_for(bot: Bot, number: int) -> MatchJob:
        setup = series.setup(number)
        seated = [filler] * setup.seats
        seated[number % setup.seats] = bot
        return MatchJob(series.config, setup, tuple(seated), start_only=True)

    unchecked: list[Bot] = []
    errors, logs = [], []
    for bot in bots:
        try:
            if not isinstance(bot, BuiltInBot):
                unchecked.append(runner.prepare(bot, series.config.sandbox))
        except BuildFailed as error:
            errors.append(str(error))
            logs += [f"The build of {bot.label} said:", *error.__notes__] if error.log.strip() else []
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
        refusal = CannotStart(". ".join(errors))
        refusal.__notes__ = logs
        raise refusal


def built_or_losing(runner: Runner, series: Series, bot: Bot) -> Bot:
    """A bot whose build fails is replaced by one that loses at its start, with that cause."""
    try:
        return runner.prepare(bot, series.config.sandbox)
    except BuildFailed as error:
        return losing(bot, error)


def _describe(failure: Failure) -> str:
    advice = " (see --start-time-limit)" if failure.cause == "timeout" else ""
    stderr = " | ".join(line.strip() for line in failure.stderr[-4:] if line.strip(" ^~"))
    return f"{failure.detail}{advice}" + (f"; its last words: {stderr}" if stderr else "")
