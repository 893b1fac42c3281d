"""One request behind a private link: who sent it, its form, and the kinds of answer."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NoReturn

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Message

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Language, Text
from spielleiter.league.contest.client import ErrorReply
from spielleiter.league.contest.records import Entrant, Upload, Visitor
from spielleiter.league.contest.store import Contest, open_contest
from spielleiter.web.contest import messages
from spielleiter.web.contest.rendering import render, sentence
from spielleiter.web.requests import chosen_language, remember_language, root_of, whole_number

_FORM_BYTES = 2 * MEBIBYTE
_KEPT_NOTICES = 1000
# A phone that leaves the network does not close its connection.
_SILENT_SECONDS = 60


@dataclass
class SentForm:
    # When the request had arrived in full, however long it then waits.
    arrived: Timestamp
    fields: dict[str, str] = field(default_factory=dict)
    # Each file's name and content.
    files: list[tuple[str, bytes]] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")


@dataclass
class Visit:
    request: Request
    contest: Contest
    visitor: Visitor
    form: SentForm
    now: Timestamp

    @property
    def language(self) -> Language:
        return chosen_language(self.request)

    @property
    def address(self) -> str:
        """What links begin with: the setting `url`, or else the address that this visitor used."""
        return (self.contest.settings.url or str(self.request.base_url)).rstrip("/")

    def number(self, name: str) -> int:
        """From the path or the query; 0 if it is none."""
        return whole_number(self.request.path_params.get(name) or self.request.query_params.get(name, ""))

    def entrant(self, number: int) -> Entrant:
        """Another's entrant page does not exist, for all but the organiser."""
        found = (entrant for entrant in self.contest.entrants() if entrant.id == number)
        return (self.visitor.may_see_private(number) and next(found, None)) or not_found()

    def upload(self, number: int, *, even_deleted: bool = False) -> Upload:
        upload = self.contest.find_upload(number)
        is_there = upload and (even_deleted or upload.state != "deleted")
        return upload if upload and is_there and self.visitor.may_see_private(upload.entrant) else not_found()

    def page(self, template: str, /, **values: object) -> Response:
        notice = self.request.app.state.notices.get(self.request.query_params.get("notice"))
        shared = {"root": root_of(self.request), "home": home_of(self.request), "visitor": self.visitor}
        shared |= {"notice": notice, "now": self.now, "address": self.address}
        return HTMLResponse(render(template, self.language, self.contest, **shared, **values))

    def act(self, act: Callable[[], Text], back: str = "") -> Response:
        """Does it, and goes to the page `back`, which says what happened."""
        try:
            return redirect_with_notice(self.request, act(), True, back)
        except LocalizedError as error:
            return redirect_with_notice(self.request, sentence(messages.NOT_DONE.format(why=error.text)), False, back)


Handler = Callable[[Visit], Response]


def not_found() -> NoReturn:
    raise HTTPException(404)


def home_of(request: Request) -> str:
    """Relative, so that a proxy may add a prefix."""
    return f"{root_of(request)}c/{request.path_params['token']}"


def accepts(request: Request, media_type: str) -> bool:
    return media_type in request.headers.get("accept", "")


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def plain_error(request: Request, text: Text, status: int) -> Response:
    """For `contest submit` and curl."""
    said = text[chosen_language(request)]
    if accepts(request, "application/json"):
        return json_response(ErrorReply(said), status)
    return PlainTextResponse(said + "\n", status)


def redirect_with_notice(request: Request, text: Text, done: bool, back: str = "") -> Response:
    """The notice waits on the server, so that reloading repeats no act and no link can put words on a page."""
    notices, key = request.app.state.notices, secrets.token_hex(8)
    notices[key] = {"text": text, "done": done}
    if len(notices) > _KEPT_NOTICES:
        notices.popitem(last=False)
    return RedirectResponse(f"{home_of(request)}{back}?notice={key}", 303)


async def visit(request: Request, handler: Handler, form: SentForm | None = None) -> Response:
    now = form.arrived if form else request.app.state.clock()

    def handle() -> Response:
        with open_contest(request.app.state.folder) as contest:
            visitor = contest.visitor(request.path_params["token"]) or not_found()
            return handler(Visit(request, contest, visitor, form or SentForm(now), now))

    response = await run_in_threadpool(handle)
    remember_language(request, response)
    response.headers.update({"cache-control": "no-store", "x-robots-tag": "noindex, nofollow"})
    return response


async def read_form(request: Request, most_bytes: int) -> SentForm:
    """Raises status 413 as soon as more has been announced or has arrived, and 408 if the sender falls silent."""
    received = 0

    async def receive() -> Message:
        nonlocal received
        try:
            message = await asyncio.wait_for(request.receive(), _SILENT_SECONDS)
        except TimeoutError:
            raise HTTPException(408) from None
        received += len(message.get("body", b""))
        if received > most_bytes:
            raise HTTPException(413)
        return message

    if whole_number(request.headers.get("content-length", "")) > most_bytes:
        raise HTTPException(413)
    async with Request(request.scope, receive).form() as form:
        sent = SentForm(request.app.state.clock())
        for name, value in form.multi_items():
            if isinstance(value, str):
                sent.fields[name] = value
            elif value.filename:
                sent.files.append((value.filename, await value.read()))
    return sent


def link_route(path: str, endpoint: Callable[[Request], Awaitable[Response]], method: str) -> Route:
    return Route("/c/{token}" + path, endpoint, methods=[method])


def route(path: str, handler: Handler, method: str = "GET", *, organiser_only: bool = False) -> Route:
    def admit(visit: Visit) -> Response:
        return not_found() if organiser_only and not visit.visitor.is_organiser else Response()

    def admitted(visit: Visit) -> Response:
        admit(visit)
        return handler(visit)

    async def endpoint(request: Request) -> Response:
        if method == "GET":
            return await visit(request, admitted)
        await visit(request, admit)
        return await visit(request, admitted, await read_form(request, _FORM_BYTES))

    return link_route(path, endpoint, method)
