"""The game master's acts on one mail: admit, dismiss, correct and show."""

from spielleiter.core.errors import LocalizedError
from spielleiter.core.settings import Settings
from spielleiter.core.support.times import Timestamp
from spielleiter.table.admin import forms
from spielleiter.table.admin.consequences import AT_ONCE, Consequences, Mode, carry_out
from spielleiter.table.model import table_queries
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import LogEntry, Mail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_named
from spielleiter.table.outgoing.receipts import send_mail_details, send_receipt
from spielleiter.table.submissions.content import clean_typed_text, read_body
from spielleiter.table.submissions.judging import accept_mail, assign_mail, set_status, status_when_reread
from spielleiter.table.submissions.message_subjects import read_message_subject
from spielleiter.table.submissions.messaging import pass_on
from spielleiter.table.submissions.routing import round_meant, subject_without_table

_TAKEN = ("submission", "press")


def mail_by_id(store: Store, number: int) -> Mail:
    if mail := store.find(Mail, number):
        return mail
    raise LocalizedError.of(refusals.UNKNOWN_MAIL, n=number)


def perform(store: Store, number: int, form: Settings, now: Timestamp, mode: Mode = AT_ONCE) -> Consequences:
    """Performs one of `forms.MAIL_ACTS`."""
    table_id = mail_by_id(store, number).table_id
    if isinstance(form, forms.Admit) and form.table:
        table_id = table_named(store, form.table, now).row.id

    def act(table: Table | None) -> None:
        mail = mail_by_id(store, number)
        is_resolved = table and mail.table_id == table.row.id and (mail.round or 0) < table.row.round
        if is_resolved and mail.status in _TAKEN and not isinstance(form, forms.Show | forms.Read):
            raise LocalizedError.of(refusals.MAIL_OF_RESOLVED_ROUND, n=number)
        # The mail may have been holding up any table of its sender's, or any at all if that is unknown.
        table_queries.mark_due(store, mail.table_id, mail.sender)
        if mail.cause == "unfetched":
            table_queries.mark_all_due(store)
        if isinstance(form, forms.Admit):
            _admit(table, mail, form)
        elif isinstance(form, forms.Correct):
            _correct(store, table, mail, form, now)
        elif isinstance(form, forms.Dismiss):
            _dismiss(store, table, mail, now)
        elif isinstance(form, forms.Read):
            mail.seen = True
            store.save(mail)
        else:
            _show(table, mail)

    return carry_out(store, table_id, now, act, mode, number)


def _seat_of(table: Table | None, mail: Mail) -> Seat | None:
    seats = table.seats.values() if table else ()
    return next((seat for seat in seats if seat.id == mail.seat_id), None)


def _admit(table: Table | None, mail: Mail, form: forms.Admit) -> None:
    if mail.status in (*_TAKEN, "message"):
        raise LocalizedError.of(refusals.ALREADY_ADMITTED, n=mail.id)
    if table is None:
        raise LocalizedError.of(refusals.WHICH_TABLE, n=mail.id)
    table.require_running()
    own = _seat_of(table, mail) or next((seat for seat in table.seats.values() if mail.sender in seat.addresses), None)
    seat = table.player_in(form.seat) if form.seat else own
    if seat and _admit_as_message(table, seat, mail):
        return
    meant = round_meant(table, mail)
    if meant != table.row.round:
        is_resolved = meant is not None and meant < table.row.round
        why = refusals.MAIL_OF_RESOLVED_ROUND if is_resolved else refusals.MAIL_OF_OTHER_ROUND
        raise LocalizedError.of(why, n=mail.id, round=table.round_title)
    if seat is None:
        raise LocalizedError.of(refusals.WHICH_SEAT, n=mail.id)
    mail.seen = True
    accept_mail(table, seat, mail, notices.ADMITTED)
    if mail.status == "eliminated":
        raise LocalizedError.of(refusals.ELIMINATED, seats=table.title(seat.name))
    if mail.status not in _TAKEN:
        raise LocalizedError.of(refusals.NO_ORDER_IN_MAIL, n=mail.id)
    table.log(notices.MAIL_ADMITTED.format(mail=mail.id, seat=table.title(seat.name)))


def _admit_as_message(table: Table, seat: Seat, mail: Mail) -> bool:
    """Passes the mail on if it is a message, which is never admitted as orders."""
    message = read_message_subject(table, seat, subject_without_table(table, mail))
    if not table.settings.messages or message is None or message.is_doubtful:
        return False
    mail.seen = True
    assign_mail(mail, table, seat)
    pass_on(table, seat, mail, message.names)
    table.log(notices.MAIL_ADMITTED.format(mail=mail.id, seat=table.title(seat.name)))
    return True


def _correct(store: Store, table: Table | None, mail: Mail, form: forms.Correct, now: Timestamp) -> None:
    note = notices.MAIL_CORRECTED.format(
        mail=mail.id, before=", ".join(mail.content.reading.summary) if mail.content else "–"
    )
    store.save(LogEntry(table_id=mail.table_id, at=now, public=False, text=note))
    mail.body, mail.corrected = clean_typed_text(form.text), True
    seat = table.current_player(mail.seat_id) if table and mail.status in _TAKEN else _seat_of(table, mail)
    if table is None or seat is None or table.row.finished:
        mail.content = None
        store.save(mail)
        return
    content = read_body(table, seat, mail.body, mail.arrived)
    mail.content = content if mail.round == table.row.round else None
    if mail.status in (*_TAKEN, "no_orders"):
        set_status(table, seat, mail, status_when_reread(table, seat, mail, content), notices.CORRECTED)
    else:
        store.save(mail)


def _dismiss(store: Store, table: Table | None, mail: Mail, now: Timestamp) -> None:
    if mail.status == "dismissed":
        raise LocalizedError.of(refusals.ALREADY_DISMISSED, n=mail.id)
    note = notices.MAIL_DISMISSED.format(mail=mail.id)
    was_answered = mail.status in _TAKEN or (mail.status == "held" and mail.cause != "forged")
    mail.status, mail.seen = "dismissed", True
    store.save(mail)
    store.save(LogEntry(table_id=mail.table_id, at=now, public=False, text=note))
    if table and was_answered and mail.round == table.row.round and (seat := _seat_of(table, mail)):
        send_receipt(table, seat, mail)


def _show(table: Table | None, mail: Mail) -> None:
    seat = _seat_of(table, mail)
    if table is None or seat is None:
        raise LocalizedError.of(refusals.NOT_FROM_A_PLAYER, n=mail.id)
    send_mail_details(table, seat, mail)
    table.log(notices.MAIL_SHOWN.format(mail=mail.id))
