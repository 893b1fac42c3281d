"""Builds the `play` command that reruns one game of a series."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import asdict

from spielleiter.core.errors import printable
from spielleiter.core.settings import changed, document_settings
from spielleiter.core.support.document import Document
from spielleiter.core.support.files import write_atomically
from spielleiter.core.support.folders import cache_folder
from spielleiter.core.support.program import command_line
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.stats.failures import BotFailures, GameReference
from spielleiter.match.game_loop import Clock
from spielleiter.match.sandbox import Sandbox


class RerunCommands:
    """`arguments` maps each bot's label to its BOT argument."""

    def __init__(self, config: SeriesConfig, arguments: Mapping[str, str]) -> None:
        self._config = config
        self._arguments = arguments

    def command(self, game: GameReference) -> str:
        size = ["--size", str(game.size)] if game.size else []
        bots = [self._arguments[label] for label in game.bots]
        replay = ["--replay", f"replays/{game.seed}.json.gz"]
        options = play_options(self._config)
        return printable(command_line("play", *bots, *options, *size, "--seed", str(game.seed), *replay))

    def fill_in(self, failures: Iterable[BotFailures]) -> None:
        """Sets the command of each example game."""
        for bot in failures:
            for example in bot.examples:
                example.game.command = self.command(example.game)


def play_options(config: SeriesConfig) -> list[str]:
    return ["--game", config.game_name, *_rule_options(config), *_limit_options(config)]


def _rule_options(config: SeriesConfig) -> list[str]:
    """The rules as the closest named profile plus flags, since a profile file may change or be deleted."""
    wanted = asdict(config.rules)
    documents = {name: wanted[name] for name in document_settings(type(config.rules))}
    changes = {
        profile: _differences(wanted, rules, documents) | _differences(wanted, changed(rules, documents), wanted)
        for profile, rules in config.game.profiles.named.items()
    }
    # No flag sets a value back to None.
    profile = min(
        changes, key=lambda name: (None in changes[name].values(), name != config.profile, len(changes[name]))
    )
    return ["--profile", profile, *(_flag(name, value) for name, value in changes[profile].items())]


def _differences(wanted: Mapping[str, object], rules: object, names: Iterable[str]) -> dict[str, object]:
    return {name: wanted[name] for name in names if wanted[name] != getattr(rules, name)}


def _document_argument(document: Document) -> str:
    """Its name, or the path of a copy, since the original file may change or be deleted."""
    if document.name:
        return document.name
    path = cache_folder() / "documents" / f"{document.digest()}.json"
    write_atomically(path, msgspec.json.encode(document.content()))
    return str(path)


def _flag(name: str, value: object) -> str:
    value = _document_argument(value) if isinstance(value, Document) else value
    dashed = name.replace("_", "-")
    return f"--{dashed}" if value is True else f"--no-{dashed}" if value is False else f"--{dashed}={value}"


def _limit_options(config: SeriesConfig) -> list[str]:
    clock, default_clock = config.clock, Clock()
    limits = {
        "--time-limit": (clock.round, default_clock.round),
        "--start-time-limit": (clock.start, default_clock.start),
    }
    options = [f"{flag}={seconds or 0:g}" for flag, (seconds, default) in limits.items() if seconds != default]
    if config.negotiation:
        options.append(f"--negotiation={config.negotiation}")
    if sandbox := config.sandbox:
        options.append("--sandbox")
        if sandbox != Sandbox():
            options += [f"--sandbox-memory={sandbox.mebibytes}", f"--sandbox-processes={sandbox.processes}"]
    return options
