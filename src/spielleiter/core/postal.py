"""The interface for games that people play by mail. A seat's orders are the text that its player wrote."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from spielleiter.core import messages
from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused
from spielleiter.core.events import Event
from spielleiter.core.game import Game, StateT
from spielleiter.core.settings import R
from spielleiter.core.text import Language, Text

__all__ = [
    "AnyPostal",
    "Draft",
    "Entrant",
    "Fault",
    "LineReading",
    "OrderEditor",
    "Picture",
    "Played",
    "Postal",
    "Question",
    "Reading",
    "Report",
    "RulingNeeded",
    "says_no_wait",
]

MAX_ORDER_CHARACTERS = 50_000
NO_WAIT = re.compile(r"\b(?:snw|set\s+no\s+wait)\b", re.IGNORECASE)


def says_no_wait(line: str) -> bool:
    """Return whether the line says `snw` (set no wait): the player agrees to resolve before the deadline.

    It counts only as a statement of its own (see `remarks.declarations`).
    """
    from spielleiter.core.prose.remarks import declarations

    return bool(declarations([line]).no_wait)


class Question(Struct, frozen=True):
    """A yes-or-no question for the game master. Resolving the same orders again must give the same `key`."""

    key: str
    seat: str
    text: Text


class RulingNeeded(Refused):
    """Raised by `Game.resolve` until the round's events hold a `Ruling` for each of `questions`."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__("the game master must rule: " + "; ".join(question.text.en for question in questions))
        self.questions = questions


class Fault(Struct, frozen=True):
    """A problem with an order. `hint` is shown only to the order's author."""

    text: Text
    hint: Text | None = None
    # Report it to the author even at tables that are set not to point out faults.
    always_told: bool = False


class LineReading(Struct, frozen=True):
    """How one line was understood. Lines are numbered from 1."""

    number: int
    text: str
    understood: Sequence[Text] = ()
    faults: Sequence[Fault] = ()
    # The parts of the line that were not used, word for word: all of a faulty order or of prose, or a remark.
    left_over: Sequence[str] = ()


class Reading(Struct, frozen=True):
    """The result of checking one seat's text. It may depend on public information only."""

    lines: Sequence[LineReading]
    # Whether the text holds any order, readable or not. If not, it does not count as a submission.
    has_orders: bool
    # Of a seat's submissions the last complete one counts; if none is complete, the first one does.
    complete: bool
    # The legal orders in the game's plain notation.
    summary: Sequence[str] = ()
    # Faults that belong to no single line, such as a missing order.
    faults: Sequence[Fault] = ()
    # Remarks for every receipt, such as a missing heading.
    notes: Sequence[Text] = ()
    # Whether the text says `snw` (see `says_no_wait`).
    no_wait: bool = False
    # The seat that the text's heading names, which may differ from the seat that it was read for.
    named_seat: str | None = None
    # For receipts: what each unit will do, a hold too, then the retreats, builds and disbands. It explains no fault.
    plan: Sequence[Text] = ()
    # Why two readings of the text remain. A table holds such a mail for the game master, and tells its author.
    doubts: Sequence[Text] = ()
    # Whether the text says that it is no submission. It then has no orders.
    disclaimed: bool = False

    @property
    def unused_lines(self) -> list[str]:
        """Return the left-over parts of each line that has any."""
        return [" … ".join(line.left_over) for line in self.lines if line.left_over]


class Picture(Struct, frozen=True):
    """An SVG image of the board."""

    # Safe as part of a file name.
    name: str
    title: str
    svg: str


class Report(Struct, frozen=True):
    """The public report of a round. `html` is a fragment with inline styles, for use in mails and pages."""

    title: str
    text: str
    html: str
    pictures: Sequence[Picture] = ()


class Played(Struct, frozen=True):
    """The input and result of a resolved round.

    `before` and `after` are states. `rules` and `before` already include the round's rule changes and amendments.
    """

    rules: Any
    before: Any
    orders: Mapping[str, str]
    events: Sequence[Event]
    after: Any
    # Whether the game ends after this round by agreement, so that the report announces no next one.
    is_last: bool = False


class Entrant(Struct, frozen=True):
    """A row of the players file. `columns` holds the non-empty cells of `Postal.player_columns`."""

    name: str
    columns: Mapping[str, str] = {}


class Draft(Struct, frozen=True):
    """Texts that are being written for the coming round: one seat's on its page, every seat's in the sandbox."""

    rules: Any
    state: Any
    language: Language
    texts: Mapping[str, str]
    # From a seat and its text to what the game reads: the same lines, with the table's own, such as press, left empty.
    orders_in: Callable[[str, str], str] = lambda seat, text: text


class OrderEditor(ABC):
    """A game's controls for giving orders on a page. They change the text, which alone is submitted."""

    # Holds `editor.js`, `editor.css` and the modules they import. `web/tables/static/editor_host.js` starts them.
    folder: Path
    # Whether tables offer a sandbox, in which one person orders for every seat with these controls.
    has_sandbox: bool = False

    @abstractmethod
    def setup(self, draft: Draft) -> Json:
        """Return the script's data that depends on the position and the draft's seats, but not on their texts."""

    @abstractmethod
    def view(self, draft: Draft) -> Json:
        """Return the script's data about the texts. Must not raise, whatever they are."""

    @abstractmethod
    def edit(self, draft: Draft, seat: str, change: Json) -> str:
        """Return the seat's text with the script's change, and all else as it was typed. Raises `Refused`."""


