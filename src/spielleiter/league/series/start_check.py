"""Checks before a series that its external bots start and send their names."""

from collections.abc import Iterable

from spielleiter.core.errors import Refused
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.series import Series
from spielleiter.match.bots import Bot, BuiltInBot, find_bot
from spielleiter.match.result import Failure

_TRIALS = 3


class CannotStart(Refused):
    """Some bots never got as far as giving their names."""


def check_bots_start(runner: Runner, series: Series, bots: Iterable[Bot]) -> None:
    """Refuse bots that cannot start at all. One that only stumbles on some maps will lose those games instead."""
    stand_in = find_bot(series.conditions.game, next(iter(series.conditions.game.bots)))

    def trial(bot: Bot, number: int) -> MatchJob:
        setup = series.setup(number)
        seated = [stand_in] * setup.seats
        seated[number % setup.seats] = bot
        return MatchJob(series.conditions, setup, tuple(seated), trial=True)

    suspects: list[Bot] = [bot for bot in bots if not isinstance(bot, BuiltInBot)]
    complaints = []
    for number in range(_TRIALS):
        trials, suspects = [trial(bot, number) for bot in suspects], []
        for fixture, outcome in runner.play(trials):
            for bot, seat in zip(fixture.bots, outcome.result.seats, strict=True):
                if not seat.failure or seat.failure.cause == "flood":
                    continue
                if seat.failure.cause == "timeout" or number == _TRIALS - 1:
                    complaints.append(f"{bot.label} cannot start: {_cause(seat.failure)}")
                else:
                    suspects.append(bot)
    if complaints:
        raise CannotStart(". ".join(complaints))


def _cause(failure: Failure) -> str:
    advice = " (see --start-time-limit)" if failure.cause == "timeout" else ""
    said = " | ".join(line.strip() for line in failure.stderr[-4:] if line.strip(" ^~"))
    return f"{failure.detail}{advice}" + (f"; its last words: {said}" if said else "")
