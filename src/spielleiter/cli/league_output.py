"""Output shared by the commands that play many matches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spielleiter.core.errors import printable

if TYPE_CHECKING:
    from spielleiter.league.stats.failures import BotFailures


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def print_failures(failures: Sequence["BotFailures"]) -> None:
    for bot in failures:
        causes = ", ".join(f"{cause}: {count:,}" for cause, count in bot.causes.items())
        first = bot.examples[0]
        print(f"\n{printable(bot.bot)} failed in {counted(bot.games, 'game')} ({causes}).")
        print(f"  In the first it was {printable(str(first.failure))}")
        for line in first.failure.stderr[-5:]:
            print(f"  | {line}")
        print(f"  {printable(first.game.command or '')}")
