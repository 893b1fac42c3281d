"""Says which game has a flag, a setting or a profile that the chosen game lacks."""

from collections.abc import Callable, Collection

from spielleiter.core.errors import UnknownName, one_of
from spielleiter.core.game import AnyGame
from spielleiter.core.registry import loadable_games
from spielleiter.core.settings import settings_of


def about_flag(flag: str, chosen: str) -> str | None:
    """The whole message for a flag that `chosen` does not know, if it is a setting of another game."""
    names = {flag.removeprefix(prefix).replace("-", "_") for prefix in ("--", "--no-")}
    owners = [game.name for game in loadable_games() if not names.isdisjoint(_settings(game))]
    if not owners or chosen in owners:
        return None
    advice = one_of(f"--game {owner}" for owner in owners)
    return f"{flag} is a setting of {' and '.join(owners)}, not of {chosen}; it needs {advice}"


def hint_for(error: BaseException | None) -> str:
    """What to add to a refusal that goes back to another game's setting or profile."""
    while error and not isinstance(error, UnknownName):
        error = error.__context__
    if not isinstance(error, UnknownName):
        return ""
    games, name = list(loadable_games()), str(error.name).lower()
    for kind, names_of in _KINDS.items():
        is_about_a_game = any(list(names_of(game)) == error.valid for game in games)
        owners = [game.name for game in games if name in names_of(game)]
        if is_about_a_game and owners and name not in error.valid:
            return f". {name} is a {kind} of {' and '.join(owners)}"
    return ""


def _settings(game: AnyGame) -> Collection[str]:
    return settings_of(game.profiles.declaration)


_KINDS: dict[str, Callable[[AnyGame], Collection[str]]] = {
    "setting": _settings,
    "profile": lambda game: game.profiles.named,
}
