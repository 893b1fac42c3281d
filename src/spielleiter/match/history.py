"""The first rounds of a replay, from which a match goes on."""

from collections.abc import Mapping
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.events import Expulsion
from spielleiter.core.position import Position
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay
from spielleiter.match.result import Failure


class History(Struct, frozen=True):
    replay: Replay
    first: Position
    last: Position
    # The seats that are out by then.
    failures: Mapping[str, Failure]

    @classmethod
    def of(cls, replay: Replay, rounds: int) -> "History":
        """Plays and checks so many of the replay's rounds."""
        played = replayed(replay)
        first = last = next(played)[0]
        failures: dict[str, Failure] = {}
        for recorded, (last, resolution) in zip(replay.rounds, islice(played, rounds), strict=False):
            assert resolution
            for event in (*recorded.events, *resolution.expulsions()):
                if isinstance(event, Expulsion):
                    detail = f"it was out in the replay already ({event.detail})"
                    failures.setdefault(event.seat, Failure(last.rounds, event.cause, detail))
        return cls(replay, first, last, failures)

    @property
    def size(self) -> int | None:
        """The board's size, in a game that has a choice of them and whose states name theirs."""
        return getattr(self.last.state, "size", None) if self.last.game.sizes else None

    def replay_to_extend(self, seed: int, players: Mapping[str, str]) -> Replay:
        """A seat that is out keeps its recorded player."""
        out = {seat: name for seat, name in self.replay.players.items() if seat in self.failures}
        return replace(
            self.replay, seed=seed, players={**players, **out}, rounds=self.replay.rounds[: self.last.rounds]
        )
