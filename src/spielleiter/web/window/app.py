"""The window's routes."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import PlainTextResponse

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, printable
from spielleiter.lumen.viewer import RENDERER
from spielleiter.web.requests import browser_language
from spielleiter.web.server import new_app
from spielleiter.web.viewer import replay_page
from spielleiter.web.viewer.page import render_page
from spielleiter.web.viewer.serving import page_response
from spielleiter.web.window.refusals import CLOSING, text_of
from spielleiter.web.window.saved_games import reading
from spielleiter.web.window.session import PlayRequest, ResumeRequest, StartRequest, WindowSession
from spielleiter.web.window.threads import in_daemon_thread

T = TypeVar("T")
_LOG_LINES = 8
_STATIC = Path(__file__).resolve().with_name("static")


def window_app(session: WindowSession) -> FastAPI:
    app = new_app()

    @app.exception_handler(Refused)
    def refused(request: Request, error: Refused) -> Response:
        build_log = [printable(line[:200]) for line in getattr(error, "__notes__", [])[:_LOG_LINES]]
        return PlainTextResponse("\n".join([text_of(error)[browser_language(request)], *build_log]), 400)

    def window_page() -> str:
        styles = [*RENDERER.styles, _STATIC / "window.css"]
        return render_page("Lumen", _STATIC / "main.js", session.snapshot(), styles, online=True)

    def saved_page(name: str) -> str:
        path = session.saved_games.path_of(name)
        with reading(path):
            return replay_page(path)

    @app.get("/")
    async def window(request: Request) -> Response:
        return await _answer(request, lambda: page_response(window_page()))

    @app.get("/saved/{name}")
    async def saved_game(request: Request, name: str) -> Response:
        return await _answer(request, lambda: page_response(saved_page(name)))

    @app.get("/api/saved")
    async def saved_games(request: Request, pages: Annotated[int, Query(ge=1)] = 1) -> Response:
        return await _answer(request, lambda: _json(session.saved_games.listing(pages)))

    @app.get("/api/ready")
    async def ready(request: Request) -> Response:
        return await _answer(request, lambda: _json(session.wait_for_bots()))

    @app.post("/api/save")
    async def save(request: Request, game: str | None = None) -> Response:
        return await _answer(request, lambda: _json(session.save(game)))

    def post(path: str, kind: type[T], act: Callable[[T], Json]) -> None:
        @app.post(path)
        async def answer(request: Request) -> Response:
            asked = decode(await request.body(), kind, "the request")
            return await _answer(request, lambda: _json(act(asked)))

    post("/api/start", StartRequest, session.start)
    post("/api/resume", ResumeRequest, session.resume)
    post("/api/play", PlayRequest, session.play)
    post("/api/preview", PlayRequest, session.preview)
    return app


async def _answer(request: Request, work: Callable[[], Response]) -> Response:
    answer, waiting = asyncio.wrap_future(in_daemon_thread(work)), request.app.state.cancelled_at_exit
    waiting.add(answer)
    answer.add_done_callback(waiting.discard)
    try:
        return await answer
    except asyncio.CancelledError:
        return PlainTextResponse(CLOSING[browser_language(request)], 503)


def _json(value: Json) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json", headers={"cache-control": "no-store"})
