"""One game that is under way."""

import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from spielleiter.core.bots import Player
from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused, unknown
from spielleiter.core.replay import Round
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.lumen.state import State
from spielleiter.match.bots import Bot
from spielleiter.match.match import Match, MatchConfig, Seated
from spielleiter.web.viewer.lumen_film import first_frame, lumen_heading, round_frame
from spielleiter.web.window.choices import HUMAN

# Rounds are played in spells no longer than this, so that the page keeps moving with slow bots.
_SPELL_SECONDS = 0.1


class _Helm(Player[State, Orders]):
    """A person's seat."""

    def __init__(self) -> None:
        self.given = Orders()

    def orders(self, state: State) -> Orders:
        return self.given


class LiveGame:
    def __init__(self, terms: MatchConfig, bots: Sequence[Bot | None]) -> None:
        """Starts the bots. None seats a person."""
        self.id = secrets.token_hex(8)
        self._helms = {str(seat): _Helm() for seat, bot in enumerate(bots) if bot is None}
        seated = [bot or Seated(HUMAN, self._helms[str(seat)]) for seat, bot in enumerate(bots)]
        self._running = ExitStack()
        self.match = self._running.enter_context(Match(terms, seated, record=True))
        labels = {seat: bot.label for seat, bot in self.match.bots.items()}
        self.heading = lumen_heading(self.match.position, terms.profile, terms.setup.seed, labels)
        self.frames = [first_frame(self.match.position)]

    @property
    def persons(self) -> list[str]:
        """The seats of people who are still in the game."""
        return [seat for seat in self._helms if seat not in self.match.failures]

    def play(self, rounds: int, orders: Mapping[str, Json]) -> None:
        """Up to this many rounds; only one if a person plays."""
        given = self._read(orders)
        for seat, helm in self._helms.items():
            helm.given = given.get(seat, Orders())
        until = time.monotonic() + _SPELL_SECONDS
        for _ in range(1 if self.persons else rounds):
            if self.match.position.is_over:
                break
            resolution = self.match.step()
            assert isinstance(resolution, LumenResolution)
            self.frames.append(round_frame(self.match.position, resolution, self.match.replay().rounds[-1]))
            if time.monotonic() > until:
                break

    def preview(self, orders: Mapping[str, Json]) -> Json:
        """The frame that people's orders would give if every bot waited, so that the page can warn without rules."""
        after, resolution = self.match.position.advance(self._read(orders))
        assert isinstance(resolution, LumenResolution)
        return round_frame(after, resolution, Round({}, ""))

    def _read(self, orders: Mapping[str, Json]) -> dict[str, Orders]:
        for seat in orders:
            if seat not in self._helms:
                raise Refused(unknown("person's seat", seat, self._helms))
        return self.match.position.read_orders(orders)

    def close(self) -> None:
        self._running.close()
