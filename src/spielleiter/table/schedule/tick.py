"""One scheduler pass over mail and deadlines.

Each step is its own transaction, so the next tick completes the work of one that was killed.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct

from spielleiter.core.errors import LocalizedError, Refused, printable
from spielleiter.core.postal import RulingNeeded
from spielleiter.core.support.locks import file_lock
from spielleiter.core.support.times import HOUR, Clock, Timestamp
from spielleiter.core.text import Text, joined
from spielleiter.table.model import database_file, mail_queries, outages, outbox_queries, table_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.counting import content_of, counting_mails, held_corrections
from spielleiter.table.model.errors import GameMissing, ServerRefusal, error_text
from spielleiter.table.model.messages import needs, notices, refusals
from spielleiter.table.model.outages import Channel
from spielleiter.table.model.records import LogEntry, Mail, Seat, TableRow
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.outgoing.outbox import notify_master
from spielleiter.table.schedule import deadlines, rounds, sending, tasks
from spielleiter.table.schedule.intake import process_mail

LOCK_SECONDS = 120
log = logging.getLogger(__name__)


class TickResult(Struct):
    taken: int = 0
    resolved: list[str] = []
    sent: int = 0
    problems: list[Text] = []
    # What has newly come up for the game master: an NMR, or a task.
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
        _refuse_damage(store, clock())
        fetched_until = fetch_and_process(store, clock, result)
        due = table_queries.due_ids(store, clock())
        for number in due:
            _process_table(store, number, clock(), fetched_until, result)
        _send(store, clock(), result)
        # Notices come last, since sending may settle a task or bring a new one.
        news = [text for number in [*due, None] for text in _notify(store, number, clock())]
        result.news += news
        if news and not outages.outage_of(store, "send"):
            _send(store, clock(), result)
        if (account := account_of(store)) and outages.outage_of(store, "send") and fetched_until is not None:
            sending.put_notices_into_inbox(store, account)
    return result


def _refuse_damage(store: Store, now: Timestamp) -> None:
    """Nothing is written to a damaged database, and no deadline passes on it."""
    was_known = database_file.known_damage(store)
    if damage := database_file.check_regularly(store, now):
        if not was_known:
            with suppress(sqlite3.DatabaseError):
                sending.notify_without_storing(store, damage, now)
        raise LocalizedError.of(Text.same("{damage}"), damage=damage)


def fetch_and_process(store: Store, clock: Clock, result: TickResult) -> Timestamp | None:
    """Fetches and processes mail. Returns the time up to which all mail is stored, or `None` if the fetch failed."""
    began = clock()
    fetched_until: Timestamp | None = began
    if account := account_of(store):
        from spielleiter.table.mail import imap

        if not _attempt(store, "fetch", began, result, lambda: imap.fetch(store, account, account.password(), began)):
            fetched_until = None
    for number in mail_queries.unprocessed_ids(store):
        try:
            process_mail(store, number, clock(), fetched_until)
        except GameMissing as error:
            result.add_problem(error.text)
        else:
            result.taken += 1
    return fetched_until


def _attempt(store: Store, channel: Channel, now: Timestamp, result: TickResult, work: Callable[[], None]) -> bool:
    """Uses a server unless it is being left alone after a failure. Returns whether that worked."""
    outage = outages.outage_of(store, channel)
    if outage and not outage.is_due(now):
        result.add_problem(outage.problem)
        return False
    try:
        work()
    except Refused as error:
        outages.record_failure(store, channel, error_text(error), now, refused=isinstance(error, ServerRefusal))
        result.add_problem(error_text(error))
        return False
    outages.end_outage(store, channel)
    return True


def _process_table(
    store: Store, number: int, now: Timestamp, fetched_until: Timestamp | None, result: TickResult
) -> None:
    try:
        with store.transaction():
            if not table_queries.exists(store, number):
                return
            table = table_by_id(store, number, now)
            had_grace = table.row.grace
            if table.row.waiting == "failure":
                table.row.waiting = None
            undecided = [] if table.row.finished else held_corrections(table)
            resolved = fetched_until is not None and _resolve_if_due(table, fetched_until)
            reminded = deadlines.remind(table)
            news = _warn_of_held_mail(table, undecided, resolved) if resolved or reminded else []
            table.save(0 if fetched_until is None else _next_due(table))
    except sqlite3.DatabaseError:
        raise
    except GameMissing as error:
        result.add_problem(error.text)
    except Exception as error:
        log.exception("table %d failed", number)
        result.problems.append(_log_failure(store, number, now, error))
    else:
        result.resolved += [table.name] if resolved else []
        if table.row.grace and not had_grace:
            news.append(notices.NMR_GRACE.format(round=table.round_title))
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


def _notify(store: Store, number: int | None, now: Timestamp) -> list[Text]:
    try:
        with store.transaction():
            if number is None or table_queries.exists(store, number):
                return tasks.notify_of_new(store, table_by_id(store, number, now) if number else None, now)
    except sqlite3.DatabaseError:
        raise
    except Exception:
        log.exception("the tasks of table %s could not be listed", number)
    return []


def _resolve_if_due(table: Table, fetched_until: Timestamp) -> bool:
    """Resolves the round if it is due and nothing blocks it. Returns whether it did."""
    row = table.row
    if row.finished or row.paused is not None or row.waiting == "taken_back":
        return False
    if row.waiting == "unsent" and not deadlines.unsent_seats(table):
        # Mail was in time until now.
        row.deadline, row.waiting = max(row.deadline, fetched_until - 1), None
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


def is_ready(table: Table) -> bool:
    """Whether the next tick resolves the round once the bots have ordered, unless new mail changes that."""
    row = table.row
    if (
        row.finished
        or row.paused is not None
        or row.waiting in ("taken_back", "failure")
        or table.settings.release == "gm"
    ):
        return False
    if row.closed is None and table.now <= row.deadline:
        is_complete = _all_set_no_wait(table, besides=table.bot_seats) and not held_corrections(table)
    else:
        is_complete = row.closed is not None or deadlines.wait_reason(table) in (None, "bots")
    return is_complete and not rounds.open_questions(table)


def _all_set_no_wait(table: Table, besides: Sequence[str] = ()) -> bool:
    counting, seats = counting_mails(table), [name for name in table.to_order if name not in besides]
    return bool(seats) and all(seat in counting and content_of(counting[seat]).reading.no_wait for seat in seats)


def _next_due(table: Table) -> Timestamp | None:
    if table.row.waiting == "unsent":
        return 0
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
        row.waiting, row.due = "failure", now + HOUR
        store.save(row)
    return problem


def _send(store: Store, now: Timestamp, result: TickResult) -> None:
    account = account_of(store)
    if account is None:
        return

    def send() -> None:
        for outgoing in sending.send_due(store, account, now):
            result.sent += outgoing.status == "sent"
            if outgoing.status == "sent":
                outages.end_outage(store, "send")
            elif outgoing.status == "refused":
                result.add_problem(needs.REFUSED.format(recipient=outgoing.recipient, why=outgoing.problem))

    if outbox_queries.due_ids(store, now):
        _attempt(store, "send", now, result, send)
    else:
        outages.end_outage(store, "send")
