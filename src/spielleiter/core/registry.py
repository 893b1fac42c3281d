"""Finds installed games by their entry points, and imports each on first use."""

import contextlib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from spielleiter.core.errors import BadSetting, Refused, unknown
from spielleiter.core.game import AnyGame

ENTRY_POINT_GROUP = "spielleiter.games"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def game_names() -> list[str]:
    return sorted(_entry_points())


@cache
def load_game(name: str) -> AnyGame:
    """Import a game. Raises `BadSetting` for an unknown name, and `Refused` if the import fails."""
    if name not in _entry_points():
        raise BadSetting(unknown("game", name, game_names()))
    try:
        game: AnyGame = _entry_points()[name].load()
    except ImportError as error:
        raise Refused(f"the game {name} is registered, but cannot be loaded: {error}") from error
    return game


def loadable_games() -> Iterator[AnyGame]:
    """Yield every game that can be imported, so that one broken plug-in does not stop the others."""
    for name in game_names():
        with contextlib.suppress(Refused):
            yield load_game(name)
