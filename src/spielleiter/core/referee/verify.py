"""Verifies a replay by resolving its recorded orders again."""

from collections.abc import Iterator
from typing import Any

import msgspec

from spielleiter.core.errors import Refused, quoted
from spielleiter.core.game import Resolution
from spielleiter.core.position import Position
from spielleiter.core.replay import Replay, final_standings


class Mismatch(Refused):
    """A recorded value differs from the one that the rules give."""


def replayed(replay: Replay) -> Iterator[tuple[Position, Resolution[Any] | None]]:
    """Yield the first position, then each round's position and resolution. Raises `Mismatch` at a difference."""
    position = replay.first_position()
    game = position.game
    if game.digest(position.state) != replay.start_digest:
        raise Mismatch("the start differs from its recorded digest")
    yield position, None
    for number, recorded in enumerate(replay.rounds, 1):
        try:
            position, resolution = position.advance(position.read_orders(recorded.orders), recorded.events)
        except Refused as error:
            raise Mismatch(f"round {number}: {error}") from None
        require_same(recorded.figures, resolution.figures(), f"round {number}: figures")
        require_same(recorded.digest, game.digest(position.state), f"round {number}: the state's digest")
        yield position, resolution
    require_same(replay.finished, position.is_over or replay.ending is not None, "finished")
    require_same(replay.standings, final_standings(position, replay.ending), "standings")


def verify(replay: Replay) -> None:
    """Raises `Mismatch` at the first difference."""
    for _ in replayed(replay):
        pass


def require_same(recorded: Any, played: Any, what: str) -> None:
    """Raise `Mismatch`, naming the first difference, unless the two values are equal as JSON."""
    if recorded == played:
        return
    # Tuples, records and number keys become what JSON makes of them.
    recorded, played = (msgspec.json.decode(msgspec.json.encode(side)) for side in (recorded, played))
    if recorded != played:
        raise Mismatch(_difference(recorded, played, what))


def _difference(recorded: Any, played: Any, path: str) -> str:
    if isinstance(recorded, dict) and isinstance(played, dict):
        for key in (*played, *recorded):
            if recorded.get(key) != played.get(key):
                return _difference(recorded.get(key), played.get(key), f"{path}[{quoted(key)}]")
    if isinstance(recorded, list) and isinstance(played, list) and len(recorded) == len(played):
        for index, (one, other) in enumerate(zip(recorded, played, strict=True)):
            if one != other:
                return _difference(one, other, f"{path}[{index}]")
    return f"{path} is recorded as {quoted(recorded)}, but the rules give {quoted(played)}"
