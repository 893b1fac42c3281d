"""A player's private page. It shows their own orders and what is public, and tells of faults as receipts do."""

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spielleiter.core.errors import Refused
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.counting import counting_mails, counts, verdict
from spielleiter.table.model.errors import sentence
from spielleiter.table.model.messages import notices, verdicts
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.receipts import understanding
from spielleiter.table.schedule.rounds import ending_text
from spielleiter.table.submissions import private_pages
from spielleiter.table.submissions.submissions import read_body, typed_text
from spielleiter.web.tables.rendering import render
from spielleiter.web.tables.visit import REFUSED, Visit, endpoint, not_found, whole_number

_MAILS_SHOWN = 10


def _seated(visit: Visit) -> tuple[Table, Seat]:
    return private_pages.seated_at(visit.store, visit.part("token"), visit.now) or not_found()


def _checked(table: Table, seat: Seat, text: str, round_number: int) -> dict[str, object]:
    position, language = table.position, table.language
    try:
        content = read_body(table, seat, typed_text(text), table.now)
    except Refused as error:
        content, outlook = read_body(table, seat, "", table.now), sentence(error, language)
    else:
        outlook = private_pages.outlook(table, seat, content, round_number)[language]
    draft = None if table.row.finished else {seat.name: content.orders}
    return {
        "table": table,
        "read": understanding(content, language),
        "warned": content.warned,
        "outlook": outlook,
        "would_count": outlook in (verdicts.DRAFT_COMPLETE[language], verdicts.DRAFT_SUBMITTED[language]),
        "picture": table.game.picture(position.rules, position.state, language, draft),
    }


def _check(visit: Visit) -> Response:
    """For the script that follows the typing."""
    with visit.store.transaction(writing=False):
        table, seat = _seated(visit)
        checked = _checked(table, seat, visit.posted["text"], whole_number(visit.posted["round"]))
        ending = ending_text(table, table.row.ending)
        parts = {
            name: render(f"{name}.html", table.language, root=visit.root, ending=ending, **checked)
            for name in ("reading", "deadline", "draft")
        }
    return JSONResponse(parts)


def _page(visit: Visit) -> Response:
    if not visit.is_post or visit.posted["act"] == "check":
        return _show(visit)
    try:
        with visit.store.transaction():
            table, seat = _seated(visit)
            private_pages.submit_within_limit(table, seat, visit.posted["text"], whole_number(visit.posted["round"]))
    except Refused as error:
        return _show(visit, error)
    visit.ticker.wake()
    return visit.redirect(f"play/{seat.token}?sent=1")


def _show(visit: Visit, refusal: Refused | None = None) -> Response:
    with visit.store.transaction(writing=False):
        table, seat = _seated(visit)
        position, language, account = table.position, table.language, account_of(visit.store)
        counting = counting_mails(table).get(seat.name)
        mails = mail_queries.shown_to_player(visit.store, seat.id, _MAILS_SHOWN)
        sent = next((mail for mail in mails if mail.source == "page"), None) if visit.asked("sent") else None
        example = table.game.order_template(position.rules, position.state, seat.name, language)
        # What was just submitted stays in the field even if it does not count, so that it can be mended.
        # After a round was taken back, the counting mail may be a predecessor's, whose secrets are their own.
        own = (mail for mail in (sent, counting) if mail and (mail.round, mail.seat_id) == (table.row.round, seat.id))
        latest = next(own, None)
        text = visit.posted["text"] if visit.is_post else latest.body if latest else example
        round_number = whole_number(visit.posted["round"]) if visit.is_post else table.row.round
        return visit.page(
            "player.html",
            language,
            REFUSED if refusal else 200,
            seat=seat,
            text=text,
            is_posted=visit.is_post,
            round_number=round_number,
            example=example,
            refusal=sentence(refusal, language) if refusal else None,
            sent=sent,
            counting=counting,
            mails=mails,
            verdict=verdict,
            counts=counts,
            understanding=understanding,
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
