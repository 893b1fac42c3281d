from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli import league_options
from spielleiter.cli.league_options import LeagueOptions, games_option, with_league_options
from spielleiter.cli.league_output import counted, print_failures
from spielleiter.cli.manual_options import LanguageChoice
from spielleiter.cli.match_options import BOT_HELP
from spielleiter.cli.output import note, print_json, print_table
from spielleiter.cli.progress import progress

if TYPE_CHECKING:
    from spielleiter.league.execution.runner import Runner
    from spielleiter.league.series.maps import Series
    from spielleiter.league.series.rerun import RerunCommands
    from spielleiter.league.tournament.results import TournamentResults
    from spielleiter.league.tournament.store import Tournament
    from spielleiter.match.bots import Bot

PANEL = league_options.PANEL
_WIDEST_CROSS_TABLE = 16


@with_league_options
def command(
    league: LeagueOptions,
    arguments: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    folder: Annotated[Path, typer.Option("--dir", help="Holds the results. The same command goes on from them.")],
    games: Annotated[int | None, games_option("Games in all. Default: whole rounds, some 40 games a bot.")] = None,
    gauntlet: Annotated[bool, typer.Option("--gauntlet", help="The first bot plays in every game.")] = False,
    extend: Annotated[bool, typer.Option("--extend", help="Let --games be more than the folder began with.")] = False,
    keep_going: Annotated[
        bool,
        typer.Option("--keep-going", help="A bot that cannot be read, built or started just loses its games."),
    ] = False,
    replays: Annotated[int, typer.Option(min=0, help="Keep this many replays of each bot.")] = 2,
    all_replays: Annotated[bool, typer.Option("--all-replays", help="Keep the replay of every game.")] = False,
    language: Annotated[LanguageChoice, typer.Option(help="The language of report.html.")] = LanguageChoice.en,
) -> None:
    """Rate a field of bots in a round robin or a gauntlet, and write a report.

    Example: `spielleiter tournament class/*.py miner --dir results --sandbox`
    """
    from spielleiter.league.series.start_check import built_or_losing
    from spielleiter.league.tournament.store import TournamentPlan, open_tournament

    # `class/*` also finds what Python leaves there, and only from the second run on.
    arguments = [argument for argument in arguments if Path(argument).name != "__pycache__"]
    series, bots = league.series(), league.bots(arguments, keep_going)
    rerun = league.rerun(series, bots, arguments)
    with open_tournament(folder, TournamentPlan.of(series, bots, gauntlet, games), extend) as tournament:
        try:
            if (played := tournament.played) < tournament.scheduled:
                if played:
                    note(f"Going on after {played:,} of {tournament.scheduled:,} games.")
                with league.runner() as runner:
                    if keep_going:
                        bots = built_or_losing(runner, series, bots)
                    else:
                        _check_start(runner, series, bots)
                    with progress(tournament.scheduled, played) as advance:
                        tournament.play(runner, bots, None if all_replays else replays, advance)
        except KeyboardInterrupt:
            if tournament.played:
                _report(tournament, rerun, league.as_json, language)
            note(f"Stopped after {tournament.played:,} of {tournament.scheduled:,} games. The same command goes on.")
            raise
        _report(tournament, rerun, league.as_json, language)


def _check_start(runner: "Runner", series: "Series", bots: list["Bot"]) -> None:
    from spielleiter.league.series.start_check import CannotStart, check_bots_start
    from spielleiter.match.bots import BuiltInBot

    if not all(isinstance(bot, BuiltInBot) for bot in bots):
        note("Checking that every bot starts.")
    try:
        check_bots_start(runner, series, bots)
    except CannotStart as error:
        error.args = (f"{error}. With --keep-going, such a bot loses its games instead",)
        raise


def _report(tournament: "Tournament", rerun: "RerunCommands", as_json: bool, language: LanguageChoice) -> None:
    from spielleiter.league.tournament.results import results_of, write_data_files
    from spielleiter.web.arena.tournament_report import write_report

    results = results_of(tournament, rerun)
    write_data_files(tournament, results, rerun)
    print_json(results) if as_json else _print(results)
    note(f"\nReport: {write_report(tournament, results, language.language)}")


def _print(results: "TournamentResults") -> None:
    rows = [
        [
            results.place(one.bot),
            one.bot,
            *((round(one.rating), round(one.half_width)) if one.games else (None, None)),
            one.games,
            one.wins,
            round(100 * one.won) if results.cross_table[one.bot] else None,
            round(float(one.mean_score), results.score_digits or None) if one.games else None,
            one.failures,
        ]
        for one in results.standings
    ]
    print(f"{counted(results.games, 'game')}\n")
    print_table(["", "bot", "rating", "±", "games", "wins", "pairings won %", "mean score", "failures"], rows)
    if len(rows) <= _WIDEST_CROSS_TABLE:
        print("\nPairings won by the row's bot, in per cent:\n")
        bots = list(results.cross_table)
        crossed = [
            [place, bot, *(f"{100 * met[to].points / met[to].pairings:3.0f}" if to in met else "  ·" for to in bots)]
            for place, (bot, met) in enumerate(results.cross_table.items(), 1)
        ]
        print_table(["", "bot", *(f"{place:3}" for place in range(1, len(bots) + 1))], crossed)
    print_failures(results.failures)
