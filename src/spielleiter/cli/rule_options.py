"""The options that choose a game and its rules, generated from the game's declarations.

A command gets them by taking a parameter `chosen: ChosenRules`.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from spielleiter.cli.setting_flags import SettingFlags, option, parameters_besides, with_parameters
from spielleiter.core.game import AnyGame
from spielleiter.core.registry import load_game

DEFAULT_GAME = "lumen"


class ChosenRules(Struct, frozen=True):
    game: AnyGame
    # The profile's name, or that of its file.
    profile: str
    rules: Any
    # What the flags changed in the profile.
    changes: dict[str, Any]
    # Which of "game" and "profile" were given, rather than left to their defaults.
    given: set[str]


def with_rule_flags(command: Callable[..., Any], arguments: Sequence[str]) -> Callable[..., Any]:
    """The command with a flag for every setting of the game that `--game` names among the arguments."""
    if "chosen" not in inspect.signature(command).parameters:
        return command
    game = load_game(named_game(arguments))
    panel = f"Rules of {game.title.en}"
    flags = SettingFlags(game.profiles.declaration, panel, typed=True)

    @functools.wraps(command)
    def with_flags(**values: Any) -> Any:
        given = {name for name in ("game", "profile") if values[name] is not None}
        values.pop("game")
        profile = values.pop("profile") or game.bot_profile
        changes = flags.pop_values(values)
        rules = game.profiles.load(profile, changes)
        chosen = ChosenRules(game.for_rules(rules), game.profiles.label(profile), rules, changes, given)
        return command(chosen=chosen, **values)

    profiles = f"{', '.join(game.profiles.named)} or a .toml file; default: {game.bot_profile or game.profiles.default}"
    parameters = [
        *parameters_besides(command, "chosen"),
        option("game", str, "--game", f"Default: {DEFAULT_GAME}. With --help, shows that game's rules."),
        option("profile", str, "--profile", profiles, panel),
        *flags.parameters(),
    ]
    with_flags.has_rule_flags = True  # type: ignore[attr-defined]
    return with_parameters(with_flags, parameters)


def named_game(arguments: Sequence[str]) -> str:
    name = DEFAULT_GAME
    for argument, following in zip(arguments, [*arguments[1:], DEFAULT_GAME], strict=False):
        if argument == "--game":
            name = following
        elif argument.startswith("--game="):
            name = argument.removeprefix("--game=")
    return name
