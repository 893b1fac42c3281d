"""The command that plays a seat from afar."""

from typing import Annotated

import typer

from spielleiter.core.errors import printable
from spielleiter.core.game import MAX_SEED
from spielleiter.core.support.times import DAY, Clock

PANEL = "For players"


def agent(
    clock: Clock,
    link: Annotated[str, typer.Argument(metavar="LINK", help="The seat's private link.")],
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A built-in bot, a file, a folder or a command.")],
    once: Annotated[bool, typer.Option("--once", help="Order for the current round only, as from cron.")] = False,
    snw: Annotated[bool, typer.Option(help="Agree to resolve before the deadline.")] = True,
    interval: Annotated[float, typer.Option(min=0.2, max=DAY, help="Seconds between looks at the table.")] = 5,
    seconds: Annotated[float, typer.Option(min=0, max=DAY, help="The bot's time for a round; 0: no limit.")] = 600,
    seed: Annotated[int | None, typer.Option(min=0, max=MAX_SEED, help="The bot's seed; default: random.")] = None,
) -> None:
    """Let a bot on this machine play a seat of a table that is served elsewhere, until the game is over.

    Example: `spielleiter table agent https://games.example.org/play/0a1b2c diplomat`
    """
    from spielleiter.table.bots.agent import AgentOptions, play_seat

    options = AgentOptions(interval=None if once else interval, no_wait=snw, seconds=seconds or None, seed=seed)
    play_seat(link, bot, options, lambda news: print(printable(news), flush=True))


COMMANDS = {"agent": agent}
