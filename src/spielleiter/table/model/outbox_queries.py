"""Named queries on outgoing mail. Unsent mail is mail that waits or that the server refused."""

from spielleiter.table.model.records import DeliveryStatus, OutgoingMail
from spielleiter.table.model.store import Store
from spielleiter.table.model.times import Timestamp


def due_ids(store: Store, now: Timestamp) -> list[int]:
    return sorted(store.column("SELECT id FROM outbox WHERE status = 'waiting' AND retry <= ?", now))


def count(store: Store, status: DeliveryStatus) -> int:
    return int(store.value("SELECT count(*) FROM outbox WHERE status = ?", status))


def count_refused(store: Store, table_id: int) -> int:
    return int(store.value("SELECT count(*) FROM outbox WHERE status = 'refused' AND +table_id = ?", table_id))


def oldest_first(store: Store, table_id: int | None, *, unsent_only: bool) -> list[OutgoingMail]:
    """The mails of one table, or with `None` all mails."""
    where = "(?1 IS NULL OR table_id = ?1) AND (NOT ?2 OR status IN ('waiting', 'refused')) ORDER BY id"
    return store.select(OutgoingMail, where, table_id, unsent_only)


def page(store: Store, *, unsent_only: bool, limit: int, offset: int) -> list[OutgoingMail]:
    """Unsent mails with the refused ones on top, or all mails with the newest on top."""
    where = "status IN ('waiting', 'refused') ORDER BY status, id" if unsent_only else "1 ORDER BY id DESC"
    return store.select(OutgoingMail, f"{where} LIMIT ? OFFSET ?", limit, offset)
