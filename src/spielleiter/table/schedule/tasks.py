"""The one list of what needs the game master. The pages, `status` and notices all read it.

It is computed from how things stand, so a task is gone as soon as its cause is.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct

from spielleiter.core.errors import printable
from spielleiter.core.postal import Question
from spielleiter.core.support.times import HOUR, Timestamp
from spielleiter.core.text import Text, joined
from spielleiter.table.model import database_file, mail_queries, outages, outbox_queries, table_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.counting import held_mails
from spielleiter.table.model.errors import GameMissing
from spielleiter.table.model.messages import absence, needs, notices, verdicts
from spielleiter.table.model.records import Mail, Seat, WaitReason
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.outgoing.delivery import as_sent
from spielleiter.table.outgoing.outbox import notify_master
from spielleiter.table.schedule import deadlines, rounds
from spielleiter.table.submissions.holidays import open_request

TaskKind = Literal[
    "round",
    "question",
    "address",
    "held",
    "late",
    "words",
    "strangers",
    "outbox",
    "account",
    "system",
    "bot",
    "absent",
    "extension",
]
_QUOTED_CHARACTERS = 400
# A refusal for now is common, and only worth a notice if it lasts.
_QUIET_ATTEMPTS = 3


class Task(Struct, frozen=True):
    kind: TaskKind
    # With `kind`, it stays the same for as long as the task is open.
    key: str
    text: Text
    table: str | None = None
    mail: int | None = None
    # Whether it is only listed, and brings no notice.
    quiet: bool = False


def all_tasks(store: Store, now: Timestamp) -> list[Task]:
    tables = (table_by_id(store, number, now) for number in table_queries.all_ids(store))
    tasks = [*shared_tasks(store, now), *(task for table in tables for task in own_tasks(table))]
    if account_of(store) is None and (waiting := outbox_queries.count(store, "waiting")):
        tasks.append(Task("outbox", "by hand", needs.TO_SEND_BY_HAND.format(n=waiting), quiet=True))
    return tasks


def tasks_of(table: Table) -> list[Task]:
    """The table's own tasks, and those of the shared ones that concern it."""
    try:
        unplaced = {mail.id for mail in held_mails(table)}
    except GameMissing:
        unplaced = set()

    def concerns(task: Task) -> bool:
        if task.kind == "held":
            return task.mail in unplaced
        return task.table == table.name or (task.table is None and task.kind in ("account", "system"))

    return [*filter(concerns, shared_tasks(table.store, table.now)), *own_tasks(table)]


def shared_tasks(store: Store, now: Timestamp) -> list[Task]:
    """What is wrong with the database, the account and the outbox, and held mail that belongs to no table."""
    tasks = [
        Task("system", "damage", damage, quiet=True) for damage in filter(None, [database_file.known_damage(store)])
    ]
    for channel in outages.CHANNELS:
        if outage := outages.outage_of(store, channel):
            tasks.append(Task("account", channel, needs.OUTAGE[channel].format(problem=outage.problem)))
    tasks += _stuck_mail(store, now)
    held = mail_queries.held(store, None)
    tasks += [_held(store, mail, None) for mail in held]
    # A stranger's mail that names no table is mostly spam.
    if strangers := mail_queries.count_held_without_table(store) - len(held):
        tasks.append(Task("strangers", "", needs.STRANGERS.format(n=strangers), quiet=True))
    return tasks


def _stuck_mail(store: Store, now: Timestamp) -> list[Task]:
    """One task for each table and address."""
    tasks = {}
    for outgoing in outbox_queries.stuck(store):
        if as_sent(store, outgoing).status == "kept":
            continue
        text = needs.REFUSED if outgoing.status == "refused" else needs.DEFERRED
        name = table_by_id(store, outgoing.table_id, now).name if outgoing.table_id else None
        key = f"{outgoing.status} {outgoing.recipient} {name}"
        # A notice that cannot be delivered must not bring another.
        quiet = outgoing.to_master or (outgoing.status == "waiting" and outgoing.attempts <= _QUIET_ATTEMPTS)
        why = text.format(recipient=outgoing.recipient, why=outgoing.problem)
        if key not in tasks:
            tasks[key] = Task("outbox", key, why, name, quiet=quiet)
    return list(tasks.values())


def own_tasks(table: Table) -> list[Task]:
    try:
        return [*([] if table.row.finished else chain(_round_tasks(table), _seat_tasks(table))), *_mail_tasks(table)]
    except GameMissing as error:
        return [] if table.row.finished else [Task("system", "game", error.text, table.name)]


