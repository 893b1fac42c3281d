"""The command that plays one game of a series again."""

import shlex
from collections.abc import Iterable, Mapping

from msgspec import Struct

from spielleiter.league.failures import BotFailures, GameReference
from spielleiter.league.fixture import Conditions
from spielleiter.match.match import Clock
from spielleiter.match.sandbox import Sandbox


class Repeat(Struct, frozen=True):
    # What `play` needs to set the same rules and clock.
    options: list[str]
    # Each label's BOT argument.
    bots: Mapping[str, str]

    def command(self, game: GameReference) -> str:
        size = ["--size", str(game.size)] if game.size else []
        bots = [self.bots[label] for label in game.bots]
        replay = ["--replay", f"replays/{game.seed}.json.gz"]
        return shlex.join(["spielleiter", "play", *bots, *self.options, *size, "--seed", str(game.seed), *replay])

    def fill_in(self, failures: Iterable[BotFailures]) -> None:
        for bot in failures:
            for example in bot.examples:
                example.game.command = self.command(example.game)


def options_for(conditions: Conditions) -> list[str]:
    """The options of `play` for all in the conditions but the rules."""
    clock, usual = conditions.clock, Clock()
    limits = {"--time-limit": (clock.round, usual.round), "--start-time-limit": (clock.start, usual.start)}
    options = [f"{flag}={seconds or 0:g}" for flag, (seconds, default) in limits.items() if seconds != default]
    if sandbox := conditions.sandbox:
        options.append("--sandbox")
        if sandbox != Sandbox():
            options += [f"--sandbox-memory={sandbox.mebibytes}", f"--sandbox-processes={sandbox.processes}"]
    return options
