import re
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import replace

from spielleiter.cli.match_options import (
    BOT_HELP,
    NEGOTIATION_HELP,
    RoundTime,
    Seed,
    StartTime,
    seconds_or_none,
    seed_or_random,
)
from spielleiter.cli.narrow_help import NarrowHelp
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.cli.rule_options import ChosenRules
from spielleiter.cli.sandbox_options import SandboxMemory, SandboxProcesses, UseSandbox, chosen_sandbox
from spielleiter.core.errors import BadSetting, Refused, printable
from spielleiter.core.game import Setup, check_setup
from spielleiter.core.replay import check_replay_name, load_replay, save_replay
from spielleiter.match.history import History
from spielleiter.match.result import MatchResult

PANEL = "Play and watch"
_ROUND_NUMBER = re.compile(r"--round[ =]-?\d+ ")


class _PlayCommand(NarrowHelp):
    """A game may have a setting called `round`, as Diplomacy does. With a number, `--round` is still ours."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ours = next(option for option in self.params if option.name == "after_round")
        if any("--round" in option.opts for option in self.params if option is not ours):
            ours.opts = ["--after-round"]
            args = [
                word.replace("--round", "--after-round") if _ROUND_NUMBER.match(f"{word} {following} ") else word
                for word, following in zip_longest(args, args[1:], fillvalue="")
            ]
        return super().parse_args(ctx, args)


PARSER = _PlayCommand


def command(
    chosen: ChosenRules,
    bots: Annotated[list[str] | None, typer.Argument(metavar="[BOT...]", help=BOT_HELP)] = None,
    size: Annotated[int | None, typer.Option(help="The map's side. Default: 32.")] = None,
    seed: Seed = None,
    replay: Annotated[Path | None, typer.Option(help="Save the game as this .json.gz or .json file.")] = None,
    source: Annotated[
        Path | None, typer.Option("--from", metavar="REPLAY", help="Go on from a replay, under its rules.")
    ] = None,
    after_round: Annotated[
        int | None, typer.Option("--round", metavar="N", help="With --from: the last round that is kept.")
    ] = None,
    time_limit: RoundTime = 2,
    start_time_limit: StartTime = 30,
    in_process: Annotated[
        bool, typer.Option("--in-process", help="Run Python bots inside the referee, with no clock, for debuggers.")
    ] = False,
    sandbox: UseSandbox = None,
    sandbox_memory: SandboxMemory = None,
    sandbox_processes: SandboxProcesses = None,
    as_json: AsJson = False,
    negotiation: Annotated[int, typer.Option(metavar="N", help=NEGOTIATION_HELP, show_default=False)] = 0,
) -> None:
    """Play one match. Each bot takes a seat.

    Example: `spielleiter play my_bot.py miner --profile classic --replay replays/first.json.gz`
    """
    from spielleiter.core.support.files import prepare_to_write
    from spielleiter.match.bots import PythonBot, find_bot
    from spielleiter.match.game_loop import Clock, Match, MatchConfig

    history = _history(source, after_round)
    if history:
        game, profile, rules = history.last.game, history.replay.profile, history.last.rules
        _refuse_other_rules(history, chosen, size)
        arguments = bots or game.default_bots
        seats = game.seats(history.last.state)
        if len(arguments) != len(seats):
            needed = f"one bot for each of its {len(seats)} seats ({', '.join(seats)})"
            raise BadSetting(f"{source} needs {needed}, not {len(bots or ())}")
        if seed is not None:
            check_setup(game.name, [len(seats)], (), Setup(len(seats), seed))
        setup = Setup(len(seats), history.replay.seed if seed is None else seed, history.size)
    else:
        game, profile, rules = chosen.game, chosen.profile, chosen.rules
        arguments = bots or game.default_bots
    seated = [find_bot(game, argument) for argument in arguments]
    if not history:
        setup = game.setup(len(arguments), seed_or_random(seed), size)
    clock = Clock(seconds_or_none(time_limit), seconds_or_none(start_time_limit))
    if in_process:
        debugged = [bot for bot in seated if isinstance(bot, PythonBot) and bot.uses_api]
        if not debugged:
            raise Refused("--in-process needs a .py file that uses the Python bot API")
        seated = [replace(bot, in_process=True) if bot in debugged else bot for bot in seated]
    if replay:
        check_replay_name(replay)
        if source and replay.exists() and replay.samefile(source):
            raise BadSetting(f"--replay would overwrite {source}, which --from reads; give it another name")
        prepare_to_write(replay)

    confinement = chosen_sandbox(sandbox, sandbox_memory, sandbox_processes)
    config = MatchConfig(game, profile, rules, setup, clock, confinement, negotiation)
    with Match(config, seated, record=bool(replay), history=history) as match:
        try:
            result = match.run()
        except KeyboardInterrupt:
            note(f"Stopped after round {match.position.rounds}, seed {setup.seed}.")
            raise
    # Saved first, since printing fails if the reader has left. A failure to save still leaves the result.
    try:
        if replay:
            save_replay(match.replay(), replay)
    finally:
        print_json(result) if as_json else _print_result(result)
        _print_failures(result, note if as_json else print)
    if replay:
        note(f"Replay: {replay}")


def _print_failures(result: MatchResult, write: Callable[[str], None]) -> None:
    for seat in result.seats:
        if seat.failure:
            report = [f"{printable(seat.bot)} (seat {seat.seat}) is {seat.failure}"]
            write("\n".join(report + [f"  | {line}" for line in seat.failure.stderr]))


def _history(source: Path | None, rounds: int | None) -> History | None:
    if source is None:
        if rounds is not None:
            raise BadSetting("--round needs --from REPLAY")
        return None
    replay = load_replay(source)
    if rounds is None or not 0 <= rounds <= len(replay.rounds):
        given = "" if rounds is None else f", not {rounds}"
        raise BadSetting(f"--from needs a --round from 0 to {len(replay.rounds)}, the last one in {source}{given}")
    history = History.of(replay, rounds)
    if history.last.is_over or (replay.ending and rounds == len(replay.rounds)):
        raise Refused(f"the game in {source} is over after round {rounds}; give an earlier --round")
    return history


def _refuse_other_rules(history: History, chosen: ChosenRules, size: int | None) -> None:
    """Flags may repeat what the replay says, but not differ from it."""
    replay, rules = history.replay, history.last.rules
    same_game = chosen.game.name == replay.game
    agrees = {
        "game": same_game or "game" not in chosen.given,
        "profile": chosen.profile == replay.profile or "profile" not in chosen.given,
        "size": size in (None, history.size),
        **{name: same_game and getattr(chosen.rules, name) == getattr(rules, name) for name in chosen.changes},
    }
    if flags := [f"--{name.replace('_', '-')}" for name, agreed in agrees.items() if not agreed]:
        raise BadSetting(
            f"--from plays under the replay's rules ({replay.game}, profile {replay.profile}); "
            f"leave out what conflicts with them: {', '.join(flags)}"
        )


def _print_result(result: MatchResult) -> None:
    board = f", {result.size}×{result.size}" if result.size else ""
    print(f"{result.game}, profile {result.profile}{board}, seed {result.seed}, {result.rounds} rounds\n")
    extras = list(result.seats[0].statistics)
    rows = [
        [seat.rank, seat.seat, seat.bot + " (out)" * bool(seat.failure), seat.score, *seat.statistics.values()]
        for seat in sorted(result.seats, key=lambda seat: seat.rank)
    ]
    print_table(["rank", "seat", "bot", "score", *[name.replace("_", " ") for name in extras]], rows)