class Postal(Game[R, StateT, str]):
    """A game that tables can run by mail. It adds reading of players' texts, reports and pictures to `Game`."""

    # The seats that players are assigned to. If empty, each player's name becomes a seat.
    fixed_seats: Sequence[str] = ()
    # The game's additional columns in the players file, each with its accepted headers.
    player_columns: Mapping[str, Sequence[str]] = {}
    # Table settings whose defaults differ for this game.
    table_defaults: Mapping[str, Json] = {}
    # Table settings that mean nothing in this game, which its tables neither show nor let be changed.
    unused_table_settings: Sequence[str] = ()
    # By profile, rules that are suggested to whoever opens a table.
    offered_rules: Mapping[str, Mapping[str, Json]] = {}
    # Rules that only matter in matches of bots, which tables neither show nor offer.
    bot_settings: Sequence[str] = ()
    # The label for `scores` in charts.
    score_title: Text = messages.SCORE
    # What players read for the names of profiles, `player_columns` and `accounts`.
    words: Mapping[str, Text] = {}
    # The keys of `statistics` that pages show for each seat.
    accounts: Sequence[str] = ()
    # The act that adds a seat, named by its field `player`.
    joining_act: str | None = None
    # The built-in bot that orders for a missing player by default; if None, the first of `default_bots`.
    stand_in_bot: str | None = None

    def read_orders(self, data: Json) -> str:
        """Accept a text or a list of lines, up to `MAX_ORDER_CHARACTERS`. Raises `Refused` otherwise."""
        if isinstance(data, list) and all(isinstance(line, str) for line in data):
            data = "\n".join(data)
        if not isinstance(data, str):
            raise Refused("orders must be a text or a list of lines")
        if len(data) > MAX_ORDER_CHARACTERS:
            raise Refused(f"the orders are longer than the limit of {MAX_ORDER_CHARACTERS} characters")
        return data

    def write_orders(self, orders: str) -> Json:
        """Return the text as a list of lines."""
        return orders.split("\n") if orders else []

    @abstractmethod
    def open_table(self, rules: R, entrants: Sequence[Entrant]) -> tuple[R, StateT]:
        """Return the rules and first state of a new table, without the limit on length that bot matches have."""

    def seat_title(self, seat: str) -> Text:
        """Return the seat's name as players read it."""
        return Text.same(seat)

    def seat_colour(self, seat: str) -> str | None:
        """Return the seat's colour in the game's pictures, which charts reuse, or None if it has none."""
        return None

    def surviving(self, rules: R, state: StateT) -> Sequence[str]:
        """Return the seats that are still in the game, including those with nothing to order in the coming round."""
        ordering, scores = self.seats_to_order(rules, state), self.scores(rules, state)
        return [seat for seat in self.seats(state) if seat in ordering or scores.get(seat, 0) > 0]

    def victors(self, rules: R, state: StateT) -> Sequence[str]:
        """Return the seats that have won outright. There are none if the game has only reached its limit."""
        return ()

    @abstractmethod
    def find_seat(self, state: StateT, name: str) -> str | None:
        """Return the seat with this name in any spelling that the game accepts, or None."""

    @abstractmethod
    def round_title(self, rules: R, state: StateT) -> Text:
        """Return the full name of the coming round, such as `Round 7`."""

    def round_subject(self, rules: R, state: StateT) -> Text:
        """Return the name of the coming round for mail subjects."""
        return self.round_title(rules, state)

    @abstractmethod
    def named_round(self, rules: R, state: StateT, subject: str) -> Literal["this", "other"] | None:
        """Return whether a mail subject names the coming round or another one; None if it names no round."""

    def warns_of_faults(self, rules: R, state: StateT) -> bool:
        """Return whether the game's rules require that players are told of faults in the coming round."""
        return False

    @abstractmethod
    def read(self, rules: R, state: StateT, seat: str, text: str) -> Reading:
        """Check a seat's text for the coming round, line by line. Must not raise, whatever the text."""

    @abstractmethod
    def disclose(self, played: Played) -> Mapping[str, str]:
        """Return each seat's orders as they may be published.

        They must hold only what took effect, need no ruling, and resolve to the same state.
        """

    @abstractmethod
    def report(self, played: Played, language: Language, earlier: Sequence[StateT] = ()) -> Report:
        """Return the round's public report. `earlier` holds the state before each earlier round, oldest first."""

    @abstractmethod
    def picture(self, rules: R, state: StateT, language: Language, draft: Mapping[str, str] | None = None) -> Picture:
        """Draw the current board. `draft` maps seats to order texts that are drawn in as a preview."""

    def plays_on_board(self, rules: R, state: StateT) -> bool:
        """Return False if the coming round only settles accounts. The viewer then keeps the pictures that it has."""
        return True

    @abstractmethod
    def order_template(self, rules: R, state: StateT, seat: str, language: Language) -> str:
        """Return valid orders for the seat, which its player can edit."""

    def order_editor(self) -> OrderEditor | None:
        """Return the game's controls for ordering on a page. Without them, players type."""
        return None


AnyPostal = Postal[Any, Any]
