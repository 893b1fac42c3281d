import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from msgspec.structs import replace
from typer.core import TyperCommand

from spielleiter.cli import league_options
from spielleiter.cli.league_options import LeagueOptions, games_option, with_league_options
from spielleiter.cli.league_output import counted
from spielleiter.cli.match_options import BOT_HELP
from spielleiter.cli.output import note, print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import BadSetting, Refused, printable

if TYPE_CHECKING:
    from spielleiter.league.arena.store import Arena, ArenaSettings, BotVersion
    from spielleiter.league.arena.versions import VersionOutcome

PANEL = league_options.PANEL
DEFAULT_PORT = 8642

command = typer.Typer(
    no_args_is_help=True,
    help="Keep a standing ladder of your bot's versions.\n\n"
    "Example: `spielleiter arena add my_bot.py miner`, then `spielleiter arena run` and `spielleiter arena serve`",
)

Folder = Annotated[Path | None, typer.Option("--dir", help="The arena's folder. Default: `arena` in the data folder.")]


class _HidesRunOptions(TyperCommand):
    """Takes the options of `run`, so that a script can give all commands the same ones, but does not list them."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for parameter in self.params:
            if getattr(parameter, "rich_help_panel", None) or parameter.name == "game":
                parameter.hidden = True  # type: ignore[attr-defined]


@command.command()
@with_league_options
def add(
    league: LeagueOptions,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    folder: Folder = None,
) -> None:
    """Freeze bots as they are now, and enter them. The first `add` makes the arena, which remembers its options.

    Example: `spielleiter arena add v7=my_bot.py`
    """
    from spielleiter.league.arena.store import default_folder, open_arena
    from spielleiter.league.arena.versions import add_versions

    with open_arena(folder or default_folder(), create=True) as arena, league.runner() as runner:
        settings = _settings(league, arena)
        outcomes = [_say(league, "added", outcome) for outcome in add_versions(arena, settings, bots, runner)]
        if all(outcome.cause for outcome in outcomes) and arena.versions() and settings != arena.settings:
            note("Nothing was added, so the arena keeps its former options.")
    _conclude(league, "added", outcomes)


@command.command(cls=_HidesRunOptions)
@with_league_options
def retire(
    league: LeagueOptions,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="As in the standings.")],
    folder: Folder = None,
) -> None:
    """Give versions no more games. Their ratings and games stay.

    Example: `spielleiter arena retire v3`
    """
    from spielleiter.league.arena.store import default_folder, open_arena
    from spielleiter.league.arena.versions import retire_version

    with open_arena(folder or default_folder()) as arena:
        outcomes = [_say(league, "retired", retire_version(arena, name)) for name in dict.fromkeys(names)]
    _conclude(league, "retired", outcomes)


@command.command()
@with_league_options
def run(
    league: LeagueOptions,
    folder: Folder = None,
    games: Annotated[int | None, games_option("Stop after so many more games. Default: at Ctrl-C.")] = None,
    replay_budget: Annotated[
        float | None, typer.Option(metavar="MIB", help="Disk space for replays; the oldest go first. Default: 500.")
    ] = None,
) -> None:
    """Play the games that tell most. Versions may be added and retired meanwhile.

    Example: `spielleiter arena run --games 1000 --size 32,48 --players 2,4`
    """
    from spielleiter.league.arena.ladder import Ladder
    from spielleiter.league.arena.store import default_folder, open_arena

    if replay_budget is not None and not 0 <= replay_budget < math.inf:
        raise BadSetting(f"the replay budget must be 0 or more MiB, not {replay_budget:g}")
    with open_arena(folder or default_folder()) as arena:
        settings = _settings(league, arena)
        ladder = Ladder(
            arena, settings if replay_budget is None else replace(settings, replay_mebibytes=replay_budget), games
        )
        try:
            with league.runner() as runner, progress(games) as advance:
                ladder.run(runner, advance)
        except KeyboardInterrupt:
            if games is not None:
                _print_standings(league, arena, played=ladder.played)
                raise
        _print_standings(league, arena, played=ladder.played)


@command.command(cls=_HidesRunOptions)
@with_league_options
def standings(league: LeagueOptions, folder: Folder = None) -> None:
    """Show the ratings, best first.

    Example: `spielleiter arena standings --json`
    """
    from spielleiter.league.arena.store import default_folder, open_arena

    with open_arena(folder or default_folder()) as arena:
        _print_standings(league, arena)


@command.command(cls=_HidesRunOptions)
@with_league_options
def serve(
    league: LeagueOptions,
    folder: Folder = None,
    port: Annotated[int | None, typer.Option(help=f"Default: {DEFAULT_PORT}, or a free one if that is taken.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on. Anybody who reaches it can read.")] = "127.0.0.1",
    public_name: Annotated[
        list[str] | None, typer.Option(help="A host name by which others will reach the pages.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Show standings, rating histories, games, failures and replays in the browser. `run` plays the games.

    Example: `spielleiter arena serve --port 8000`
    """
    from spielleiter.league.arena.store import default_folder
    from spielleiter.web import server
    from spielleiter.web.arena.app import arena_app
    from spielleiter.web.viewer.serving import show

    app = arena_app(folder or default_folder(), [host, *(public_name or [])])
    try:
        listener = server.listen(DEFAULT_PORT if port is None else port, host)
    except Refused:
        if port is not None:
            raise
        listener = server.listen(0, host)
    if league.as_json:
        print_json({"address": server.address_of(listener)})
        server.serve(app, listener)
    else:
        show(app, listener, browser=sys.stdout.isatty() and not no_browser)


