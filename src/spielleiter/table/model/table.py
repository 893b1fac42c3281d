"""`Table`: a stored table with its game, position and seats, valid for one transaction."""

import re
import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from spielleiter.core.errors import BadSetting, LocalizedError, Refused, quoted, unknown
from spielleiter.core.events import Event
from spielleiter.core.position import Position
from spielleiter.core.postal import AnyPostal, Postal
from spielleiter.core.registry import game_names, load_game, loadable_games
from spielleiter.core.settings import document_settings, from_values
from spielleiter.core.support.times import Timestamp, long_date
from spielleiter.core.text import Language, Text, joined
from spielleiter.table.model.errors import GameMissing
from spielleiter.table.model.messages import refusals
from spielleiter.table.model.records import LogEntry, ResolvedRound, Seat, TableRow
from spielleiter.table.model.settings import TableSettings, describe_settings
from spielleiter.table.model.store import Store

WORD = re.compile(r"[^\W_]+")
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def postal_games() -> dict[str, AnyPostal]:
    return {game.name: game for game in loadable_games() if isinstance(game, Postal)}


def postal_game(name: str) -> AnyPostal:
    if name in game_names() and isinstance(game := load_game(name), Postal):
        return game
    raise BadSetting(unknown("game for tables", name, postal_games()))


def match_seat(game: AnyPostal, state: Any, name: str) -> str | None:
    """The seat with this name, or the only fixed seat whose name begins so."""
    begun = [seat for seat in game.fixed_seats if len(name) > 2 and seat.casefold().startswith(name.casefold())]
    return game.find_seat(state, name) or (begun[0] if len(begun) == 1 else None)


def name_key(name: str) -> str:
    """`ST 1111` and `st-1111` name the table `ST1111`."""
    return "".join(WORD.findall(unicodedata.normalize("NFC", name))).casefold()


def new_token() -> str:
    # Hexadecimal, since mail programs cut a link short before a closing dash.
    return secrets.token_hex(20)


def new_password() -> str:
    return "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(10))


