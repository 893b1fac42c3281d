"""Named queries on the private messages between seats."""

from spielleiter.core.support.times import Timestamp
from spielleiter.table.model.records import PrivateMessage, Seat
from spielleiter.table.model.store import Store


def of_table(store: Store, table_id: int) -> list[PrivateMessage]:
    return store.select(PrivateMessage, "table_id = ? ORDER BY id", table_id)


def of_player(store: Store, seat: Seat, limit: int) -> list[PrivateMessage]:
    """The newest messages from or to this player, oldest first."""
    where = "table_id = ? AND ? IN (SELECT value FROM json_each(readers)) ORDER BY id DESC LIMIT ?"
    return store.select(PrivateMessage, where, seat.table_id, seat.id, limit)[::-1]


def with_key(store: Store, seat: Seat, key: str) -> PrivateMessage | None:
    return store.first(PrivateMessage, "seat_id = ? AND key = ?", seat.id, key)


def count_sent(store: Store, seat: Seat, after: Timestamp) -> int:
    return int(store.value("SELECT count(*) FROM messages WHERE seat_id = ? AND sent > ?", seat.id, after))
