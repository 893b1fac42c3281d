"""Processing a stored mail: parse it, route it, check its sender and pass it to `submissions.judging`.

A mail that causes an error is held, and the others are still processed.
"""

import logging
import sqlite3
from contextlib import suppress
from email.message import Message

from msgspec import structs

from spielleiter.core.errors import LocalizedError
from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.core.support.files import text_of_file
from spielleiter.core.support.times import Timestamp
from spielleiter.table.mail import headers
from spielleiter.table.mail.body import MailBody, TooLong, read_parts
from spielleiter.table.mail.incoming import store_mail
from spielleiter.table.model import table_queries
from spielleiter.table.model.account import site_of
from spielleiter.table.model.errors import GameMissing
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.mail_status import HoldCause
from spielleiter.table.model.messages import refusals, verdicts
from spielleiter.table.model.records import Mail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, match_seat, table_by_id
from spielleiter.table.outgoing.receipts import send_receipt
from spielleiter.table.schedule.deadlines import pass_deadline
from spielleiter.table.schedule.tasks import notify_of_new
from spielleiter.table.submissions.content import choose_text, parts_of, with_no_wait
from spielleiter.table.submissions.judging import assign_mail, hold_mail, judge_mail
from spielleiter.table.submissions.message_subjects import read_message_subject
from spielleiter.table.submissions.messaging import take_message
from spielleiter.table.submissions.routing import MailRoute, asks_not_to_wait, read_subject, round_meant, route

log = logging.getLogger(__name__)


def receive(store: Store, raw: bytes, arrived: Timestamp, now: Timestamp, name: str = "the mail") -> Mail | None:
    """Stores and processes a mail from a file. Returns `None` if it is stored already."""
    if len(raw) > headers.MAX_MAIL_BYTES:
        raise LocalizedError.of(refusals.MAIL_TOO_LARGE)
    # A mail may hold NUL bytes, but only UTF-16 and UTF-32 have one beside every letter of the header.
    if raw[:64].count(0) >= 32:
        text_of_file(raw, name)
    with store.transaction():
        mail = store_mail(store, raw, arrived, "file")
    if mail is None:
        return None
    mail = process_mail(store, mail.id, now)
    if mail.status in ("held", "late") or mail.words:
        with store.transaction():
            notify_of_new(store, table_of(store, mail, now), now)
    return mail


def process_mail(store: Store, number: int, now: Timestamp, fetched_until: Timestamp | None = None) -> Mail:
    """Processes a new mail. All mail that arrived before `fetched_until` is known to be stored."""
    try:
        with store.transaction():
            mail = store.get(Mail, number)
            if mail.status == "new":
                _process(store, mail, now, fetched_until)
    except (sqlite3.OperationalError, GameMissing):
        raise
    except Exception:
        log.exception("mail %d could not be read, and is held", number)
        with store.transaction():
            mail = store.get(Mail, number)
            _read_headers(store, mail)
            # If the fault lay elsewhere, the game master can admit the text as it is.
            with suppress(Exception):
                mail.body = _body(store, mail)[0].text
            hold_mail(store, mail, "unreadable")
    return mail


def _read_headers(store: Store, mail: Mail) -> Message:
    head = headers.parse(raw_mail(store, mail), headers_only=True)
    mail.sender, mail.subject = headers.sender(head), headers.subject(head)
    mail.message_id = headers.message_id(head) or f"<{mail.digest[:24]}@spielleiter.invalid>"
    return head


def _process(store: Store, mail: Mail, now: Timestamp, fetched_until: Timestamp | None) -> None:
    head = _read_headers(store, mail)
    body, cause = _body(store, mail)
    found = route(store, mail.sender, mail.subject, now)
    table, seat = found.table, found.seat
    text, doubt = choose_text(table, seat, body) if table and seat and not table.row.finished else (body.text, None)
    # Kept with the text, so that it outlasts a new reading and the game master can correct it.
    mail.body = with_no_wait(text) if text and asks_not_to_wait(mail.subject) else text
    if table:
        meant = None if table.row.finished else round_meant(table, mail)
        assign_mail(mail, table, seat)
        mail.round = meant or mail.round
    if headers.is_automatic(head):
        mail.status, mail.cause = "automatic", None
        store.save(mail)
    elif table and seat and table.row.finished:
        mail.status, mail.cause, mail.words = "over", None, mail.body
        store.save(mail)
    elif headers.fails_dmarc(head, site_of(store).auth_server):
        hold_mail(store, mail, "forged")
    elif table is None or seat is None:
        hold_mail(store, mail, mail.cause or (found.cause if mail.sender else None) or "unreadable")
    else:
        # Whether a late mail falls into a time of grace must not depend on when we happened to look.
        if fetched_until is not None and not table.is_in_time(mail.arrived) and fetched_until > table.closes:
            pass_deadline(table)
        _process_from_seat(table, seat, mail, found, body, cause, doubt)
        table.save()
    if mail.status in ("held", "over"):
        table_queries.mark_due(store, mail.table_id, "")


def _process_from_seat(
    table: Table,
    seat: Seat,
    mail: Mail,
    found: MailRoute,
    body: MailBody,
    cause: HoldCause | None,
    doubt: HoldCause | None,
) -> None:
    if not cause and table.settings.passwords and seat.password not in parts_of(table, seat, mail.body).passwords:
        cause = "password"
    subject, message = read_subject(table, seat, found), read_message_subject(table, seat, found.rest)
    if message and table.settings.messages and not message.is_doubtful and not subject.names_other_table:
        # What may be a quote is left out, since it may be a receipt with the sender's orders.
        mail.body, mail.round = body.written.text, table.row.round
        take_message(table, seat, mail, message.names, verdicts.CAUSES[cause] if cause else None)
    elif cause:
        hold_mail(table.store, mail, cause)
        send_receipt(table, seat, mail)
    else:
        if message and table.settings.messages:
            doubt = doubt or ("table_unclear" if subject.names_other_table else "other_seat")
        elif message and any(match_seat(table.game, table.position.state, name) for name in message.names):
            subject = structs.replace(subject, names_other_seat=subject.names_other_seat or not message.is_doubtful)
        judge_mail(table, seat, mail, subject, has_attachment=body.has_attachment, doubt=doubt)


def _body(store: Store, mail: Mail) -> tuple[MailBody, HoldCause | None]:
    if mail.cause == "unfetched":
        return MailBody(), "unfetched"
    if mail.size > headers.MAX_MAIL_BYTES:
        return MailBody(), "too_large"
    try:
        body = read_parts(headers.parse(raw_mail(store, mail)), mail.subject)
    except TooLong:
        return MailBody(), "too_large"
    except (ValueError, LookupError, RecursionError):
        return MailBody(), "unreadable"
    is_too_long = len(body.with_attached(body.written.with_doubtful)) > MAX_ORDER_CHARACTERS
    return (MailBody(), "too_large") if is_too_long else (body, None)


def table_of(store: Store, mail: Mail, now: Timestamp) -> Table | None:
    return table_by_id(store, mail.table_id, now) if mail.table_id else None
