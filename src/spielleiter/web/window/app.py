"""The window's addresses."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.concurrency import run_in_threadpool

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, printable
from spielleiter.web.server import new_app
from spielleiter.web.viewer import replay_page
from spielleiter.web.viewer.page import render_page
from spielleiter.web.viewer.serving import page_response
from spielleiter.web.window.choices import Wish
from spielleiter.web.window.session import Session, Turn

T = TypeVar("T")
_STATIC = Path(__file__).resolve().with_name("static")


def window_app(session: Session) -> FastAPI:
    app = new_app()

    @app.exception_handler(Refused)
    def refused(request: Request, error: Refused) -> Response:
        return PlainTextResponse(printable(str(error)), 400)

    @app.get("/")
    def window() -> Response:
        styles = [_STATIC / "window.css"]
        return page_response(render_page("Lumen", _STATIC / "main.js", session.whole(), styles, online=True))

    @app.get("/saved/{name}")
    def saved_game(name: str) -> Response:
        return page_response(replay_page(session.shelf.path_of(name)))

    @app.get("/api/saved")
    def saved_games(pages: Annotated[int, Query(ge=1)] = 1) -> Response:
        return _json(session.shelf.listing(pages))

    @app.post("/api/save")
    def save() -> Response:
        return _json(session.save())

    def post(path: str, kind: type[T], act: Callable[[T], Json]) -> None:
        @app.post(path)
        async def answer(request: Request) -> Response:
            return _json(await run_in_threadpool(act, decode(await request.body(), kind, "the request")))

    post("/api/start", Wish, session.start)
    post("/api/play", Turn, session.play)
    post("/api/preview", Turn, session.preview)
    return app


def _json(value: Json) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json", headers={"cache-control": "no-store"})
