"""Deadlines: reminders, extensions, NMRs (no moves received) and the grace period."""

from functools import partial

from spielleiter.core.text import Text
from spielleiter.table.model.counting import counting_mails, held_in_time, mails_with_seats
from spielleiter.table.model.messages import notices
from spielleiter.table.model.records import Seat, WaitReason
from spielleiter.table.model.table import Table
from spielleiter.table.model.times import DAY, HOUR, Timestamp, next_regular
from spielleiter.table.outgoing.announcements import announce, send_notice
from spielleiter.table.outgoing.outbox import notify_master
from spielleiter.table.outgoing.receipts import what_counts
from spielleiter.table.submissions.judging import accept_mail


def is_taking_orders(table: Table) -> bool:
    """Whether the game is running, not paused, and its orders have not been closed early."""
    row = table.row
    return not row.finished and row.paused is None and row.closed is None


def next_deadline(table: Table) -> Timestamp:
    settings = table.settings
    notice = settings.period_days * DAY * settings.notice_percent // 100
    return next_regular(table.row.rhythm, settings.period_days, settings.time_zone, table.now + notice)


def extend(table: Table, deadline: Timestamp, *news: Text, kind: Text = notices.NEWS) -> None:
    """Moves the deadline and tells everybody. Late mail that is now on time is accepted."""
    table.row.deadline, table.row.closed, table.row.waiting = deadline, None, None
    for seat, mail in mails_with_seats(table, "late"):
        if table.is_in_time(mail.arrived):
            accept_mail(table, seat, mail, notices.NOW_IN_TIME)
    moved = notices.DEADLINE_MOVED.format(round=table.round_title, when=table.when(deadline))
    announce(table, kind, *news, moved, personal=partial(_own_orders_status, table))


def _own_orders_status(table: Table, seat: Seat) -> Text | None:
    """News name nobody, so each player is told whether their own orders are in."""
    return what_counts(table, seat) if seat.name in table.to_order else None


def reminder_time(table: Table) -> Timestamp | None:
    row = table.row
    moment = row.deadline - table.settings.reminder_hours * HOUR
    wanted = table.settings.reminder_hours and row.reminded != row.deadline and moment > row.opened
    return moment if wanted and is_taking_orders(table) and table.now < row.deadline else None


def remind(table: Table) -> bool:
    """Sends the reminders if they are due, and returns whether they were."""
    moment = reminder_time(table)
    if moment is None or table.now < moment:
        return False
    table.row.reminded = table.row.deadline
    for name in table.to_order:
        if seat := table.seats.get(name):
            send_notice(table, seat, notices.REMINDER, notices.DUE_SOON, what_counts(table, seat))
    return True


def missing_seats(table: Table) -> list[Seat]:
    counting = counting_mails(table)
    return [table.seats[name] for name in table.to_order if name in table.seats and name not in counting]


def record_nmrs(table: Table) -> list[Seat]:
    """Returns the seats that get a new NMR. No seat gets two for one round."""
    late = [
        seat
        for seat in missing_seats(table)
        if table.row.round not in seat.nmr_rounds and not held_in_time(table, seat)
    ]
    for seat in late:
        table.row.missed = table.row.missed or table.row.deadline
        seat.nmr_rounds = [*seat.nmr_rounds, table.row.round]
        table.save_seat(seat)
        table.log(notices.NMR_OF.format(seat=table.title(seat.name), round=table.round_title))
    return late


def pass_deadline(table: Table) -> None:
    """Records NMRs and starts the grace. To be called only when all mail from before the deadline has been taken."""
    row, settings = table.row, table.settings
    if not is_taking_orders(table) or not (late := record_nmrs(table)) or settings.nmr == "hold":
        return
    if row.grace or any(len(seat.nmr_rounds) >= settings.nmr_limit for seat in late):
        return
    grace = settings.grace_hours * HOUR
    # After an outage, a grace that is mostly over by the time it is announced would be none.
    start = row.deadline if table.now <= row.deadline + grace // 2 else table.now
    row.grace = True
    extend(table, start + grace, notices.NMR_GRACE.format(round=table.round_title), kind=notices.NMR)


def wait_reason(table: Table) -> WaitReason | None:
    """What keeps a round whose deadline has passed from being resolved."""
    missing = missing_seats(table)
    if any(held_in_time(table, seat) for seat in missing):
        return "held_mail"
    return "orders" if missing and table.settings.nmr == "grace" else None


def wait_for_master(table: Table, reason: WaitReason) -> None:
    if table.row.waiting != reason:
        notify_master(table.store, table, table.now, notices.WAITING[reason])
        if reason == "orders":
            news = notices.NMR_WAITING.format(round=table.round_title)
            announce(table, notices.NMR, news, personal=partial(_own_orders_status, table))
    table.row.waiting = reason
