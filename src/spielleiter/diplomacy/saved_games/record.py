"""A game's history, from which saved games and replays are written and into which they are read."""

from collections.abc import Mapping

from msgspec import UNSET, Struct
from msgspec.structs import replace

from spielleiter.core.events import Event, Ruling
from spielleiter.core.game import AnyGame
from spielleiter.core.position import Position
from spielleiter.core.protocol.negotiation import Message
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Ending, Replay
from spielleiter.diplomacy.judge.rounds import RoundResolution, play_round
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.notation.sheets import read_sheet


class RoundInput(Struct, frozen=True):
    """A round's input. `state` is the position before it."""

    rules: Rules
    state: State
    orders: Mapping[str, str]
    messages: tuple[Message, ...] = ()
    events: tuple[Event, ...] = ()

    def resolve(self) -> RoundResolution:
        state = self.state
        sheets = {
            power: read_sheet(state, power, self.orders[power]) for power in state.board.powers if power in self.orders
        }
        rulings = {event.question: event.answer for event in self.events if isinstance(event, Ruling)}
        return play_round(self.rules, state, sheets, rulings)


class Record(Struct, frozen=True):
    """The rounds played so far, and the rules, position and messages of the coming one."""

    profile: str
    rules: Rules
    state: State
    turns: tuple[RoundInput, ...] = ()
    messages: tuple[Message, ...] = ()
    ending: Ending | None = None
    # The id that a saved game came with.
    id: str = ""


def record_of(replay: Replay) -> Record:
    """Plays and checks the replay."""
    positions = [position for position, _ in replayed(replay)]
    turns = []
    for position, recorded in zip(positions, replay.rounds, strict=False):
        before = position.amended(recorded.events)
        orders = before.read_orders(recorded.orders)
        turns.append(RoundInput(before.rules, before.state, orders, tuple(recorded.messages), tuple(recorded.events)))
    last, later = positions[-1], tuple(replay.later_messages or ())
    return Record(replay.profile, last.rules, last.state, tuple(turns), later, replay.ending)


def replay_of(game: AnyGame, record: Record) -> Replay:
    """The replay of a record that was read from a saved game, and so has one set of rules for all its rounds."""
    first = record.turns[0] if record.turns else record
    rules = replace(
        first.rules, last_year=record.rules.last_year or record.state.last_year, scoring=record.rules.scoring
    )
    position = Position(game.for_rules(rules), rules, first.state)
    replay = Replay.begin(position, "datc", 0, {power: power.title() for power in rules.board.powers})
    for turn in record.turns:
        position, resolution = position.advance(turn.orders)
        replay.record(position, resolution, turn.orders, messages=turn.messages)
    replay.conclude(position, record.ending)
    replay.later_messages = list(record.messages) or UNSET
    return replay
