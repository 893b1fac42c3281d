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
from spielleiter.lumen.viewer.frames import constant_data, first_frame, round_frame
from spielleiter.match.bots import Bot
from spielleiter.match.game_loop import LabelledPlayer, Match, MatchConfig
from spielleiter.web.viewer.metadata import metadata
from spielleiter.web.window.options import HUMAN

# One request plays rounds for no longer than this, so that the page keeps moving with slow bots.
_REQUEST_SECONDS = 0.1


class _HumanPlayer(Player[State, Orders]):
    """A person's seat."""

    def __init__(self) -> None:
        self.given = Orders()

    def orders(self, state: State) -> Orders:
        return self.given


class LiveGame:
    def __init__(self, config: MatchConfig, bots: Sequence[Bot | None]) -> None:
        """Starts the bots. None seats a person."""
        self.id = secrets.token_hex(8)
        self._humans = {str(seat): _HumanPlayer() for seat, bot in enumerate(bots) if bot is None}
        seated = [bot or LabelledPlayer(HUMAN, self._humans[str(seat)]) for seat, bot in enumerate(bots)]
        self._running = ExitStack()
        self.match = self._running.enter_context(Match(config, seated, record=True))
        labels = {seat: bot.label for seat, bot in self.match.bots.items()}
        start = self.match.position
        self.constant_data = metadata(start, config.profile, config.setup.seed) | constant_data(start, labels)
        self.frames = [first_frame(start)]

    @property
    def persons(self) -> list[str]:
        """The seats of people who are still in the game."""
        return [seat for seat in self._humans if seat not in self.match.failures]

    def play(self, rounds: int, orders: Mapping[str, Json]) -> None:
        """Up to this many rounds; only one if a person plays."""
        given = self._read(orders)
        for seat, human in self._humans.items():
            human.given = given.get(seat, Orders())
        until = time.monotonic() + _REQUEST_SECONDS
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
            if seat not in self._humans:
                raise Refused(unknown("person's seat", seat, self._humans))
        return self.match.position.read_orders(orders)

    def close(self) -> None:
        self._running.close()
