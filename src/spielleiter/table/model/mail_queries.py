"""Named queries on incoming mail and the IMAP cursors. A `+` before a column keeps SQLite from using its index."""

from collections.abc import Sequence

from spielleiter.core.support.times import Timestamp
from spielleiter.table.model.mail_status import MailStatus
from spielleiter.table.model.records import Mail
from spielleiter.table.model.store import Store


def with_digest(store: Store, digest: str) -> Mail | None:
    return store.first(Mail, "digest = ?", digest)


def save_raw(store: Store, mail: Mail, raw: bytes) -> None:
    store.execute("INSERT INTO raw_mails VALUES (?, ?)", mail.id, raw)


def raw_mail(store: Store, mail: Mail) -> bytes:
    return bytes(store.value("SELECT data FROM raw_mails WHERE mail_id = ?", mail.id))


def unprocessed_ids(store: Store) -> list[int]:
    return store.column("SELECT id FROM mails WHERE status = 'new' ORDER BY arrived, id")


def of_round(store: Store, table_id: int, round_number: int, statuses: Sequence[MailStatus]) -> list[Mail]:
    """In order of arrival. Mails are stored in the order of their UIDs, which breaks ties."""
    where = f"table_id = ? AND round = ? AND +status IN ({', '.join('?' * len(statuses))}) ORDER BY arrived, id"
    return store.select(Mail, where, table_id, round_number, *statuses)


def held_without_table(store: Store, sender: str, since: Timestamp) -> list[Mail]:
    return store.select(Mail, "status = 'held' AND sender = ? AND +table_id IS NULL AND arrived >= ?", sender, since)


def shown_to_player(store: Store, seat_id: int, limit: int) -> list[Mail]:
    """The seat's newest mails, without auto-replies, messages and mail that failed DMARC."""
    where = "seat_id = ? AND status NOT IN ('automatic', 'message') AND cause IS NOT 'forged'"
    return store.select(Mail, f"{where} ORDER BY arrived DESC, id DESC LIMIT ?", seat_id, limit)


def by_arrival(store: Store, table_id: int | None, *, held_only: bool) -> list[Mail]:
    """The mails of one table, or with `None` all mails."""
    where = "(?1 IS NULL OR table_id = ?1) AND (NOT ?2 OR status = 'held') ORDER BY arrived, id"
    return store.select(Mail, where, table_id, held_only)


def newest_first(
    store: Store, table_id: int | None, seat_id: int | None, *, held_only: bool, limit: int, offset: int
) -> list[Mail]:
    """One page of the inbox. An id that is `None` does not filter."""
    filters = {"table_id": table_id, "seat_id": seat_id, "status": "held" if held_only else None}
    given = {column: value for column, value in filters.items() if value is not None}
    where = " AND ".join(["1", *(f"{column} = ?" for column in given)])
    return store.select(Mail, f"{where} ORDER BY id DESC LIMIT ? OFFSET ?", *given.values(), limit, offset)


def count_held(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM mails WHERE status = 'held'"))


def count_between(store: Store, seat_id: int, start: Timestamp, end: Timestamp, *, with_orders: bool) -> int:
    """Counts either the seat's submissions or its other mails. Auto-replies and messages are never counted."""
    query = (
        "SELECT count(*) FROM mails WHERE seat_id = ? AND arrived BETWEEN ? AND ?"
        " AND +status NOT IN ('automatic', 'message') AND (status = 'submission') = ?"
    )
    return int(store.value(query, seat_id, start, end, with_orders))


def count_from_page(store: Store, seat_id: int, after: Timestamp) -> int:
    query = "SELECT count(*) FROM mails WHERE seat_id = ? AND arrived > ? AND source = 'page'"
    return int(store.value(query, seat_id, after))


def last_fetched_uid(store: Store, mailbox: str, folder: str, validity: int) -> int | None:
    """`None` if the folder is new or its UIDVALIDITY has changed."""
    query = "SELECT uid FROM cursors WHERE mailbox = ? AND folder = ? AND validity = ?"
    uid: int | None = store.value(query, mailbox, folder, validity)
    return uid


def save_fetched_uid(store: Store, mailbox: str, folder: str, validity: int, uid: int) -> None:
    store.execute("REPLACE INTO cursors VALUES (?, ?, ?, ?)", mailbox, folder, validity, uid)


def held(store: Store, table_id: int | None) -> list[Mail]:
    """The held mails of a table, or with `None` those of players or unknown senders that are assigned to no table."""
    known = "sender IN (SELECT address FROM senders) OR cause = 'unfetched'"
    return store.select(Mail, f"status = 'held' AND +table_id IS ?1 AND (?1 OR {known}) ORDER BY id", table_id)


def count_held_without_table(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM mails WHERE status = 'held' AND +table_id IS NULL"))


def unread(store: Store, table_id: int) -> list[Mail]:
    """Late mails and mails with words for the game master, until they are marked as read."""
    return store.select(Mail, "table_id = ? AND NOT seen AND (words != '' OR status = 'late') ORDER BY id", table_id)


def save_unfetched(store: Store, mail: Mail, mailbox: str, folder: str, validity: int, uid: int) -> None:
    store.execute("INSERT INTO unfetched VALUES (?, ?, ?, ?, ?)", mail.id, mailbox, folder, validity, uid)


def unfetched_uids(store: Store, mailbox: str, folder: str, validity: int) -> dict[int, int]:
    """By UID, the undecided mails that stand in for those which could not be fetched."""
    query = (
        "SELECT uid, id FROM unfetched JOIN mails ON id = mail_id"
        " WHERE mailbox = ? AND folder = ? AND validity = ? AND +status IN ('new', 'held')"
    )
    return dict(store.execute(query, mailbox, folder, validity))


def delete_unfetched(store: Store, number: int) -> None:
    for holder, column in [("unfetched", "mail_id"), ("raw_mails", "mail_id"), ("mails", "id")]:
        store.execute(f"DELETE FROM {holder} WHERE {column} = ?", number)


def unfetched_place(store: Store, mail: Mail) -> str | None:
    place: str | None = store.value("SELECT folder || ', UID ' || uid FROM unfetched WHERE mail_id = ?", mail.id)
    return place


def unfetched_from_anybody(store: Store, since: Timestamp) -> list[Mail]:
    """The held mails of which the server did not even tell the sender."""
    return store.select(Mail, "status = 'held' AND sender = '' AND cause = 'unfetched' AND arrived >= ?", since)


def since_round(store: Store, table_id: int, round_number: int) -> list[Mail]:
    return store.select(Mail, "table_id = ? AND round >= ? ORDER BY id", table_id, round_number)


def count_from_players(store: Store, table_id: int) -> int:
    query = "SELECT count(*) FROM mails WHERE table_id = ? AND +seat_id IS NOT NULL AND +status != 'automatic'"
    return int(store.value(query, table_id))
