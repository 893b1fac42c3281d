"""The folder of saved games."""

import contextlib
import os
import time
from functools import lru_cache
from itertools import count
from pathlib import Path

from msgspec import Struct

from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError, Refused, printable, quoted
from spielleiter.core.replay import SUFFIXES, Replay, load_replay, save_replay
from spielleiter.lumen.game import GAME
from spielleiter.web.window.refusals import NO_SUCH_GAME, in_german, reported

PAGE_LENGTH = 20
_SUFFIXES = (*SUFFIXES, ".hlt")


class _File(Struct, frozen=True):
    name: str
    saved: float


class SavedGames:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def save(self, replay: Replay, path: Path | None) -> Path:
        """Without a path, to a new file."""
        path = path or self._free_path(replay)
        is_read_only = os.path.isdir(self.folder) and not os.access(self.folder, os.W_OK)  # noqa: PTH112
        cause = "Die Berechtigung fehlt." if is_read_only else "Sie ist zu groß, oder ein Ordner trägt ihren Namen."
        with in_german(f"Die Partie lässt sich nicht in {self.folder} speichern.", cause):
            save_replay(replay, path)
        return path

    def _free_path(self, replay: Replay) -> Path:
        stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-seed-{replay.seed}"
        paths = (self.folder / f"{stem}{f'-{number}' * (number > 1)}.json.gz" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def path_of(self, name: str) -> Path:
        """Only a listed name leads to a file."""
        if name not in [file.name for file in self._files()]:
            raise LocalizedError.of(NO_SUCH_GAME, name=quoted(name, 120))
        return self.folder / name

    def listing(self, pages: int) -> Json:
        """The newest games."""
        files = self._files()
        games = [
            {"name": file.name, "saved": file.saved, **_summary(self.folder / file.name, file.saved)}
            for file in files[: pages * PAGE_LENGTH]
        ]
        return {"folder": printable(str(self.folder)), "games": games, "more": len(files) > len(games)}

    def _files(self) -> list[_File]:
        files = []
        with contextlib.suppress(OSError):  # The folder comes with the first game.
            for path in self.folder.iterdir():
                with contextlib.suppress(OSError):
                    if path.name.lower().endswith(_SUFFIXES) and path.name.isprintable() and path.is_file():
                        files.append(_File(path.name, path.stat().st_mtime))
        return sorted(files, key=lambda file: (file.saved, file.name), reverse=True)


def reading(path: Path) -> contextlib.AbstractContextManager[None]:
    """Words in German why a file in the folder cannot be used."""
    return in_german(
        f"{path.name} lässt sich nicht öffnen.",
        "Die Datei ist beschädigt, verändert oder kein Replay dieser Version. Näheres nennt spielleiter verify.",
    )


@lru_cache(maxsize=4096)
def _summary(path: Path, saved: float) -> dict[str, Json]:
    """`saved` is part of the cache's key, so that a changed file is read again."""
    try:
        with reading(path):
            replay = load_replay(path)
    except Refused as error:
        return reported(error)
    return {
        "profile": replay.profile,
        "seed": replay.seed,
        "rounds": len(replay.rounds),
        "finished": replay.finished,
        "resumable": replay.game == GAME.name and not replay.finished,
        "seats": [
            {"player": replay.players.get(seat, seat), "score": standing.score, "rank": standing.rank}
            for seat, standing in replay.standings.items()
        ],
    }
