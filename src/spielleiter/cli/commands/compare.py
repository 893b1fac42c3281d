from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli import league_options
from spielleiter.cli.league_options import LeagueOptions, games_option, with_league_options
from spielleiter.cli.league_output import print_failures
from spielleiter.cli.match_options import BOT_HELP
from spielleiter.cli.output import print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import printable

if TYPE_CHECKING:
    from spielleiter.league.comparison import ComparisonReport

PANEL = league_options.PANEL


@with_league_options
def command(
    league: LeagueOptions,
    first: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="The bot to hold it against.")],
    games: Annotated[int, games_option("Give up after this many games.")] = 4000,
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

    def show() -> None:
        report = comparison.report()
        league.rerun(series, bots, [first, second]).fill_in(report.failures)
        print_json(report) if league.as_json else _print(report)

    try:
        with league.runner() as runner, progress(games, at_most=True) as advance:
            comparison.run(runner, advance)
    except KeyboardInterrupt:
        if comparison.games:
            show()
        raise
    show()


def _print(report: "ComparisonReport") -> None:
    from spielleiter.league.series.maps import MapType

    print(printable(report.sentence()))
    print(f"{printable(report.first)} won {report.score:.1%} of the pairings on {report.maps:,} maps.")
    if report.verdict == "open":
        print("More --games or a wider --margin would settle it.")
    if len(report.map_types) > 1:
        print()
        rows = [
            [MapType(one.players, one.size), one.games, round(100 * one.score), *one.elo.rounded()]
            for one in report.map_types
        ]
        print_table(["board", "games", "won %", "Elo", "from", "to"], rows)
    print_failures(report.failures)
