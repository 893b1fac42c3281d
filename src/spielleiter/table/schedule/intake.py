"""Reading a stored mail and finding out whose it is. A mail that fails is held, and the rest go on."""

import logging
import sqlite3
from contextlib import suppress
from email.message import Message

from spielleiter.core.errors import LocalizedError
from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.core.support.files import text_of_file
from spielleiter.table.mail import headers
from spielleiter.table.mail.arrivals import keep
from spielleiter.table.mail.body import Body, TooLong, new_text
from spielleiter.table.model.account import site_of
from spielleiter.table.model.errors import GameMissing
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.messages import refusals
from spielleiter.table.model.records import Cause, Mail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.model.times import Moment
from spielleiter.table.outgoing.receipts import send_receipt
from spielleiter.table.schedule.deadlines import pass_deadline
from spielleiter.table.submissions.routing import Route, asks_not_to_wait, read_subject, route
from spielleiter.table.submissions.submissions import hold, judge, parts_of, place

log = logging.getLogger(__name__)


def receive(store: Store, raw: bytes, arrived: Moment, now: Moment, name: str = "the mail") -> Mail | None:
    """Takes a mail from a file. `None` means that it was taken before."""
    if len(raw) > headers.MAX_MAIL_BYTES:
        raise LocalizedError.of(refusals.MAIL_TOO_LARGE)
    # A mail may hold NUL bytes, but only UTF-16 and UTF-32 have one beside every letter of the header.
    if raw[:64].count(0) >= 32:
        text_of_file(raw, name)
    with store.transaction():
        mail = keep(store, raw, arrived, "file")
    return take(store, mail.id, now) if mail else None


def take(store: Store, number: int, now: Moment, horizon: Moment | None = None) -> Mail:
    """All mail that arrived before `horizon` is known to be stored."""
    try:
        with store.transaction():
            mail = store.get(Mail, number)
            if mail.status == "new":
                _take(store, mail, now, horizon)
    except (sqlite3.OperationalError, GameMissing):
        raise
    except Exception:
        log.exception("mail %d could not be read, and is held", number)
        with store.transaction():
            mail = store.get(Mail, number)
            _describe(store, mail)
            # If the fault lay elsewhere, the game master can admit the text as it is.
            with suppress(Exception):
                mail.body = _body(store, mail)[0].text
            hold(store, None, mail, "unreadable", now)
    return mail


def _describe(store: Store, mail: Mail) -> Message:
    head = headers.parse(raw_mail(store, mail), headers_only=True)
    mail.sender, mail.subject = headers.sender(head), headers.subject(head)
    mail.message_id = headers.message_id(head) or f"<{mail.digest[:24]}@spielleiter.invalid>"
    return head


def _take(store: Store, mail: Mail, now: Moment, horizon: Moment | None) -> None:
    head = _describe(store, mail)
    body, trouble = _body(store, mail)
    # Kept with the text, so that it outlasts a new reading and the game master can correct it.
    mail.body = f"{body.text}\n\nsnw" if body.text and asks_not_to_wait(mail.subject) else body.text
    found = route(store, mail.sender, mail.subject, now)
    table, seat = found.table, found.seat
    if table:
        place(mail, table, seat)
    if headers.is_automatic(head) or (table and seat and table.row.finished):
        mail.status = "automatic" if headers.is_automatic(head) else "over"
        store.save(mail)
    elif headers.fails_dmarc(head, site_of(store).auth_server):
        hold(store, table, mail, "forged", now)
    elif table is None or seat is None:
        hold(store, table, mail, (found.cause if mail.sender else None) or "unreadable", now)
    else:
        # Whether a late mail falls into a time of grace must not depend on when we happened to look.
        if horizon is not None and mail.arrived > table.closes and horizon > table.closes:
            pass_deadline(table)
        _take_from_seat(table, seat, mail, found, body, trouble)
        table.save()


def _take_from_seat(table: Table, seat: Seat, mail: Mail, found: Route, body: Body, trouble: Cause | None) -> None:
    if not trouble and table.settings.passwords and seat.password not in parts_of(table, seat, mail.body).passwords:
        trouble = "password"
    if trouble:
        hold(table.store, table, mail, trouble, table.now)
        send_receipt(table, seat, mail)
    else:
        judge(table, seat, mail, read_subject(table, seat, found), has_attachment=body.has_attachment)


def _body(store: Store, mail: Mail) -> tuple[Body, Cause | None]:
    if mail.size > headers.MAX_MAIL_BYTES:
        return Body(), "too_large"
    try:
        body = new_text(headers.parse(raw_mail(store, mail)))
    except TooLong:
        return Body(), "too_large"
    except (ValueError, LookupError, RecursionError):
        return Body(), "unreadable"
    return (Body(), "too_large") if len(body.text) > MAX_ORDER_CHARACTERS else (body, None)


def table_of(store: Store, mail: Mail, now: Moment) -> Table | None:
    return table_by_id(store, mail.table_id, now) if mail.table_id else None
