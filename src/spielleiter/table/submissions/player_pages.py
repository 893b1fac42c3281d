"""Token lookup, preview and submission for players' pages."""

import secrets

from spielleiter.core.support.times import HOUR, Timestamp
from spielleiter.core.text import Text
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.counting import content_of, counting_mails, is_fallback
from spielleiter.table.model.errors import TooOften
from spielleiter.table.model.messages import refusals, verdicts
from spielleiter.table.model.records import Mail, MailContent, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.submissions.judging import status_by_content, submit

# Each submission is kept for good and answered by mail.
MAX_SUBMISSIONS_AN_HOUR = 30


def is_master_token(store: Store, token: str) -> bool:
    known = store.config("master_token", str)
    return bool(known) and secrets.compare_digest(token.encode(), str(known).encode())


def table_and_seat(store: Store, token: str, now: Timestamp) -> tuple[Table, Seat] | None:
    """The table and seat of a private link; `None` if it was revoked or the seat has left the game."""
    seat = table_queries.seat_with_token(store, token)
    table = table_by_id(store, seat.table_id, now) if seat else None
    return (table, seat) if table and seat and table.is_current_player(seat) else None


def predict_verdict(table: Table, seat: Seat, content: MailContent, round_number: int) -> Text:
    """The verdict that the draft would get if it were submitted now."""
    status, settings = status_by_content(table, seat, content), table.settings
    if round_number != table.row.round or table.row.finished:
        return verdicts.DRAFT_OTHER_ROUND
    if seat.name not in table.surviving and status != "press":
        return verdicts.YOU_ARE_OUT
    if content.reading.doubts:
        return verdicts.DRAFT_TWO_READINGS
    if status == "no_orders":
        return verdicts.DRAFT_NO_ORDER
    counting = counting_mails(table).get(seat.name)
    is_enough = content.reading.complete or settings.counting == "last"
    if counting and counting.seat_id == seat.id and _comparable(content_of(counting)) == _comparable(content):
        return verdicts.DRAFT_SUBMITTED if is_enough else verdicts.DRAFT_SUBMITTED_INCOMPLETE
    if settings.other_seat == "ask" and content.reading.named_seat not in (None, seat.name):
        return verdicts.DRAFT_OTHER_SEAT
    if not table.is_in_time(table.now):
        return verdicts.DRAFT_LATE
    if status == "press":
        return verdicts.DRAFT_ONLY_PRESS
    has_own = counting and not is_fallback(counting)
    return verdicts.DRAFT_COMPLETE if is_enough else verdicts.DRAFT_INCOMPLETE if has_own else verdicts.DRAFT_FIRST


def _comparable(content: MailContent) -> tuple[object, ...]:
    return content.orders.strip(), content.press, content.draw, content.draw_votes


def submit_within_limit(table: Table, seat: Seat, text: str, round_number: int) -> Mail:
    if mail_queries.count_from_page(table.store, seat.id, table.now - HOUR) >= MAX_SUBMISSIONS_AN_HOUR:
        raise TooOften.of(refusals.TOO_MANY_SUBMISSIONS, n=MAX_SUBMISSIONS_AN_HOUR)
    mail = submit(table, seat, text, round_number)
    table.save()
    return mail
