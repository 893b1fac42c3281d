"""Options that every command with matches shares."""

import math
import secrets
from typing import Annotated

import typer

from spielleiter.core.errors import BadSetting
from spielleiter.core.game import MAX_SEED

BOT_HELP = "A built-in name, a source file, a folder or .zip, or a shell command; `NAME=BOT` gives it a label."

Seed = Annotated[int | None, typer.Option(help="The same seed and bots give the same game. Default: a random one.")]
RoundTime = Annotated[float, typer.Option("--time-limit", help="Seconds that a bot has for a round; 0 is no limit.")]
StartTime = Annotated[float, typer.Option("--start-time-limit", help="Seconds that a bot has to start; 0 is no limit.")]
NEGOTIATION_HELP = "Exchanges of private messages between bots before each round's orders; not in Lumen. Default: 0."


def seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(MAX_SEED + 1) if seed is None else seed


def seconds_or_none(seconds: float) -> float | None:
    if seconds < 0 or math.isnan(seconds):
        raise BadSetting(f"a time limit must be a number of seconds, or 0 for none, not {seconds:g}")
    return seconds or None
