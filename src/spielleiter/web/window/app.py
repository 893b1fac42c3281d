"""The window's routes."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import PlainTextResponse

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, printable
from spielleiter.lumen.viewer import RENDERER
from spielleiter.web.server import new_app
from spielleiter.web.viewer import replay_page
from spielleiter.web.viewer.page import render_page
from spielleiter.web.viewer.serving import page_response
from spielleiter.web.window.options import GameRequest
from spielleiter.web.window.session import PlayRequest, WindowSession

T = TypeVar("T")
_STATIC = Path(__file__).resolve().with_name("static")


def window_app(session: WindowSession) -> FastAPI:
    app = new_app()

    @app.exception_handler(Refused)
    def refused(request: Request, error: Refused) -> Response:
        return PlainTextResponse(printable(str(error)), 400)

    def window_page() -> str:
        styles = [*RENDERER.styles, _STATIC / "window.css"]
        return render_page("Lumen", _STATIC / "main.js", session.snapshot(), styles, online=True)

    @app.get("/")
    async def window() -> Response:
        return await _in_daemon_thread(lambda: page_response(window_page()))

    @app.get("/saved/{name}")
    async def saved_game(name: str) -> Response:
        return await _in_daemon_thread(lambda: page_response(replay_page(session.saved_games.path_of(name))))

    @app.get("/api/saved")
    async def saved_games(pages: Annotated[int, Query(ge=1)] = 1) -> Response:
        return await _in_daemon_thread(lambda: _json(session.saved_games.listing(pages)))

    @app.post("/api/save")
    async def save() -> Response:
        return await _in_daemon_thread(lambda: _json(session.save()))

    def post(path: str, kind: type[T], act: Callable[[T], Json]) -> None:
        @app.post(path)
        async def answer(request: Request) -> Response:
            asked = decode(await request.body(), kind, "the request")
            return await _in_daemon_thread(lambda: _json(act(asked)))

    post("/api/start", GameRequest, session.start)
    post("/api/play", PlayRequest, session.play)
    post("/api/preview", PlayRequest, session.preview)
    return app


async def _in_daemon_thread(work: Callable[[], Response]) -> Response:
    """Works in a thread that Ctrl-C does not wait for, as it would for a pool's: a bot may think for ever."""
    done: Future[Response] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(done)
    except asyncio.CancelledError:
        return PlainTextResponse("Spielleiter is closing.", 503)


def _json(value: Json) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json", headers={"cache-control": "no-store"})
