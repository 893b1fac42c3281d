from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli import league_options
from spielleiter.cli.league_options import League, games_option, with_league_options
from spielleiter.cli.league_output import print_failures
from spielleiter.cli.match_options import BOT_HELP
from spielleiter.cli.output import print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import printable

if TYPE_CHECKING:
    from spielleiter.league.comparison import Comparison

PANEL = league_options.PANEL


@with_league_options
def command(
    league: League,
    first: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="The bot to hold it against.")],
    games: Annotated[int, games_option("Give up after this many games.")] = 4000,
    margin: Annotated[float, typer.Option(help="Bots that are closer than this many Elo count as equal.")] = 30,
    error: Annotated[float, typer.Option(help="How often a verdict may be wrong.")] = 0.05,
) -> None:
    """Find out which of two bots is better, with no more games than it takes.

    Example: `spielleiter compare new.py old.py --size 32,48 --players 2,4`
    """
    from spielleiter.league.comparison import Duel
    from spielleiter.league.stats.sequential import SequentialTest

    series, bots = league.series(), league.bots([first, second])
    duel = Duel(series, bots[0], bots[1], games, SequentialTest(margin, error))

    def show() -> None:
        comparison = duel.report()
        league.repeat(series, bots, [first, second]).fill_in(comparison.failures)
        print_json(comparison) if league.as_json else _print(comparison)

    try:
        with league.runner() as runner, progress(games, at_most=True) as advance:
            duel.run(runner, advance)
    except KeyboardInterrupt:
        if duel.games:
            show()
        raise
    show()


def _print(comparison: "Comparison") -> None:
    from spielleiter.league.series.series import Board

    print(printable(comparison.sentence()))
    print(f"{printable(comparison.first)} won {comparison.score:.1%} of the pairings on {comparison.maps:,} maps.")
    if comparison.verdict == "open":
        print("More --games or a wider --margin would settle it.")
    if len(comparison.boards) > 1:
        print()
        rows = [
            [Board(board.players, board.size), board.games, round(100 * board.score), *board.elo.rounded()]
            for board in comparison.boards
        ]
        print_table(["board", "games", "won %", "Elo", "from", "to"], rows)
    print_failures(comparison.failures)
