"""Checks before a series that its external bots start and send their names."""

from collections.abc import Iterable

from spielleiter.core.errors import Refused
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.maps import Series
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.build import losing
from spielleiter.match.result import Failure
from spielleiter.match.sources.errors import BuildFailed, MissingProgram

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
    for bot, built in _prepared(runner, series, [bot for bot in bots if not isinstance(bot, BuiltInBot)]):
        if isinstance(built, BuildFailed):
            errors.append(str(built))
            logs += [f"The build of {bot.label} said:", *built.__notes__] if built.log.strip() else []
        else:
            unchecked.append(built)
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


def built_or_losing(runner: Runner, series: Series, bots: Iterable[Bot]) -> list[Bot]:
    """A bot whose build fails is replaced by one that loses at its start, with that cause."""
    prepared = _prepared(runner, series, bots)
    return [losing(bot.label, built) if isinstance(built, BuildFailed) else built for bot, built in prepared]


def _prepared(runner: Runner, series: Series, bots: Iterable[Bot]) -> list[tuple[Bot, Bot | BuildFailed]]:
    """Each bot with the outcome of its build. Names all programs that this machine lacks at once."""
    prepared: list[tuple[Bot, Bot | BuildFailed]] = []
    missing: list[MissingProgram] = []
    for bot in bots:
        try:
            prepared.append((bot, runner.prepare(bot, series.config.sandbox)))
        except BuildFailed as error:
            prepared.append((bot, error))
        except MissingProgram as error:
            missing.append(error)
    if missing:
        refusal = Refused(f"{'. '.join(map(str, missing))}. Install what is missing, or leave such a bot out")
        refusal.__notes__ = [line for error in missing for line in getattr(error, "__notes__", ())]
        raise refusal
    return prepared


def _describe(failure: Failure) -> str:
    advice = " (see --start-time-limit)" if failure.cause == "timeout" else ""
    stderr = " | ".join(line.strip() for line in failure.stderr[-4:] if line.strip(" ^~"))
    return f"{failure.detail}{advice}" + (f"; its last words: {stderr}" if stderr else "")
