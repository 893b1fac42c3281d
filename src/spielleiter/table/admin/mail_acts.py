"""The game master's acts on one mail: admit, dismiss, correct and show."""

from spielleiter.core.errors import LocalizedError
from spielleiter.core.settings import Settings
from spielleiter.table.admin import forms
from spielleiter.table.model import table_queries
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import LogEntry, Mail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_named
from spielleiter.table.model.times import Timestamp
from spielleiter.table.outgoing.receipts import send_mail_details, send_receipt
from spielleiter.table.schedule.intake import table_of
from spielleiter.table.submissions.content import clean_typed_text
from spielleiter.table.submissions.judging import accept_mail

_TAKEN = ("submission", "press")


def mail_by_id(store: Store, number: int) -> Mail:
    if mail := store.find(Mail, number):
        return mail
    raise LocalizedError.of(refusals.UNKNOWN_MAIL, n=number)


def perform(store: Store, number: int, form: Settings, now: Timestamp) -> None:
    """Performs one of `forms.MAIL_ACTS`."""
    with store.transaction():
        mail = mail_by_id(store, number)
        table = table_of(store, mail, now)
        if table and (mail.round or 0) < table.row.round and _would_change_orders(mail, form):
            raise LocalizedError.of(refusals.MAIL_OF_RESOLVED_ROUND, n=number)
        # The mail may have been holding up any table of its sender's.
        table_queries.mark_due(store, mail.table_id, mail.sender)
        if isinstance(form, forms.Admit):
            _admit(table_named(store, form.table, now) if form.table else table, mail, form)
        elif isinstance(form, forms.Correct):
            _correct(store, table, mail, form, now)
        elif isinstance(form, forms.Dismiss):
            _dismiss(store, table, mail, now)
        else:
            _show(table, mail)


def _would_change_orders(mail: Mail, form: Settings) -> bool:
    """Whether the act changes the orders of the mail's round. Undecided mail must not count for the next one."""
    if mail.status in _TAKEN:
        return not isinstance(form, forms.Show)
    return mail.status in ("held", "late") and isinstance(form, forms.Admit)


def _seat_of(table: Table | None, mail: Mail) -> Seat | None:
    seats = table.seats.values() if table else ()
    return next((seat for seat in seats if seat.id == mail.seat_id), None)


def _admit(table: Table | None, mail: Mail, form: forms.Admit) -> None:
    if mail.status in _TAKEN:
        raise LocalizedError.of(refusals.ALREADY_ADMITTED, n=mail.id)
    if table is None:
        raise LocalizedError.of(refusals.WHICH_TABLE, n=mail.id)
    table.require_running()
    own = _seat_of(table, mail) or next((seat for seat in table.seats.values() if mail.sender in seat.addresses), None)
    seat = table.player_in(form.seat) if form.seat else own
    if seat is None:
        raise LocalizedError.of(refusals.WHICH_SEAT, n=mail.id)
    accept_mail(table, seat, mail, notices.ADMITTED)
    if mail.status not in _TAKEN:
        raise LocalizedError.of(refusals.NO_ORDER_IN_MAIL, n=mail.id)
    table.log(notices.MAIL_ADMITTED.format(mail=mail.id, seat=table.title(seat.name)))
    table.save()


def _correct(store: Store, table: Table | None, mail: Mail, form: forms.Correct, now: Timestamp) -> None:
    note = notices.MAIL_CORRECTED.format(
        mail=mail.id, before=", ".join(mail.content.reading.summary) if mail.content else "–"
    )
    store.save(LogEntry(table_id=mail.table_id, at=now, public=False, text=note))
    mail.body, mail.corrected = clean_typed_text(form.text), True
    seat = table.current_player(mail.seat_id) if table and mail.status in _TAKEN else _seat_of(table, mail)
    in_time = table and mail.status == "no_orders" and mail.round == table.row.round and table.is_in_time(mail.arrived)
    if table and seat and (mail.status in _TAKEN or in_time):
        accept_mail(table, seat, mail, notices.CORRECTED)
    else:
        mail.content = None
        store.save(mail)


def _dismiss(store: Store, table: Table | None, mail: Mail, now: Timestamp) -> None:
    note = notices.MAIL_DISMISSED.format(mail=mail.id)
    was_answered = mail.status in _TAKEN or (mail.status == "held" and mail.cause != "forged")
    mail.status = "dismissed"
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
