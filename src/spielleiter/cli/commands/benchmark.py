from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from spielleiter.cli import league_options
from spielleiter.cli.league_options import LeagueOptions, games_option, with_league_options
from spielleiter.cli.league_output import print_failures
from spielleiter.cli.match_options import BOT_HELP
from spielleiter.cli.output import note, print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import BadSetting, printable
from spielleiter.core.support.files import prepare_to_write, write_atomically

if TYPE_CHECKING:
    from spielleiter.league.benchmark import BaselineChange, BenchmarkReport
    from spielleiter.league.series.maps import Series
    from spielleiter.league.stats.sequential import Estimate

PANEL = league_options.PANEL


@with_league_options
def command(
    league: LeagueOptions,
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    against: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="An opponent; give it again for more. Default: none.")
    ] = None,
    games: Annotated[int, games_option("How many maps to play.")] = 100,
    save: Annotated[Path | None, typer.Option(help="Keep the result in this JSON file.")] = None,
    baseline: Annotated[Path | None, typer.Option(help="Compare with this saved result, map by map.")] = None,
) -> None:
    """Measure one bot over a fixed series of maps, alone or against others.

    Example: `spielleiter benchmark my_bot.py --against miner --save before.json`
    """
    from spielleiter.league.benchmark import BenchmarkRun

    series, opponents = _series_and_opponents(league, against or [])
    bots = league.bots([bot, *opponents])
    benchmark = BenchmarkRun(series, bots[0], bots[1:], games)
    if baseline:
        benchmark.load_baseline(baseline)
    if save:
        prepare_to_write(save)

    def show() -> "BenchmarkReport":
        report, rerun = benchmark.report(), league.rerun(series, bots, [bot, *opponents])
        rerun.fill_in(report.failures)
        for weak in report.worst:
            weak.game.command = rerun.command(weak.game)
        print_json(report) if league.as_json else _print(report)
        return report

    try:
        with league.runner() as runner, progress(games) as advance:
            benchmark.run(runner, advance)
    except KeyboardInterrupt:
        if benchmark.scores:
            show()
        raise
    report = show()
    if save:
        write_atomically(save, msgspec.json.encode(report) + b"\n")
        note(f"Saved: {save}")


def _series_and_opponents(league: LeagueOptions, against: list[str]) -> tuple["Series", list[str]]:
    game = league.chosen.game
    fitting = len(against) + 1
    series = league.series([fitting] if fitting in game.seat_counts else [])
    most = max(map_type.players for map_type in series.map_types)
    if fitting > most:
        raise BadSetting(f"a game of {most} has no seats for {len(against)} --against; see --players")
    return series, against or list(dict.fromkeys(game.default_bots[: most - 1]))


def _print(report: "BenchmarkReport") -> None:
    from spielleiter.league.series.maps import MapType

    rivals = f"against {', '.join(report.against)}" if report.against else "alone"
    print(printable(f"{report.bot}, {rivals}: {report.games:,} games, {report.rounds:,} rounds"), end="\n\n")
    seconds = report.seconds_per_round
    lines = {"score": _with_interval(report.score, "", report.games)}
    if report.against:
        lines["rank"] = f"{report.mean_rank:.2f}"
    for name, mean in report.statistics.items():
        lines[name.replace("_", " ")] = f"{mean:.1%}" if name.startswith("share") else f"{mean:,.1f}"
    lines["time per round"] = f"median {1000 * seconds.median:,.2f} ms, worst {1000 * seconds.worst:,.2f} ms"
    lines["failures"] = f"{sum(bot.games for bot in report.failures if bot.bot == report.bot):,}"
    for name, text in lines.items():
        print(f"  {name:16}{text}")
    if len(report.map_types) > 1:
        print()
        rows = [
            [MapType(one.players, one.size), one.games, *msgspec.structs.astuple(one.score)] for one in report.map_types
        ]
        print_table(["board", "games", "score", "from", "to"], rows)
    if report.change:
        print(f"\n{printable(_sentence(report.change))}")
    print("\nIts worst games:")
    for weak in report.worst:
        print(f"  {round(weak.score, 2):>9,}  {printable(weak.game.command or '')}")
    print_failures(report.failures)


def _with_interval(estimate: "Estimate", sign: str, games: int) -> str:
    mean, low, high = (f"{value:{sign},.1f}" for value in msgspec.structs.astuple(estimate))
    return f"{mean} (95% interval {low} to {high})" if games > 1 else mean


def _sentence(change: "BaselineChange") -> str:
    clear = change.games > 1 and not change.score.low <= 0 <= change.score.high
    verdict = "No clear change from" if not clear else "Better than" if change.score.mean > 0 else "Worse than"
    return (
        f"{verdict} the saved run of {change.bot}: {_with_interval(change.score, '+', change.games)}; "
        f"better on {change.better:,} and worse on {change.worse:,} of {change.games:,} maps."
    )
