"""A bot's parameters, whatever kind of bot it is."""

import contextlib
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from spielleiter.core.bots import Parameter
from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused
from spielleiter.core.game import AnyGame
from spielleiter.match.bots import Bot, BuiltInBot, CommandBot
from spielleiter.match.ranges import check_ranges
from spielleiter.match.trained import Trained, write_trained


def declared_parameters(game: AnyGame, bot: Bot) -> Mapping[str, Parameter]:
    """For a Python bot, this runs the file's top level in this process."""
    if isinstance(bot, BuiltInBot):
        return game.bots[bot.choice.name].parameters
    if isinstance(bot, CommandBot):
        return bot.ranges
    api = game.python_bots()
    if not (api and bot.uses_api):
        return {}
    try:
        with contextlib.redirect_stdout(sys.stderr):
            declared = api.declared_parameters(Path(bot.path))
    except Refused:
        raise
    except (Exception, SystemExit) as error:
        raise Refused(f"{bot.path} cannot be loaded: {type(error).__name__}: {error}") from None
    check_ranges(declared, bot.path)
    return declared


def given_parameters(bot: Bot) -> Mapping[str, float]:
    return bot.choice.parameters if isinstance(bot, BuiltInBot) else bot.parameters


def save_trained(game: AnyGame, bot: Bot, path: Path, training: Json = None, compact: bool = False) -> None:
    """Write the file from which `find_bot` makes this bot again."""
    values = dict(given_parameters(bot))
    if isinstance(bot, BuiltInBot):
        trained = Trained(game=game.name, kind="built_in", bot=bot.choice.name, parameters=values, training=training)
    else:
        origin = bot.folder if isinstance(bot, CommandBot) else bot.path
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
