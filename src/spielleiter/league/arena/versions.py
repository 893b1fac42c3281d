"""Copies ("freezes") bots into an arena's folder, and loads those copies."""

import shutil
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import Refused, printable
from spielleiter.core.game import AnyGame
from spielleiter.league.arena.store import Arena, ArenaSettings, BotVersion
from spielleiter.league.execution.bundle import BotBundle, relocated
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.labels import label_variants
from spielleiter.league.series.maps import Series
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.match.bot_files import folder_of
from spielleiter.match.bots import Bot, BuiltInBot, PythonBot, find_bot
from spielleiter.match.parameters import given_parameters, save_trained

_BOTS = "bots"


class VersionOutcome(Struct, frozen=True):
    """What became of one argument of `add` or `retire`."""

    kind: Literal["added", "reactivated", "unchanged", "retired", "already retired", "refused"]
    # The version's name or, if it was refused, the argument.
    name: str
    cause: str = ""
    # Of a build that failed.
    log: Sequence[str] = ()


def add_versions(
    arena: Arena, settings: ArenaSettings, sources: Sequence[str], runner: Runner
) -> Iterator[VersionOutcome]:
    """Adds each bot that it can. The settings are stored with the first."""
    arena.check_fits(settings.series)
    series = settings.series.series()
    # Stored at most once, so that what another `add` sets meanwhile stays.
    unsaved = settings != arena.database.settings(ArenaSettings)
    for source in sources:
        created: set[Path] = set()
        try:
            try:
                label, frozen = _checked_copy(arena, series, source, runner, created)
            except Refused as error:
                yield VersionOutcome("refused", printable(source), str(error), getattr(error, "__notes__", ()))
                continue
            with arena.database.transaction():
                if unsaved and not _is_active(arena, label, frozen):
                    arena.configure(settings)
                    unsaved = False
                outcome = _register(arena, label, source, frozen)
            created.clear()
        finally:
            for path in created:
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        yield outcome


def retire_version(arena: Arena, name: str) -> VersionOutcome:
    with arena.database.transaction():
        try:
            was_retired = arena.version(printable(name)).retired
        except Refused as error:
            return VersionOutcome("refused", printable(name), str(error))
        return VersionOutcome(
            "already retired" if was_retired else "retired", arena.set_retired(printable(name), True).name
        )


def _checked_copy(arena: Arena, series: Series, source: str, runner: Runner, created: set[Path]) -> tuple[str, str]:
    """The bot's label, and the value for `BotVersion.frozen`."""
    game = series.config.game
    bot = find_bot(game, source)
    frozen = _freeze(arena, game, bot, created)
    if not _is_active(arena, bot.label, frozen):
        # Start the copy, not the original, to catch a file that was not copied.
        check_bots_start(runner, series, [_load_frozen(arena, game, bot.label, frozen)])
    return bot.label, frozen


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


def _name_for(arena: Arena, label: str, frozen: str) -> tuple[str, BotVersion | None]:
    """The name, which gets a number if other files have taken it, and the version if these files have it already."""
    taken = {version.name: version for version in arena.versions()}
    name = next(name for name in label_variants(label) if name not in taken or taken[name].frozen == frozen)
    return name, taken.get(name)


def _is_active(arena: Arena, label: str, frozen: str) -> bool:
    _, same = _name_for(arena, label, frozen)
    return same is not None and not same.retired


def _register(arena: Arena, label: str, source: str, frozen: str) -> VersionOutcome:
    name, same = _name_for(arena, label, frozen)
    if not same:
        return VersionOutcome("added", arena.add(name, printable(source), frozen).name)
    if same.retired:
        return VersionOutcome("reactivated", arena.set_retired(name, False).name)
    return VersionOutcome(
        "unchanged", name, "it is already in the arena, and unchanged; to have it twice, name it: NAME=BOT"
    )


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
