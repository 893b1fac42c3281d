"""Doing what is due. Every step is a transaction of its own, so a tick that is killed leaves the rest to the next."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from spielleiter.core.errors import LocalizedError, Refused, printable
from spielleiter.core.postal import RulingNeeded
from spielleiter.core.support.locks import file_lock
from spielleiter.core.text import Text, joined
from spielleiter.table.model import mail_queries, outbox_queries, table_queries
from spielleiter.table.model.account import Account, account_of
from spielleiter.table.model.counting import content_of, counting_mails, held_corrections
from spielleiter.table.model.errors import GameMissing, wording
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import Entry, Mail, Seat, TableRow
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.model.times import HOUR, Clock, Moment
from spielleiter.table.outgoing.outbox import notify_master
from spielleiter.table.schedule import deadlines, rounds
from spielleiter.table.schedule.intake import take
from spielleiter.table.submissions.submissions import held_notice

LOCK_SECONDS = 120
log = logging.getLogger(__name__)


class Done(Struct):
    taken: int = 0
    resolved: list[str] = []
    sent: int = 0
    problems: list[Text] = []
    # What has newly come up for the game master: an NMR, held mail, a table that waits.
    news: list[Text] = []

    def add_problem(self, problem: Text | None) -> None:
        if problem and problem not in self.problems:
            self.problems.append(problem)


@contextmanager
def alone(store: Store) -> Iterator[None]:
    """Ticks take turns, so that none sends what another is just sending."""
    with file_lock(store.path.with_name("tick.lock"), LOCK_SECONDS) as locked:
        if not locked:
            raise LocalizedError.of(refusals.TICK_RUNNING)
        yield


def tick(store: Store, clock: Clock) -> Done:
    done = Done()
    with alone(store):
        horizon = collect(store, clock, done)
        for number in table_queries.due_ids(store, clock()):
            _attend(store, number, clock(), horizon, done)
        if account := account_of(store):
            _send(store, account, clock(), done)
    return done


def collect(store: Store, clock: Clock, done: Done) -> Moment | None:
    """Fetches and takes mail. Returns the moment before which no mail is missing, or `None` if the fetch failed."""
    horizon: Moment | None = clock()
    if account := account_of(store):
        from spielleiter.table.mail.imap import fetch

        problem = None
        try:
            fetch(store, account, account.password())
        except Refused as error:
            horizon, problem = None, wording(error)
        _report(store, "fetch_problem", problem, done)
    for number in mail_queries.unprocessed_ids(store):
        try:
            mail = take(store, number, clock(), horizon)
        except GameMissing as error:
            done.add_problem(error.text)
        else:
            done.taken += 1
            done.news += filter(None, [held_notice(store, mail)])
    return horizon


def _report(store: Store, name: str, problem: Text | None, done: Done) -> None:
    done.add_problem(problem)
    if store.config(name, Text) != problem:
        store.configure(name, problem)


def _attend(store: Store, number: int, now: Moment, horizon: Moment | None, done: Done) -> None:
    try:
        with store.transaction():
            if not table_queries.exists(store, number):
                return
            table = table_by_id(store, number, now)
            before = table.row.waiting, table.row.grace
            if table.row.waiting == "failure":
                table.row.waiting = None
            undecided = [] if table.row.finished else held_corrections(table)
            resolved = horizon is not None and _settle(table, horizon)
            reminded = deadlines.remind(table)
            news = _point_out(table, undecided, resolved) if resolved or reminded else []
            table.save(0 if horizon is None else _next_due(table))
    except sqlite3.OperationalError:
        raise
    except GameMissing as error:
        done.add_problem(error.text)
    except Exception as error:
        log.exception("table %d failed", number)
        done.problems.append(_note_failure(store, number, now, error))
    else:
        done.resolved += [table.name] if resolved else []
        if (table.row.waiting, table.row.grace) != before and (standstill := _standstill(table)):
            news.append(standstill)
        done.news += [notices.ABOUT.format(table=table.name, news=item) for item in news]


def _point_out(table: Table, undecided: list[tuple[Seat, Mail]], resolved: bool) -> list[Text]:
    """The round does not wait for held mail of a seat that has orders, so the game master must not overlook it."""
    news = []
    for seat, mail in undecided:
        notice = notices.HELD_PASSED_OVER if resolved else notices.STILL_HELD
        news.append(notice.format(mail=mail.id, seat=table.title(seat.name)))
        table.note(news[-1])
    if news:
        notify_master(table.store, table, table.now, joined("\n", news))
    return news


def _standstill(table: Table) -> Text | None:
    if table.row.waiting:
        return notices.WAITING[table.row.waiting]
    return notices.NMR_GRACE.format(round=table.round_title) if table.row.grace else None


def _settle(table: Table, horizon: Moment) -> bool:
    """Returns whether the round was resolved."""
    row = table.row
    if row.finished or row.paused is not None or row.waiting == "taken_back":
        return False
    if horizon > row.deadline:
        deadlines.pass_deadline(table)
    if row.closed is None and horizon <= row.deadline:
        # A held mail may take back its seat's snw.
        if not _nobody_waits(table) or held_corrections(table):
            return False
        row.closed = min(table.now, row.deadline)
    obstacle = deadlines.obstacle(table) if row.closed is None else None
    if obstacle is None and table.settings.release == "gm":
        obstacle = "ruling" if rounds.open_questions(table) else "approval"
    if obstacle is None:
        try:
            rounds.resolve(table)
        except RulingNeeded:
            obstacle = "ruling"
    if obstacle:
        deadlines.wait_for_master(table, obstacle)
    return obstacle is None


def _nobody_waits(table: Table) -> bool:
    counting, seats = counting_mails(table), table.to_order
    return bool(seats) and all(seat in counting and content_of(counting[seat]).reading.no_wait for seat in seats)


def _next_due(table: Table) -> Moment | None:
    if table.row.waiting or not deadlines.is_taking_orders(table):
        return None
    return deadlines.reminder_time(table) or table.row.deadline + 1


def _note_failure(store: Store, number: int, now: Moment, error: Exception) -> Text:
    """One broken table must not stop the others. It is tried again every hour."""
    with store.transaction():
        row = store.get(TableRow, number)
        problem = notices.FAILED.format(why=printable(f"{row.name}: {type(error).__name__}: {error}")[:300])
        if row.waiting != "failure":
            store.save(Entry(table_id=number, at=now, public=False, text=problem))
            notify_master(store, None, now, problem)
        row.waiting, row.due = "failure", now + HOUR
        store.save(row)
    return problem


def _send(store: Store, account: Account, now: Moment, done: Done) -> None:
    from spielleiter.table.mail import smtp

    if not outbox_queries.due_ids(store, now):
        return
    problem = None
    try:
        for outgoing in smtp.send(store, account, account.password(), now):
            done.sent += outgoing.status == "sent"
            if outgoing.status == "refused":
                refusal = notices.MAIL_REFUSED.format(recipient=outgoing.recipient, why=outgoing.problem)
                done.problems.append(refusal)
                # The notice belongs to no table, so its own refusal brings no further one.
                if outgoing.table_id:
                    notify_master(store, None, now, refusal)
    except Refused as error:
        problem = wording(error)
    _report(store, "send_problem", problem, done)
