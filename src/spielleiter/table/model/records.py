"""The stored records, one class for each database table. Changing a field needs a migration."""

import zlib
from typing import Any, ClassVar, Literal

from msgspec import Struct

from spielleiter.core.events import Event
from spielleiter.core.postal import Picture, Reading
from spielleiter.core.replay import Ending, Replay, Round
from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Text
from spielleiter.table.model.mail_status import HoldCause, MailStatus
from spielleiter.table.model.settings import TableSettings

WaitReason = Literal["orders", "held_mail", "ruling", "approval", "taken_back", "failure", "unsent", "bots"]
MailSource = Literal["mailbox", "file", "page", "gm", "advance", "bot"]
DeliveryStatus = Literal["waiting", "sent", "refused", "kept"]


class StoredRow(Struct, kw_only=True):
    stored_in: ClassVar[str]
    id: int = 0


class TableRow(StoredRow, kw_only=True):
    stored_in = "tables"
    name: str
    # The name as subjects are searched for it.
    key: str
    game: str
    created: Timestamp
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
    opened: Timestamp = 0
    # The wall-clock time from which regular deadlines recur.
    rhythm: str
    deadline: Timestamp
    # Whether `deadline` is the end of the grace after an NMR.
    grace: bool = False
    # The deadline at which the coming round's first NMR was recorded.
    missed: Timestamp | None = None
    # When orders closed ahead of the deadline.
    closed: Timestamp | None = None
    paused: Timestamp | None = None
    # What the game master has to decide before the round can be resolved.
    waiting: WaitReason | None = None
    # The deadline that the last reminder was for.
    reminded: Timestamp = 0
    finished: bool = False
    ending: Ending | None = None
    # When a tick must next process the table.
    due: Timestamp | None = None
    # A hash of the orders on which the rulings among `events` were given. They hold for no other orders.
    ruled_on: str = ""


class BotTrouble(Struct, frozen=True):
    """Why the bot that was last asked for a seat gave no orders, and when it is asked again."""

    RETRY_MINUTES: ClassVar[int] = 10
    round: int
    why: str
    retry: Timestamp


class ExtensionRequest(Struct, frozen=True):
    round: int
    deadline: Timestamp
    reason: str


class AdvanceOrders(Struct, frozen=True):
    round: int
    text: str


class Seat(StoredRow, kw_only=True):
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
    # A `match.bots.Bot`, if one holds the seat. It has neither addresses nor a token.
    bot: dict[str, Any] | None = None
    bot_trouble: BotTrouble | None = None
    extension: ExtensionRequest | None = None
    advance: AdvanceOrders | None = None

    def trouble_in(self, round_number: int) -> BotTrouble | None:
        return self.bot_trouble if self.bot_trouble and self.bot_trouble.round == round_number else None


class DrawVote(Struct, frozen=True):
    """A vote on a draw among named seats, which stand in the game's order."""

    members: tuple[str, ...]
    yes: bool
    # The members as players read them.
    titles: Text


class MailContent(Struct, frozen=True):
    """The orders, press and draw vote that were read from a mail."""

    orders: str
    reading: Reading
    # Whether its author is told of every fault.
    warned: bool
    press: str = ""
    draw: bool | None = None
    # Whether the press ends before its author may have meant it to.
    press_cut: bool = False
    draw_votes: list[DrawVote] = []


class Mail(StoredRow, kw_only=True):
    """A received mail, or text from a page or the game master that is stored as one."""

    stored_in = "mails"
    digest: str
    source: MailSource
    arrived: Timestamp
    size: int
    message_id: str = ""
    sender: str = ""
    subject: str = ""
    # Without quotes.
    body: str = ""
    status: MailStatus = "new"
    cause: HoldCause | None = None
    table_id: int | None = None
    seat_id: int | None = None
    round: int | None = None
    content: MailContent | None = None
    # Whether the game master rewrote `body`.
    corrected: bool = False
    # What it says to the game master besides orders, and whether the game master has marked it as read.
    words: str = ""
    seen: bool = False


class ResolvedRound(StoredRow, kw_only=True):
    stored_in = "rounds"
    table_id: int
    number: int
    taken_back: bool = False
    correction: bool
    opened: Timestamp
    deadline: Timestamp
    missed: Timestamp | None
    closed: Timestamp
    resolved: Timestamp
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


class StoredPicture(StoredRow, kw_only=True):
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


class OutgoingMail(StoredRow, kw_only=True):
    """A mail in the outbox, to one address. `delivery.as_sent` brings its address and links up to date."""

    stored_in = "outbox"
    table_id: int | None
    message_id: str
    written: Timestamp
    status: DeliveryStatus = "waiting"
    attempts: int = 0
    retry: Timestamp = 0
    problem: str = ""
    recipient: str
    subject: str
    in_reply_to: str | None = None
    pictures: list[int] = []
    text: str
    html: str | None = None
    # Whom it is for. A mail that is for neither keeps its address.
    seat_id: int | None = None
    to_master: bool = False
    # The id of the first of the copies for a seat's several addresses.
    copy_of: int | None = None
    # The round for which the seat cannot be expected to order until it has been sent this mail.
    opens: int | None = None
    # The links and the password as they stand in its text, by the names of `delivery.access_of`.
    access: dict[str, str] = {}


class PrivateMessage(StoredRow, kw_only=True):
    stored_in = "messages"
    table_id: int
    round: int
    sent: Timestamp
    seat_id: int
    # The names of seats.
    sender: str
    addressees: list[str]
    # The ids of the players who held those seats. A replacement sees no earlier message.
    readers: list[int]
    text: str
    # Chosen by the sender, so that a repeated request sends no second message.
    key: str = ""


class LogEntry(StoredRow, kw_only=True):
    """An entry in a table's log. Public entries appear on its home page."""

    stored_in = "entries"
    table_id: int | None
    at: Timestamp
    public: bool
    text: Text
