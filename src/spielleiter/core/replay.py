"""The replay format, the same for every game."""

import gzip
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from spielleiter.core.codec import FormatHeader, Json, decode
from spielleiter.core.errors import Refused, quoted
from spielleiter.core.events import Event
from spielleiter.core.game import Resolution, Standing, ranked
from spielleiter.core.position import Position
from spielleiter.core.protocol.negotiation import Message
from spielleiter.core.registry import load_game, loadable_games
from spielleiter.core.settings import as_values, from_values
from spielleiter.core.support.files import MEBIBYTE, read_unpacked, text_of_file, write_atomically

FORMAT = "spielleiter-replay"
FORMAT_VERSION = 1
MAX_REPLAY_BYTES = 256 * MEBIBYTE
SUFFIXES = (".json.gz", ".json")
_SEVERAL_GAMES = re.compile(rb"\s*+\{[^\n]*+(?:(?<=\})|(?<=\}\r))\s++\{")


class Round(Struct, omit_defaults=True):
    """One recorded round."""

    orders: dict[str, Json]
    # The digest of the state after the round.
    digest: str
    figures: Json = None
    events: list[Event] = []
    # What each bot wrote to stderr: its log, and `#note` lines for the viewer.
    remarks: dict[str, list[str]] = {}
    # What the seats wrote to each other before they ordered.
    messages: list[Message] = []


class Ending(Struct, frozen=True):
    """An agreement by the players to end the game early."""

    kind: Literal["draw", "concession"]
    winners: list[str]


class Replay(Struct, kw_only=True):
    """A game's record: its rules, its first state, and every round's orders and events."""

    format: str = FORMAT
    version: int = FORMAT_VERSION
    game: str
    rules_version: int
    profile: str
    rules: dict[str, Json]
    seed: int
    # The name of each seat's bot or person.
    players: dict[str, str]
    start: Json
    start_digest: str
    rounds: list[Round] = []
    # After the last recorded round. A game may be saved before it is finished.
    standings: dict[str, Standing] = {}
    finished: bool = False
    ending: Ending | None = None
    # Written after the last round, in a game from another program.
    later_messages: list[Message] | UnsetType = UNSET

    @classmethod
    def begin(cls, position: Position, profile: str, seed: int, players: Mapping[str, str]) -> "Replay":
        """Return a replay without rounds that starts at `position`."""
        game = position.game
        return cls(
            game=game.name,
            rules_version=game.rules_version,
            profile=profile,
            rules=as_values(position.rules),
            seed=seed,
            players=dict(players),
            start=game.write_state(position.state),
            start_digest=game.digest(position.state),
        )

    def record(
        self,
        after: Position,
        resolution: Resolution[Any],
        orders: Mapping[str, Any],
        events: Sequence[Event] = (),
        remarks: Mapping[str, list[str]] | None = None,
        messages: Sequence[Message] = (),
    ) -> None:
        """Append a round."""
        written = {seat: after.game.write_orders(given) for seat, given in orders.items()}
        digest = after.game.digest(after.state)
        figures = resolution.figures()
        self.rounds.append(Round(written, digest, figures, list(events), dict(remarks or {}), list(messages)))

    def conclude(self, position: Position, ending: Ending | None = None) -> None:
        """Store the standings after the last recorded round. More rounds may be recorded later."""
        self.standings = final_standings(position, ending)
        self.finished = position.is_over or ending is not None
        self.ending = ending

    def first_position(self) -> Position:
        """Rebuild the starting position. Raises `Refused` if the game's rules version has changed since."""
        game = load_game(self.game)
        if self.rules_version != game.rules_version:
            raise Refused(
                f"it was played under version {self.rules_version} of the rules of {game.name}; "
                f"this release plays version {game.rules_version}"
            )
        rules = from_values(game.profiles.declaration, self.rules)
        return Position(game.for_rules(rules), rules, game.read_state(rules, self.start))


def final_scores(position: Position, ending: Ending | None) -> Mapping[str, int | float] | None:
    """Return a finished game's scores, if its rules make them differ from the running ones."""
    if ending is None and not position.is_over:
        return None
    return position.game.final_scores(position.rules, position.state, ending.winners if ending else ())


def final_standings(position: Position, ending: Ending | None) -> dict[str, Standing]:
    """Return the game's standings by its final scores, with the winners of an agreed ending sharing the first rank."""
    scores = final_scores(position, ending)
    standings = position.standings() if scores is None else ranked(scores, position.expelled)
    if ending is None:
        return standings
    merit = {seat: 0 if seat in ending.winners else standing.rank for seat, standing in standings.items()}
    return {
        seat: Standing(standing.score, 1 + sum(other < merit[seat] for other in merit.values()))
        for seat, standing in standings.items()
    }


def decode_replay(data: bytes, what: str) -> Replay:
    """Parse a Spielleiter replay, or another program's replay that an installed game can import."""
    data = _in_utf_8(data, what)
    header = decode(data, FormatHeader, what)
    if header.format != FORMAT:
        for game in loadable_games():
            if isinstance(imported := game.import_replay(data, what), Replay):
                return imported
        others = "".join(f", {name}" for game in loadable_games() for name in game.imported_formats)
        raise Refused(f"{what} is not a replay; valid: .json.gz and .json from Spielleiter{others}")
    if header.version != FORMAT_VERSION:
        found = quoted(header.version, 20)
        raise Refused(f"{what} has format version {found}; this release reads version {FORMAT_VERSION}")
    return decode(data, Replay, what)


def games_in(path: Path) -> dict[str, bytes]:
    """Return the file's content or, if it has a game on each line, those lines; each by its name for messages."""
    data = _in_utf_8(read_unpacked(path, MAX_REPLAY_BYTES), str(path))
    if not _SEVERAL_GAMES.match(data):
        return {str(path): data}
    return {f"{path}, game {number}": line for number, line in enumerate(filter(bytes.strip, data.split(b"\n")), 1)}


def game_in(path: Path, number: int | None = None) -> tuple[str, bytes]:
    """Return one of `games_in`, counted from 1. Only the one game of a file needs no number."""
    games = list(games_in(path).items())
    if number is None and len(games) > 1:
        raise Refused(f"{path} holds {len(games)} games; choose one by its number, as in view --number 1")
    if number is not None and not 1 <= number <= len(games):
        raise Refused(f"{path} has no game {number}; its last is game {len(games)}")
    return games[(number or 1) - 1]


def load_replay(path: Path, number: int | None = None) -> Replay:
    what, data = game_in(path, number)
    return decode_replay(data, what)


def _in_utf_8(data: bytes, what: str) -> bytes:
    """An editor may have saved it in another encoding."""
    return data if data.startswith(b'{"') else text_of_file(data, what).encode()


def check_replay_name(path: Path) -> None:
    if not path.name.lower().endswith(SUFFIXES):
        raise Refused(f"a replay's name must end in .json.gz or .json, unlike {path}")


def save_replay(replay: Replay, path: Path) -> None:
    check_replay_name(path)
    data = msgspec.json.encode(replay)
    if len(data) > MAX_REPLAY_BYTES:
        raise Refused(f"the replay would be larger than the limit of {MAX_REPLAY_BYTES // MEBIBYTE} MiB")
    # Without a time stamp, the same game gives the same bytes.
    write_atomically(path, gzip.compress(data, 4, mtime=0) if path.suffix.lower() == ".gz" else data)