class Table:
    def __init__(self, store: Store, row: TableRow, now: Timestamp) -> None:
        self.store = store
        self.row = row
        self.now = now
        # The time from which an act counts a new deadline: that of its preview, so that it sets the one announced.
        self.planned = now

    @cached_property
    def game(self) -> AnyPostal:
        try:
            game = postal_game(self.row.game)
        except Refused:
            raise GameMissing.of(refusals.GAME_MISSING, table=self.name, game=self.row.game) from None
        return game.for_rules(from_values(game.profiles.declaration, self.row.rules))

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def settings(self) -> TableSettings:
        return self.row.settings

    @property
    def language(self) -> Language:
        return self.settings.language

    @cached_property
    def base(self) -> Position:
        """The position after the last resolved round."""
        rules = from_values(self.game.profiles.declaration, self.row.rules)
        return Position(self.game, rules, self.game.read_state(rules, self.row.state), self.row.round - 1)

    @cached_property
    def position(self) -> Position:
        """`base` with the game master's later changes. Players give orders for this position."""
        return self.base.amended(self.row.events)

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """The current players by seat name, in the game's order. A seat added later appears once it has an address."""
        taken = {seat.name: seat for seat in self.store.select(Seat, "table_id = ? AND NOT replaced", self.row.id)}
        return {name: taken[name] for name in self.seat_names if name in taken}

    @property
    def seat_names(self) -> Sequence[str]:
        return self.game.seats(self.position.state)

    @property
    def bot_seats(self) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.bot]

    @property
    def to_order(self) -> Sequence[str]:
        return self.game.seats_to_order(self.position.rules, self.position.state)

    @property
    def surviving(self) -> Sequence[str]:
        return self.game.surviving(self.position.rules, self.position.state)

    @property
    def round_title(self) -> Text:
        return self.game.round_title(self.position.rules, self.position.state)

    @property
    def short_round_title(self) -> Text:
        return self.game.round_subject(self.position.rules, self.position.state)

    @property
    def closes(self) -> Timestamp:
        """When orders close: at the deadline, or earlier if the round was closed early."""
        return self.row.deadline if self.row.closed is None else self.row.closed

    def is_in_time(self, arrived: Timestamp) -> bool:
        """Whether a mail that arrived then is on time.

        Any mail is during a pause that began before orders closed, and while the deadline waits for our own mail.
        """
        paused_in_time = self.row.paused is not None and self.row.closed is None and self.row.paused <= self.closes
        return arrived <= self.closes or paused_in_time or self.row.waiting == "unsent"

    @property
    def is_open(self) -> bool:
        """Whether orders that arrive now are on time."""
        return not self.row.finished and self.row.closed is None and self.is_in_time(self.now)

    def refresh(self) -> None:
        """Drops cached values. Call it after changing the state, the events or the seats."""
        for name in ("base", "position", "seats"):
            self.__dict__.pop(name, None)

    def add_event(self, event: Event) -> None:
        if self.position.amended([event]).is_over:
            raise LocalizedError.of(refusals.CHANGE_ENDS_GAME)
        self.row.events = [*self.row.events, event]
        self.refresh()

    def save(self, due: Timestamp | None = 0) -> None:
        """`due` is when a tick must next process the table; by default the next tick does."""
        self.row.due = due
        self.store.save(self.row)

    def save_seat(self, seat: Seat) -> Seat:
        self.store.save(seat)
        self.store.execute("DELETE FROM senders WHERE seat_id = ?", seat.id)
        for address in [] if seat.replaced else seat.addresses:
            self.store.execute("INSERT INTO senders VALUES (?, ?)", address, seat.id)
        self.__dict__.pop("seats", None)
        return seat

    def add_seat(self, name: str, player: str, addresses: list[str], bot: dict[str, Any] | None = None) -> Seat:
        seat = Seat(
            table_id=self.row.id,
            name=name,
            player=player,
            addresses=addresses,
            token=None if bot else new_token(),
            password=new_password(),
            bot=bot,
        )
        return self.save_seat(seat)

    def former_player(self, name: str) -> Seat | None:
        """The player of a seat that has left the game. A take-back may still bring it back."""
        return self.store.first(Seat, "table_id = ? AND name = ? AND NOT replaced", self.row.id, name)

    def was_seat(self, name: str) -> bool:
        return self.store.first(Seat, "table_id = ? AND name = ?", self.row.id, name) is not None

    def is_current_player(self, seat: Seat) -> bool:
        """Whether this is still the seat's player."""
        return seat.name in self.seats and self.seats[seat.name].id == seat.id

    def current_player(self, seat_id: int | None) -> Seat | None:
        """The current player of that player's seat. After a round is taken back, a predecessor's orders may count."""
        if own := next((seat for seat in self.seats.values() if seat.id == seat_id), None):
            return own
        return self.seats.get(self.store.value("SELECT name FROM seats WHERE id = ?", seat_id))

    def seat_named(self, name: str) -> str:
        found = name if name in self.seat_names else match_seat(self.game, self.position.state, name)
        if found is None:
            raise LocalizedError.of(
                refusals.UNKNOWN_SEAT, table=self.name, name=quoted(name), seats=self.titles(self.seat_names)
            )
        return found

    def player_in(self, name: str) -> Seat:
        seat = self.seats.get(self.seat_named(name))
        if seat is None:
            raise LocalizedError.of(refusals.SEAT_WITHOUT_ADDRESS, name=quoted(name))
        return seat

    def title(self, seat: str) -> Text:
        return self.game.seat_title(seat)

    def titles(self, seats: Sequence[str]) -> Text:
        return joined(", ", map(self.title, seats))

    def word(self, name: str) -> Text:
        """What players read for the name of one of the game's profiles, columns or accounts."""
        return self.game.words.get(name, Text.same(name))

    def accounts(self, seat: str) -> list[tuple[Text, float]]:
        figures = self.game.statistics(self.position.rules, self.position.state) if self.game.accounts else {}
        return [(self.word(name), figures[seat][name]) for name in self.game.accounts if seat in figures]

    def subject(self, seat: str) -> str:
        """The subject line for the seat's orders."""
        return f"{self.name} – {self.title(seat)[self.language]} – {self.short_round_title[self.language]}"

    def when(self, moment: Timestamp) -> Text:
        return long_date(moment, self.settings.time_zone)

    def rules_in_force(self) -> list[tuple[Text, Text]]:
        rules = describe_settings(self.position.rules)
        settings = describe_settings(self.settings)
        hidden = ["send_mail", *self.game.unused_table_settings, *([] if self.settings.stand_in else ["stand_in"])]
        return [line for name, line in rules.items() if name not in self.game.bot_settings] + [
            line for name, line in settings.items() if name not in hidden
        ]

    def round_rules(self) -> dict[str, Any]:
        """The rules as a resolved round stores them: without the documents, which are large and never change."""
        documents = document_settings(self.game.profiles.declaration)
        return {name: value for name, value in self.row.rules.items() if name not in documents}

    def rules_of(self, past: ResolvedRound) -> Any:
        declaration = self.game.profiles.declaration
        documents = {name: getattr(self.base.rules, name) for name in document_settings(declaration)}
        return from_values(declaration, past.rules | documents)

    def resolved(self, number: int) -> ResolvedRound | None:
        return self.store.first(ResolvedRound, "table_id = ? AND number = ? AND NOT taken_back", self.row.id, number)

    def history(self) -> list[ResolvedRound]:
        return self.store.select(ResolvedRound, "table_id = ? AND NOT taken_back ORDER BY number", self.row.id)

    def log(self, text: Text, *, public: bool = False) -> None:
        """Adds an entry to the table's log."""
        self.store.save(LogEntry(table_id=self.row.id, at=self.now, public=public, text=text))

    def entries(self, *, public_only: bool = False) -> list[LogEntry]:
        return self.store.select(LogEntry, "table_id = ? AND public >= ? ORDER BY id", self.row.id, public_only)

    def require_running(self) -> None:
        if self.row.finished:
            raise LocalizedError.of(refusals.GAME_OVER, name=self.name)


def table_by_id(store: Store, number: int | None, now: Timestamp) -> Table:
    return Table(store, store.get(TableRow, number), now)


def find_table(store: Store, name: str, now: Timestamp) -> Table | None:
    row = store.first(TableRow, "key = ?", name_key(name))
    return Table(store, row, now) if row else None


def table_named(store: Store, name: str, now: Timestamp) -> Table:
    if table := find_table(store, name, now):
        return table
    raise LocalizedError.of(
        refusals.UNKNOWN_TABLE,
        name=quoted(name),
        names=", ".join(store.column("SELECT name FROM tables ORDER BY id DESC LIMIT 20")) or refusals.NO_TABLES,
    )


def all_tables(store: Store, now: Timestamp) -> list[Table]:
    """All tables whose game is installed, running ones first."""
    return [
        Table(store, row, now) for row in store.select(TableRow, "1 ORDER BY finished, key") if row.game in game_names()
    ]


@contextmanager
def edit_table(store: Store, name: str, now: Timestamp) -> Iterator[Table]:
    """Loads the table in a transaction, and saves it at the end."""
    with store.transaction():
        table = table_named(store, name, now)
        yield table
        table.save()
