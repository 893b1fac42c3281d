"""The application behind `table serve`."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import Clock
from spielleiter.core.text import LANGUAGES
from spielleiter.table.model.account import site_of
from spielleiter.table.model.store import open_store
from spielleiter.web.rate_limit import REQUESTS_A_MINUTE, RateLimit
from spielleiter.web.requests import browser_language, root_of
from spielleiter.web.server import LOOPBACK, new_app
from spielleiter.web.tables import editor, master, player, public, sandbox, seat_api
from spielleiter.web.tables.context import PostedForm, public_host
from spielleiter.web.tables.rendering import STATIC, render
from spielleiter.web.tables.ticker import Ticker

_SEAT_API = re.compile(r"/play/[^/]+/api/")
log = logging.getLogger(__name__)


def create_app(clock: Clock, interval: float = 0, host: str = LOOPBACK) -> FastAPI:
    """The application runs a tick every `interval` seconds. `host` is the address that it listens on."""
    ticker = Ticker(clock, interval)

    @asynccontextmanager
    async def ticking(app: FastAPI) -> AsyncIterator[None]:
        ticker.start()
        yield
        ticker.stop()

    app = new_app(
        lambda: [host, *_public_hosts()],
        master.MAX_BODY,
        lifespan=ticking,
        routes=[*sandbox.ROUTES, *public.ROUTES, *player.ROUTES, *editor.ROUTES, *seat_api.ROUTES, *master.ROUTES],
        redirect_slashes=False,
        exception_handlers=dict.fromkeys([HTTPException, Refused, ClientDisconnect], _error_page),
    )
    app.add_exception_handler(Exception, _error_page)
    app.state.clock, app.state.ticker = clock, ticker
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(RateLimit, per_minute=REQUESTS_A_MINUTE)
    return app


def _public_hosts() -> list[str]:
    """The site's host name, read on each request, since the game master may change it."""
    with suppress(Refused), open_store() as store:
        return [public_host(site_of(store))]
    return []


def _error_page(request: Request, error: Exception) -> Response:
    """A wrong token gets the same page as any address that does not exist. Causes go to the log alone."""
    status = (
        error.status_code if isinstance(error, HTTPException) else 400 if isinstance(error, ClientDisconnect) else 500
    )
    if isinstance(error, Refused):
        log.error("a page failed: %s", error)
        status = 503
    if _SEAT_API.match(request.url.path):
        return seat_api.error_response(status)
    posted, language = getattr(request.state, "posted", PostedForm()), browser_language(request)
    if "text" in posted:
        language = next((each for each in LANGUAGES if each == posted["language"]), language)
        values = {"why": "link" if status == 404 else "failure", "title": posted["title"], "text": posted["text"]}
        page = render("not_submitted.html", language, root=root_of(request), page=None, **values)
    else:
        page = render("error.html", language, root=root_of(request), status=status)
    return HTMLResponse(page, status, {"cache-control": "no-store"})
