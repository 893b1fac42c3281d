"""Reads a Python bot's declared parameters in a child process, since that runs the bot's top-level code."""

import contextlib
import os
import sys
from pathlib import Path

import msgspec

from spielleiter.core.bots import Parameter
from spielleiter.core.codec import decode
from spielleiter.core.errors import Refused
from spielleiter.core.game import AnyGame
from spielleiter.core.registry import load_game
from spielleiter.match.bot_files import files_of
from spielleiter.match.bots import Launch, PythonBot
from spielleiter.match.channel import Channel
from spielleiter.match.sandbox import Core, Sandbox, SandboxedChannel
from spielleiter.match.sources.ranges import check_ranges
from spielleiter.match.time_limits import collect_replies


def query_parameters(
    game: AnyGame, bot: PythonBot, seconds: float | None, sandbox: Sandbox | None
) -> dict[str, Parameter]:
    launch = Launch([sys.executable, "-P", "-m", __name__, game.name, bot.path], bot.folder)
    with contextlib.ExitStack() as stack:
        channel: Channel
        if sandbox:
            core = stack.enter_context(contextlib.closing(Core()))
            channel = SandboxedChannel(launch, files_of(bot), sandbox, game, core)
        else:
            channel = Channel(launch)
        stack.callback(channel.close)
        collect_replies({channel: b""}, seconds)
        if channel.failure:
            stderr = channel.last_stderr()[-1:] if channel.failure.cause == "crash" else []
            raise Refused(f"{bot.path} cannot be loaded: {''.join(stderr) or channel.failure.detail}")
    declared = decode(channel.reply or b"", dict[str, Parameter], f"the parameters of {bot.path}")
    check_ranges(declared, bot.path)
    return declared


def _print_parameters(game_name: str, path: str) -> None:
    # The answer gets a private copy of stdout, so that the bot may print.
    reply = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    sys.stdout, sys.argv = sys.stderr, [path]
    api = load_game(game_name).python_bots()
    assert api
    try:
        declared = api.declared_parameters(Path(path))
        check_ranges(declared, "PARAMETERS")
    except Refused as error:
        sys.exit(str(error))
    reply.write(msgspec.json.encode(declared, enc_hook=float) + b"\n")


if __name__ == "__main__":
    _print_parameters(*sys.argv[1:])
