from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from spielleiter.cli.match_options import BOT_HELP, RoundTime, Seed, StartTime, seconds_or_none, seed_or_random
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.cli.rule_options import ChosenRules
from spielleiter.cli.sandbox_options import SandboxMemory, SandboxProcesses, UseSandbox, chosen_sandbox
from spielleiter.core.errors import Refused, printable
from spielleiter.match.result import MatchResult

PANEL = "Play and watch"


def command(
    chosen: ChosenRules,
    bots: Annotated[list[str] | None, typer.Argument(metavar="[BOT...]", help=BOT_HELP)] = None,
    size: Annotated[int | None, typer.Option(help="The map's side. Default: 32.")] = None,
    seed: Seed = None,
    replay: Annotated[Path | None, typer.Option(help="Save the game as this .json.gz or .json file.")] = None,
    time_limit: RoundTime = 2,
    start_time_limit: StartTime = 30,
    in_process: Annotated[
        bool, typer.Option("--in-process", help="Run Python bots inside the referee, with no clock, for debuggers.")
    ] = False,
    sandbox: UseSandbox = None,
    sandbox_memory: SandboxMemory = None,
    sandbox_processes: SandboxProcesses = None,
    as_json: AsJson = False,
) -> None:
    """Play one match. Each bot takes a seat.

    Example: `spielleiter play my_bot.py miner --profile classic --replay replays/first.json.gz`
    """
    from spielleiter.core.replay import check_replay_name, save_replay
    from spielleiter.core.support.files import prepare_to_write
    from spielleiter.match.bots import PythonBot, find_bot
    from spielleiter.match.game_loop import Clock, Match, MatchConfig

    game = chosen.game
    arguments = bots or game.default_bots
    setup = game.setup(len(arguments), seed_or_random(seed), size)
    clock = Clock(seconds_or_none(time_limit), seconds_or_none(start_time_limit))
    seated = [find_bot(game, argument) for argument in arguments]
    if in_process:
        debugged = [bot for bot in seated if isinstance(bot, PythonBot) and bot.uses_api]
        if not debugged:
            raise Refused("--in-process needs a .py file that uses the Python bot API")
        seated = [replace(bot, in_process=True) if bot in debugged else bot for bot in seated]
    if replay:
        check_replay_name(replay)
        prepare_to_write(replay)

    sandbox_limits = chosen_sandbox(sandbox, sandbox_memory, sandbox_processes)
    with Match(
        MatchConfig(game, chosen.profile, chosen.rules, setup, clock, sandbox_limits), seated, record=bool(replay)
    ) as match:
        try:
            result = match.run()
        except KeyboardInterrupt:
            note(f"Stopped after round {match.position.rounds}, seed {setup.seed}.")
            raise
    print_json(result) if as_json else _print_result(result)
    for seat in result.seats:
        if seat.failure:
            report = [f"{printable(seat.bot)} (seat {seat.seat}) is {seat.failure}"]
            (note if as_json else print)("\n".join(report + [f"  | {line}" for line in seat.failure.stderr]))
    if replay:
        save_replay(match.replay(), replay)
        note(f"Replay: {replay}")


def _print_result(result: MatchResult) -> None:
    board = f", {result.size}×{result.size}" if result.size else ""
    print(f"{result.game}, profile {result.profile}{board}, seed {result.seed}, {result.rounds} rounds\n")
    extras = list(result.seats[0].statistics)
    rows = [
        [seat.rank, seat.seat, seat.bot + " (out)" * bool(seat.failure), seat.score, *seat.statistics.values()]
        for seat in sorted(result.seats, key=lambda seat: seat.rank)
    ]
    print_table(["rank", "seat", "bot", "score", *[name.replace("_", " ") for name in extras]], rows)
