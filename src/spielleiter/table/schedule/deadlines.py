"""Deadlines: reminders, extensions, NMRs (no moves received) and the grace period."""

from functools import partial

from spielleiter.core.support.times import DAY, HOUR, Timestamp, next_regular
from spielleiter.core.text import Text
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.counting import counting_mails, held_corrections, mails_with_seats, may_have_ordered
from spielleiter.table.model.messages import absence, notices
from spielleiter.table.model.records import OutgoingMail, Seat, WaitReason
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.announcements import announce, send_notice, send_opening
from spielleiter.table.outgoing.receipts import what_counts
from spielleiter.table.submissions.judging import accept_mail

# Mail always waits for the next tick, and that much moves no deadline.
_HARMLESS_DELAY = HOUR


def is_taking_orders(table: Table) -> bool:
    """Whether the game is running, not paused, and its orders have not been closed early."""
    row = table.row
    return not row.finished and row.paused is None and row.closed is None


def _usual_notice(table: Table) -> int:
    return table.settings.period_days * DAY * table.settings.notice_percent // 100


def next_deadline(table: Table) -> Timestamp:
    settings = table.settings
    return next_regular(table.row.rhythm, settings.period_days, settings.time_zone, table.now + _usual_notice(table))


def extend(table: Table, deadline: Timestamp, *news: Text, kind: Text = notices.NEWS, opens: bool = False) -> None:
    """Moves the deadline and tells everybody. Late mail that is now on time is accepted.

    `opens` says that players cannot know without this news that orders are wanted.
    """
    row = table.row
    opens = row.paused is None and (opens or row.closed is not None or deadline < row.deadline)
    row.deadline, row.closed, row.waiting = deadline, None, None
    _set_aside_stand_ins(table)
    _accept_timely_mail(table)
    moved = notices.DEADLINE_MOVED.format(round=table.round_title, when=table.when(deadline))
    paused = [] if row.paused is None else [notices.STILL_PAUSED]
    announce(table, kind, *news, moved, *paused, personal=partial(_own_orders_status, table), opens=opens)


def _set_aside_stand_ins(table: Table) -> None:
    for seat, mail in mails_with_seats(table, "submission"):
        if mail.source == "bot" and not seat.bot:
            mail.status = "set_aside"
            table.store.save(mail)


def _accept_timely_mail(table: Table) -> None:
    for seat, mail in mails_with_seats(table, "late"):
        if table.is_in_time(mail.arrived):
            accept_mail(table, seat, mail, notices.NOW_IN_TIME)


def unsent_seats(table: Table) -> list[Seat]:
    """The seats without orders that our mail account has not yet sent what opened the round."""
    if not table.settings.send_mail or account_of(table.store) is None:
        return []
    return [seat for seat in missing_seats(table) if not all(_opening_mails(table, seat) or [False])]


def _opening_mails(table: Table, seat: Seat) -> list[bool]:
    return outbox_queries.opening_round(table.store, seat.id, table.row.round)


def _suspend(table: Table, unsent: list[Seat]) -> None:
    """Keeps orders open beyond the deadline. A seat for which no mail waits, as after a take-back, is written one."""
    table.row.waiting = "unsent"
    _accept_timely_mail(table)
    if unwritten := [seat for seat in unsent if not _opening_mails(table, seat)]:
        send_opening(table, unwritten)


def make_up_for_delay(table: Table, seat: Seat, sent: OutgoingMail) -> bool:
    """Gives the usual notice to a seat whose round was sent late just now. Returns whether the deadline moved."""
    row = table.row
    delay, left = table.now - sent.written, row.deadline - table.now
    if sent.opens != row.round or row.finished or row.closed is not None or left >= _usual_notice(table):
        return False
    if delay <= min(_HARMLESS_DELAY, left) or seat.id not in [missing.id for missing in missing_seats(table)]:
        return False
    extend(table, next_deadline(table), notices.SENT_LATE)
    return True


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


def _without_orders(table: Table) -> list[Seat]:
    counting = counting_mails(table)
    return [table.seats[name] for name in table.to_order if name in table.seats and name not in counting]


def missing_seats(table: Table) -> list[Seat]:
    """The people whose orders are missing."""
    return [seat for seat in _without_orders(table) if not seat.bot]


def seats_for_bots(table: Table) -> list[Seat]:
    """The seats whose orders a bot is to give now: its own, and after the deadline those of missing players."""
    if table.row.finished or table.row.closed is not None:
        return []
    stands_in = table.settings.nmr == "stand_in" and table.row.waiting == "bots"
    return [seat for seat in _without_orders(table) if seat.bot or stands_in]


def due_nmrs(table: Table) -> list[Seat]:
    """The seats that get a new NMR when the deadline passes. No seat gets two for one round."""
    unsent = unsent_seats(table)
    return [
        seat
        for seat in missing_seats(table)
        if table.row.round not in seat.nmr_rounds and not may_have_ordered(table, seat) and seat not in unsent
    ]


def record_nmrs(table: Table) -> list[Seat]:
    late = due_nmrs(table)
    for seat in late:
        table.row.missed = table.row.missed or table.row.deadline
        seat.nmr_rounds = [*seat.nmr_rounds, table.row.round]
        table.save_seat(seat)
        table.log(notices.NMR_OF.format(seat=table.title(seat.name), round=table.round_title))
    return late


def pass_deadline(table: Table) -> None:
    """Records NMRs and starts the grace. To be called only when all mail from before the deadline has been taken."""
    row, settings = table.row, table.settings
    if not is_taking_orders(table):
        return
    if unsent := unsent_seats(table):
        _suspend(table, unsent)
        return
    if not (late := record_nmrs(table)) or settings.nmr == "hold":
        return
    if settings.nmr == "stand_in":
        announce(table, notices.NMR, absence.STAND_IN.format(round=table.round_title))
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
    if unsent_seats(table):
        return "unsent"
    # That a later mail could not be fetched is our failure, so it is not passed over like another held one.
    unfetched = any(mail.cause == "unfetched" for _, mail in held_corrections(table))
    if unfetched or any(may_have_ordered(table, seat) for seat in missing):
        return "held_mail"
    if missing and table.settings.nmr == "grace":
        return "orders"
    stands_in = table.settings.nmr == "stand_in"
    return "bots" if any(seat.bot or stands_in for seat in _without_orders(table)) else None


def wait_for_master(table: Table, reason: WaitReason) -> None:
    if reason == "orders" and table.row.waiting != reason:
        news = notices.NMR_WAITING.format(round=table.round_title)
        announce(table, notices.NMR, news, personal=partial(_own_orders_status, table))
    table.row.waiting = reason
