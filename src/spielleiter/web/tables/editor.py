"""Serves a game's `OrderEditor`: its files, and its answers about texts that are still being written."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused, unknown
from spielleiter.core.postal import MAX_ORDER_CHARACTERS, AnyPostal, Draft
from spielleiter.core.text import Language, Text
from spielleiter.table.mail.body import clean
from spielleiter.table.model import table_queries
from spielleiter.table.model.errors import error_sentence
from spielleiter.table.model.table import postal_game
from spielleiter.table.submissions.parts import split_text
from spielleiter.web.tables.context import REFUSED, RequestContext, endpoint, not_found
from spielleiter.web.tables.player import table_and_seat

_CONFLICT = 409
_ROUND_IS_OVER = Text("This round is over. Reload the page.", "Diese Runde ist vorbei. Lade die Seite neu.")
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


class EditorRequest(Struct, forbid_unknown_fields=True):
    """What `editor_host.js` posts, as JSON in the field `request`."""

    round: Annotated[int, Meta(ge=0, le=10**9)]
    texts: dict[str, Annotated[str, Meta(max_length=MAX_ORDER_CHARACTERS)]]
    # Whether the answer shall hold the editor's setup.
    setup: bool = False
    # A change to one seat's text.
    seat: str = ""
    change: Any = None


RequestT = TypeVar("RequestT", bound=EditorRequest)


def answered(
    context: RequestContext, kind: type[RequestT], language: Language, answer: Callable[[RequestT], Response]
) -> Response:
    """Decodes the request for `answer`. A refusal goes to the asker alone, and never into the server's log."""
    try:
        return answer(msgspec.json.decode(context.posted["request"], type=kind))
    except (msgspec.DecodeError, RecursionError) as error:
        return JSONResponse({"error": f"The request cannot be read: {error}."}, REFUSED)
    except Refused as error:
        return JSONResponse({"error": error_sentence(error, language)}, REFUSED)


def draft_of(game: AnyPostal, rules: Any, state: Any, language: Language, texts: dict[str, str]) -> Draft:
    for seat in texts.keys() - set(game.seats(state)):
        raise Refused(unknown("seat", seat, game.seats(state)))

    def orders_in(seat: str, text: str) -> str:
        is_order = cache(lambda line: game.read(rules, state, seat, line).has_orders)
        lines = text.split("\n")
        kept = split_text("\n".join(clean(line).replace("\n", " ") for line in lines), is_order).orders.split("\n")
        return "\n".join(line if is_kept else "" for line, is_kept in zip(lines, kept, strict=True))

    return Draft(rules, state, language, texts, orders_in)


def editor_answer(game: AnyPostal, draft: Draft, asked: EditorRequest) -> Response:
    editor = game.order_editor() or not_found()
    answer: dict[str, Json] = {"setup": editor.setup(draft)} if asked.setup else {}
    if asked.change is not None:
        if asked.seat not in draft.texts:
            raise Refused(unknown("seat", asked.seat, draft.texts))
        answer["text"] = editor.edit(draft, asked.seat, asked.change)
        draft = replace(draft, texts={**draft.texts, asked.seat: answer["text"]})
    return JSONResponse(answer | {"view": editor.view(draft)})


def _for_seat(context: RequestContext) -> Response:
    with context.store.transaction(writing=False):
        table, seat = table_and_seat(context)

    def answer(asked: EditorRequest) -> Response:
        if table.row.finished or asked.round != table.row.round:
            return JSONResponse({"error": _ROUND_IS_OVER[table.language]}, _CONFLICT)
        texts, position = {seat.name: asked.texts.get(seat.name, "")}, table.position
        return editor_answer(
            table.game, draft_of(table.game, position.rules, position.state, table.language, texts), asked
        )

    return answered(context, EditorRequest, table.language, answer)


def _file(context: RequestContext) -> Response:
    try:
        editor = postal_game(context.path_param("game")).order_editor() or not_found()
    except Refused:
        not_found()
    files = {path.name: path for path in editor.folder.iterdir() if path.suffix in _MEDIA_TYPES}
    path = files.get(context.path_param("file")) or not_found()
    return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])


ROUTES = [
    Route("/editors/{game}/{file}", endpoint(_file)),
    Route("/play/{token}/api/editor", endpoint(_for_seat, table_queries.seat_with_token), methods=["POST"]),
]
