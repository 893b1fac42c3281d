"""Named queries on outgoing mail. Unsent mail is mail that waits or that the server refused."""

from spielleiter.core.support.times import Timestamp
from spielleiter.table.model.records import DeliveryStatus, OutgoingMail
from spielleiter.table.model.store import Store


def due_ids(store: Store, now: Timestamp) -> list[int]:
    """In the order of writing, except that an address at which sending fails again and again lets the others pass."""
    order = "max(attempts) OVER (PARTITION BY recipient) / 2, id"
    return store.column(f"SELECT id FROM outbox WHERE status = 'waiting' AND retry <= ? ORDER BY {order}", now)


def retry_now(store: Store) -> None:
    store.execute("UPDATE outbox SET retry = 0 WHERE status = 'waiting'")


def copies(store: Store, outgoing: OutgoingMail) -> list[OutgoingMail]:
    """The same mail for each of its seat's addresses, itself included."""
    return store.select(OutgoingMail, "seat_id = ? AND copy_of = ? ORDER BY id", outgoing.seat_id, outgoing.copy_of)


def opening_round(store: Store, seat_id: int, round_number: int) -> list[bool]:
    """For each mail that opens the round for the seat, whether it has been sent to any of its addresses."""
    query = (
        "SELECT max(status = 'sent') FROM outbox WHERE seat_id = ? AND opens = ? AND status != 'kept' GROUP BY copy_of"
    )
    return [bool(sent) for sent in store.column(query, seat_id, round_number)]


def forget_opening(store: Store, table_id: int, round_number: int) -> None:
    store.execute("UPDATE outbox SET opens = NULL WHERE table_id = ? AND opens = ?", table_id, round_number)


def stuck(store: Store) -> list[OutgoingMail]:
    """The mails that the server has refused, for good or for now."""
    return store.select(OutgoingMail, "status IN ('waiting', 'refused') AND problem != '' ORDER BY id")


def written_after(store: Store, number: int) -> list[OutgoingMail]:
    return store.select(OutgoingMail, "id > ? ORDER BY id", number)


def last_id(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM outbox"))


def count_to_players(store: Store, table_id: int, *statuses: DeliveryStatus) -> int:
    marks = ", ".join("?" * len(statuses))
    query = f"SELECT count(*) FROM outbox WHERE table_id = ? AND NOT to_master AND +status IN ({marks})"
    return int(store.value(query, table_id, *statuses))


def count(store: Store, status: DeliveryStatus) -> int:
    return int(store.value("SELECT count(*) FROM outbox WHERE status = ?", status))


def waiting_for_master(store: Store) -> list[OutgoingMail]:
    return store.select(OutgoingMail, "status = 'waiting' AND to_master ORDER BY id")


def oldest_first(store: Store, table_id: int | None, *, unsent_only: bool) -> list[OutgoingMail]:
    """The mails of one table, or with `None` all mails."""
    where = "(?1 IS NULL OR table_id = ?1) AND (NOT ?2 OR status IN ('waiting', 'refused')) ORDER BY id"
    return store.select(OutgoingMail, where, table_id, unsent_only)


def page(store: Store, *, unsent_only: bool, limit: int, offset: int) -> list[OutgoingMail]:
    """Unsent mails with the refused ones on top, or all mails with the newest on top."""
    where = "status IN ('waiting', 'refused') ORDER BY status, id" if unsent_only else "1 ORDER BY id DESC"
    return store.select(OutgoingMail, f"{where} LIMIT ? OFFSET ?", limit, offset)


def last_id_to_players(store: Store, table_id: int) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM outbox WHERE table_id = ? AND NOT to_master", table_id))
