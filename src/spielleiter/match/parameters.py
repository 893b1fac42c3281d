"""Reads and saves the parameters of any kind of bot."""

import os
from collections.abc import Mapping
from pathlib import Path

from spielleiter.core.bots import Parameter
from spielleiter.core.codec import Json
from spielleiter.core.game import AnyGame
from spielleiter.core.referee.trained import Trained, write_trained
from spielleiter.match.bots import Bot, BuiltInBot, CommandBot
from spielleiter.match.parameter_query import query_parameters
from spielleiter.match.sandbox import Sandbox


def declared_parameters(
    game: AnyGame, bot: Bot, seconds: float | None = None, sandbox: Sandbox | None = None
) -> Mapping[str, Parameter]:
    """The parameters that can be tuned. `seconds` limits how long a Python bot may take to load."""
    if isinstance(bot, BuiltInBot):
        return game.bots[bot.choice.name].parameters
    if isinstance(bot, CommandBot):
        return bot.ranges
    return query_parameters(game, bot, seconds, sandbox) if bot.uses_api else {}


def given_parameters(bot: Bot) -> Mapping[str, float]:
    return bot.choice.parameters if isinstance(bot, BuiltInBot) else bot.parameters


def save_trained(game: AnyGame, bot: Bot, path: Path, training: Json = None, compact: bool = False) -> None:
    """Write the file from which `find_bot` makes this bot again."""
    values = dict(given_parameters(bot))
    if isinstance(bot, BuiltInBot):
        trained = Trained(game=game.name, kind="built_in", bot=bot.choice.name, parameters=values, training=training)
    else:
        origin = (bot.origin or bot.folder) if isinstance(bot, CommandBot) else bot.path
        assert origin, "a bare command has no parameters"
        trained = Trained(
            game=game.name,
            kind="folder" if isinstance(bot, CommandBot) else "python",
            bot=Path(os.path.relpath(origin, path.parent.resolve())).as_posix(),
            origin=origin,
            parameters=values,
            training=training,
        )
    write_trained(trained, path, compact)
