"""Games by name. Each is loaded when it is first asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from spielleiter.core.errors import BadSetting, unknown
from spielleiter.core.game import AnyGame

ENTRY_POINT_GROUP = "spielleiter.games"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def game_names() -> list[str]:
    return sorted(_entry_points())


@cache
def load_game(name: str) -> AnyGame:
    if name not in _entry_points():
        raise BadSetting(unknown("game", name, game_names()))
    game: AnyGame = _entry_points()[name].load()
    return game
