"""Which bot is meant, and the form in which a seat stores it."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from spielleiter.core.bots import Choice
from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.postal import AnyPostal
from spielleiter.match.bots import Bot, BuiltInBot, find_bot, restored
from spielleiter.match.build import built
from spielleiter.table.model.messages import absence
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table


class ChosenBot(Struct, frozen=True):
    # Players read it, so it is never a path or a command.
    name: str
    stored: dict[str, Any]


def built_in_bot(game: AnyPostal, name: str) -> ChosenBot:
    """For pages, settings and players files, which must never name a file or a command."""
    known = next((each for each in game.bots if each.casefold() == name.strip().casefold()), None)
    if known is None:
        raise LocalizedError.of(absence.NOT_BUILT_IN, name=quoted(name), bots=", ".join(game.bots))
    return ChosenBot(known, msgspec.to_builtins(BuiltInBot(known, Choice(known))))


def any_bot(game: AnyPostal, argument: str) -> ChosenBot:
    """For the command line. The bot will run in the current folder, wherever a tick is started."""
    bot = find_bot(game, argument)
    built(bot, None)  # A build should fail now, and not at a deadline.
    if not isinstance(bot, BuiltInBot):
        bot = structs.replace(bot, folder=bot.folder or str(Path.cwd()))
    is_named = argument in game.bots or bot.label != argument
    return ChosenBot(bot.label if is_named else absence.BOT.en, msgspec.to_builtins(bot))


def stand_in(game: AnyPostal, setting: str | None) -> ChosenBot:
    return built_in_bot(game, setting or game.stand_in_bot or game.default_bots[0])


def bot_for(table: Table, seat: Seat) -> Bot:
    """The seat's own bot, or else the table's stand-in."""
    bot: Bot = msgspec.convert(seat.bot or stand_in(table.game, table.settings.stand_in).stored, Bot)
    return restored(table.game, bot)
