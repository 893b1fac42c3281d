"""The window's one running game: starting, playing and saving it. Rounds are played only when the page asks."""

import threading
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused
from spielleiter.core.replay import save_replay
from spielleiter.lumen.rules import MAX_TURNS
from spielleiter.web.window.live import LiveGame
from spielleiter.web.window.options import GameOptions, GameRequest
from spielleiter.web.window.saved_games import SavedGames

# How long closing waits for a bot that is still thinking.
_CLOSE_TIMEOUT_SECONDS = 3


class PlayRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A page's request to go on from the last round that it has `seen` of the game with this id."""

    game: str
    seen: Annotated[int, Meta(ge=0, le=MAX_TURNS)]
    rounds: Annotated[int, Meta(ge=1, le=MAX_TURNS)] = 1
    # By people's seats.
    orders: dict[str, Json] = {}


class WindowSession:
    def __init__(
        self, options: GameOptions, request: GameRequest, saved_games: SavedGames, on_saved: Callable[[Path], object]
    ) -> None:
        self.saved_games = saved_games
        self._options, self._request, self._on_saved = options, request, on_saved
        self._lock = threading.Lock()
        self._game = self._start_game(request)
        self._saved_rounds = 0
        self._path: Path | None = None

    def _start_game(self, request: GameRequest) -> LiveGame:
        return LiveGame(self._options.config(request), self._options.bots(request.seats))

    def snapshot(self) -> Json:
        with self._lock:
            return self._snapshot()

    def _snapshot(self) -> dict[str, Json]:
        game = self._game
        data = game.constant_data | {"id": game.id, "frames": list(game.frames)}
        return {"film": data, "form": self._options.form(self._request)}

    def start(self, request: GameRequest) -> Json:
        """Saves the game so far and starts another. If either fails, the old one goes on."""
        with self._lock:
            fresh = self._start_game(request)
            try:
                saved = self._save()
            except Refused:
                fresh.close()
                raise
            self._game.close()
            self._game, self._request, self._saved_rounds, self._path = fresh, request, 0, None
            return self._snapshot() | {"saved": saved}

    def play(self, request: PlayRequest) -> Json:
        """A page that is behind, such as a second tab, only catches up: its orders were meant for an earlier round."""
        with self._lock:
            game = self._game
            if request.game != game.id:
                return self._snapshot()
            if self._is_current(request):
                game.play(request.rounds, request.orders)
            reply: dict[str, Json] = {"frames": game.frames[request.seen + 1 :]}
            if game.match.position.is_over:
                game.close()
                try:
                    reply["saved"] = self._save()
                except Refused as error:  # The last rounds must still reach the page.
                    reply["error"] = str(error)
            return reply

    def preview(self, request: PlayRequest) -> Json:
        with self._lock:
            return {"frame": self._game.preview(request.orders) if self._is_current(request) else None}

    def _is_current(self, request: PlayRequest) -> bool:
        position = self._game.match.position
        return request.game == self._game.id and request.seen == position.rounds and not position.is_over

    def save(self) -> Json:
        with self._lock:
            return {"saved": self._save()}

    def _save(self) -> str | None:
        """The file's name; None before the first round. A game that is saved again replaces its own file."""
        replay = self._game.match.replay()
        if len(replay.rounds) > self._saved_rounds:
            self._path = self._path or self.saved_games.free_path(replay)
            save_replay(replay, self._path)
            self._saved_rounds = len(replay.rounds)
            self._on_saved(self._path)
        return self._path.name if self._path else None

    def close(self) -> None:
        """Saves the game and ends its bots."""
        is_idle = False
        try:
            is_idle = self._lock.acquire(timeout=_CLOSE_TIMEOUT_SECONDS)
        finally:
            # A round that still waits for a bot has changed nothing, so the game can be saved even then.
            # Its bots belong to that round's thread; they die with this process.
            with closing(self._game) if is_idle else nullcontext():
                self._save()
