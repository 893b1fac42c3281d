"""The referee's side of `core.support.bot_clock`: a bot's clock stands while Spielleiter's code compiles in it."""

import os
import sys
from functools import cache

from spielleiter.core.support.bot_clock import COMPILING, PIPE_VARIABLE, RESUME, STOP

# The referee cannot check what a bot reports, so the time is limited for each game.
SECONDS_TO_COMPILE = 180.0
SECONDS_TO_LOAD = 20.0


class CompileAllowance:
    """A pipe on which one bot stops and resumes its clock, and the seconds for which it may still do so."""

    def __init__(self, seconds: float) -> None:
        self.seconds_left = seconds
        self.descriptor, self.bot_descriptor = os.pipe()
        self.environment = {PIPE_VARIABLE: f"{self.bot_descriptor}:{os.fstat(self.bot_descriptor).st_ino}"}
        self._open_stops = 0

    def read(self) -> None:
        messages = os.read(self.descriptor, 65536)
        self._open_stops += messages.count(STOP) - messages.count(RESUME)
        if COMPILING in messages:
            _announce()

    @property
    def available(self) -> float:
        """How much longer the clock stands if the bot reports nothing more."""
        return self.seconds_left if self._open_stops > 0 else 0.0

    def close(self) -> None:
        os.close(self.descriptor)
        os.close(self.bot_descriptor)


@cache
def _announce() -> None:
    print("Spielleiter: compiling the engine for a bot, whose clock stands meanwhile", file=sys.stderr, flush=True)
