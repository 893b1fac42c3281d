"""Taking an upload from a browser, from `contest submit` or from curl."""

import logging
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.text import Text
from spielleiter.league.contest import uploads
from spielleiter.league.contest.messages import PROBLEMS
from spielleiter.league.contest.records import Entrant
from spielleiter.league.contest.store import open_contest, private_link
from spielleiter.match.sources.errors import BadBot
from spielleiter.web.contest import messages
from spielleiter.web.contest.entrant import report_of
from spielleiter.web.contest.rendering import sentence
from spielleiter.web.contest.visit import (
    Visit,
    accepts,
    json_response,
    link_route,
    plain_error,
    read_form,
    redirect_with_notice,
    visit,
)

_FORM_OVERHEAD = 16 * 1024
_AT_ONCE = 4
log = logging.getLogger(__name__)


class _NoUpload(LocalizedError):
    """The request is not one file from an entrant."""


_STATUSES = {
    uploads.EntriesClosed: 409,
    uploads.UploadTooLarge: 413,
    uploads.TooManyUploads: 429,
    BadBot: 422,
    _NoUpload: 422,
}


async def _upload(request: Request) -> Response:
    try:
        return await _receive(request)
    except (Refused, OSError) as error:
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)
        why = error.text if isinstance(error, LocalizedError) else Text.same(str(error))
        if status == 503:
            await run_in_threadpool(_tell_organiser, request, why)
    text = sentence(messages.NOT_TAKEN.format(why=messages.NOT_STORED if status == 503 else why))
    if accepts(request, "text/html"):
        return redirect_with_notice(request, text, False)
    return plain_error(request, text, status)


async def _receive(request: Request) -> Response:
    """What can be refused without the file is refused before it is read."""
    await visit(request, _admit)
    sending, entrant, limit = request.app.state.sending, request.state.entrant, request.state.mebibytes
    sending[entrant] += 1
    try:
        if sending[entrant] > _AT_ONCE:
            raise uploads.TooManyUploads.of(messages.STILL_SENDING)
        try:
            form = await read_form(request, limit * MEBIBYTE + _FORM_OVERHEAD)
        except HTTPException as error:
            causes = {413: uploads.too_large(limit), 408: _NoUpload.of(messages.BROKE_OFF)}
            raise causes.get(error.status_code, _NoUpload.of(messages.ONE_FILE)) from None
        async with request.app.state.turns[entrant]:  # Stored in the order of their arrival.
            return await visit(request, _accept, form)
    finally:
        sending[entrant] -= 1


def _uploader(visit: Visit) -> Entrant:
    if visit.visitor.entrant is None:
        raise _NoUpload.of(messages.ONLY_ENTRANTS)
    return visit.visitor.entrant


def _admit(visit: Visit) -> Response:
    uploads.check_may_upload(visit.contest, _uploader(visit), visit.now)
    visit.request.state.entrant = _uploader(visit).id
    visit.request.state.mebibytes = visit.contest.settings.upload_size
    return Response()


def _accept(visit: Visit) -> Response:
    if len(visit.form.files) != 1:
        raise _NoUpload.of(messages.ONE_FILE)
    entrant, request = _uploader(visit), visit.request
    upload, receipt = uploads.accept_upload(visit.contest, entrant, *visit.form.files[0], visit.now)
    with suppress(Refused):
        visit.contest.save_problem("uploads", None)
    if accepts(request, "text/html"):
        return redirect_with_notice(request, receipt, True)
    if accepts(request, "application/json"):
        return json_response(report_of(visit, upload, receipt[visit.language]), 202)
    where = messages.VERDICT_AT.format(link=f"{private_link(visit.address, entrant.token)}/versions/{upload.id}/log")
    return PlainTextResponse(f"{receipt[visit.language]}\n{where[visit.language]}\n", 202)


def _tell_organiser(request: Request, why: Text) -> None:
    problem = PROBLEMS["uploads"].format(why=why)
    log.error("%s", problem.en)
    with suppress(Refused), open_contest(request.app.state.folder) as contest:
        contest.save_problem("uploads", problem)


ROUTES = [link_route(path, _upload, "POST") for path in ("", "/")]
