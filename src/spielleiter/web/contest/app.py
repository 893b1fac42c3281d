"""The application behind `contest serve`. Without a private link, it shows only the title and the deadline."""

import asyncio
import logging
import sys
from collections import Counter, OrderedDict, defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from spielleiter.core.errors import Refused
from spielleiter.core.support.times import Clock
from spielleiter.league.contest.store import open_contest
from spielleiter.web.arena.rendering import STATIC as LEAGUE_STATIC
from spielleiter.web.contest import entrant, messages, organiser, results, uploading
from spielleiter.web.contest.rendering import STATIC, render
from spielleiter.web.contest.visit import Visit, accepts, plain_error, route
from spielleiter.web.rate_limit import RateLimit
from spielleiter.web.requests import chosen_language, root_of
from spielleiter.web.server import LOOPBACK, new_app

# A whole class may share one address, and each open page asks 20 times a minute.
_REQUESTS_A_MINUTE = 6000
_ERRORS = {400: messages.BAD_REQUEST, 404: messages.NOT_FOUND, 405: messages.NOT_FOUND, 410: messages.NO_REPLAY}
_ERRORS |= {408: messages.BAD_REQUEST, 413: messages.TOO_LARGE}
log = logging.getLogger(__name__)


def contest_app(folder: Path, clock: Clock, host: str = LOOPBACK) -> FastAPI:
    """It only reads and stores; a `ContestService` builds and plays. `host` is the address that it listens on."""

    def hosts() -> list[str]:
        with suppress(Refused), open_contest(folder) as contest:
            return [host, urlsplit(contest.settings.url).hostname or host]
        return [host]

    homes = [Route("/", _front_page), route("", _home), route("/", _home)]
    app = new_app(
        hosts,
        sys.maxsize,  # Each form has its own limit, and that of uploads may change while serving.
        routes=[*homes, *uploading.ROUTES, *entrant.ROUTES, *results.ROUTES, *organiser.ROUTES],
        redirect_slashes=False,
        exception_handlers=dict.fromkeys([HTTPException, Refused, ClientDisconnect, Exception], _error_page),
    )
    app.state.folder, app.state.clock = folder, clock
    app.state.notices, app.state.sending, app.state.turns = OrderedDict(), Counter(), defaultdict(asyncio.Lock)
    app.mount("/static/league", StaticFiles(directory=LEAGUE_STATIC))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(RateLimit, per_minute=_REQUESTS_A_MINUTE)
    return app


def _front_page(request: Request) -> Response:
    with open_contest(request.app.state.folder) as contest:
        return HTMLResponse(render("front", chosen_language(request), contest, root=root_of(request)))


def _home(visit: Visit) -> Response:
    if visit.visitor.entrant:
        return entrant.entrant_page(visit, visit.visitor.entrant)
    if accepts(visit.request, "application/json"):
        return plain_error(visit.request, messages.ONLY_ENTRANTS, 422)
    return organiser.overview_page(visit) if visit.visitor.is_organiser else results.ladder_page(visit)


def _error_page(request: Request, error: Exception) -> Response:
    """A wrong link gets the same page as any address that does not exist. Causes go to the log alone."""
    if isinstance(error, Refused):
        log.error("A page failed: %s", error)
    status = (
        error.status_code if isinstance(error, HTTPException) else 400 if isinstance(error, ClientDisconnect) else 500
    )
    text = _ERRORS.get(status, messages.SERVER_FAULT)
    if not accepts(request, "text/html"):
        return plain_error(request, text, status)
    page = render("error", chosen_language(request), None, root=root_of(request), text=text)
    return HTMLResponse(page, status, {"cache-control": "no-store"})
