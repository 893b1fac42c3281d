import sys
from typing import Annotated

import typer

from spielleiter.core.errors import Refused, printable, quoted

PANEL = "Play and watch"


def command(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A built-in Lumen bot, or a file that train wrote for one.")
    ] = "admiral",
) -> None:
    """Run a built-in Lumen bot as an external one: it speaks the Halite III protocol on stdin and stdout.

    Play it once with `play` first: compiling may take longer than a referee waits for its name.

    Example: `./halite --width 32 --height 32 "spielleiter bot admiral" ./MyBot`
    """
    from spielleiter.lumen.game import GAME
    from spielleiter.match.bots import BuiltInBot, find_bot

    found = find_bot(GAME, bot)
    if not isinstance(found, BuiltInBot):
        raise Refused(f"{quoted(bot)} is not a built-in bot or trained from one; valid: {', '.join(GAME.bots)}")

    from spielleiter.lumen.bots.external import replies

    lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    for reply in replies(found.choice, printable(found.label), lines):
        print(reply, flush=True)
