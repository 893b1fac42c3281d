"""Output shared by the commands that play many matches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spielleiter.core.errors import printable

if TYPE_CHECKING:
    from spielleiter.league.stats.failures import BotFailures


def print_failures(failures: Sequence["BotFailures"]) -> None:
    for bot in failures:
        causes = ", ".join(f"{cause}: {count:,}" for cause, count in bot.causes.items())
        first = bot.examples[0]
        print(f"\n{printable(bot.bot)} failed in {bot.games:,} game{'s' * (bot.games != 1)} ({causes}).")
        print(f"  In the first it was {printable(str(first.failure))}")
        for line in first.failure.stderr[-5:]:
            print(f"  | {line}")
        print(f"  {printable(first.game.command or '')}")
