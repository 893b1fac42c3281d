"""Judging a seat's mail: on time or late, for this round or another, accepted or held for the game master."""

from email.message import EmailMessage

from spielleiter.core.postal import Reading
from spielleiter.core.support.times import HOUR, Timestamp
from spielleiter.core.text import Text
from spielleiter.table.mail.body import clean
from spielleiter.table.mail.incoming import store_mail
from spielleiter.table.model.counting import content_of, mails_with_seats
from spielleiter.table.model.errors import WrongRound
from spielleiter.table.model.mail_status import HoldCause, MailStatus
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import Mail, MailContent, MailSource, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.outbox import new_message_id
from spielleiter.table.outgoing.receipts import send_receipt
from spielleiter.table.submissions.content import clean_typed_text, read_body
from spielleiter.table.submissions.routing import ParsedSubject, round_meant
from spielleiter.table.submissions.words import words_to_master


def store_text(table: Table, seat: Seat, text: str, arrived: Timestamp, source: MailSource) -> Mail:
    """Stores text from a page or from the game master as a mail."""
    body = clean_typed_text(text)
    message = EmailMessage()
    message["Message-ID"] = message_id = new_message_id(table.store)
    message.set_content(clean(text), cte="8bit")
    mail = store_mail(table.store, message.as_bytes(), arrived, source)
    assert mail is not None
    mail.message_id, mail.sender, mail.subject, mail.body = (
        message_id,
        seat.addresses[0] if seat.addresses else "",
        table.subject(seat.name),
        body,
    )
    assign_mail(mail, table, seat)
    return mail


def assign_mail(mail: Mail, table: Table, seat: Seat | None) -> None:
    mail.table_id, mail.seat_id, mail.round = table.row.id, seat.id if seat else None, table.row.round


def submit(table: Table, seat: Seat, text: str, round_number: int) -> Mail:
    """Takes orders from the seat's private page, which showed that round. They are judged like a mail."""
    table.require_running()
    if round_number != table.row.round:
        raise WrongRound.of(refusals.ROUND_CHANGED)
    mail = store_text(table, seat, text, table.now, "page")
    judge_mail(table, seat, mail, ParsedSubject("this"))
    return mail


def judge_mail(
    table: Table,
    seat: Seat,
    mail: Mail,
    subject: ParsedSubject,
    *,
    has_attachment: bool = False,
    doubt: HoldCause | None = None,
) -> None:
    """Reads the mail, sets its status and sends the receipt. A mail is late if `Table.is_in_time` says no.

    `doubt` is the cause for holding a mail whose text could have been chosen otherwise.
    """
    mail.content = content = read_body(table, seat, mail.body, mail.arrived)
    mail.words = words_to_master(content, seat.player)
    status, is_past = status_by_content(table, seat, content), mail.round != table.row.round
    cause: HoldCause | None = None
    if (subject.round == "other" and not is_past) or status == "eliminated":
        status = "other_round" if status in ("submission", "press") else status
    elif doubt or content.reading.doubts:
        cause = doubt or "two_readings"
    elif has_attachment and not content.reading.has_orders:
        cause = "attachment"
    elif status != "no_orders":
        cause = _hold_cause(table, seat, mail, subject)
        status = "late" if is_past or not table.is_in_time(mail.arrived) else status
    if is_past:
        # It was read for the coming round's position, which says nothing about its own.
        mail.content = None
    if cause:
        hold_mail(table.store, mail, cause)
        send_receipt(table, seat, mail)
    else:
        odd = subject.is_odd and status == "submission"
        set_status(
            table, seat, mail, status, notices.ODD_SUBJECT.format(subject=table.subject(seat.name)) if odd else None
        )


def _hold_cause(table: Table, seat: Seat, mail: Mail, subject: ParsedSubject) -> HoldCause | None:
    """Why the game master must decide on this mail, if there is a reason."""
    settings, opened = table.settings, table.row.opened
    heading = content_of(mail).reading.named_seat
    if subject.names_other_table:
        return "table_unclear"
    if settings.other_seat == "ask" and (subject.names_other_seat or heading not in (None, seat.name)):
        return "other_seat"
    if subject.round is None and opened and opened <= mail.arrived <= opened + settings.doubt_hours * HOUR:
        return "no_round"
    return "odd_subject" if subject.is_odd and settings.odd_subject == "ask" else None


def status_by_content(table: Table, seat: Seat, content: MailContent) -> MailStatus:
    if content.reading.has_orders and seat.name in table.surviving:
        return "submission"
    if content.press and table.settings.press != "off":
        return "press"
    return "eliminated" if content.reading.has_orders else "no_orders"


def set_status(table: Table, seat: Seat, mail: Mail, status: MailStatus, remark: Text | None = None) -> None:
    """Stores the status and sends the receipt. Orders that arrived before an NMR was recorded withdraw it."""
    mail.status, mail.cause = status, None
    table.store.save(mail)
    if status == "submission" and mail.arrived <= (table.row.missed or 0):
        withdraw_nmr(table, seat, table.row.round)
    send_receipt(table, seat, mail, remark)


def withdraw_nmr(table: Table, seat: Seat, round_number: int) -> None:
    if round_number in seat.nmr_rounds:
        seat.nmr_rounds = [number for number in seat.nmr_rounds if number != round_number]
        table.save_seat(seat)
        past = table.resolved(round_number)
        title = past.title if past else table.round_title
        table.log(notices.NMR_WITHDRAWN.format(seat=table.title(seat.name), round=title))


def accept_mail(table: Table, seat: Seat, mail: Mail, remark: Text) -> None:
    """Accepts a mail for the coming round, regardless of its arrival time and subject."""
    assign_mail(mail, table, seat)
    mail.content = read_body(table, seat, mail.body, mail.arrived)
    set_status(table, seat, mail, status_by_content(table, seat, mail.content), remark)


def hold_mail(store: Store, mail: Mail, cause: HoldCause) -> None:
    mail.status, mail.cause = "held", cause
    store.save(mail)


def status_when_reread(table: Table, seat: Seat, mail: Mail, content: MailContent) -> MailStatus:
    """A mail that was not taken keeps its round and its time of arrival when orders turn up in it."""
    status = status_by_content(table, seat, content)
    if mail.status in ("submission", "press") or status not in ("submission", "press"):
        return status
    meant = round_meant(table, mail)
    if meant is None:
        return "other_round"
    return status if meant == table.row.round and table.is_in_time(mail.arrived) else "late"


def reread_mails(table: Table) -> None:
    """Reads the mails again after the rules or the position changed, and tells players whose reading differs."""
    for seat, mail in mails_with_seats(table, "submission", "press", "no_orders"):
        before, mail.content = mail.content, read_body(table, seat, mail.body, mail.arrived)
        status = status_when_reread(table, seat, mail, mail.content)
        if status != mail.status or (before and _reads_differently(before.reading, mail.content.reading)):
            set_status(table, seat, mail, status, notices.READ_AGAIN)
        else:
            table.store.save(mail)


def _reads_differently(before: Reading, after: Reading) -> bool:
    """A reading that an earlier release stored has no plan to compare."""
    has_other_plan = bool(before.plan) and list(before.plan) != list(after.plan)
    return has_other_plan or (list(before.summary), before.complete) != (list(after.summary), after.complete)
