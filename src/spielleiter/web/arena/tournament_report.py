"""A tournament's report: one page that needs no server, and a page for each kept replay."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.files import write_atomically
from spielleiter.core.text import Language
from spielleiter.league.tournament.results import TournamentResults
from spielleiter.league.tournament.store import GAMES, PAGE, STANDINGS, SUMMARY, StoredGame, Tournament
from spielleiter.web.arena.rendering import render

# A page is several times as large as its replay. `view` opens the rest.
_MOST_PAGES = 200


def report_page(
    title: str,
    results: TournamentResults,
    language: Language,
    *,
    public: bool = False,
    replays: Sequence[tuple[StoredGame, str | None]] = (),
) -> str:
    """A `public` report has no logs, commands, seed or files. `replays` are games, each with its page if it has one."""
    values = {"title": title, "results": results, "public": public, "replays": replays}
    return render("tournament.html", language, files=[STANDINGS, GAMES, SUMMARY], **values)


def write_report(tournament: Tournament, results: TournamentResults, language: Language = "en") -> Path:
    replays = [
        (game, _page_for(tournament.folder, game) if count < _MOST_PAGES else None)
        for count, game in enumerate(tournament.games(with_replay=True))
        if (tournament.folder / str(game.replay)).exists()
    ]
    page = report_page(printable(tournament.folder.resolve().name), results, language, replays=replays)
    write_atomically(tournament.folder / PAGE, page.encode("utf-8", "replace"))
    return tournament.folder / PAGE


def _page_for(folder: Path, game: StoredGame) -> str | None:
    assert game.replay
    name = game.replay.removesuffix(".json.gz") + ".html"
    if not (folder / name).exists():
        from spielleiter.web.viewer import replay_page

        with contextlib.suppress(Refused):  # A replay that is damaged must not cost the report.
            write_atomically(folder / name, replay_page(folder / game.replay).encode())
    return name if (folder / name).exists() else None
