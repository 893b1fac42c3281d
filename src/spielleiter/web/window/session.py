"""The window's one running game, and what becomes of it. The page sets the pace: nothing is played unless it asks."""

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
from spielleiter.web.window.choices import Menu, Wish
from spielleiter.web.window.live import LiveGame
from spielleiter.web.window.shelf import Shelf

# How long closing waits for a bot that is still thinking.
_PATIENCE_SECONDS = 3


class Turn(Struct, frozen=True, forbid_unknown_fields=True):
    """A page's request to go on from the last round that it has `seen` of the game with this id."""

    game: str
    seen: Annotated[int, Meta(ge=0, le=MAX_TURNS)]
    rounds: Annotated[int, Meta(ge=1, le=MAX_TURNS)] = 1
    # By people's seats.
    orders: dict[str, Json] = {}


class Session:
    def __init__(self, menu: Menu, wish: Wish, shelf: Shelf, on_saved: Callable[[Path], object]) -> None:
        self.shelf = shelf
        self._menu, self._wish, self._on_saved = menu, wish, on_saved
        self._lock = threading.Lock()
        self._game = self._started(wish)
        self._saved_rounds = 0
        self._path: Path | None = None

    def _started(self, wish: Wish) -> LiveGame:
        return LiveGame(self._menu.terms(wish), self._menu.bots(wish.seats))

    def whole(self) -> Json:
        with self._lock:
            return self._whole()

    def _whole(self) -> dict[str, Json]:
        game = self._game
        film = game.heading | {"id": game.id, "frames": list(game.frames)}
        return {"film": film, "form": self._menu.form(self._wish)}

    def start(self, wish: Wish) -> Json:
        """Saves the game so far and starts another. If either fails, the old one goes on."""
        with self._lock:
            fresh = self._started(wish)
            try:
                saved = self._save()
            except Refused:
                fresh.close()
                raise
            self._game.close()
            self._game, self._wish, self._saved_rounds, self._path = fresh, wish, 0, None
            return self._whole() | {"saved": saved}

    def play(self, turn: Turn) -> Json:
        """A page that is behind, such as a second tab, only catches up: its orders were meant for an earlier round."""
        with self._lock:
            game = self._game
            if turn.game != game.id:
                return self._whole()
            if self._is_current(turn):
                game.play(turn.rounds, turn.orders)
            reply: dict[str, Json] = {"frames": game.frames[turn.seen + 1 :]}
            if game.match.position.is_over:
                game.close()
                try:
                    reply["saved"] = self._save()
                except Refused as error:  # The last rounds must still reach the page.
                    reply["error"] = str(error)
            return reply

    def preview(self, turn: Turn) -> Json:
        with self._lock:
            return {"frame": self._game.preview(turn.orders) if self._is_current(turn) else None}

    def _is_current(self, turn: Turn) -> bool:
        position = self._game.match.position
        return turn.game == self._game.id and turn.seen == position.rounds and not position.is_over

    def save(self) -> Json:
        with self._lock:
            return {"saved": self._save()}

    def _save(self) -> str | None:
        """The file's name; None before the first round. A game that is saved again replaces its own file."""
        replay = self._game.match.replay()
        if len(replay.rounds) > self._saved_rounds:
            self._path = self._path or self.shelf.free_path(replay)
            save_replay(replay, self._path)
            self._saved_rounds = len(replay.rounds)
            self._on_saved(self._path)
        return self._path.name if self._path else None

    def close(self) -> None:
        """Saves the game and ends its bots."""
        is_idle = False
        try:
            is_idle = self._lock.acquire(timeout=_PATIENCE_SECONDS)
        finally:
            # A round that still waits for a bot has changed nothing, so the game can be saved even then.
            # Its bots belong to that round's thread; they die with this process.
            with closing(self._game) if is_idle else nullcontext():
                self._save()
