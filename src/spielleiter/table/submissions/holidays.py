"""For players who will be away: a request for a later deadline, and orders in advance for the next round."""

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.times import DAY, parse_time
from spielleiter.table.model.messages import absence, notices, refusals
from spielleiter.table.model.records import AdvanceOrders, ExtensionRequest, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.announcements import listing, send_notice
from spielleiter.table.submissions.content import clean_typed_text, read_body
from spielleiter.table.submissions.judging import judge_mail, store_text
from spielleiter.table.submissions.routing import ParsedSubject

MAX_EXTENSION_DAYS = 60
MAX_REASON_CHARACTERS = 400


def _require_surviving(table: Table, seat: Seat) -> None:
    table.require_running()
    if seat.name not in table.surviving:
        raise LocalizedError.of(refusals.ELIMINATED, seats=table.title(seat.name))


def ask_for_extension(table: Table, seat: Seat, deadline: str, reason: str) -> ExtensionRequest:
    """Replaces the seat's earlier request. Only the game master learns of it."""
    _require_surviving(table, seat)
    if table.row.closed is not None:
        raise LocalizedError.of(absence.ORDERS_CLOSED)
    wanted, earliest = parse_time(deadline, table.settings.time_zone), max(table.row.deadline, table.now)
    if not earliest < wanted <= earliest + MAX_EXTENSION_DAYS * DAY:
        raise LocalizedError.of(absence.NOT_LATER, when=table.when(earliest), n=MAX_EXTENSION_DAYS)
    if len(reason) > MAX_REASON_CHARACTERS:
        raise LocalizedError.of(refusals.TEXT_TOO_LONG, n=MAX_REASON_CHARACTERS)
    seat.extension = ExtensionRequest(table.row.round, wanted, " ".join(clean_typed_text(reason).split()))
    table.save_seat(seat)
    table.save()
    return seat.extension


def open_request(table: Table, seat: Seat) -> ExtensionRequest | None:
    """A request lapses with its round, and when the deadline or the clock has reached the time that it asks for."""
    row, asked = table.row, seat.extension
    is_open = asked and asked.round == row.round and row.closed is None and not row.finished
    return asked if asked and is_open and asked.deadline > max(row.deadline, table.now) else None


def leave_in_advance(table: Table, seat: Seat, text: str) -> None:
    """Stores orders for the round after the coming one. An empty text withdraws them."""
    _require_surviving(table, seat)
    text = clean_typed_text(text)
    if text and not read_body(table, seat, text, table.now).reading.has_orders:
        raise LocalizedError.of(refusals.NO_ORDER_IN_TEXT)
    seat.advance = AdvanceOrders(table.row.round + 1, text) if text else None
    table.save_seat(seat)


def submit_advance_orders(table: Table) -> None:
    """Judges the orders that were left for the round that has just begun, like any others."""
    for seat in list(table.seats.values()):
        if left := _taken(table, seat):
            judge_mail(table, seat, store_text(table, seat, left.text, table.now, "advance"), ParsedSubject("this"))


def return_advance_orders(table: Table) -> None:
    """After a take-back they rest on a position that no longer holds, so their authors get them back."""
    for seat in list(table.seats.values()):
        if left := _taken(table, seat):
            returned = listing(table, absence.ADVANCE_RETURNED, left.text.split("\n"))
            send_notice(table, seat, notices.NOT_COUNTED, returned)


def _taken(table: Table, seat: Seat) -> AdvanceOrders | None:
    left, seat.advance = seat.advance, None
    if left:
        table.save_seat(seat)
    return left
