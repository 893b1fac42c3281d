import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli.match_options import BOT_HELP, RoundTime, seconds_or_none
from spielleiter.cli.output import AsJson, print_json, print_table
from spielleiter.core.errors import BadSetting, printable

if TYPE_CHECKING:
    from spielleiter.match.debug.session import OrderComparison

PANEL = "Measure and improve bots"


def command(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    source: Annotated[Path, typer.Option("--from", metavar="REPLAY", help="A replay: .json.gz, .json or .hlt.")],
    last_round: Annotated[int, typer.Option("--round", metavar="N", help="The round to show, counted from 1.")],
    seat: Annotated[str | None, typer.Option(help="The seat that the bot takes, or its player's name.")] = None,
    stop: Annotated[
        bool,
        typer.Option("--break", help="Stop at round N: in pdb for a Python API bot, or else to attach a debugger."),
    ] = False,
    all_breakpoints: Annotated[
        bool, typer.Option("--all-breakpoints", help="Let the bot's breakpoints stop the rounds before N too.")
    ] = False,
    save_input: Annotated[
        Path | None, typer.Option(help="Save all that the bot is sent, to run it alone under any debugger.")
    ] = None,
    time_limit: RoundTime = 0,
    as_json: AsJson = False,
    negotiation: Annotated[
        int | None, typer.Option(metavar="N", help="Exchanges in a round. Default: as the replay's messages show.")
    ] = None,
) -> None:
    """Feed a bot a replay as one seat, and show its orders for one round beside the recorded ones.

    The bot's breakpoints stop only in that round.

    Example: `spielleiter debug my_bot.py --from replays/mine.json.gz --seat 0 --round 120`
    """
    from spielleiter.core.registry import load_game
    from spielleiter.core.replay import load_replay
    from spielleiter.match.bots import find_bot
    from spielleiter.match.debug.bots import DebugOptions
    from spielleiter.match.debug.session import compare_orders, find_seat

    replay = load_replay(source)
    if save_input and save_input.exists() and save_input.samefile(source):
        raise BadSetting(f"--save-input would overwrite {source}, which --from reads; give it another name")
    found = find_bot(load_game(replay.game), bot)
    options = DebugOptions(stop, all_breakpoints, save_input, seconds_or_none(time_limit), negotiation)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        comparison = compare_orders(replay, found, find_seat(replay, seat), last_round, options)
    print_json(comparison) if as_json else _print_comparison(comparison)


def _print_comparison(result: "OrderComparison") -> None:
    print(printable(f"{result.game}, round {result.round}, seat {result.seat}") + "\n")
    rows = [
        [pair.item, pair.recorded or "-", pair.bot or "-", "differs" * (pair.recorded != pair.bot)]
        for pair in result.pairs
    ]
    print_table(["", "recorded", printable(result.bot), ""], rows)
    if result.recorded is None:
        print("\nThe replay holds no orders of this seat for this round.")
    if result.first_difference is None:
        print("\nThe bot gave the recorded orders in every round up to this one.")
    else:
        verdict = "are the recorded ones" if result.same else "differ"
        print(f"\nThe orders {verdict}. They first differed in round {result.first_difference}.")
    for line in result.log:
        print(f"  | {printable(line)}")
