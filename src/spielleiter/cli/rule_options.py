"""The options that choose a game and its rules, generated from the game's declarations.

A command gets them by taking a parameter `chosen: ChosenRules`.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from msgspec import Struct

from spielleiter.core.game import AnyGame
from spielleiter.core.registry import load_game
from spielleiter.core.settings import Setting, settings_of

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
    own = inspect.signature(command, eval_str=True).parameters
    if "chosen" not in own:
        return command
    game = load_game(_named_game(arguments))
    declared = settings_of(game.profiles.declaration)

    @functools.wraps(command)
    def with_flags(**values: Any) -> Any:
        given = {name for name in ("game", "profile") if values[name] is not None}
        values.pop("game")
        profile = values.pop("profile") or game.bot_profile
        changes = {name: value for name in declared if (value := values.pop(f"rule_{name}")) is not None}
        rules = game.profiles.load(profile, changes)
        return command(chosen=ChosenRules(game, game.profiles.label(profile), rules, changes, given), **values)

    panel = f"Rules of {game.title.en}"
    profiles = f"{', '.join(game.profiles.named)} or a .toml file; default: {game.bot_profile or game.profiles.default}"
    parameters = [
        *(parameter for parameter in own.values() if parameter.name != "chosen"),
        _option("game", str, "--game", f"Default: {DEFAULT_GAME}. With --help, shows that game's rules.", None),
        _option("profile", str, "--profile", profiles, panel),
        *(_flag(setting, panel) for setting in declared.values()),
    ]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def _named_game(arguments: Sequence[str]) -> str:
    name = DEFAULT_GAME
    for argument, following in zip(arguments, [*arguments[1:], DEFAULT_GAME], strict=False):
        if argument == "--game":
            name = following
        elif argument.startswith("--game="):
            name = argument.removeprefix("--game=")
    return name


def _flag(setting: Setting, panel: str) -> inspect.Parameter:
    dashed = setting.name.replace("_", "-")
    if setting.kind is bool:
        return _option(f"rule_{setting.name}", bool, f"--{dashed}/--no-{dashed}", setting.help.en, panel)
    text = f"{setting.help.en} ({setting.valid_values.removeprefix('a whole number from ')})"
    return _option(f"rule_{setting.name}", setting.kind, f"--{dashed}", text, panel)


def _option(name: str, kind: Any, flag: str, text: str, panel: str | None) -> inspect.Parameter:
    option = typer.Option(flag, help=text, rich_help_panel=panel, show_default=False)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )
