"""A match as plain data that can be sent to another process or machine, and the function that plays it."""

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
from spielleiter.match.game_loop import Clock, LabelledPlayer, Match, MatchConfig, play_quickly
from spielleiter.match.result import MatchResult
from spielleiter.match.sandbox import Sandbox


class SeriesConfig(Struct, frozen=True):
    """What all matches of a series share."""

    game_name: str
    profile: str
    rules: Settings
    clock: Clock = Clock()
    sandbox: Sandbox | None = None
    negotiation: int = 0

    @property
    def game(self) -> AnyGame:
        return load_game(self.game_name).for_rules(self.rules)

    def match_config(self, setup: Setup) -> MatchConfig:
        return MatchConfig(self.game, self.profile, self.rules, setup, self.clock, self.sandbox, self.negotiation)


class MatchJob(Struct, frozen=True):
    config: SeriesConfig
    setup: Setup
    bots: tuple[Bot, ...]
    record: bool = False
    # Record it unless the game has a quicker way to the result, which leaves no replay.
    record_if_stepped: bool = False
    # Go round by round even where the game has a quicker way, so that built-in bots are timed too.
    timed: bool = False
    # Only start the bots, and play no round.
    start_only: bool = False


class MatchOutcome(Struct, frozen=True):
    result: MatchResult
    # For each seat; empty if the match was played without a round in Python.
    timings: list[Timing] = []
    # The content of a .json.gz file.
    replay: bytes | None = None


def derived_seed(seed: int, *path: object) -> int:
    """A seed hashed from a series' seed and a key, so that series with neighbouring seeds share no maps."""
    return int.from_bytes(blake2b(repr((seed, *path)).encode(), digest_size=4).digest())


def play(job: MatchJob) -> MatchOutcome:
    config = job.config.match_config(job.setup)
    if job.start_only:
        return _start_only(config, job.bots)
    if not (job.record or job.timed) and (result := play_quickly(config, job.bots)):
        return MatchOutcome(result)
    record = job.record or job.record_if_stepped
    with Match(config, job.bots, record=record) as match:
        result = match.run()
    timings = [Timing.of(seconds) for seconds in match.seconds.values()]
    return MatchOutcome(result, timings, _compress(match.replay()) if record else None)


class _Placeholder(Player[Any, Any]):
    def orders(self, state: Any) -> NoReturn:
        raise AssertionError("a start check plays no round")


def _start_only(config: MatchConfig, bots: Sequence[Bot]) -> MatchOutcome:
    """Starts the external bots and plays no round. Built-in bots are not loaded."""
    seated = [LabelledPlayer(bot.label, _Placeholder()) if isinstance(bot, BuiltInBot) else bot for bot in bots]
    with Match(config, seated) as match:
        return MatchOutcome(match.result())


def _compress(replay: Replay) -> bytes:
    return gzip.compress(msgspec.json.encode(replay), 4, mtime=0)
