"""The sandbox: anybody orders for every seat, from any position of a table, and sees what would happen.

The browser holds the positions and texts, and sends them with each request. The server reads only a table's rules and
public record, and stores and logs nothing.
"""

from typing import Any
from urllib.parse import quote

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError
from spielleiter.core.position import Position
from spielleiter.core.postal import Played, RulingNeeded
from spielleiter.core.text import Text, joined
from spielleiter.table.model import table_queries
from spielleiter.table.model.table import Table
from spielleiter.web.requests import whole_number
from spielleiter.web.tables.context import RequestContext, endpoint, not_found
from spielleiter.web.tables.editor import EditorRequest, answered, draft_of, editor_answer
from spielleiter.web.tables.player import table_and_seat
from spielleiter.web.tables.rendering import has_sandbox, svg_data_url

# Anybody may ask, so a request gets less room than a seat's.
_MAX_BODY = 128 * 1024
_UNCLEAR = Text(
    "a game master would have to rule here, so please reword the condition. {questions}",
    "hier müsste der Spielleiter entscheiden, bitte formuliere die Bedingung um. {questions}",
)


class _Request(EditorRequest):
    """`round` is the table's round that the sandbox began from, whose rules apply."""

    state: Any = None
    resolve: bool = False


def _beginning(table: Table, number: int) -> tuple[Position, dict[str, str]]:
    """The position that players ordered for in a round, and the orders of that round as they were published."""
    if not has_sandbox(table):
        not_found()
    if number == table.row.round:
        return table.position, {}
    past = table.resolved(number) or not_found()
    rules = table.rules_of(past)
    position = Position(table.game, rules, table.game.read_state(rules, past.state)).amended(past.record.events)
    return position, position.read_orders(past.record.orders)


def _step(table: Table, position: Position, given: dict[str, str]) -> Json:
    game, rules, state, language = table.game, position.rules, position.state, table.language
    seats = [] if position.is_over else game.seats_to_order(rules, state)
    return {
        "state": game.write_state(state),
        "title": game.round_title(rules, state)[language],
        "isOver": position.is_over,
        "texts": {seat: given.get(seat) or game.order_template(rules, state, seat, language) for seat in seats},
    }


def _show(context: RequestContext, table: Table, seat: str | None, page: str | None) -> Response:
    """`page` is the path of the seat's own page."""
    rounds = [(past.number, past.title) for past in table.history()]
    rounds += [] if table.row.finished and rounds else [(table.row.round, table.round_title)]
    number = whole_number(context.query_param("round")) or rounds[-1][0]
    start = {
        "round": number,
        "step": _step(table, *_beginning(table, number)),
        "seat": seat,
        "seats": {name: table.title(name)[table.language] for name in table.seat_names},
    }
    is_current = number == table.row.round and not table.row.finished
    values = {"table": table, "rounds": rounds, "start": start, "page": page, "is_current": is_current}
    return context.page(
        "sandbox.html", table.language, api=f"tables/{quote(table.name, safe='')}/sandbox/api", **values
    )


def _for_spectator(context: RequestContext) -> Response:
    with context.store.transaction(writing=False):
        return _show(context, context.table(), None, None)


def _for_player(context: RequestContext) -> Response:
    with context.store.transaction(writing=False):
        table, seat = table_and_seat(context)
        return _show(context, table, seat.name, f"play/{seat.token}")


def _api(context: RequestContext) -> Response:
    table = context.table()

    def answer(asked: _Request) -> Response:
        game, rules = table.game, _beginning(table, asked.round)[0].rules
        draft = draft_of(game, rules, game.read_state(rules, asked.state), table.language, asked.texts)
        if not asked.resolve:
            return editor_answer(game, draft, asked)
        orders = {seat: draft.orders_in(seat, text) for seat, text in draft.texts.items()}
        return JSONResponse(_resolved(table, Position(game, rules, draft.state), orders))

    return answered(context, _Request, table.language, answer)


def _resolved(table: Table, before: Position, orders: dict[str, str]) -> Json:
    try:
        after, _ = before.advance(orders)
    except RulingNeeded as error:
        raise LocalizedError.of(_UNCLEAR, questions=joined(" ", [each.text for each in error.questions])) from None
    report = table.game.report(Played(before.rules, before.state, orders, (), after.state), table.language)
    pictures = [{"title": each.title, "address": svg_data_url(each.svg)} for each in report.pictures[:1]]
    return _step(table, after, {}) | {"report": report.html, "pictures": pictures}


ROUTES = [
    Route("/tables/{name}/sandbox", endpoint(_for_spectator)),
    Route("/tables/{name}/sandbox/api", endpoint(_api, max_body=_MAX_BODY), methods=["POST"]),
    Route("/play/{token}/sandbox", endpoint(_for_player, table_queries.seat_with_token)),
]
