"""Copies ("freezes") bots into an arena's folder, and loads those copies."""

import shutil
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable
from spielleiter.core.game import AnyGame
from spielleiter.league.arena.store import Arena, ArenaSettings, BotVersion
from spielleiter.league.execution.bundle import BotBundle, relocated
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.labels import label_variants
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.match.bot_files import folder_of
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot, find_bot
from spielleiter.match.parameters import given_parameters, save_trained

_BOTS = "bots"


def add_versions(arena: Arena, settings: ArenaSettings, sources: Sequence[str], runner: Runner) -> list[BotVersion]:
    """Adds all bots or none. A name that is taken gets a number; adding a retired version reactivates it."""
    arena.check_fits(settings.series)
    series = settings.series.series()
    game = series.config.game
    bots = [find_bot(game, source) for source in sources]
    created: set[Path] = set()
    try:
        frozen = [_freeze(arena, game, bot, created) for bot in bots]
        # Start the copies, not the originals, to catch a file that was not copied.
        check_bots_start(
            runner, series, [_load_frozen(arena, game, bot.label, copy) for bot, copy in zip(bots, frozen, strict=True)]
        )
        with arena.database.transaction():
            arena.configure(settings)
            return [_register(arena, *row) for row in zip([bot.label for bot in bots], sources, frozen, strict=True)]
    except Refused:
        for path in created:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        raise


def _freeze(arena: Arena, game: AnyGame, bot: Bot, created: set[Path]) -> str:
    """Copies the bot, and returns the value for `BotVersion.frozen`. New paths are added to `created`."""
    if isinstance(bot, BuiltInBot):
        frozen = bot.choice.name
    else:
        if arena.folder.is_relative_to(folder_of(bot)) and not isinstance(bot, PythonBot):
            raise Refused(f"the arena lies inside the folder of {bot.label}, and would be frozen with it; use --dir")
        if isinstance(bot, PythonBot) and not Path(bot.path).name.isprintable():
            raise Refused(f"the name of {bot.path} is not UTF-8 or has control characters; rename the file")
        bundle = BotBundle.of(bot)
        frozen = f"{_BOTS}/{bundle.name}"
        if not (arena.folder / frozen).exists():
            created.add(arena.folder / frozen)
            bundle.unpack(arena.folder / _BOTS)
        bot = relocated(bot, arena.folder / frozen)
        if isinstance(bot, PythonBot):
            frozen += f"/{Path(bot.path).name}"
    if parameters := sorted(given_parameters(bot).items()):
        frozen = f"{_BOTS}/{blake2b(repr((frozen, parameters)).encode(), digest_size=8).hexdigest()}.json"
        if not (arena.folder / frozen).exists():
            created.add(arena.folder / frozen)
            save_trained(game, bot, arena.folder / frozen)
    return frozen


def _register(arena: Arena, label: str, source: str, frozen: str) -> BotVersion:
    taken = {version.name: version for version in arena.versions()}
    name = next(name for name in label_variants(label) if name not in taken or taken[name].frozen == frozen)
    if name not in taken:
        return arena.add(name, printable(source), frozen)
    if not taken[name].retired:
        raise Refused(f"{name} is already in the arena, and unchanged; to have it twice, name it: NAME=BOT")
    return arena.set_retired(name, False)


def argument_for(arena: Arena, frozen: str) -> str:
    """The BOT that plays a frozen version."""
    return str(arena.folder / frozen) if frozen.startswith(f"{_BOTS}/") else frozen


def bot_of(arena: Arena, game: AnyGame, version: BotVersion) -> Bot:
    try:
        return _load_frozen(arena, game, version.name, version.frozen)
    except Refused as error:
        raise Refused(f"the frozen copy of {version.name} is unusable, so retire it: {error}") from None


def _load_frozen(arena: Arena, game: AnyGame, label: str, frozen: str) -> Bot:
    bot = replace(find_bot(game, argument_for(arena, frozen)), label=label)
    return bot if isinstance(bot, BuiltInBot) else relocated(bot, folder_of(bot))
