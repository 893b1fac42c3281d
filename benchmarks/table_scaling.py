"""What taking a mail and an idle tick cost with few tables and with many.

Usage: python benchmarks/table_scaling.py [--tables 50 500] [--seasons 20]
One Diplomacy table is played by bots' mails. Its rows are then copied for each other table, under that table's own name
and addresses, since playing them all would take an hour. 500 tables need about 2.5 GB in the temporary folder.
Each measurement opens the database anew, as a tick from cron does. Python's start and the mail server are not counted.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path
from random import Random

from spielleiter.core.bots import Choice
from spielleiter.core.support.times import DAY, parse_time
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.model.store import Store, open_store
from spielleiter.table.model.table import Table, postal_game, table_named
from spielleiter.table.schedule.intake import receive
from spielleiter.table.schedule.tick import tick

SAMPLES = 200
FIRST_DEADLINE = "2027-01-08 20:00"
# In each copy, ids move up by so much. The other columns that must differ are given as SQL, with :n for its number.
STRIDE = 10_000
OWN_VALUES = {
    "tables": {"name": "'ST' || :n", "key": "'st' || :n"},
    "seats": {"token": "token || :n", "addresses": "replace(addresses, '@', :n || '@')"},
    "senders": {"address": "replace(address, '@', :n || '@')"},
    "mails": {"digest": "digest || :n", "sender": "replace(sender, '@', :n || '@')"},
    "raw_mails": {},
    "rounds": {},
    "pictures": {},
    "outbox": {"message_id": "message_id || :n"},
    "entries": {},
}


def order_mail(table: Table, seat: str) -> bytes:
    position, mail = table.position, EmailMessage()
    mail["From"], mail["Subject"] = table.seats[seat].addresses[0], table.subject(seat)
    mail["Message-ID"] = make_msgid(domain="example.org")
    bot = table.game.player(Choice("random"), position.rules, position.state, seat, table.row.round)
    mail.set_content(bot.orders(position.state))
    return mail.as_bytes()


def play_first_table(store: Store, seasons: int) -> int:
    """Returns a moment soon after its last report."""
    game, now = postal_game("diplomacy"), parse_time(FIRST_DEADLINE) - 7 * DAY
    players = "name,email,seat\n" + "".join(f"{seat},{seat}@example.org,{seat}\n" for seat in game.fixed_seats)
    open_table(store, TableSpec(name="ST0", game=game, players=players.encode(), deadline=FIRST_DEADLINE), now)
    for _ in range(seasons):
        table = table_named(store, "ST0", now)
        for seat in table.to_order:
            receive(store, order_mail(table, seat), now, now)
        now = table.row.deadline + 1
        assert tick(store, lambda at=now: at).resolved == ["ST0"]
    store.execute("UPDATE outbox SET status = 'sent'")
    return now


def copy_first_table(store: Store, number: int) -> None:
    for name, own in OWN_VALUES.items():
        columns = store.column(f"SELECT name FROM pragma_table_info('{name}')")
        ids = [column for column in columns if column in ("id", "table_id", "seat_id", "mail_id")]
        values = [f"{column} + :n * {STRIDE}" if column in ids else own.get(column, column) for column in columns]
        query = f"INSERT INTO {name} SELECT {', '.join(values)} FROM {name} WHERE {ids[0]} < {STRIDE}"
        store.connection.execute(query, {"n": number})


def build(folder: Path, tables: int, seasons: int) -> int:
    with open_store(folder) as store:
        store.execute("PRAGMA synchronous = OFF")
        now = play_first_table(store, seasons)
        for number in range(1, tables):
            with store.transaction():
                copy_first_table(store, number)
    return now


def timed(folder: Path, work: Callable[[Store], bool]) -> tuple[float, float]:
    """Milliseconds of CPU and of the wall clock."""
    cpu, wall = time.process_time(), time.perf_counter()
    with open_store(folder) as store:
        assert work(store)
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def sample(folder: Path, tables: int, now: int, number: int) -> tuple[float, ...]:
    with open_store(folder) as store:
        # Neither size may have more mail in a table's coming round than the other.
        table = table_named(store, f"ST{Random(number).randrange(tables)}", now)
        raw = order_mail(table, table.to_order[number % len(table.to_order)])
        store.execute(
            "UPDATE mails SET status = 'dismissed' WHERE table_id = ? AND round = ?", table.row.id, table.row.round
        )
    taking = timed(folder, lambda store: receive(store, raw, now, now).status == "submission")
    with open_store(folder) as store:
        tick(store, lambda: now)
    return *taking, *timed(folder, lambda store: not tick(store, lambda: now).resolved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--seasons", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {tables: Path(scratch) / str(tables) for tables in options.tables}
        nows = {tables: build(folder, tables, options.seasons) for tables, folder in folders.items()}
        samples: dict[int, list[tuple[float, ...]]] = {tables: [] for tables in folders}
        # In turns, so that other load on the machine meets every size alike.
        for number in range(SAMPLES):
            for tables, folder in folders.items():
                samples[tables].append(sample(folder, tables, nows[tables], number))
        print(f"Medians of {SAMPLES}, in ms; each table has played {options.seasons} seasons")
        print(f"{'tables':>6} {'mails':>7} {'MB':>6} {'mail CPU':>9} {'wall':>6} {'idle tick CPU':>14} {'wall':>6}")
        for tables, folder in folders.items():
            with open_store(folder) as store:
                mails, size = store.value("SELECT count(*) FROM mails"), store.path.stat().st_size / 1e6
            mail, mail_wall, idle, idle_wall = map(statistics.median, zip(*samples[tables], strict=True))
            print(f"{tables:6} {mails:7} {size:6.0f} {mail:9.2f} {mail_wall:6.2f} {idle:14.2f} {idle_wall:6.2f}")


if __name__ == "__main__":
    main()
