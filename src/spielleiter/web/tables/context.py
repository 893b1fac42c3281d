"""The context that a handler gets: request, form and open database. URLs are relative, so a proxy may add a prefix."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NoReturn
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.times import Clock, Timestamp
from spielleiter.core.text import Language
from spielleiter.table.model.account import Site
from spielleiter.table.model.addresses import ascii_domain
from spielleiter.table.model.store import Store, open_store
from spielleiter.table.model.table import Table, find_table
from spielleiter.web.requests import root_of
from spielleiter.web.tables.rendering import render
from spielleiter.web.tables.ticker import Ticker

_MAX_FILES = 100
REFUSED = 422


@dataclass
class PostedForm:
    """A posted form's content. Indexing gives the last of several fields with one name."""

    values: dict[str, list[str]] = field(default_factory=dict)
    files: dict[str, list[bytes]] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str) -> str | None:
        return self.values[name][-1] if name in self.values else None

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, [""])[-1]


@dataclass
class RequestContext:
    request: Request
    store: Store
    posted: PostedForm
    # When the request had arrived in full, however long it then waits for the database.
    now: Timestamp

    @property
    def clock(self) -> Clock:
        clock: Clock = self.request.app.state.clock
        return clock

    @property
    def ticker(self) -> Ticker:
        ticker: Ticker = self.request.app.state.ticker
        return ticker

    @property
    def is_post(self) -> bool:
        return self.request.method == "POST"

    @property
    def root(self) -> str:
        return root_of(self.request)

    def path_param(self, name: str) -> str:
        return str(self.request.path_params.get(name, ""))

    def query_param(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def table(self) -> Table:
        """The table that the path names."""
        return find_table(self.store, self.path_param("name"), self.now) or not_found()

    def page(self, template: str, language: Language, status: int = 200, /, **values: object) -> Response:
        return HTMLResponse(render(template, language, root=self.root, **values), status)

    def redirect(self, path: str) -> Response:
        return RedirectResponse(self.root + path, 303)


Handler = Callable[[RequestContext], Response]
TokenCheck = Callable[[Store, str], object]


def endpoint(
    handler: Handler, check_token: TokenCheck | None = None, max_body: int = MEBIBYTE, *, keeps_text: bool = False
) -> Callable[[Request], Awaitable[Response]]:
    """Wraps a handler as a Starlette endpoint. `check_token` checks the path's token before the body is read.

    With `keeps_text` the body is read first, so that an error page can give a player's text back.
    """

    def admit(request: Request) -> None:
        with open_store() as store:
            if check_token and not check_token(store, request.path_params["token"]):
                not_found()

    def handle(request: Request, posted: PostedForm, now: Timestamp) -> Response:
        with open_store() as store:
            return handler(RequestContext(request, store, posted, now))

    async def answer(request: Request) -> Response:
        if check_token and not keeps_text:
            await run_in_threadpool(admit, request)
        posted = await _read_form(request, max_body) if request.method == "POST" else PostedForm()
        if keeps_text:
            request.state.posted = posted
            await run_in_threadpool(admit, request)
        response = await run_in_threadpool(handle, request, posted, request.app.state.clock())
        response.headers["cache-control"] = "no-store"
        if check_token:
            response.headers["x-robots-tag"] = "noindex, nofollow"
        return response

    return answer


async def _read_form(request: Request, max_body: int) -> PostedForm:
    if len(await request.body()) > max_body:
        raise HTTPException(413)
    posted = PostedForm()
    async with request.form(max_files=_MAX_FILES, max_part_size=max_body) as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                posted.values.setdefault(name, []).append(value)
            elif content := await value.read():
                posted.files.setdefault(name, []).append(content)
    return posted


def not_found() -> NoReturn:
    raise HTTPException(404)


def public_host(site: Site) -> str:
    """The site's host name in ASCII, as browsers send it."""
    name = urlsplit(site.public_url).hostname or ""
    try:
        return ascii_domain(name)
    except UnicodeError:
        return name
