import re
import time
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from spielleiter.cli.match_options import seed_or_random
from spielleiter.cli.output import print_json
from spielleiter.core.codec import decode
from spielleiter.core.errors import BadSetting, quoted
from spielleiter.core.support.files import read_text

PANEL = "Play and watch"


class SpacedOptions(TyperCommand):
    """The official engine also takes a flag and its value as one argument, such as "--width 32"."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        split = [part for word in args for part in (word.split(" ", 1) if re.match(r"--?[a-z-]+ ", word) else [word])]
        return super().parse_args(ctx, split)


PARSER = SpacedOptions


def _switch(flag: str, text: str) -> Any:
    return typer.Option(flag, help=text)


def command(
    commands: Annotated[list[str] | None, typer.Argument(metavar="CMD...", help="Each bot's shell command.")] = None,
    width: Annotated[int | None, typer.Option(help="The map's side. Default: drawn from the seed.")] = None,
    height: Annotated[int | None, typer.Option(help="The same as --width; maps are square.")] = None,
    seed: Annotated[int | None, typer.Option("--seed", "-s", help="The map's seed.")] = None,
    players: Annotated[int, typer.Option("--players", "-n", help="Make the map for this many players.")] = 1,
    turn_limit: Annotated[int | None, typer.Option(help="The number of rounds.")] = None,
    replay_directory: Annotated[
        Path, typer.Option("--replay-directory", "-i", help="The folder for the replay and the logs.")
    ] = Path(),
    no_replay: Annotated[bool, _switch("--no-replay", "Write no replay.")] = False,
    no_compression: Annotated[bool, _switch("--no-compression", "Write the replay as plain JSON.")] = False,
    no_logs: Annotated[bool, _switch("--no-logs", "Write logs only for bots that were put out.")] = False,
    no_timeout: Annotated[bool, _switch("--no-timeout", "Give the bots all the time that they take.")] = False,
    names: Annotated[
        list[str] | None, typer.Option("--override-names", "-o", help="A bot's name; once for each bot.")
    ] = None,
    verbosity: Annotated[
        int, typer.Option("--verbosity", "-v", count=True, help="Once: errors; twice: warnings; more: all.")
    ] = 0,
    constants_file: Annotated[
        Path | None, typer.Option("--constants-file", "-c", help="A JSON file of constants to change.")
    ] = None,
    print_constants: Annotated[bool, _switch("--print-constants", "Print the constants and stop.")] = False,
    from_snapshot: Annotated[str | None, typer.Option(help="Start from this snapshot.")] = None,
    results_as_json: Annotated[bool, _switch("--results-as-json", "Print the result as JSON.")] = False,
    map_type: Annotated[str, typer.Option("--map-type", "-m", help="Only fractal.")] = "fractal",
    strict: Annotated[bool, typer.Option("--strict", hidden=True)] = False,
    version: Annotated[bool, _switch("--version", "Show the engine version that this stands in for.")] = False,
) -> None:
    """Stand in for the official Halite III engine, with its flags, results and replays.

    Example: `spielleiter halite --width 32 --height 32 -i replays "python3 MyBot.py" "python3 MyBot.py"`
    """
    from spielleiter.lumen.halite.constants import ENGINE_VERSION, merged_constants

    started = time.monotonic()
    given = decode(read_text(constants_file), dict[str, Any], str(constants_file)) if constants_file else {}
    constants = merged_constants(given)
    if version or print_constants:
        print(f"spielleiter halite  version: {ENGINE_VERSION}") if version else print_json(constants)
        return
    if strict:
        raise BadSetting("--strict is not supported; leave it out")
    if map_type != "fractal":
        raise BadSetting(f"the map type must be fractal, not {quoted(map_type)}")

    from spielleiter.cli.halite_engine import EngineOutput, run_engine
    from spielleiter.lumen.halite.game_start import set_up_game

    opening = set_up_game(
        constants,
        bots=len(commands or []),
        map_players=players,
        seed=seed_or_random(seed),
        width=width,
        height=height,
        turn_limit=turn_limit,
        snapshot=from_snapshot,
    )
    output = EngineOutput(
        replay_directory, not no_replay, not no_compression, not no_logs, results_as_json, verbosity or 3
    )
    run_engine(opening, commands or [], names or [], not no_timeout, output, started)
