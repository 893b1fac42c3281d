import os
import sys
from typing import Annotated

import typer

from spielleiter.core.errors import Refused, printable, quoted

PANEL = "Play and watch"


def command(
    bot: Annotated[
        str,
        typer.Argument(metavar="BOT", help="A built-in Lumen bot, a .py file on the bot API, or a trained file."),
    ] = "admiral",
) -> None:
    """Run a built-in or Python bot as an external one: it speaks the Halite III protocol on stdin and stdout.

    Play it once with `play` first: compiling may take longer than a referee waits for its name.

    Example: `./halite --width 32 --height 32 "spielleiter bot admiral" ./MyBot`
    """
    from spielleiter.lumen.game import GAME
    from spielleiter.match.bots import BuiltInBot, PythonBot, find_bot, launch_of
    from spielleiter.match.process_tree import FIXED_ENVIRONMENT

    found = find_bot(GAME, bot)
    if isinstance(found, PythonBot) and found.uses_api:
        arguments = launch_of(GAME, found).arguments
        os.execve(arguments[0], arguments, {**os.environ, **FIXED_ENVIRONMENT})
    if not isinstance(found, BuiltInBot):
        raise Refused(
            f"{quoted(bot)} speaks the protocol itself, so give the referee its own command; "
            f"valid here: {', '.join(GAME.bots)}, a .py file on the Python bot API, or a file trained from one of those"
        )

    from spielleiter.lumen.bots.external import replies

    lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    for reply in replies(found.choice, printable(found.label), lines):
        print(reply, flush=True)
