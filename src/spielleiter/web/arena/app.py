"""The arena's pages. They only read, so `arena run` may be playing meanwhile."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from spielleiter.core.errors import Refused
from spielleiter.core.support.charts import Axis
from spielleiter.league.arena import history
from spielleiter.league.arena.store import Arena, BotVersion, open_arena
from spielleiter.league.stats.failures import GameReference
from spielleiter.league.stats.sequential import Z_95
from spielleiter.web.arena.charts import LineChart, RatingLine
from spielleiter.web.arena.rendering import STATIC, render
from spielleiter.web.server import new_app
from spielleiter.web.viewer import PAGE_HEADERS, page_of

_LINES, _LATEST, _PAGE = 8, 12, 25


def arena_app(folder: Path, hosts: Sequence[str] = ()) -> FastAPI:
    with open_arena(folder) as arena:
        arena.settings  # noqa: B018  (Refuses now where there is no arena.)
    app = new_app(hosts)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    def standings() -> Response:
        with open_arena(folder) as arena:
            return _standings_page(arena)

    @app.get("/bots/{number}")
    def bot(number: int, page: int = 1, failed: bool = False) -> Response:
        with open_arena(folder) as arena:
            version = next((version for version in arena.versions() if version.id == number), None)
            if version is None:
                raise HTTPException(404, f"There is no version {number}.")
            return _bot_page(arena, version, page, failed)

    @app.get("/games/{number}")
    def game(number: int) -> Response:
        with open_arena(folder) as arena:
            past = _past_game(arena, number)
            command = history.rerun_commands(arena).command(GameReference.to(past.result))
            return _page(arena, "game.html", game=past, command=command)

    @app.get("/games/{number}/replay")
    def replay(number: int, download: bool = False) -> Response:
        with open_arena(folder) as arena:
            try:
                found = history.replay_of(arena, _past_game(arena, number))
            except Refused as error:
                raise HTTPException(410, str(error)) from None
        if download:
            headers = {"content-disposition": f'attachment; filename="game-{number}.json"'}
            return Response(msgspec.json.encode(found), media_type="application/json", headers=headers)
        return HTMLResponse(page_of(found), headers=PAGE_HEADERS)

    for kind in (HTTPException, RequestValidationError, Refused):
        app.add_exception_handler(kind, _error_page)
    return app


def _past_game(arena: Arena, number: int) -> history.PastGame:
    past = history.past_game(arena, number)
    if past is None:
        raise HTTPException(404, f"There is no game {number}.")
    return past


def _page(arena: Arena, template: str, **values: object) -> Response:
    links = {version.name: f"/bots/{version.id}" for version in arena.versions()}
    return HTMLResponse(render(template, arena=arena, links=links, built_in=history.built_in_names(arena), **values))


def _standings_page(arena: Arena) -> Response:
    versions = arena.versions()
    drawn = sorted([version for version in versions if version.games][:_LINES], key=lambda version: version.id)
    lines = [
        RatingLine(version.name, [(point.game, point.skill.rating) for point in history.rating_history(arena, version)])
        for version in drawn
    ]
    return _page(
        arena,
        "standings.html",
        versions=versions,
        axis=Axis.around(version.rating + side * version.half_width for version in versions for side in (-1, 1)),
        chart=LineChart.of(lines),
        games=history.latest_games(arena, _LATEST),
    )


def _bot_page(arena: Arena, version: BotVersion, page: int, failed: bool) -> Response:
    pages = max(1, -(-(version.failures if failed else version.games) // _PAGE))
    page = min(max(page, 1), pages)
    points = history.rating_history(arena, version)
    upper, middle, lower = (
        [(point.nth, point.skill.rating + side * Z_95 * point.skill.deviation) for point in points]
        for side in (1, 0, -1)
    )
    return _page(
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
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status, message = (500, str(error)) if isinstance(error, Refused) else (404, "There is no such page.")
    return HTMLResponse(render("error.html", message=message), status)
