"""One scheduler pass over mail and deadlines.

Each step is its own transaction, so the next tick completes the work of one that was killed.
"""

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
from spielleiter.table.model.account import MailAccount, account_of
from spielleiter.table.model.counting import content_of, counting_mails, held_corrections
from spielleiter.table.model.errors import GameMissing, error_text
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import LogEntry, Mail, Seat, TableRow
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.model.times import HOUR, Clock, Timestamp
from spielleiter.table.outgoing.outbox import notify_master
from spielleiter.table.schedule import deadlines, rounds
from spielleiter.table.schedule.intake import process_mail
from spielleiter.table.submissions.judging import held_notice

LOCK_SECONDS = 120
log = logging.getLogger(__name__)


class TickResult(Struct):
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
def tick_lock(store: Store) -> Iterator[None]:
    """Lets only one tick run at a time, so that no mail is sent twice."""
    with file_lock(store.path.with_name("tick.lock"), LOCK_SECONDS) as locked:
        if not locked:
            raise LocalizedError.of(refusals.TICK_RUNNING)
        yield


def tick(store: Store, clock: Clock) -> TickResult:
    result = TickResult()
    with tick_lock(store):
        fetched_until = fetch_and_process(store, clock, result)
        for number in table_queries.due_ids(store, clock()):
            _process_table(store, number, clock(), fetched_until, result)
        if account := account_of(store):
            _send(store, account, clock(), result)
    return result


def fetch_and_process(store: Store, clock: Clock, result: TickResult) -> Timestamp | None:
    """Fetches and processes mail. Returns the time up to which all mail is stored, or `None` if the fetch failed."""
    fetched_until: Timestamp | None = clock()
    if account := account_of(store):
        from spielleiter.table.mail.imap import fetch

        problem = None
        try:
            fetch(store, account, account.password())
        except Refused as error:
            fetched_until, problem = None, error_text(error)
        _record_problem(store, "fetch_problem", problem, result)
    for number in mail_queries.unprocessed_ids(store):
        try:
            mail = process_mail(store, number, clock(), fetched_until)
        except GameMissing as error:
            result.add_problem(error.text)
        else:
            result.taken += 1
            result.news += filter(None, [held_notice(store, mail)])
    return fetched_until


def _record_problem(store: Store, name: str, problem: Text | None, result: TickResult) -> None:
    result.add_problem(problem)
    if store.config(name, Text) != problem:
        store.configure(name, problem)


def _process_table(
    store: Store, number: int, now: Timestamp, fetched_until: Timestamp | None, result: TickResult
) -> None:
    try:
        with store.transaction():
            if not table_queries.exists(store, number):
                return
            table = table_by_id(store, number, now)
            before = table.row.waiting, table.row.grace
            if table.row.waiting == "failure":
                table.row.waiting = None
            undecided = [] if table.row.finished else held_corrections(table)
            resolved = fetched_until is not None and _resolve_if_due(table, fetched_until)
            reminded = deadlines.remind(table)
            news = _warn_of_held_mail(table, undecided, resolved) if resolved or reminded else []
            table.save(0 if fetched_until is None else _next_due(table))
    except sqlite3.OperationalError:
        raise
    except GameMissing as error:
        result.add_problem(error.text)
    except Exception as error:
        log.exception("table %d failed", number)
        result.problems.append(_log_failure(store, number, now, error))
    else:
        result.resolved += [table.name] if resolved else []
        if (table.row.waiting, table.row.grace) != before and (notice := _waiting_notice(table)):
            news.append(notice)
        result.news += [notices.ABOUT.format(table=table.name, news=item) for item in news]


def _warn_of_held_mail(table: Table, undecided: list[tuple[Seat, Mail]], resolved: bool) -> list[Text]:
    """Tells the game master of held mail from seats that have orders, since the round does not wait for it."""
    news = []
    for seat, mail in undecided:
        notice = notices.HELD_PASSED_OVER if resolved else notices.STILL_HELD
        news.append(notice.format(mail=mail.id, seat=table.title(seat.name)))
        table.log(news[-1])
    if news:
        notify_master(table.store, table, table.now, joined("\n", news))
    return news


def _waiting_notice(table: Table) -> Text | None:
    if table.row.waiting:
        return notices.WAITING[table.row.waiting]
    return notices.NMR_GRACE.format(round=table.round_title) if table.row.grace else None


def _resolve_if_due(table: Table, fetched_until: Timestamp) -> bool:
    """Resolves the round if it is due and nothing blocks it. Returns whether it did."""
    row = table.row
    if row.finished or row.paused is not None or row.waiting == "taken_back":
        return False
    if fetched_until > row.deadline:
        deadlines.pass_deadline(table)
    if row.closed is None and fetched_until <= row.deadline:
        # A held mail may take back its seat's snw.
        if not _all_set_no_wait(table) or held_corrections(table):
            return False
        row.closed = min(table.now, row.deadline)
    wait_reason = deadlines.wait_reason(table) if row.closed is None else None
    if wait_reason is None and table.settings.release == "gm":
        wait_reason = "ruling" if rounds.open_questions(table) else "approval"
    if wait_reason is None:
        try:
            rounds.resolve(table)
        except RulingNeeded:
            wait_reason = "ruling"
    if wait_reason:
        deadlines.wait_for_master(table, wait_reason)
    return wait_reason is None


def _all_set_no_wait(table: Table) -> bool:
    counting, seats = counting_mails(table), table.to_order
    return bool(seats) and all(seat in counting and content_of(counting[seat]).reading.no_wait for seat in seats)


def _next_due(table: Table) -> Timestamp | None:
    if table.row.waiting or not deadlines.is_taking_orders(table):
        return None
    return deadlines.reminder_time(table) or table.row.deadline + 1


def _log_failure(store: Store, number: int, now: Timestamp, error: Exception) -> Text:
    """Logs the error and retries the table in an hour, so that it does not stop the other tables."""
    with store.transaction():
        row = store.get(TableRow, number)
        problem = notices.FAILED.format(why=printable(f"{row.name}: {type(error).__name__}: {error}")[:300])
        if row.waiting != "failure":
            store.save(LogEntry(table_id=number, at=now, public=False, text=problem))
            notify_master(store, None, now, problem)
        row.waiting, row.due = "failure", now + HOUR
        store.save(row)
    return problem


def _send(store: Store, account: MailAccount, now: Timestamp, result: TickResult) -> None:
    from spielleiter.table.mail import smtp

    if not outbox_queries.due_ids(store, now):
        return
    problem = None
    try:
        for outgoing in smtp.send(store, account, account.password(), now):
            result.sent += outgoing.status == "sent"
            if outgoing.status == "refused":
                refusal = notices.MAIL_REFUSED.format(recipient=outgoing.recipient, why=outgoing.problem)
                result.problems.append(refusal)
                # The notice belongs to no table, so its own refusal brings no further one.
                if outgoing.table_id:
                    notify_master(store, None, now, refusal)
    except Refused as error:
        problem = error_text(error)
    _record_problem(store, "send_problem", problem, result)
