"""Named queries across tables and seats. Those on a single open table are methods of `Table`."""

from collections.abc import Collection

from spielleiter.core.support.times import Timestamp
from spielleiter.table.model.records import Seat
from spielleiter.table.model.store import Store


def exists(store: Store, table_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM tables WHERE id = ?", table_id))


def is_running(store: Store, table_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM tables WHERE id = ? AND NOT finished", table_id))


def is_current_round(store: Store, table_id: int | None, round_number: int | None) -> bool:
    return bool(store.value("SELECT 1 FROM tables WHERE id = ? AND round = ?", table_id, round_number))


def was_ever_resolved(store: Store, table_id: int, round_number: int) -> bool:
    """Also true of a round that has been taken back."""
    return bool(store.value("SELECT 1 FROM rounds WHERE table_id = ? AND number = ?", table_id, round_number))


def ids_by_key(store: Store, keys: Collection[str]) -> dict[str, int]:
    """The tables that have one of these name keys."""
    return dict(store.execute(f"SELECT key, id FROM tables WHERE key IN ({', '.join('?' * len(keys))})", *keys))


def due_ids(store: Store, now: Timestamp) -> list[int]:
    return store.column("SELECT id FROM tables WHERE due <= ?", now)


def ids_with_bots(store: Store) -> list[int]:
    """The running tables at which a bot holds a seat, or that wait for a stand-in."""
    seated = "SELECT table_id FROM seats WHERE bot != 'null' AND NOT replaced"
    return store.column(f"SELECT id FROM tables WHERE NOT finished AND (waiting = 'bots' OR id IN ({seated}))")


def bot_seats(store: Store) -> list[Seat]:
    return store.select(Seat, "bot != 'null' AND NOT replaced")


def mark_due(store: Store, table_id: int | None, sender: str) -> None:
    """Has the next tick process this table and every table at which the sender has a seat."""
    of_sender = "SELECT table_id FROM seats JOIN senders ON seat_id = id WHERE address = ?"
    store.execute(f"UPDATE tables SET due = 0 WHERE id = ? OR id IN ({of_sender})", table_id, sender)


def mark_all_due(store: Store) -> None:
    store.execute("UPDATE tables SET due = 0 WHERE NOT finished")


def all_ids(store: Store) -> list[int]:
    return store.column("SELECT id FROM tables ORDER BY key")


def notified_keys(store: Store, table_id: int) -> set[str]:
    return set(store.column("SELECT key FROM notified WHERE table_id = ?", table_id))


def save_notified_keys(store: Store, table_id: int, keys: Collection[str]) -> None:
    store.execute("DELETE FROM notified WHERE table_id = ?", table_id)
    for key in keys:
        store.execute("INSERT INTO notified VALUES (?, ?)", table_id, key)


def earliest_running_start(store: Store) -> Timestamp | None:
    created: Timestamp | None = store.value("SELECT min(created) FROM tables WHERE NOT finished")
    return created


def earliest_open_deadline(store: Store) -> Timestamp | None:
    """Of the tables that take orders and wait for nothing else."""
    where = "NOT finished AND waiting IS NULL AND paused IS NULL AND closed IS NULL"
    deadline: Timestamp | None = store.value(f"SELECT min(deadline) FROM tables WHERE {where}")
    return deadline


def seats_of_sender(store: Store, address: str) -> list[Seat]:
    return store.select(Seat, "id IN (SELECT seat_id FROM senders WHERE address = ?) ORDER BY id", address)


def seat_with_token(store: Store, token: str) -> Seat | None:
    return store.first(Seat, "token = ? AND NOT replaced", token)


def delete_table(store: Store, table_id: int) -> None:
    """Its incoming mails stay, so that they are not fetched from the mailbox again."""
    for holder in ("rounds", "outbox"):
        used = f"SELECT value FROM {holder}, json_each({holder}.pictures) WHERE table_id = ?"
        store.execute(f"DELETE FROM pictures WHERE id IN ({used})", table_id)
    store.execute(
        "UPDATE mails SET table_id = NULL, seat_id = NULL, round = NULL, status = 'over' WHERE table_id = ?", table_id
    )
    store.execute("DELETE FROM senders WHERE seat_id IN (SELECT id FROM seats WHERE table_id = ?)", table_id)
    for part in ("outbox", "messages", "seats", "rounds", "entries", "notified"):
        store.execute(f"DELETE FROM {part} WHERE table_id = ?", table_id)
    store.execute("DELETE FROM tables WHERE id = ?", table_id)
