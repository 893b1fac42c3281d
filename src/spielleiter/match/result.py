"""The result of a match: scores, ranks and bots' failures."""

import re
from collections.abc import Mapping

from msgspec import Struct

from spielleiter.core.events import Cause


class Failure(Struct, frozen=True):
    """Why a bot was removed from a match. Round 0 is its start, before it has sent its name."""

    round: int
    cause: Cause
    detail: str
    stderr: list[str] = []

    @property
    def may_be_the_machines(self) -> bool:
        """A busy machine can make a bot late, and one that is short of memory kills it."""
        return self.cause == "timeout" or bool(
            re.match(r"it exited with status 137$|it was ended by signal 9 ", self.detail)
        )

    def __str__(self) -> str:
        return f"out {f'in round {self.round}' if self.round else 'at its start'} ({self.cause}): {self.detail}"


class SeatResult(Struct, frozen=True, omit_defaults=True):
    seat: str
    bot: str
    score: int | float
    rank: int
    statistics: Mapping[str, int | float] = {}
    failure: Failure | None = None


class MatchResult(Struct, frozen=True):
    game: str
    profile: str
    size: int | None
    seed: int
    rounds: int
    seats: list[SeatResult]
