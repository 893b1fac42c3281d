"""What a game adds so that people can play it by mail. Their orders are the texts that they wrote."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused
from spielleiter.core.events import Event
from spielleiter.core.game import Game, StateT
from spielleiter.core.settings import R
from spielleiter.core.text import Language, Text

__all__ = [
    "AnyPostal",
    "Entrant",
    "Fault",
    "LineReading",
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
_WAITING = re.compile(
    r"\b(?:keine?n?|nicht|ohne|no|not|without)\s{1,3}(?:mehr\s)?(?:snw|set\s{1,3}no)\b"
    r"|\b(?:snw|wait)[\s:=]{1,3}(?:nein|no|off|aus|nicht)\b",
    re.IGNORECASE,
)


def says_no_wait(line: str) -> bool:
    """Whether a line that is not quoted says `snw`, and does not deny it as in `kein snw` or `snw: nein`."""
    return bool(NO_WAIT.search(line)) and not line.lstrip().startswith(">") and not _WAITING.search(line)


class Question(Struct, frozen=True):
    """A yes-or-no matter for the game master. `key` is the same whenever the same orders are resolved."""

    key: str
    seat: str
    text: Text


class RulingNeeded(Refused):
    """The round cannot be resolved until a `Ruling` answers each question."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__("the game master must rule: " + "; ".join(question.text.en for question in questions))
        self.questions = questions


class Fault(Struct, frozen=True):
    """What is wrong with an order. The hint is for its author alone."""

    text: Text
    hint: Text | None = None
    # Told to the author even at tables that do not point out faults.
    always_told: bool = False


class LineReading(Struct, frozen=True):
    """One line of a text, numbered from 1. With nothing understood and no fault, it is prose."""

    number: int
    text: str
    understood: Sequence[Text] = ()
    faults: Sequence[Fault] = ()


class Reading(Struct, frozen=True):
    """What a text means for one seat, judged on public knowledge only."""

    lines: Sequence[LineReading]
    # Without any order, readable or not, the text is no submission.
    has_orders: bool
    # The last complete submission counts, or else the first one.
    complete: bool
    # The legal orders in the game's plain notation.
    summary: Sequence[str] = ()
    # Faults of no single line, such as a unit without an order.
    faults: Sequence[Fault] = ()
    # Remarks for every receipt, such as a missing heading.
    notes: Sequence[Text] = ()
    no_wait: bool = False
    # The seat that the text's heading names, which may be another one.
    named_seat: str | None = None


class Picture(Struct, frozen=True):
    # Safe as part of a file name.
    name: str
    title: str
    svg: str


class Report(Struct, frozen=True):
    """A round as everybody may see it. `html` is a fragment with inline styles, fit for mail and for pages."""

    title: str
    text: str
    html: str
    pictures: Sequence[Picture] = ()


class Played(Struct, frozen=True):
    """A round as it was resolved. The rules and `before` already hold the round's rule changes and amendments."""

    rules: Any
    before: Any
    orders: Mapping[str, str]
    events: Sequence[Event]
    after: Any


class Entrant(Struct, frozen=True):
    """A row of the players file. `columns` holds those of `Postal.player_columns` that were filled in."""

    name: str
    columns: Mapping[str, str] = {}


class Postal(Game[R, StateT, str]):
    # With fixed seats, players are allotted to them; without, each player's name is a seat.
    fixed_seats: Sequence[str] = ()
    # The game's own columns of the players file, each with the headers that it may stand under.
    player_columns: Mapping[str, Sequence[str]] = {}
    # Table settings whose defaults differ for this game.
    table_defaults: Mapping[str, Json] = {}
    # Rules that only matter in matches of bots, which tables neither show nor offer.
    bot_settings: Sequence[str] = ()
    # What `scores` counts, for charts.
    score_title: Text = Text("Score", "Punkte")

    def read_orders(self, data: Json) -> str:
        if isinstance(data, list) and all(isinstance(line, str) for line in data):
            data = "\n".join(data)
        if not isinstance(data, str):
            raise Refused("orders must be a text or a list of lines")
        if len(data) > MAX_ORDER_CHARACTERS:
            raise Refused(f"the orders are longer than the limit of {MAX_ORDER_CHARACTERS} characters")
        return data

    def write_orders(self, orders: str) -> Json:
        return orders.split("\n") if orders else []

    @abstractmethod
    def open_table(self, rules: R, entrants: Sequence[Entrant]) -> tuple[R, StateT]:
        """The rules and first state of a table, which sets no limit on the game's length as bots' matches do."""

    def seat_title(self, seat: str) -> Text:
        return Text.same(seat)

    def seat_colour(self, seat: str) -> str | None:
        """The colour that the game's pictures give the seat, for charts."""
        return None

    def surviving(self, rules: R, state: StateT) -> Sequence[str]:
        """The seats that are still in the game, even with nothing to order in the coming round."""
        ordering, scores = self.seats_to_order(rules, state), self.scores(rules, state)
        return [seat for seat in self.seats(state) if seat in ordering or scores.get(seat, 0) > 0]

    @abstractmethod
    def find_seat(self, state: StateT, name: str) -> str | None:
        """The seat that a person means by this name, in any spelling that the game knows."""

    @abstractmethod
    def round_title(self, rules: R, state: StateT) -> Text:
        """The coming round, spelt out: `Frühjahr 1901`, `Runde 7`."""

    def round_subject(self, rules: R, state: StateT) -> Text:
        """The coming round as a mail's subject names it."""
        return self.round_title(rules, state)

    @abstractmethod
    def named_round(self, rules: R, state: StateT, subject: str) -> Literal["this", "other"] | None:
        """Whether a subject line names the coming round, another one, or none."""

    def warns_of_faults(self, rules: R, state: StateT) -> bool:
        """Whether the rules themselves promise that faults are pointed out in the coming round."""
        return False

    @abstractmethod
    def read(self, rules: R, state: StateT, seat: str, text: str) -> Reading:
        """Never raises, whatever the text."""

    @abstractmethod
    def disclose(self, played: Played) -> Mapping[str, str]:
        """The orders that took effect: they hold no secret, need no ruling, and resolve to the same state."""

    @abstractmethod
    def report(self, played: Played, language: Language, earlier: Sequence[StateT] = ()) -> Report:
        """`earlier` holds the states before each earlier round, oldest first."""

    @abstractmethod
    def picture(self, rules: R, state: StateT, language: Language, draft: Mapping[str, str] | None = None) -> Picture:
        """The board as it stands, with the `draft` orders of some seats drawn in."""

    @abstractmethod
    def order_template(self, rules: R, state: StateT, seat: str, language: Language) -> str:
        """A valid text for the seat to start from."""


AnyPostal = Postal[Any, Any]
