"""Getting the orders of the bots in seats, and of stand-ins.

A bot thinks in a process of its own, outside every transaction and without the tick's lock. Each table has a thread.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from msgspec import structs

from spielleiter.core.errors import Refused, printable
from spielleiter.core.position import Position
from spielleiter.core.settings import as_values
from spielleiter.core.support.locks import file_lock
from spielleiter.core.support.times import MINUTE, Clock, Timestamp
from spielleiter.table.model import table_queries
from spielleiter.table.model.messages import absence, notices
from spielleiter.table.model.records import BotTrouble, Seat
from spielleiter.table.model.store import Store, open_store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.outgoing.announcements import listing, send_notice
from spielleiter.table.outgoing.receipts import summarize_reading
from spielleiter.table.schedule.deadlines import seats_for_bots
from spielleiter.table.schedule.tick import TickResult, tick
from spielleiter.table.submissions.content import read_body, with_no_wait
from spielleiter.table.submissions.judging import store_text

# For starting, and again for the orders. Compiling is not counted.
BOT_SECONDS = 120
_TABLES_AT_ONCE = threading.BoundedSemaphore(8)
log = logging.getLogger(__name__)


def tick_with_bots(store: Store, clock: Clock) -> TickResult:
    """A tick, then the bots, and if any was due, a second tick for what their orders set off."""
    result = tick(store, clock)
    if threads := start_bots(store, clock):
        for thread in threads:
            thread.join()
        second = tick(store, clock)
        result.taken, result.sent = result.taken + second.taken, result.sent + second.sent
        result.resolved, result.news = result.resolved + second.resolved, result.news + second.news
        for problem in second.problems:
            result.add_problem(problem)
    return result


def start_bots(store: Store, clock: Clock, done: Callable[[], None] = lambda: None) -> list[threading.Thread]:
    """Starts a thread for each table at which a bot is due. `done` is called when one has changed its table."""

    def work(folder: Path, number: int) -> None:
        try:
            with open_store(folder) as own:
                if let_bots_order(own, number, clock):
                    done()
        except Exception:
            log.exception("the bots of table %d could not be asked", number)

    threads = []
    for number in table_queries.ids_with_bots(store):
        # A table that cannot be loaded is reported by the tick, and must not keep the others from their bots.
        with suppress(Exception), store.transaction(writing=False):
            if _due_seats(store, number, clock()):
                thread = threading.Thread(target=work, args=(store.path.parent, number), daemon=True)
                thread.start()
                threads.append(thread)
    return threads


def _due_seats(store: Store, number: int, now: Timestamp) -> list[tuple[Table, Seat]]:
    if not table_queries.exists(store, number):
        return []
    table = table_by_id(store, number, now)
    troubles = [(seat, seat.trouble_in(table.row.round)) for seat in seats_for_bots(table)]
    return [(table, seat) for seat, trouble in troubles if trouble is None or trouble.retry <= now]


def let_bots_order(store: Store, number: int, clock: Clock) -> bool:
    """Asks each of the table's bots that is due, unless that is being done already. Returns whether any was asked."""
    from spielleiter.table.bots.choosing import bot_for
    from spielleiter.table.bots.process import BotProcess

    with file_lock(store.path.with_name(f"bots-{number}.lock")) as locked, ExitStack() as stack:
        with store.transaction(writing=False):
            due = _due_seats(store, number, clock()) if locked else []
        if due:
            stack.enter_context(_TABLES_AT_ONCE)
        processes: dict[str, BotProcess] = {}
        for table, seat in due:
            try:
                bot = bot_for(table, seat)
                if repr(bot) not in processes:
                    processes[repr(bot)] = stack.enter_context(BotProcess(bot, BOT_SECONDS))
                answer: str | Refused = processes[repr(bot)].orders(table.position, seat.name, _seed(table, seat))
            except Refused as error:
                answer = error
            with store.transaction():
                _take_answer(store, number, clock(), seat.id, table.position, answer)
    return bool(due)


def _seed(table: Table, seat: Seat) -> int:
    """From the seat's secret. The table's seed is in its replay, and would let anybody compute the bot's orders."""
    return int.from_bytes(sha256(f"{seat.password} {table.row.round}".encode()).digest()[:4])


def _take_answer(
    store: Store, number: int, now: Timestamp, seat_id: int, asked: Position, answer: str | Refused
) -> None:
    """The answer is dropped if the table has changed meanwhile, so that it is not wanted, or not for this position."""
    for table, seat in _due_seats(store, number, now):
        if seat.id == seat_id and _identity(table.position) == _identity(asked):
            seat.bot_trouble = None
            try:
                if isinstance(answer, Refused):
                    raise answer
                _store_orders(table, seat, answer)
            except Refused as error:
                retry = now + BotTrouble.RETRY_MINUTES * MINUTE
                seat.bot_trouble = BotTrouble(table.row.round, printable(str(error))[:300], retry)
            table.save_seat(seat)
            table.save()


def _identity(position: Position) -> tuple[object, ...]:
    return position.rounds, position.game.digest(position.state), as_values(position.rules)


def _store_orders(table: Table, seat: Seat, text: str) -> None:
    """They count even if they are empty. A bot never keeps people waiting, but bots alone keep to the deadlines."""
    no_wait = bool(seat.bot) and any(not table.seats[name].bot for name in table.surviving if name in table.seats)
    mail = store_text(table, seat, with_no_wait(text) if no_wait else text, table.now, "bot")
    content = read_body(table, seat, mail.body, mail.arrived)
    reading = structs.replace(content.reading, no_wait=no_wait)
    mail.status, mail.content = "submission", structs.replace(content, reading=reading)
    table.store.save(mail)
    if not seat.bot:
        ordered = listing(table, absence.ITS_ORDERS, summarize_reading(content, table.language).orders)
        send_notice(table, seat, notices.NMR, absence.STOOD_IN.format(round=table.round_title), ordered)
