"""The rows of the database. A changed field needs a migration."""

import zlib
from typing import Any, ClassVar, Literal

from msgspec import Struct

from spielleiter.core.events import Event
from spielleiter.core.postal import Picture, Reading
from spielleiter.core.replay import Ending, Replay, Round
from spielleiter.core.text import Text
from spielleiter.table.model.settings import TableSettings
from spielleiter.table.model.times import Moment

Waiting = Literal["orders", "held_mail", "ruling", "approval", "taken_back", "failure"]
Source = Literal["mailbox", "file", "page", "gm"]
Status = Literal[
    "new",
    "submission",
    "press",
    "no_orders",
    "late",
    "other_round",
    "held",
    "dismissed",
    "set_aside",
    "automatic",
    "over",
]
# Why a mail is held.
Cause = Literal[
    "unreadable",
    "too_large",
    "stranger",
    "forged",
    "table_unclear",
    "password",
    "other_seat",
    "no_round",
    "odd_subject",
    "attachment",
]
Delivery = Literal["waiting", "sent", "refused", "kept"]


class Row(Struct, kw_only=True):
    stored_in: ClassVar[str]
    id: int = 0


class TableRow(Row, kw_only=True):
    stored_in = "tables"
    name: str
    # The name as subjects are searched for it.
    key: str
    game: str
    created: Moment
    settings: TableSettings
    # A replay without rounds.
    beginning: Replay
    # After the last resolved round; the game master's `events` come on top.
    rules: dict[str, Any]
    state: Any
    events: list[Event] = []
    # Amendments that followed a round which has been taken back.
    later_events: list[Event] = []
    # The coming round, counted from 1, and when the one before it was resolved.
    round: int = 1
    opened: Moment = 0
    # The wall-clock time from which regular deadlines recur.
    rhythm: str
    deadline: Moment
    # Whether `deadline` is the end of the grace after an NMR.
    grace: bool = False
    # The deadline at which the coming round's first NMR was recorded.
    missed: Moment | None = None
    # When orders closed ahead of the deadline.
    closed: Moment | None = None
    paused: Moment | None = None
    # What the game master has to see to before the round can be resolved.
    waiting: Waiting | None = None
    # The deadline that the last reminder was for.
    reminded: Moment = 0
    finished: bool = False
    ending: Ending | None = None
    # When a tick must next look at the table.
    due: Moment | None = None


class Seat(Row, kw_only=True):
    """One player's time in a seat. A replacement gets a new row, and so sees none of the earlier mail."""

    stored_in = "seats"
    table_id: int
    name: str
    player: str
    addresses: list[str]
    token: str | None
    password: str
    nmr_rounds: list[int] = []
    replaced: bool = False


class Content(Struct, frozen=True):
    """What a mail's new text meant when it was read."""

    orders: str
    reading: Reading
    # Whether its author is told of every fault.
    warned: bool
    press: str = ""
    draw: bool | None = None


class Mail(Row, kw_only=True):
    stored_in = "mails"
    digest: str
    source: Source
    arrived: Moment
    size: int
    message_id: str = ""
    sender: str = ""
    subject: str = ""
    # Without quotes.
    body: str = ""
    status: Status = "new"
    cause: Cause | None = None
    table_id: int | None = None
    seat_id: int | None = None
    round: int | None = None
    content: Content | None = None
    # Whether the game master rewrote `body`.
    corrected: bool = False


class ResolvedRound(Row, kw_only=True):
    stored_in = "rounds"
    table_id: int
    number: int
    taken_back: bool = False
    correction: bool
    opened: Moment
    deadline: Moment
    missed: Moment | None
    closed: Moment
    resolved: Moment
    title: Text
    short_title: Text
    scores: dict[str, int | float]
    # The mail that counted for each seat.
    counted: dict[str, int]
    # As they were before the round and its events.
    rules: dict[str, Any]
    state: Any
    # Holds only what everybody may see.
    record: Round
    text: str
    html: str
    pictures: list[int]


class StoredPicture(Row, kw_only=True):
    stored_in = "pictures"
    name: str
    title: str
    packed: bytes

    @classmethod
    def of(cls, picture: Picture) -> "StoredPicture":
        return cls(name=picture.name, title=picture.title, packed=zlib.compress(picture.svg.encode()))

    @property
    def svg(self) -> str:
        return zlib.decompress(self.packed).decode()


class Outgoing(Row, kw_only=True):
    stored_in = "outbox"
    table_id: int | None
    message_id: str
    written: Moment
    status: Delivery = "waiting"
    attempts: int = 0
    retry: Moment = 0
    problem: str = ""
    recipient: str
    subject: str
    in_reply_to: str | None = None
    pictures: list[int] = []
    text: str
    html: str | None = None


class Entry(Row, kw_only=True):
    """A line of a table's record. Public ones stand on its home page."""

    stored_in = "entries"
    table_id: int | None
    at: Moment
    public: bool
    text: Text