def _settings(league: LeagueOptions, arena: "Arena") -> "ArenaSettings":
    """What the arena remembers, changed by the options that were given."""
    from spielleiter.league.arena.store import ArenaSettings
    from spielleiter.league.series.record import SeriesRecord

    if not arena.versions():
        return ArenaSettings(SeriesRecord.of(league.series()))
    series = league.changed_series(arena.settings.series, f"the arena in {arena.folder}")
    return replace(arena.settings, series=SeriesRecord.of(series))


def _say(league: LeagueOptions, done: str, outcome: "VersionOutcome") -> "VersionOutcome":
    """Says it at once, so that it is known even if the command is interrupted."""
    if outcome.cause:
        log = [f"  | {line}" for line in outcome.log]
        note("\n".join(map(printable, [f"Not {done}: {outcome.name}: {outcome.cause}", *log])))
    elif not league.as_json:
        remark = {"reactivated": " (back from retirement, with its rating)", "already retired": " (as it was before)"}
        print(f"{done.capitalize()}: {outcome.name}{remark.get(outcome.kind, '')}", flush=True)
    return outcome


def _conclude(league: LeagueOptions, done: str, outcomes: list["VersionOutcome"]) -> None:
    if league.as_json:
        rest = {
            "unchanged": [one.name for one in outcomes if one.kind == "unchanged"],
            "refused": [{"bot": one.name, "cause": printable(one.cause)} for one in outcomes if one.kind == "refused"],
        }
        names = [one.name for one in outcomes if not one.cause]
        print_json({done: names} | {key: found for key, found in rest.items() if found})
    if any(outcome.cause for outcome in outcomes):
        raise typer.Exit(1)


def _print_standings(league: LeagueOptions, arena: "Arena", **more: int) -> None:
    with arena.database.transaction(writing=False):
        versions, games = arena.versions(), arena.games
    if league.as_json:
        print_json({"games": games, **more, "standings": [_standing(version) for version in versions]})
        return
    rows = [
        [
            None if one.retired else place,
            one.name + " (retired)" * bool(one.retired),
            round(one.rating),
            round(one.half_width),
            one.games,
            one.wins,
            one.failures,
        ]
        for place, one in enumerate(versions, 1)
    ]
    print(f"{counted(games, 'game')}\n")
    print_table(["", "bot", "rating", "±", "games", "wins", "failures"], rows)
    if any(version.failures for version in versions):
        note("\n`arena serve` shows why bots failed.")


def _standing(version: "BotVersion") -> dict[str, object]:
    rating, low, high = (round(version.rating + side * version.half_width, 1) for side in (0, -1, 1))
    counts = {"games": version.games, "wins": version.wins, "failures": version.failures}
    return {"bot": version.name, "rating": rating, "low": low, "high": high, **counts, "retired": bool(version.retired)}
