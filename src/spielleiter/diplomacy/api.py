"""`Game`: one game of Diplomacy, for programs."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NotRequired, Self, TypedDict

import msgspec
from msgspec.structs import replace

from spielleiter.core.codec import FormatHeader, convert, decode
from spielleiter.core.errors import Refused, quoted, unknown
from spielleiter.core.protocol.negotiation import Message, addressees
from spielleiter.core.replay import FORMAT, decode_replay, game_in, games_in
from spielleiter.core.settings import shown_values, with_files
from spielleiter.core.support.files import write_atomically
from spielleiter.core.text import LANGUAGES, Language
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.legal_orders import options
from spielleiter.diplomacy.judge.rounds import is_over
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.rules import PROFILES, Rules
from spielleiter.diplomacy.model.state import opening, read_state, write_state
from spielleiter.diplomacy.order_check import order_faults
from spielleiter.diplomacy.saved_games.reading import read_saved_game
from spielleiter.diplomacy.saved_games.record import Record, RoundInput, record_of
from spielleiter.diplomacy.saved_games.schema import SavedGame
from spielleiter.diplomacy.saved_games.writing import write_saved_game

FilePath = str | PathLike[str]
# A shipped name, a board file's path, or its content.
BoardSource = FilePath | dict[str, Any]
# For each power, a text or its lines.
Orders = Mapping[str, str | Sequence[str]]
_SHOWN_FAULTS = 10

SentMessage = TypedDict("SentMessage", {"phase": str, "from": str, "to": list[str], "text": str})


class Outcome(TypedDict):
    """What became of one order, as `resolve` writes it."""

    power: str
    stage: str
    order: str
    succeeded: bool
    cause: str
    reason: str
    by: NotRequired[str]
    unit: NotRequired[str]
    dislodged_by: NotRequired[str]
    line: NotRequired[int]


class IllegalOrder(Refused):
    """Orders that cannot be read, or that the position does not allow."""


class Game:
    """A game with its history. A call that raises changes nothing, and what a call returns is a copy."""

    def __init__(
        self,
        board: BoardSource | None = None,
        profile: FilePath = "datc",
        *,
        state: Mapping[str, Any] | None = None,
        **rules: object,
    ) -> None:
        """Start at the opening of the board (by default the standard one), or at a `state` as `resolve` takes it."""
        changes = rules if board is None else {**rules, "board": _board(board)}
        chosen = PROFILES.load(str(profile), changes)
        first = opening(chosen.board) if state is None else read_state(chosen.board, state)
        # Never changed in place, so copies share it.
        self._record = Record(PROFILES.label(str(profile)), chosen, first)

    @property
    def powers(self) -> list[str]:
        """All powers of the board, also those that are out."""
        return list(self._record.state.board.powers)

    @property
    def phase(self) -> str:
        """Such as `S1901M`, `F1901R` or `W1901A`; `COMPLETED` once a power has won."""
        return str(self._record.state.phase)

    @property
    def units(self) -> dict[str, list[str]]:
        """Every power's units, without the dislodged ones."""
        return self._by_power("units")

    @property
    def centres(self) -> dict[str, list[str]]:
        """Every power's supply centres."""
        return self._by_power("centres")

    @property
    def dislodged(self) -> dict[str, list[str]]:
        """Every power's units that must retreat."""
        return self._by_power("dislodged")

    @property
    def state(self) -> dict[str, Any]:
        """The position as `resolve` writes it."""
        return dict(write_state(self._record.state))

    @property
    def rules(self) -> dict[str, Any]:
        """The value of every setting."""
        return shown_values(self._record.rules)

    @property
    def done(self) -> bool:
        """Whether the game is won, has reached `last_year` or `turns`, or was saved with an agreed ending."""
        record = self._record
        return record.ending is not None or is_over(record.rules, record.state)

    @property
    def winners(self) -> list[str]:
        """The powers that have won or share an agreed draw. Empty if the game goes on, or has run out of time."""
        record = self._record
        if record.ending:
            return list(record.ending.winners)
        counts = record.state.centre_counts() if record.state.phase.stage == "completed" else {}
        return [power for power, count in counts.items() if count == max(counts.values())]

    @property
    def messages(self) -> list[SentMessage]:
        """All messages so far, oldest first. An empty `to` means everybody."""
        rounds: list[RoundInput | Record] = [*self._record.turns, self._record]
        return [
            {"phase": str(each.state.phase), "from": message.sender, "to": list(message.to), "text": message.text}
            for each in rounds
            for message in each.messages
        ]

    def legal_orders(self, power: str) -> dict[str, list[str]]:
        """The power's choices in this phase, by unit; builds by centre. One order from each list is a legal set.

        Under `house` these are the moves; `options` adds the retreats, builds and disbands to list in advance.
        """
        listed, stage = self.options(power), self._record.state.phase.stage
        if stage != "winter":
            return dict(listed.get("moves" if stage == "movement" else "retreats", {}))
        choices = {order.removesuffix(" D"): [order] for order in listed.get("disbands", ())}
        for order in listed.get("builds", ())[:-1]:
            choices.setdefault(order.split()[1].partition("/")[0], ["WAIVE"]).insert(-1, order)
        return choices

    def options(self, power: str) -> dict[str, Any]:
        """All that the power may order in this round, as bots get it. In winter, `due` counts builds or disbands."""
        self._check_power(power)
        return {} if self.done else dict(options(self._record.rules, self._record.state, power))

    def step(self, orders: Orders | None = None, *, strict: bool = True) -> list[Outcome]:
        """Play one round: a phase, or under `house` a season. What is not ordered follows the rules' defaults.

        Raises `IllegalOrder` for an unreadable or illegal order. With `strict=False` the rules deal with it, as in
        `resolve`, and its outcome says why it did not count.
        """
        record = self._record
        if self.done:
            raise Refused("the game is over, so no further round can be played")
        turn = RoundInput(record.rules, record.state, self._texts(orders), record.messages)
        played = (replace(turn, rules=_never_asking(record.rules)) if strict else turn).resolve()
        faults = [
            f"{power}: {fault}"
            for power, text in (turn.orders.items() if strict else ())
            for fault in order_faults(played, power, text)
        ]
        if faults:
            more = [f"and {len(faults) - _SHOWN_FAULTS} more"] * (len(faults) > _SHOWN_FAULTS)
            raise IllegalOrder(f"illegal orders in {self.phase}: " + "; ".join(faults[:_SHOWN_FAULTS] + more))
        outcomes: list[Outcome] = played.outcomes()
        self._record = replace(record, state=played.state, turns=(*record.turns, turn), messages=())
        return outcomes

    def send(self, sender: str, to: str | Iterable[str] | None, text: str) -> None:
        """Record a message in this phase, to one power, to several, or with None to everybody."""
        self._check_power(sender)
        if not isinstance(text, str) or not _is_unicode(text):
            raise Refused(f"a message must be a text that UTF-8 can hold, not {quoted(text)}")
        try:
            names = () if to is None else addressees(sender, to if isinstance(to, str) else list(to), self.powers)
        except Refused as error:
            raise Refused(f"the message cannot be sent: {error}") from None
        self._record = replace(self._record, messages=(*self._record.messages, Message(sender, names, text)))

    def copy(self) -> Self:
        """An independent game with the same history. Its cost does not grow with the history."""
        return copy.copy(self)

    def picture(self, orders: Orders | None = None, language: Language = "en") -> str:
        """The board as SVG, with the legal moves among `orders` drawn in. A notebook shows a `Game` as its picture."""
        if language not in LANGUAGES:
            raise Refused(unknown("language", language, LANGUAGES))
        return GAME.picture(self._record.rules, self._record.state, language, self._texts(orders)).svg

    def to_saved_game(self) -> dict[str, Any]:
        """The game in the saved-game format of the PyPI package `diplomacy`, ready for `json.dump`."""
        return write_saved_game(self._record)

    @classmethod
    def from_saved_game(cls, data: Mapping[str, Any] | str | bytes, board: BoardSource | None = None) -> Self:
        """From a saved game or its JSON text. Every phase is played again, and a difference raises `Refused`.

        `board` is for a map of that package which is not shipped here.
        """
        what = "the saved game"
        saved = decode(data, SavedGame, what) if isinstance(data, str | bytes) else convert(data, SavedGame, what)
        return cls._of(read_saved_game(saved, what, None if board is None else _board(board)))

    def save(self, path: FilePath) -> None:
        """Write the saved game to a file as one line, replacing what was there."""
        write_atomically(Path(path), msgspec.json.encode(self.to_saved_game()) + b"\n")

    @classmethod
    def load(cls, path: FilePath, board: BoardSource | None = None, number: int | None = None) -> Self:
        """From a file with a saved game or a replay of `play`. `number` chooses among several games, from 1."""
        return cls._decoded(*game_in(Path(path), number), board)

    @classmethod
    def load_all(cls, path: FilePath, board: BoardSource | None = None) -> list[Self]:
        """From a file with a saved game on each line."""
        return [cls._decoded(what, data, board) for what, data in games_in(Path(path)).items()]

    @classmethod
    def _decoded(cls, what: str, data: bytes, board: BoardSource | None) -> Self:
        if decode(data, FormatHeader, what).format != FORMAT:
            stand_in = None if board is None else _board(board)
            return cls._of(read_saved_game(decode(data, SavedGame, what), what, stand_in))
        replay = decode_replay(data, what)
        if replay.game != GAME.name:
            raise Refused(f"{what} is a replay of {quoted(replay.game)}, not of Diplomacy")
        return cls._of(record_of(replay))

    @classmethod
    def _of(cls, record: Record) -> Self:
        game = cls.__new__(cls)
        game._record = record
        return game

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        duplicate = memo[id(self)] = self.copy()
        memo[id(self._record)] = self._record
        vars(duplicate).update(copy.deepcopy(vars(self), memo))
        return duplicate

    def __repr__(self) -> str:
        return f"<Game {self._record.rules.board}, {self._record.profile}, {self.phase}>"

    def _repr_svg_(self) -> str:
        return self.picture()

    def _by_power(self, field: str) -> dict[str, list[str]]:
        written = write_state(self._record.state)[field]
        return {power: written.get(power, []) for power in self.powers}

    def _check_power(self, power: str) -> None:
        if power not in self._record.state.board.powers:
            raise Refused(unknown("power", power, self.powers))

    def _texts(self, orders: Orders | None) -> dict[str, str]:
        if not isinstance(orders, Mapping | None):
            raise Refused(f"orders must map each power to its orders, not be {quoted(orders)}")
        texts = {}
        for power, given in (orders or {}).items():
            self._check_power(power)
            try:
                listed = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
                texts[power] = GAME.read_orders(list(given) if listed else given)
            except Refused as error:
                raise Refused(f"{power}: {error}") from None
        return texts


def _board(source: BoardSource) -> Board:
    named = with_files(Rules, {"board": Path(source) if isinstance(source, PathLike) else source})
    return Board.of("board", named["board"])


def _never_asking(rules: Rules) -> Rules:
    """An unclear condition is a fault, which is reported with the others instead of waiting for a ruling."""
    return replace(rules, unclear_condition="false")


def _is_unicode(text: str) -> bool:
    return text.encode(errors="replace").decode() == text
