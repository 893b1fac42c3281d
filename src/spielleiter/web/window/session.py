"""The window's one running game: starting, playing and saving it. Rounds are played only when the page asks.

A page says which game it shows, and the last round that it has seen. If that is out of date, as in a second tab,
nothing is done: the reply is marked `stale`, and brings the page up to date.
"""

import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.replay import Replay, load_replay
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import MAX_TURNS
from spielleiter.match.history import History
from spielleiter.web.window import refusals
from spielleiter.web.window.live import LiveGame
from spielleiter.web.window.options import GameOptions, GameRequest
from spielleiter.web.window.saved_games import SavedGames, reading

RoundCount = Annotated[int, Meta(ge=0, le=MAX_TURNS)]


class StartRequest(GameRequest, frozen=True):
    """Without `game`, it replaces whichever game is running."""

    game: str | None = None
    seen: RoundCount | None = None


class ResumeRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A new game that goes on after a `round`, by default the last, of a saved game or else of the running one."""

    game: str
    seen: RoundCount
    name: str | None = None
    round: RoundCount | None = None


class PlayRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A request to go on. With 0 `rounds` it only catches up."""

    game: str
    seen: RoundCount
    rounds: RoundCount = 1
    # By people's seats.
    orders: dict[str, Json] = {}
    # Without it, catching up gives the same reply as playing.
    mark_stale: bool = False


class WindowSession:
    def __init__(
        self, options: GameOptions, request: GameRequest, saved_games: SavedGames, on_saved: Callable[[Path], object]
    ) -> None:
        self.saved_games = saved_games
        self._options, self._request, self._on_saved = options, request, on_saved
        # Never held while a bot thinks.
        self._lock = threading.Lock()
        self._game = LiveGame(options.config(request), options.bots(request.seats))
        self._saved_rounds = 0
        self._path: Path | None = None

    def snapshot(self) -> Json:
        with self._lock:
            return self._snapshot()

    def _snapshot(self, **more: Json) -> dict[str, Json]:
        game = self._game
        data = game.constant_data | {"id": game.id, "frames": game.played.frames}
        is_ready = game.started.done() and not game.started.exception()
        return {"film": data, "form": self._options.form(self._request), "ready": is_ready, **more}

    def wait_for_bots(self) -> Json:
        """Returns once they have started or their game has been replaced, and raises if one cannot start."""
        self._game.started.result()
        return {}

    def _is_stale(self, game: str | None, seen: int | None = None) -> bool:
        """Bots play ahead of the page, so only a person's game must have been seen to its last round."""
        is_behind = self._game.waits_for_person and seen not in (None, self._game.played.position.rounds)
        return game not in (None, self._game.id) or is_behind

    def start(self, asked: StartRequest) -> Json:
        with self._lock:
            if self._is_stale(asked.game, asked.seen):
                return self._snapshot(stale=True)
            return self._replace_game(GameRequest(asked.profile, asked.size, asked.seed, asked.seats, asked.changes))

    def resume(self, asked: ResumeRequest) -> Json:
        with self._lock:
            if self._is_stale(asked.game, asked.seen):
                return self._snapshot(stale=True)
            if asked.name is None:
                return self._replace_game(self._request, _history(self._game.played.replay, asked.round))
            path = self.saved_games.path_of(asked.name)
            with reading(path):
                history = _history(load_replay(path), asked.round)
            if path == self._path and self._game.played.position.rounds > self._saved_rounds:
                self._path = None  # The file stays as it is, so the rounds since then go to another.
            return self._replace_game(self._options.request_for(history), history) | {"continues": asked.name}

    def _replace_game(self, request: GameRequest, history: History | None = None) -> dict[str, Json]:
        """Saves the game so far and starts another. If either fails, the old one goes on."""
        fresh = LiveGame(self._options.config(request), self._options.bots(request.seats), history)
        try:
            saved = self._save()
        except Refused:
            fresh.close()
            raise
        self._game.close()
        self._game, self._request, self._path = fresh, request, None
        self._saved_rounds = fresh.played.position.rounds
        return self._snapshot(saved=saved)

    def play(self, asked: PlayRequest) -> Json:
        game = self._game
        is_due = asked.game == game.id and asked.rounds > 0
        is_late = is_due and not game.play(asked.seen, asked.rounds, asked.orders)
        with self._lock:
            if asked.game != self._game.id:
                return self._snapshot(stale=True)
            played = game.played
            reply: dict[str, Json] = {"frames": played.frames[asked.seen + 1 :]}
            if is_late and asked.mark_stale:
                reply["stale"] = True
            if is_due and played.position.is_over:
                game.close()
                try:
                    reply["saved"] = self._save()
                except Refused as error:  # The last rounds must still reach the page.
                    reply |= refusals.reported(error)
            return reply

    def preview(self, asked: PlayRequest) -> Json:
        game = self._game
        return {"frame": game.preview(asked.seen, asked.orders) if asked.game == game.id else None}

    def save(self, game: str | None = None) -> Json:
        with self._lock:
            return self._snapshot(stale=True) if self._is_stale(game) else {"saved": self._save()}

    def _save(self) -> str | None:
        """The file's name; None before the first round. A game that is saved again replaces its own file."""
        replay = self._game.played.replay
        if len(replay.rounds) > self._saved_rounds or (self._path and not self._path.exists()):
            self._path = self.saved_games.save(replay, self._path)
            self._saved_rounds = len(replay.rounds)
            self._on_saved(self._path)
        return self._path.name if self._path else None

    def close(self) -> None:
        """Saves the game and ends its bots."""
        with self._lock, closing(self._game):
            self._save()


def _history(replay: Replay, rounds: int | None) -> History:
    if replay.game != GAME.name:
        raise LocalizedError.of(refusals.NOT_LUMEN)
    if rounds is not None and rounds > len(replay.rounds):
        raise LocalizedError.of(refusals.NO_SUCH_ROUND, rounds=len(replay.rounds))
    history = History.of(replay, len(replay.rounds) if rounds is None else rounds)
    if history.last.is_over:
        raise LocalizedError.of(refusals.OVER)
    return history
