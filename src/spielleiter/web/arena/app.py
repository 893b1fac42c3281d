"""The arena's pages. They only read, so `arena run` may be playing meanwhile."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from spielleiter.core.errors import Refused
from spielleiter.core.text import Text
from spielleiter.league.arena import history
from spielleiter.league.arena.store import Arena, BotVersion, open_arena
from spielleiter.league.stats.failures import GameReference
from spielleiter.league.stats.sequential import Z_95
from spielleiter.web.arena import messages
from spielleiter.web.arena.charts import LineChart, RatingLine, rating_axis
from spielleiter.web.arena.rendering import STATIC, render
from spielleiter.web.requests import browser_language
from spielleiter.web.server import new_app
from spielleiter.web.viewer import PAGE_HEADERS, page_of

_LINES, _LATEST, _PAGE = 8, 12, 25
_BY_LANGUAGE = {"vary": "accept-language"}


class _Missing(Exception):
    def __init__(self, status: int, text: Text) -> None:
        self.status, self.text = status, text


def arena_app(folder: Path, hosts: Sequence[str] = ()) -> FastAPI:
    with open_arena(folder) as arena:
        arena.settings  # noqa: B018  (Refuses now where there is no arena.)
    app = new_app(hosts)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    def standings(request: Request) -> Response:
        with _snapshot(folder) as arena:
            return _standings_page(request, arena)

    @app.get("/bots/{number}")
    def bot(request: Request, number: int, page: int = 1, failed: bool = False) -> Response:
        with _snapshot(folder) as arena:
            version = next((version for version in arena.versions() if version.id == number), None)
            if version is None:
                raise _Missing(404, messages.NO_VERSION.format(n=number))
            return _bot_page(request, arena, version, page, failed)

    @app.get("/games/{number}")
    def game(request: Request, number: int) -> Response:
        with open_arena(folder) as arena:
            past = _past_game(arena, number)
            command = history.rerun_commands(arena).command(GameReference.to(past.result))
            return _page(request, arena, "game.html", game=past, command=command)

    @app.get("/games/{number}/replay")
    def replay(number: int, download: bool = False) -> Response:
        with open_arena(folder) as arena:
            past = _past_game(arena, number)
            if not past.can_be_shown(history.built_in_names(arena)):
                raise _Missing(410, messages.NOT_KEPT)
            try:
                found = history.replay_of(arena, past)
            except Refused as error:
                raise _Missing(410, messages.CANNOT_SHOW.format(why=str(error))) from None
        if download:
            headers = {"content-disposition": f'attachment; filename="game-{number}.json"'}
            return Response(msgspec.json.encode(found), media_type="application/json", headers=headers)
        return HTMLResponse(page_of(found), headers=PAGE_HEADERS)

    for kind in (_Missing, HTTPException, RequestValidationError, Refused):
        app.add_exception_handler(kind, _error_page)
    return app


@contextmanager
def _snapshot(folder: Path) -> Iterator[Arena]:
    """The arena at one moment, so that a page's numbers agree while games are being stored."""
    with open_arena(folder) as arena, arena.database.transaction(writing=False):
        yield arena


def _past_game(arena: Arena, number: int) -> history.PastGame:
    past = history.past_game(arena, number)
    if past is None:
        raise _Missing(404, messages.NO_GAME.format(n=number))
    return past


def _page(request: Request, arena: Arena, template: str, **values: object) -> Response:
    links = {version.name: f"/bots/{version.id}" for version in arena.versions()}
    values |= {"arena": arena, "links": links, "built_in": history.built_in_names(arena)}
    return HTMLResponse(render(template, browser_language(request), **values), headers=_BY_LANGUAGE)


def _standings_page(request: Request, arena: Arena) -> Response:
    versions = arena.versions()
    drawn = sorted([version for version in versions if version.games][:_LINES], key=lambda version: version.id)
    lines = [
        RatingLine(version.name, [(point.game, point.skill.rating) for point in history.rating_history(arena, version)])
        for version in drawn
    ]
    return _page(
        request,
        arena,
        "standings.html",
        versions=versions,
        axis=rating_axis((one.rating - one.half_width, one.rating + one.half_width) for one in versions),
        chart=LineChart.of(lines),
        games=history.latest_games(arena, _LATEST),
    )


def _bot_page(request: Request, arena: Arena, version: BotVersion, page: int, failed: bool) -> Response:
    pages = max(1, -(-(version.failures if failed else version.games) // _PAGE))
    page = min(max(page, 1), pages)
    points = history.rating_history(arena, version)
    upper, middle, lower = (
        [(point.nth, point.skill.rating + side * Z_95 * point.skill.deviation) for point in points]
        for side in (1, 0, -1)
    )
    return _page(
        request,
        arena,
        "bot.html",
        version=version,
        chart=LineChart.of([RatingLine(version.name, middle, upper + lower[::-1])]),
        games=history.games_of(arena, version, _PAGE, (page - 1) * _PAGE, failed),
        last_failure=history.games_of(arena, version, 1, only_failed=True),
        failed=failed,
        page=page,
        pages=pages,
    )


def _error_page(request: Request, error: Exception) -> Response:
    if isinstance(error, _Missing):
        status, message = error.status, error.text
    elif isinstance(error, Refused):
        status, message = 500, messages.CANNOT_SHOW.format(why=str(error))
    else:
        status, message = getattr(error, "status_code", 404), messages.NO_PAGE
    return HTMLResponse(render("error.html", browser_language(request), message=message), status, _BY_LANGUAGE)
