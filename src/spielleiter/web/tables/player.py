"""A player's private page. It shows their own orders and public information, and the faults that a receipt would."""

from typing import Any

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spielleiter.core.errors import Refused
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.counting import counting_mails, counts, verdict
from spielleiter.table.model.errors import error_sentence
from spielleiter.table.model.messages import notices, verdicts
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.receipts import summarize_reading
from spielleiter.table.schedule.rounds import ending_text
from spielleiter.table.submissions import player_pages
from spielleiter.table.submissions.content import clean_typed_text, read_body
from spielleiter.web.requests import whole_number
from spielleiter.web.tables.context import REFUSED, RequestContext, endpoint, not_found
from spielleiter.web.tables.rendering import render

_MAILS_SHOWN = 10
_CONFLICT = 409


def table_and_seat(context: RequestContext) -> tuple[Table, Seat]:
    """Those that the path's token stands for."""
    return player_pages.table_and_seat(context.store, context.path_param("token"), context.now) or not_found()


def _checked(table: Table, seat: Seat, text: str, round_number: int) -> dict[str, object]:
    language = table.language
    try:
        content = read_body(table, seat, clean_typed_text(text), table.now)
    except Refused as error:
        content, outlook = read_body(table, seat, "", table.now), error_sentence(error, language)
    else:
        outlook = player_pages.predict_verdict(table, seat, content, round_number)[language]
    is_current = round_number == table.row.round and not table.row.finished and seat.name in table.surviving
    return {
        "table": table,
        "read": summarize_reading(content, language),
        "is_read": is_current or (bool(content.press) and round_number == table.row.round),
        "warned": content.warned,
        "outlook": outlook,
        "would_count": outlook in (verdicts.DRAFT_COMPLETE[language], verdicts.DRAFT_SUBMITTED[language]),
        "draft": {seat.name: content.orders} if is_current else None,
    }


def _standing(table: Table, seat: Seat, round_number: int, *, was_sent: bool) -> dict[str, Any]:
    """What `sent.html` and `standing.html` show. `round_number` is the round that the page was opened for."""
    mails = mail_queries.shown_to_player(table.store, seat.id, _MAILS_SHOWN)
    return {
        "seat": seat,
        "mails": mails,
        "sent": next((mail for mail in mails if mail.source == "page"), None) if was_sent else None,
        "counting": counting_mails(table).get(seat.name),
        "is_stale": table.row.finished or round_number != table.row.round,
        "ending": ending_text(table, table.row.ending),
        "verdict": verdict,
        "counts": counts,
        "notices": notices,
        "verdicts": verdicts,
    }


def _check(context: RequestContext) -> Response:
    """Answers the live check of `player.js` with the page fragments for the typed text."""
    with context.store.transaction(writing=False):
        table, seat = table_and_seat(context)
        round_number = whole_number(context.posted["round"])
        values = _checked(table, seat, context.posted["text"], round_number)
        values |= _standing(table, seat, round_number, was_sent="sent" in context.posted)
        # A page that draws the orders with the game's editor needs no picture.
        names = ("reading", "deadline", "sent", "standing", *([] if "has_map" in context.posted else ["draft"]))
        parts = {name: render(f"{name}.html", table.language, root=context.root, **values) for name in names}
    return JSONResponse(parts)


def _page(context: RequestContext) -> Response:
    if not context.is_post:
        return _show(context)
    round_number = whole_number(context.posted["round"])
    try:
        with context.store.transaction():
            table, seat = table_and_seat(context)
            if table.row.finished or round_number != table.row.round:
                return _not_submitted(context, table, round_number)
            if context.posted["act"] != "check":
                player_pages.submit_within_limit(table, seat, context.posted["text"], round_number)
    except Refused as error:
        return _show(context, error)
    if context.posted["act"] == "check":
        return _show(context)
    context.ticker.wake()
    return context.redirect(f"play/{seat.token}?sent=1")


def _not_submitted(context: RequestContext, table: Table, round_number: int) -> Response:
    """The page has no form, so that no second tap can file the text for the next round."""
    past = table.resolved(round_number) if round_number < table.row.round else None
    title = past.title if past else table.round_title if round_number == table.row.round else context.posted["title"]
    why = "finished" if table.row.finished else "resolved" if past else "taken back"
    values = {"why": why, "title": title, "text": context.posted["text"], "page": f"play/{context.path_param('token')}"}
    return context.page("not_submitted.html", table.language, REFUSED if table.row.finished else _CONFLICT, **values)


def _show(context: RequestContext, refusal: Refused | None = None) -> Response:
    with context.store.transaction(writing=False):
        table, seat = table_and_seat(context)
        position, language, account = table.position, table.language, account_of(context.store)
        round_number = whole_number(context.posted["round"]) if context.is_post else table.row.round
        standing = _standing(table, seat, round_number, was_sent=bool(context.query_param("sent")))
        sent, counting = standing["sent"], standing["counting"]
        example = table.game.order_template(position.rules, position.state, seat.name, language)
        # What was just submitted stays in the field even if it does not count, so that it can be mended.
        # After a round was taken back, the counting mail may be a predecessor's, whose secrets are their own.
        own = (mail for mail in (sent, counting) if mail and (mail.round, mail.seat_id) == (table.row.round, seat.id))
        latest = next(own, None)
        text = context.posted["text"] if context.is_post else latest.body if latest else example
        return context.page(
            "player.html",
            language,
            REFUSED if refusal else 200,
            text=text,
            is_posted=context.is_post,
            round_number=round_number,
            version=latest.id if latest else 0,
            example=example,
            refusal=error_sentence(refusal, language) if refusal else None,
            summarize_reading=summarize_reading,
            address=account.sender if account else None,
            **standing,
            **_checked(table, seat, text, round_number),
        )


ROUTES = [
    Route("/play/{token}", endpoint(_page, table_queries.seat_with_token, keeps_text=True), methods=["GET", "POST"]),
    Route("/play/{token}/", endpoint(_page, table_queries.seat_with_token), methods=["GET"]),
    Route("/play/{token}/check", endpoint(_check, table_queries.seat_with_token), methods=["POST"]),
]
