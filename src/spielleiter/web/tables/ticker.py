"""A background thread that runs ticks while the pages are served."""

import logging
import threading

from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.times import Clock
from spielleiter.table.model.store import open_store
from spielleiter.table.schedule.bot_orders import start_bots
from spielleiter.table.schedule.tick import tick

# However often it is woken, the mail server is asked no more often than this.
REST_SECONDS = 5
_STOP_TIMEOUT_SECONDS = 3
log = logging.getLogger(__name__)


class Ticker:
    """With an interval of 0 it never ticks."""

    def __init__(self, clock: Clock, interval: float) -> None:
        self.interval = interval
        self._clock = clock
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="tick", daemon=True)

    def start(self) -> None:
        if self.interval:
            self._thread.start()

    def wake(self) -> None:
        """Asks for a tick before the interval is over."""
        self._woken.set()

    def stop(self) -> None:
        """A tick that hangs on the mail server is abandoned, and the next start completes its work."""
        self._stopped.set()
        self._woken.set()
        if self._thread.is_alive():
            self._thread.join(_STOP_TIMEOUT_SECONDS)

    def _run(self) -> None:
        told: list[str] = []
        rest = min(REST_SECONDS, self.interval)
        while not self._stopped.is_set():
            problems = self._tick()
            for problem in problems:
                if problem not in told:
                    log.warning("tick: %s", printable(problem))
            told = problems
            if not self._stopped.wait(rest):
                self._woken.wait(self.interval - rest)
                self._woken.clear()

    def _tick(self) -> list[str]:
        try:
            with open_store() as store:
                result = tick(store, self._clock)
                start_bots(store, self._clock, self.wake)
                return [text.en for text in (*result.problems, *result.news)]
        except Refused as error:
            return [str(error)]
        except Exception:
            log.exception("the tick failed, and will be tried again")
            return []
