"""The seat API: JSON under a private link, with that seat's rights alone."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.times import Timestamp
from spielleiter.table.model.errors import GameMissing, TooOften, WrongRound, error_sentence
from spielleiter.table.model.messages import absence, refusals
from spielleiter.table.model.records import Seat
from spielleiter.table.model.store import open_store
from spielleiter.table.model.table import Table
from spielleiter.table.submissions import holidays, messaging, player_pages, seat_view
from spielleiter.table.submissions.content import with_no_wait
from spielleiter.web.rate_limit import REQUESTS_A_MINUTE

MAX_BODY_BYTES = MEBIBYTE
_RETRY_SECONDS = 600
_HEADERS = {"cache-control": "no-store", "x-robots-tag": "noindex, nofollow"}
# It gets the request's body, which is empty for GET.
Handler = Callable[[Table, Seat, bytes], Json]


class _Malformed(Refused):
    """The body is not the JSON that the route takes."""


class _Orders(Struct, forbid_unknown_fields=True):
    round: int
    orders: str | list[str]
    snw: bool = False


class _Message(Struct, forbid_unknown_fields=True):
    to: Annotated[list[str], msgspec.Meta(max_length=1000)] | str
    text: str
    key: Annotated[str, msgspec.Meta(max_length=100)] = ""


class _Extension(Struct, forbid_unknown_fields=True):
    round: int
    deadline: Annotated[str, msgspec.Meta(max_length=100)]
    reason: str = ""


class _Advance(Struct, forbid_unknown_fields=True):
    round: int
    orders: str | list[str]


def _read(body: bytes, kind: Any) -> Any:
    try:
        return decode(body, kind, "the request")
    except Refused as error:
        raise _Malformed(str(error)) from None


def _text(orders: str | list[str]) -> str:
    return orders if isinstance(orders, str) else "\n".join(orders)


def _require_round(table: Table, number: int) -> None:
    if table.row.finished:
        raise WrongRound.of(refusals.GAME_OVER, name=table.name)
    if number != table.row.round:
        raise WrongRound.of(refusals.ROUND_CHANGED)


def _state(table: Table, seat: Seat, body: bytes) -> Json:
    limits = {"body_bytes": MAX_BODY_BYTES, "requests_a_minute": REQUESTS_A_MINUTE, **seat_view.LIMITS}
    return {**seat_view.state_of(table, seat), "limits": limits}


def _orders(table: Table, seat: Seat, body: bytes) -> Json:
    sent = _read(body, _Orders)
    _require_round(table, sent.round)
    text = with_no_wait(_text(sent.orders)) if sent.snw else _text(sent.orders)
    return seat_view.receipt_of(table, player_pages.submit_within_limit(table, seat, text, sent.round))


def _send_message(table: Table, seat: Seat, body: bytes) -> Json:
    sent = _read(body, _Message)
    to = [sent.to] if isinstance(sent.to, str) else sent.to
    return seat_view.message_json(table, messaging.send_message(table, seat, to, sent.text, sent.key))


def _extension(table: Table, seat: Seat, body: bytes) -> Json:
    sent = _read(body, _Extension)
    _require_round(table, sent.round)
    asked = holidays.ask_for_extension(table, seat, sent.deadline, sent.reason)
    notice = absence.ASKED.format(when=table.when(asked.deadline))
    return {"deadline": seat_view.iso_time(table, asked.deadline), "notice": notice[table.language]}


def _advance(table: Table, seat: Seat, body: bytes) -> Json:
    sent = _read(body, _Advance)
    _require_round(table, sent.round - 1)
    holidays.leave_in_advance(table, seat, _text(sent.orders))
    notice = absence.LEFT.format(round=table.round_title) if seat.advance else absence.NONE_LEFT
    return {"stored": seat.advance is not None, "notice": notice[table.language]}


def _json(content: Json, status: int = HTTPStatus.OK) -> Response:
    retry = {"retry-after": str(_RETRY_SECONDS)} if status == HTTPStatus.TOO_MANY_REQUESTS else {}
    return Response(msgspec.json.encode(content), status, _HEADERS | retry, "application/json")


def error_response(status: int) -> Response:
    return _json({"error": HTTPStatus(status).phrase.lower()}, status)


def _refusal(table: Table, error: Refused) -> Response:
    """`notice` is the error as a sentence in the table's language, for pages."""
    statuses = {_Malformed: 400, WrongRound: 409, TooOften: 429}
    content = {"error": str(error), "notice": error_sentence(error, table.language), "round": table.row.round}
    return _json(content, statuses.get(type(error), 422))


def _handle(handler: Handler, token: str, body: bytes | None, now: Timestamp) -> Response:
    table = None
    with open_store() as store:
        try:
            with store.transaction(writing=body is not None):
                if not (found := player_pages.table_and_seat(store, token, now)):
                    return error_response(HTTPStatus.NOT_FOUND)
                table, seat = found
                return _json(handler(table, seat, body or b""))
        except (LocalizedError, _Malformed) as error:
            if table is None or isinstance(error, GameMissing):
                raise
            return _refusal(table, error)


def _route(name: str, **handlers: Handler) -> Route:
    async def answer(request: Request) -> Response:
        body = b"" if request.method == "POST" else None
        if body is not None:
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_BODY_BYTES:
                    return _json({"error": f"the request is larger than the limit of {MAX_BODY_BYTES} bytes"}, 413)
        handler, state = handlers["get" if body is None else "post"], request.app.state
        response = await run_in_threadpool(_handle, handler, request.path_params["token"], body, state.clock())
        if body is not None and response.status_code == HTTPStatus.OK:
            state.ticker.wake()
        return response

    return Route(f"/play/{{token}}/api/{name}", answer, methods=[method.upper() for method in handlers])


ROUTES = [
    _route("state", get=_state),
    _route("rules", get=lambda table, seat, body: seat_view.rules_of(table)),
    _route("orders", post=_orders),
    _route("extension", post=_extension),
    _route("advance", post=_advance),
    _route(
        "messages", get=lambda table, seat, body: {"messages": seat_view.messages_of(table, seat)}, post=_send_message
    ),
]
