"""What is wrong with fetching and with sending, and when each is tried again."""

from typing import Literal

from msgspec import Struct

from spielleiter.core.support.times import HOUR, MINUTE, Timestamp
from spielleiter.core.text import Text
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.store import Store

Channel = Literal["fetch", "send"]
CHANNELS: tuple[Channel, ...] = ("fetch", "send")


class Outage(Struct, frozen=True):
    problem: Text
    since: Timestamp
    # How often the server has turned us away.
    refusals: int
    retry: Timestamp

    def is_due(self, now: Timestamp) -> bool:
        # The clock may have been put back.
        return not self.retry - HOUR <= now < self.retry


def back_off(failures: int) -> int:
    """Seconds until the next attempt: 1, 2, 4, ... minutes, and at most an hour."""
    return min(HOUR, MINUTE << min(failures - 1, 6))


def outage_of(store: Store, channel: Channel) -> Outage | None:
    return store.config(f"{channel}_outage", Outage)


def record_failure(store: Store, channel: Channel, problem: Text, now: Timestamp, *, refused: bool) -> None:
    """A server that turns us away twice is left alone for a while, since providers lock accounts that keep trying."""
    old = outage_of(store, channel)
    refusals = (old.refusals if old else 0) + refused
    retry = now + back_off(refusals - 1) if refused and refusals > 1 else 0
    if (new := Outage(problem, old.since if old else now, refusals, retry)) != old:
        store.configure(f"{channel}_outage", new)


def end_outage(store: Store, channel: Channel) -> None:
    if outage_of(store, channel):
        store.configure(f"{channel}_outage", None)


def retry_now(store: Store) -> None:
    """Ends all waiting, after the game master has asked for an attempt."""
    for channel in CHANNELS:
        if old := outage_of(store, channel):
            store.configure(f"{channel}_outage", Outage(old.problem, old.since, old.refusals, 0))
    outbox_queries.retry_now(store)
