"""A player's private page. It shows their own orders and public information, and the faults that a receipt would."""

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
from spielleiter.web.tables.context import REFUSED, RequestContext, endpoint, not_found, whole_number
from spielleiter.web.tables.rendering import render

_MAILS_SHOWN = 10


def _table_and_seat(context: RequestContext) -> tuple[Table, Seat]:
    return player_pages.table_and_seat(context.store, context.path_param("token"), context.now) or not_found()


def _checked(table: Table, seat: Seat, text: str, round_number: int) -> dict[str, object]:
    position, language = table.position, table.language
    try:
        content = read_body(table, seat, clean_typed_text(text), table.now)
    except Refused as error:
        content, outlook = read_body(table, seat, "", table.now), error_sentence(error, language)
    else:
        outlook = player_pages.predict_verdict(table, seat, content, round_number)[language]
    draft = None if table.row.finished else {seat.name: content.orders}
    return {
        "table": table,
        "read": summarize_reading(content, language),
        "warned": content.warned,
        "outlook": outlook,
        "would_count": outlook in (verdicts.DRAFT_COMPLETE[language], verdicts.DRAFT_SUBMITTED[language]),
        "picture": table.game.picture(position.rules, position.state, language, draft),
    }


def _check(context: RequestContext) -> Response:
    """Answers the live check of `player.js` with the page fragments for the typed text."""
    with context.store.transaction(writing=False):
        table, seat = _table_and_seat(context)
        checked = _checked(table, seat, context.posted["text"], whole_number(context.posted["round"]))
        ending = ending_text(table, table.row.ending)
        parts = {
            name: render(f"{name}.html", table.language, root=context.root, ending=ending, **checked)
            for name in ("reading", "deadline", "draft")
        }
    return JSONResponse(parts)


def _page(context: RequestContext) -> Response:
    if not context.is_post or context.posted["act"] == "check":
        return _show(context)
    try:
        with context.store.transaction():
            table, seat = _table_and_seat(context)
            player_pages.submit_within_limit(table, seat, context.posted["text"], whole_number(context.posted["round"]))
    except Refused as error:
        return _show(context, error)
    context.ticker.wake()
    return context.redirect(f"play/{seat.token}?sent=1")


def _show(context: RequestContext, refusal: Refused | None = None) -> Response:
    with context.store.transaction(writing=False):
        table, seat = _table_and_seat(context)
        position, language, account = table.position, table.language, account_of(context.store)
        counting = counting_mails(table).get(seat.name)
        mails = mail_queries.shown_to_player(context.store, seat.id, _MAILS_SHOWN)
        sent = next((mail for mail in mails if mail.source == "page"), None) if context.query_param("sent") else None
        example = table.game.order_template(position.rules, position.state, seat.name, language)
        # What was just submitted stays in the field even if it does not count, so that it can be mended.
        # After a round was taken back, the counting mail may be a predecessor's, whose secrets are their own.
        own = (mail for mail in (sent, counting) if mail and (mail.round, mail.seat_id) == (table.row.round, seat.id))
        latest = next(own, None)
        text = context.posted["text"] if context.is_post else latest.body if latest else example
        round_number = whole_number(context.posted["round"]) if context.is_post else table.row.round
        return context.page(
            "player.html",
            language,
            REFUSED if refusal else 200,
            seat=seat,
            text=text,
            is_posted=context.is_post,
            round_number=round_number,
            example=example,
            refusal=error_sentence(refusal, language) if refusal else None,
            sent=sent,
            counting=counting,
            mails=mails,
            verdict=verdict,
            counts=counts,
            summarize_reading=summarize_reading,
            notices=notices,
            ending=ending_text(table, table.row.ending),
            address=account.sender if account else None,
            **_checked(table, seat, text, round_number),
        )


ROUTES = [
    Route("/play/{token}", endpoint(_page, table_queries.seat_with_token), methods=["GET", "POST"]),
    Route("/play/{token}/", endpoint(_page, table_queries.seat_with_token), methods=["GET"]),
    Route("/play/{token}/check", endpoint(_check, table_queries.seat_with_token), methods=["POST"]),
]
