"""A tournament's report: one page that needs no server, and a page for each kept replay."""

import contextlib
from pathlib import Path

from spielleiter.core.errors import Refused
from spielleiter.core.support.charts import Axis
from spielleiter.core.support.files import write_atomically
from spielleiter.league.tournament.results import TournamentResults
from spielleiter.league.tournament.store import GAMES, PAGE, STANDINGS, SUMMARY, StoredGame, Tournament
from spielleiter.web.arena.rendering import render

# A page is several times as large as its replay. `view` opens the rest.
_MOST_PAGES = 200


def write_report(tournament: Tournament, results: TournamentResults) -> Path:
    replays = [
        (game, _page_for(tournament.folder, game) if count < _MOST_PAGES else None)
        for count, game in enumerate(tournament.games(with_replay=True))
    ]
    page = render(
        "tournament.html",
        title=tournament.folder.resolve().name,
        results=results,
        axis=Axis.around(end for standing in results.standings for end in (standing.low, standing.high)),
        replays=replays,
        files=[STANDINGS, GAMES, SUMMARY],
    )
    write_atomically(tournament.folder / PAGE, page.encode("utf-8", "replace"))
    return tournament.folder / PAGE


def _page_for(folder: Path, game: StoredGame) -> str | None:
    assert game.replay
    name = game.replay.removesuffix(".json.gz") + ".html"
    if not (folder / name).exists():
        from spielleiter.web.viewer import replay_page

        with contextlib.suppress(Refused):  # A replay that was deleted must not cost the report.
            write_atomically(folder / name, replay_page(folder / game.replay).encode())
    return name if (folder / name).exists() else None
