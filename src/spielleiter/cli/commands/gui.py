import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.commands.view import NoBrowser, Port
from spielleiter.cli.match_options import BOT_HELP, RoundTime, Seed, StartTime, seconds_or_none, seed_or_random
from spielleiter.cli.output import note
from spielleiter.cli.rule_options import ChosenRules
from spielleiter.core.errors import BadSetting, printable

PANEL = "Play and watch"


def command(
    chosen: ChosenRules,
    bots: Annotated[
        list[str] | None, typer.Argument(metavar="[BOT...]", help=f"{BOT_HELP} `human` gives the seat to you.")
    ] = None,
    size: Annotated[int | None, typer.Option(help="The map's side. Default: 32.")] = None,
    seed: Seed = None,
    players: Annotated[
        int | None, typer.Option(help="The number of fleets. Default: one for each BOT. The other bots can be chosen.")
    ] = None,
    replays: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where games are saved. Default: `games` in the data folder.")
    ] = None,
    time_limit: RoundTime = 2,
    start_time_limit: StartTime = 30,
    port: Port = 0,
    no_browser: NoBrowser = False,
) -> None:
    """Open the window: watch a game of Lumen as it is played, change its rules, or take a seat.

    Example: `spielleiter gui my_bot.py miner --profile classic --size 64`
    """
    if chosen.game.name != "lumen":
        raise BadSetting(f"the window plays only lumen; to watch {chosen.game.name}, use play --replay and then view")

    from spielleiter.core.support.files import prepare_to_write
    from spielleiter.core.support.folders import data_folder
    from spielleiter.match.build import built
    from spielleiter.match.game_loop import Clock
    from spielleiter.web.server import listen
    from spielleiter.web.viewer.serving import show
    from spielleiter.web.window.app import window_app
    from spielleiter.web.window.options import GameOptions, GameRequest
    from spielleiter.web.window.saved_games import SavedGames
    from spielleiter.web.window.session import WindowSession

    game = chosen.game
    options = GameOptions(Clock(seconds_or_none(time_limit), seconds_or_none(start_time_limit)))
    named = [options.add_bot(argument) for argument in bots or game.default_bots]
    setup = game.setup(len(named) if players is None else players, seed_or_random(seed), size)
    assert setup.size
    seats = [*named, *[game.default_bots[-1]] * setup.seats][: setup.seats]
    request = GameRequest(
        options.add_profile(chosen.profile, chosen.rules), setup.size, setup.seed, seats, chosen.changes
    )
    saved_games = SavedGames(replays or data_folder() / "games")
    prepare_to_write(saved_games.folder / "game.json.gz")
    for bot in filter(None, options.bots(seats)):
        built(bot, None)  # A build that fails belongs in the terminal, with its log.

    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # Closing the terminal saves too.
    with listen(port) as listener, closing(WindowSession(options, request, saved_games, _announce)) as session:
        note("Ctrl-C saves the running game and ends the window.")
        show(window_app(session), listener, browser=not no_browser)


def _announce(path: Path) -> None:
    note(printable(f"Saved: {path}"))
