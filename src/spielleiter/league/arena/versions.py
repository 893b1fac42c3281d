"""Freezing bots into an arena, and finding them there again."""

import shutil
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable
from spielleiter.core.game import AnyGame
from spielleiter.league.arena.store import Arena, ArenaSettings, Version
from spielleiter.league.execution.bundle import BotBundle, moved
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.labels import numbered
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.match.bot_files import folder_of
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot, find_bot
from spielleiter.match.tuning import given_parameters, save_trained

_BOTS = "bots"


def add_versions(arena: Arena, settings: ArenaSettings, sources: Sequence[str], runner: Runner) -> list[Version]:
    """All or none. A name that is taken gets a number, and a retired version that is added again comes back."""
    arena.check_fits(settings.series)
    series = settings.series.series()
    game = series.conditions.game
    bots = [find_bot(game, source) for source in sources]
    made: set[Path] = set()
    try:
        frozen = [_freeze(arena, game, bot, made) for bot in bots]
        # The copies are tried, since a file that they lack would not be missed in the originals.
        check_bots_start(
            runner, series, [_thaw(arena, game, bot.label, copy) for bot, copy in zip(bots, frozen, strict=True)]
        )
        with arena.database.transaction():
            arena.configure(settings)
            return [_enter(arena, *row) for row in zip([bot.label for bot in bots], sources, frozen, strict=True)]
    except Refused:
        for path in made:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        raise


def _freeze(arena: Arena, game: AnyGame, bot: Bot, made: set[Path]) -> str:
    """Notes in `made` what it had to create."""
    if isinstance(bot, BuiltInBot):
        frozen = bot.choice.name
    else:
        if arena.folder.is_relative_to(folder_of(bot)) and not isinstance(bot, PythonBot):
            raise Refused(f"the arena lies inside the folder of {bot.label}, and would be frozen with it; use --dir")
        if isinstance(bot, PythonBot) and not Path(bot.path).name.isprintable():
            raise Refused(f"the name of {bot.path} is not UTF-8 or has control characters; rename the file")
        parcel = BotBundle.of(bot)
        frozen = f"{_BOTS}/{parcel.name}"
        if not (arena.folder / frozen).exists():
            made.add(arena.folder / frozen)
            parcel.unpack(arena.folder / _BOTS)
        bot = moved(bot, arena.folder / frozen)
        if isinstance(bot, PythonBot):
            frozen += f"/{Path(bot.path).name}"
    if parameters := sorted(given_parameters(bot).items()):
        frozen = f"{_BOTS}/{blake2b(repr((frozen, parameters)).encode(), digest_size=8).hexdigest()}.json"
        if not (arena.folder / frozen).exists():
            made.add(arena.folder / frozen)
            save_trained(game, bot, arena.folder / frozen)
    return frozen


def _enter(arena: Arena, label: str, source: str, frozen: str) -> Version:
    taken = {version.name: version for version in arena.versions()}
    name = next(name for name in numbered(label) if name not in taken or taken[name].frozen == frozen)
    if name not in taken:
        return arena.add(name, printable(source), frozen)
    if not taken[name].retired:
        raise Refused(f"{name} is already in the arena, and unchanged; to have it twice, name it: NAME=BOT")
    return arena.set_retired(name, False)


def argument_for(arena: Arena, frozen: str) -> str:
    """The BOT that plays a frozen version."""
    return str(arena.folder / frozen) if frozen.startswith(f"{_BOTS}/") else frozen


def bot_of(arena: Arena, game: AnyGame, version: Version) -> Bot:
    try:
        return _thaw(arena, game, version.name, version.frozen)
    except Refused as error:
        raise Refused(f"the frozen copy of {version.name} is unusable, so retire it: {error}") from None


def _thaw(arena: Arena, game: AnyGame, label: str, frozen: str) -> Bot:
    bot = replace(find_bot(game, argument_for(arena, frozen)), label=label)
    return bot if isinstance(bot, BuiltInBot) else moved(bot, folder_of(bot))
