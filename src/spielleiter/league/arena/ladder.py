"""Plays an arena's games. Versions may be added and retired meanwhile."""

import time
from collections.abc import Callable, Iterator
from random import Random

from spielleiter.core.errors import Refused
from spielleiter.league.arena.rating import Matchmaker
from spielleiter.league.arena.store import Arena, ArenaSettings, BotVersion
from spielleiter.league.arena.versions import bot_of
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.database import run_lock
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.match.bots import Bot

# How soon the choice of games follows a change in the versions or their ratings.
_RELOAD_SECONDS = 0.1


class Ladder:
    """If `games` is None it runs until interrupted, and waits while fewer than two versions are active."""

    def __init__(self, arena: Arena, settings: ArenaSettings, games: int | None) -> None:
        self.played = 0
        self._arena, self._settings, self._games = arena, settings, games
        self._series = settings.series.series()
        self._bots: dict[int, Bot] = {}
        self._map_numbers: dict[int, int] = {}
        self._scheduled = 0

    def run(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> None:
        if len(self._active()) < 2:
            raise Refused("an arena needs two versions to play; add one with: spielleiter arena add BOT")
        with run_lock(self._arena.folder):
            with self._arena.database.transaction():
                self._arena.configure(self._settings)
                self._arena.make_room()
                bots = [self._bot(version) for version in self._active()]
            check_bots_start(runner, self._series, bots)
            while True:
                self.play(runner, lambda version: True, on_game)
                if self._games is not None:
                    return
                while len(self._active()) < 2:
                    time.sleep(5 * _RELOAD_SECONDS)

    def play(
        self, runner: Runner, needs_games: Callable[[BotVersion], bool], on_game: Callable[[], object] = lambda: None
    ) -> None:
        """Plays while an active version needs games, with one of those in each. The caller holds the run lock."""
        for job, outcome in runner.play_as_finished(self._jobs(needs_games)):
            self._arena.record(self._map_numbers.pop(id(job)), outcome.result, outcome.replay)
            self.played += 1
            on_game()

    def _active(self) -> list[BotVersion]:
        return [version for version in self._arena.versions() if not version.retired]

    def _bot(self, version: BotVersion) -> Bot:
        if version.id not in self._bots:
            self._bots[version.id] = bot_of(self._arena, self._series.config.game, version)
        return self._bots[version.id]

    def _jobs(self, needs_games: Callable[[BotVersion], bool]) -> Iterator[MatchJob]:
        number = self._arena.next_map_number()
        rng = Random(f"{self._series.seed}/{number}")
        record = self._settings.replay_mebibytes > 0
        while self._scheduled != self._games and len(versions := self._active()) >= 2:
            # `add` may have changed them, such as by asking for the sandbox for its bot.
            if (settings := self._arena.settings) != self._settings:
                self._settings, self._series = settings, settings.series.series()
            if not (needy := [index for index, version in enumerate(versions) if needs_games(version)]):
                return
            matchmaker = Matchmaker([version.skill for version in versions])
            loaded_at = time.monotonic()
            while self._scheduled != self._games and time.monotonic() - loaded_at < _RELOAD_SECONDS:
                setup = self._series.setup(number)
                bots = tuple(self._bot(versions[index]) for index in matchmaker.seating(setup.seats, rng, needy))
                job = MatchJob(self._series.config, setup, bots, record_if_stepped=record)
                self._map_numbers[id(job)] = number
                number += 1
                self._scheduled += 1
                yield job
