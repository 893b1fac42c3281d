from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli import league_options
from spielleiter.cli.league_options import LeagueOptions, games_option, with_league_options
from spielleiter.cli.league_output import counted, print_failures
from spielleiter.cli.match_options import BOT_HELP
from spielleiter.cli.output import note, print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import printable

if TYPE_CHECKING:
    from spielleiter.league.comparison import ComparisonReport, ComparisonRun, FewestGames

PANEL = league_options.PANEL


@with_league_options
def command(
    league: LeagueOptions,
    first: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="The bot to hold it against.")],
    games: Annotated[int, games_option("Give up after this many games. A verdict takes 24 or more.")] = 4000,
    margin: Annotated[float, typer.Option(help="Bots that are closer than this many Elo count as equal.")] = 30,
    error: Annotated[float, typer.Option(help="How often a verdict may be wrong.")] = 0.05,
) -> None:
    """Find out which of two bots is better, with no more games than it takes.

    Example: `spielleiter compare new.py old.py --size 32,48 --players 2,4`
    """
    from spielleiter.league.comparison import ComparisonRun
    from spielleiter.league.stats.sequential import SequentialTest

    series, bots = league.series(), league.bots([first, second])
    comparison = ComparisonRun(series, bots[0], bots[1], games, SequentialTest(margin, error))
    note(_minimum(comparison.fewest, games))

    def show(advice: Callable[[], str]) -> None:
        report = comparison.report()
        league.rerun(series, bots, [first, second]).fill_in(report.failures)
        print_json(report) if league.as_json else _print(report, advice() if report.verdict == "open" else "")

    try:
        with league.runner() as runner, progress(games, at_most=True) as advance:
            comparison.run(runner, advance)
    except KeyboardInterrupt:
        if comparison.games:
            show(lambda: "It was interrupted. The same command starts again from the first map.")
        raise
    show(lambda: _advice(comparison, games))


def _minimum(fewest: "FewestGames", games: int) -> str:
    needs = f'"Better" takes at least {fewest.better:,} games here, and "equal" at least {fewest.equal:,}.'
    if games < fewest.verdict:
        return f"{needs} So --games {games} can give no verdict, only an estimate."
    if games < max(fewest.better, fewest.equal):
        return f'{needs} So --games {games} cannot give "{"equal" if games < fewest.equal else "better"}".'
    return needs


def _advice(comparison: "ComparisonRun", games: int) -> str:
    """For a question that was still open when the games ran out."""
    from spielleiter.league.comparison import DEFAULT_GAMES

    more = f"Without --games it plays until the answer is clear, for at most {DEFAULT_GAMES:,} games."
    if max(games, comparison.fewest.verdict) >= DEFAULT_GAMES:
        more = "More --games may settle it."
    if games < comparison.fewest.verdict:
        return f"No verdict can come before {comparison.fewest.verdict:,} games. {more}"
    if margin := comparison.margin_for_equal():
        return f'{more} With --margin {margin}, these games would have given "equal".'
    return more


def _print(report: "ComparisonReport", advice: str) -> None:
    from spielleiter.league.series.maps import MapType

    print(printable(report.sentence()))
    first, maps = printable(report.first), counted(report.maps, "map")
    print(f"On {maps}, {first} won {report.score:.1%} of a map's pairings on average.")
    if advice:
        print(advice)
    if len(report.map_types) > 1:
        print()
        rows = [
            [MapType(one.players, one.size), one.games, round(100 * one.score), *one.elo.rounded()]
            for one in report.map_types
        ]
        print_table(["board", "games", "pairings won %", "Elo", "from", "to"], rows)
    print_failures(report.failures)
