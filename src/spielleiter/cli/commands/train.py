import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spielleiter.cli import league_options
from spielleiter.cli.league_options import LeagueOptions, games_option, with_league_options
from spielleiter.cli.league_output import counted, print_failures
from spielleiter.cli.output import note, print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import BadSetting, printable

if TYPE_CHECKING:
    from spielleiter.league.execution.runner import Runner
    from spielleiter.league.training.trainer import Training, TrainingReport

PANEL = league_options.PANEL
_LINE_SECONDS = 5


def _search(text: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=text, metavar=metavar, rich_help_panel="The search", show_default=False)


@with_league_options
def command(
    league: LeagueOptions,
    bot: Annotated[
        str,
        typer.Argument(
            metavar="BOT",
            help="A built-in name, a .py file, a folder or .zip with bot.toml, or a file written by train.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the result goes. The file is a BOT everywhere.")],
    games: Annotated[
        int | None, games_option("At most, with the final check. Default: 40,000, or 2,000 unless all are built in.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(help="Start no generation after this time; then check the result.")
    ] = None,
    resume: Annotated[
        bool | None,
        typer.Option(
            "--resume/--fresh",
            help="Go on from FILE.checkpoint, or discard it. By default, an interrupted training goes on.",
            show_default=False,
        ),
    ] = None,
    curve: Annotated[
        Path | None, typer.Option(metavar="PICTURE", help="The learning curve, as .svg or .png. Default: FILE.svg.")
    ] = None,
    against: Annotated[list[str] | None, _search("Also play this opponent; may be repeated.", metavar="BOT")] = None,
    self_play: Annotated[bool, _search("Play the starting point and the best so far. Default: yes.")] = True,
    only: Annotated[str | None, _search("Tune just these parameters.", metavar="NAME,...")] = None,
    step: Annotated[float | None, _search("The first spread, as a share of each range. Default: up to 0.15.")] = None,
    population: Annotated[int | None, _search("Candidates in a generation. Default: to suit --games.")] = None,
    maps: Annotated[int | None, _search("Maps that each candidate plays. Default: to suit --games.")] = None,
) -> None:
    """Tune a bot's declared parameters by CMA-ES, and check on new maps whether the result is better.

    Example: `spielleiter train miner --out tuned.json --against random --profile classic`
    """
    from spielleiter.league.training.checkpoint import checkpoint_path
    from spielleiter.league.training.curve import check_curve_path
    from spielleiter.league.training.plan import TrainingOptions
    from spielleiter.league.training.trainer import Training, check_output_path, checkpoint_to_resume
    from spielleiter.match.bots import find_bot

    if minutes is not None and not minutes > 0:
        raise BadSetting(f"minutes must be above 0, not {minutes:g}")
    deadline = time.monotonic() + 60 * (minutes or math.inf)
    series = league.series()
    start, *opponents = [find_bot(league.chosen.game, argument) for argument in [bot, *(against or ())]]
    names = [name.strip() for name in only.split(",")] if only is not None else []
    options = TrainingOptions(games, opponents, self_play, names, population, maps, step)
    check_output_path(out)
    curve = curve or out.with_name(f"{out.name}.svg")
    check_curve_path(curve, out)
    training = Training(series, start, options, out, checkpoint_to_resume(out, resume))

    try:
        with league.runner() as runner:
            training.check_bots(runner)
            _run_search(training, runner, curve, deadline)
            note(f"Checking the result against {printable(start.label)} on maps that it has not seen.")
            with progress(training.plan.check_games, at_most=True) as advance:
                report = training.finish(runner, advance)
    except KeyboardInterrupt:
        if done := len(training.generations):
            note(f"Stopped. {checkpoint_path(out)} holds generation {done}; the same command goes on from there.")
        raise
    print_json(report) if league.as_json else _print(report, training, curve)


def _run_search(training: "Training", runner: "Runner", curve: Path, deadline: float) -> None:
    from spielleiter.league.comparison import DEFAULT_TEST, FewestGames
    from spielleiter.league.training.curve import curve_points, save_curve

    plan, done = training.plan, len(training.generations)
    title = f"Training {plan.start.label}"
    note(
        f"{printable(title)}: {counted(len(plan.space.ranges), 'parameter')}, "
        f"{counted(plan.generations, 'generation')} of {plan.population} candidates "
        f"on {counted(plan.maps, 'map')} each." + f" Resuming after generation {done}." * (done > 0)
    )
    if plan.check_games < (needed := FewestGames.of(plan.series, DEFAULT_TEST).better):
        note(f"The check gets {plan.check_games:,} games, and needs {needed:,} to show a gain. Give more --games.")
    due = 0.0
    with progress(training.games + training.remaining_games(), training.games) as advance:
        while not training.is_complete:
            training.advance(runner, advance)
            now = time.monotonic()
            if now >= min(due, deadline) or training.is_complete:
                due = now + _LINE_SECONDS
                save_curve(title, training.generations, curve)
                lines = curve_points(training.generations).items()
                wins = ", ".join(f"{line[-1].share:.0%} against {label}" for label, line in lines)
                note(printable(f"generation {len(training.generations)} of {plan.generations}: wins {wins}"))
            if now >= deadline:
                break


def _print(report: "TrainingReport", training: "Training", curve: Path) -> None:
    rows = [
        [name, f"{report.start[name]:g}", f"{report.parameters[name]:g}", f"{low:g} to {high:g}"]
        for name, (low, high) in training.plan.space.ranges.items()
    ]
    print_table(["parameter", "start", "result", "range"], rows)
    print(f"\nOn {counted(report.check.maps, 'new map')}: {printable(report.check.sentence())}")
    if not report.better:
        print("The result is not shown to be better than its starting point. --resume with more --games goes on.")
    print(printable(f"Wrote {report.out} and the curve {curve}, after {report.games:,} games."))
    print_failures([*report.failures, *report.check.failures])
