"""A game in progress. Matches, tables, `resolve` and `verify` all play rounds through `Position.advance`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from spielleiter.core import messages
from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError, Refused, unknown
from spielleiter.core.events import Amendment, Event, Expulsion, RuleChange
from spielleiter.core.game import AnyGame, Resolution, Standing
from spielleiter.core.settings import changed, document_settings, from_values


class Position(Struct, frozen=True):
    """A game with its current rules and state."""

    game: AnyGame
    rules: Any
    state: Any
    # Rounds resolved since the start of this record, which need not be the start of the game.
    rounds: int = 0
    # The round in which each seat was expelled.
    expelled: Mapping[str, int] = {}

    @property
    def is_over(self) -> bool:
        return self.game.is_over(self.rules, self.state)

    def standings(self) -> dict[str, Standing]:
        return self.game.standings(self.rules, self.state, self.expelled)

    def read_orders(self, data: Mapping[str, Json]) -> dict[str, Any]:
        """Convert each seat's orders from JSON. Raises `Refused`, naming the seat."""
        orders = {}
        for seat, given in data.items():
            try:
                orders[seat] = self.game.read_orders(given)
            except Refused as error:
                raise Refused(f"seat {seat[:60]!r}: {error}") from None
        return orders

    def amended(self, events: Iterable[Event]) -> "Position":
        """Return the position with the events' rule changes and amendments applied."""
        game, rules, state = self.game, self.rules, self.state
        for event in events:
            if isinstance(event, RuleChange):
                for name in document_settings(type(rules)).keys() & event.changes:
                    raise LocalizedError.of(messages.FIXED_SETTING, name=name)
                rules = changed(rules, event.changes)
            elif isinstance(event, Amendment):
                if event.act not in game.acts:
                    raise Refused(unknown("act", event.act, game.acts))
                state = game.amend(rules, state, from_values(game.acts[event.act].form, event.values))
        return Position(game, rules, state, self.rounds, self.expelled)

    def advance(self, orders: Mapping[str, Any], events: Sequence[Event] = ()) -> tuple["Position", Resolution[Any]]:
        """Apply the events and play one round. Returns the next position and the round's resolution."""
        before = self.amended(events) if events else self
        if before.is_over:
            raise Refused("the game is over, so no further round can be played")
        leaving = [event.seat for event in events if isinstance(event, Expulsion)]
        seats = self.game.seats(before.state)
        for seat in (*orders, *leaving):
            if seat not in seats:
                raise Refused(unknown("seat", seat, seats))
        resolution = self.game.resolve(before.rules, before.state, orders, events)
        expelled = {**dict.fromkeys(leaving, self.rounds + 1), **self.expelled} if leaving else self.expelled
        return Position(self.game, before.rules, resolution.state, self.rounds + 1, expelled), resolution
