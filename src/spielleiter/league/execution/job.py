"""One match as plain data that can go to another process or machine, and what comes back."""

import gzip
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, NoReturn

import msgspec
from msgspec import Struct

from spielleiter.core.bots import Player
from spielleiter.core.game import AnyGame, Setup
from spielleiter.core.registry import load_game
from spielleiter.core.replay import Replay
from spielleiter.core.settings import Settings
from spielleiter.league.execution.timing import Timing
from spielleiter.match.bots import Bot, BuiltInBot
from spielleiter.match.match import Clock, Match, MatchConfig, Seated, play_quickly
from spielleiter.match.result import MatchResult
from spielleiter.match.sandbox import Sandbox


class SeriesConfig(Struct, frozen=True):
    """What all matches of a series share."""

    game_name: str
    profile: str
    rules: Settings
    clock: Clock = Clock()
    sandbox: Sandbox | None = None

    @property
    def game(self) -> AnyGame:
        return load_game(self.game_name)

    def terms(self, setup: Setup) -> MatchConfig:
        return MatchConfig(self.game, self.profile, self.rules, setup, self.clock, self.sandbox)


class MatchJob(Struct, frozen=True):
    conditions: SeriesConfig
    setup: Setup
    bots: tuple[Bot, ...]
    record: bool = False
    # Record it unless the game has a quicker way to the result, which leaves no replay.
    record_if_stepped: bool = False
    # Go round by round even where the game has a quicker way, so that built-in bots are timed too.
    timed: bool = False
    # Only start the bots, and play no round.
    trial: bool = False


class Outcome(Struct, frozen=True):
    result: MatchResult
    # For each seat; empty if the match was played without a round in Python.
    timings: list[Timing] = []
    # The content of a .json.gz file.
    replay: bytes | None = None


def derived_seed(seed: int, *path: object) -> int:
    """The seed of one map of a series. Series of neighbouring seeds have nothing in common."""
    return int.from_bytes(blake2b(repr((seed, *path)).encode(), digest_size=4).digest())


def play(fixture: MatchJob) -> Outcome:
    terms = fixture.conditions.terms(fixture.setup)
    if fixture.trial:
        return _trial(terms, fixture.bots)
    if not (fixture.record or fixture.timed) and (result := play_quickly(terms, fixture.bots)):
        return Outcome(result)
    record = fixture.record or fixture.record_if_stepped
    with Match(terms, fixture.bots, record=record) as match:
        result = match.run()
    timings = [Timing.of(seconds) for seconds in match.seconds.values()]
    return Outcome(result, timings, _packed(match.replay()) if record else None)


class _Absent(Player[Any, Any]):
    def orders(self, state: Any) -> NoReturn:
        raise AssertionError("a trial has no rounds")


def _trial(terms: MatchConfig, bots: Sequence[Bot]) -> Outcome:
    """Built-in bots only fill seats here, so they are not even loaded."""
    with Match(terms, [Seated(bot.label, _Absent()) if isinstance(bot, BuiltInBot) else bot for bot in bots]) as match:
        return Outcome(match.result())


def _packed(replay: Replay) -> bytes:
    return gzip.compress(msgspec.json.encode(replay), 4, mtime=0)
