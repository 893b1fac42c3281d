"""One game that is under way. It can be shown, saved and ended at any time, also while its bots start or think."""

import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import wait
from contextlib import ExitStack, suppress

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.bots import Player
from spielleiter.core.codec import Json
from spielleiter.core.position import Position
from spielleiter.core.replay import Replay, Round
from spielleiter.core.text import Text
from spielleiter.lumen.engine.codes import STILL_IN
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.lumen.state import State
from spielleiter.lumen.viewer.frames import replay_data, round_frame
from spielleiter.match.bots import Bot
from spielleiter.match.game_loop import LabelledPlayer, Match, MatchConfig
from spielleiter.match.history import History
from spielleiter.match.time_limits import Interrupted
from spielleiter.web.viewer.metadata import metadata
from spielleiter.web.window.options import HUMAN
from spielleiter.web.window.refusals import in_german, not_offered
from spielleiter.web.window.threads import in_daemon_thread

# One request plays rounds for no longer than this, so that the page keeps moving with slow bots.
_REQUEST_SECONDS = 0.1
# A bot that cannot be started within this time leaves the old game running. Slower ones go on starting or building.
START_SECONDS = 0.5
# Only a built-in bot that is being compiled cannot be interrupted, and its match is closed when it is done.
_CLOSE_SECONDS = 3


class _HumanPlayer(Player[State, Orders]):
    """A person's seat."""

    def __init__(self) -> None:
        self.given = Orders()

    def orders(self, state: State) -> Orders:
        given, self.given = self.given, Orders()
        return given


class Played(Struct, frozen=True):
    """The rounds that are complete. A round that is under way changes nothing in it."""

    position: Position
    replay: Replay
    frames: list[Json]


class LiveGame:
    def __init__(self, config: MatchConfig, bots: Sequence[Bot | None], history: History | None = None) -> None:
        """Starts the bots. None seats a person."""
        self.id = secrets.token_hex(8)
        self._humans = {str(seat): _HumanPlayer() for seat, bot in enumerate(bots) if bot is None}
        seated = [bot or LabelledPlayer(HUMAN, self._humans[str(seat)]) for seat, bot in enumerate(bots)]
        self._stop, self._using_match, self._running = threading.Event(), threading.Lock(), ExitStack()
        self._match = Match(config, seated, record=True, history=history, stop=self._stop)
        data = replay_data(self._match.replay())
        self._publish(data.pop("frames"))
        self.constant_data = metadata(self._match.position, config.profile, config.setup.seed) | data
        self.started = in_daemon_thread(self._start_bots)
        if wait([self.started], START_SECONDS).done:
            self.started.result()

    def _start_bots(self) -> None:
        with self._using_match, suppress(Interrupted), in_german("Ein Bot lässt sich nicht starten."):
            if not self._stop.is_set():
                self._running.enter_context(self._match)

    def _publish(self, frames: list[Json]) -> None:
        replay = self._match.replay()
        self.played = Played(self._match.position, replace(replay, rounds=list(replay.rounds)), frames)

    @property
    def waits_for_person(self) -> bool:
        """Whether a person is in the game, and has a ship or the money for one."""
        position = self.played.position
        state: State = position.state
        with_ships, left = {ship.fleet for ship in state.ships}, state.per_fleet("last_alive")
        return not position.is_over and any(
            left[fleet] == STILL_IN and (fleet in with_ships or state.banks[fleet] >= position.rules.ship_cost)
            for fleet in map(int, self._humans)
        )

    def play(self, seen: int, rounds: int, orders: Mapping[str, Json]) -> bool:
        """Up to this many rounds, or until a person is to order. False if round `seen` is no longer the last."""
        if not self._is_at(seen):
            return False
        self.started.result()
        with self._using_match, suppress(Interrupted):
            if not self._is_at(seen):
                return False
            for seat, given in self._read(orders).items():
                self._humans[seat].given = given
            until = time.monotonic() + _REQUEST_SECONDS
            for _ in range(rounds):
                resolution = self._match.step()
                assert isinstance(resolution, LumenResolution)
                frame = round_frame(self._match.position, resolution, self._match.replay().rounds[-1])
                self._publish([*self.played.frames, frame])
                if self._match.position.is_over or self.waits_for_person or time.monotonic() > until:
                    break
        return True

    def _is_at(self, seen: int) -> bool:
        position = self.played.position
        return position.rounds == seen and not position.is_over and not self._stop.is_set()

    def preview(self, seen: int, orders: Mapping[str, Json]) -> Json:
        """The frame that people's orders would give if every bot waited, so that the page can warn without rules."""
        position = self.played.position
        if position.rounds != seen or position.is_over:
            return None
        after, resolution = position.advance(self._read(orders))
        assert isinstance(resolution, LumenResolution)
        return round_frame(after, resolution, Round({}, ""))

    def _read(self, orders: Mapping[str, Json]) -> dict[str, Orders]:
        for seat in orders:
            if seat not in self._humans:
                raise not_offered(Text("person's seat", "Einen Menschen auf Platz"), seat, self._humans)
        with in_german("Die Befehle sind nicht lesbar."):
            return self.played.position.read_orders(orders)

    def close(self) -> None:
        """Gives up a round that is under way, and ends the bots."""
        self._stop.set()
        wait([in_daemon_thread(self._end_bots)], _CLOSE_SECONDS)

    def _end_bots(self) -> None:
        with self._using_match:
            self._running.close()