def _round_tasks(table: Table) -> Iterator[Task]:
    row, reason = table.row, wait_reason(table)
    if reason and reason not in ("ruling", "bots"):
        unsent = table.titles([seat.name for seat in deadlines.unsent_seats(table)] if reason == "unsent" else [])
        yield Task("round", f"{row.round} {reason}", needs.WAITING[reason].format(seats=unsent), table.name)
    is_overdue = row.waiting is None and deadlines.is_taking_orders(table) and table.now > row.deadline + HOUR
    if is_overdue and not outages.outage_of(table.store, "fetch"):
        yield Task("round", "overdue", needs.OVERDUE, table.name, quiet=True)
    for number, question in enumerate(questions(table), 1):
        yield Task("question", question.key, needs.QUESTION.format(n=number, question=question.text), table.name)
    for name in table.surviving:
        if name not in table.seats:
            yield Task("address", name, needs.NO_ADDRESS.format(seat=table.title(name)), table.name)


def _seat_tasks(table: Table) -> Iterator[Task]:
    row, limit = table.row, table.settings.nmr_limit
    for seat in deadlines.seats_for_bots(table) if any(seat.bot_trouble for seat in table.seats.values()) else ():
        if trouble := seat.trouble_in(row.round):
            text = absence.BOT_FAILED.format(seat=table.title(seat.name), why=trouble.why, n=trouble.RETRY_MINUTES)
            yield Task("bot", f"{row.round} {seat.name}", text, table.name)
    for name, seat in table.seats.items():
        if asked := open_request(table, seat):
            text = absence.ASKS.format(seat=table.title(name), when=table.when(asked.deadline))
            text = absence.ASKS_WITH_REASON.format(asks=text, reason=printable(asked.reason)) if asked.reason else text
            yield Task("extension", name, text, table.name)
        is_absent = table.settings.nmr == "stand_in" and set(range(row.round - limit, row.round)) <= {*seat.nmr_rounds}
        if is_absent and seat in deadlines.missing_seats(table):
            yield Task("absent", name, absence.DROPPED_OUT.format(seat=table.title(name), n=limit), table.name)


def wait_reason(table: Table) -> WaitReason | None:
    """Why the round waits. The stored reason is only revised by the next tick, and may be settled by now."""
    reason = table.row.waiting
    if reason in ("orders", "held_mail", "unsent", "bots"):
        return deadlines.wait_reason(table)
    if reason in ("ruling", "approval"):
        return "ruling" if rounds.open_questions(table) else "approval" if table.settings.release == "gm" else None
    return reason


def questions(table: Table) -> Sequence[Question]:
    """The open questions. None is asked before all orders are in, since the answer may depend on them."""
    row = table.row
    # A table whose game fails must still show its status.
    if row.finished or row.waiting == "failure" or table.is_open:
        return ()
    return () if row.closed is None and deadlines.wait_reason(table) else rounds.open_questions(table)


def _mail_tasks(table: Table) -> Iterator[Task]:
    store = table.store
    for mail in mail_queries.held(store, table.row.id):
        yield _held(store, mail, table.name)
    for mail in mail_queries.unread(store, table.row.id):
        seat = table.title(store.get(Seat, mail.seat_id).name)
        if mail.status == "late":
            past = table.resolved(mail.round or 0)
            text = (needs.LATE_FOR_RESOLVED if past else needs.LATE).format(
                mail=mail.id, seat=seat, round=past and past.title
            )
            yield Task("late", str(mail.id), text, table.name, mail.id)
        if mail.words and mail.status != "held":
            words = " ".join(printable(mail.words).split())
            words = words if len(words) <= _QUOTED_CHARACTERS else words[:_QUOTED_CHARACTERS] + " …"
            yield Task(
                "words", str(mail.id), needs.WORDS.format(seat=seat, mail=mail.id, words=words), table.name, mail.id
            )


def _held(store: Store, mail: Mail, table: str | None) -> Task:
    text = needs.HELD.format(mail=mail.id, sender=mail.sender or "?", why=verdicts.CAUSES[mail.cause or "unreadable"])
    if place := mail_queries.unfetched_place(store, mail):
        text = needs.PLACE.format(held=text, place=printable(place))
    return Task("held", str(mail.id), text, table, mail.id)


def notify_of_new(store: Store, table: Table | None, now: Timestamp) -> list[Text]:
    """Mails the game master the new tasks of a table, or with `None` the new shared ones, and returns their texts."""
    scope = table.row.id if table else 0
    tasks = own_tasks(table) if table else shared_tasks(store, now)
    current = {f"{task.kind} {task.key}": task for task in tasks if not task.quiet}
    known = table_queries.notified_keys(store, scope)
    if known != set(current):
        table_queries.save_notified_keys(store, scope, current)
    new = [task for key, task in current.items() if key not in known]
    if new:
        notify_master(store, table, now, joined("\n\n", (task.text if table else with_table(task) for task in new)))
    return [with_table(task) for task in new]


def with_table(task: Task) -> Text:
    return notices.ABOUT.format(table=task.table, news=task.text) if task.table else task.text
