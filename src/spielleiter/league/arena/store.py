"""An arena's folder: its settings, versions and games in SQLite, and the replays that fit its budget."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

from msgspec import Struct

from spielleiter.core.errors import Refused, unknown
from spielleiter.core.support.files import MEBIBYTE, write_atomically
from spielleiter.core.support.folders import data_folder
from spielleiter.league.arena.rating import NEWCOMER, Skill, updated_skills
from spielleiter.league.series.database import SETTINGS_TABLE, LeagueDatabase, open_database, to_json
from spielleiter.league.series.record import SeriesRecord, differences
from spielleiter.league.stats.pairings import winner
from spielleiter.league.stats.sequential import Z_95
from spielleiter.match.result import MatchResult

DATABASE = "arena.sqlite3"
# A contest keeps its arena in a database of its own, which the arena's commands and pages must not open.
CONTEST_DATABASE = "contest.sqlite3"
DEFAULT_REPLAY_MEBIBYTES = 500
MIGRATIONS = [
    f"""{SETTINGS_TABLE};
    CREATE TABLE versions (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, source TEXT NOT NULL, frozen TEXT NOT NULL,
        added REAL NOT NULL, rating REAL NOT NULL, deviation REAL NOT NULL, retired REAL,
        games INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0, failures INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, map INTEGER NOT NULL, played REAL NOT NULL, result TEXT NOT NULL,
        replay_bytes INTEGER);
    CREATE INDEX kept_replays ON games (id, replay_bytes) WHERE replay_bytes IS NOT NULL;
    -- A version's nth game, and its rating afterwards.
    CREATE TABLE entries (
        version INTEGER NOT NULL, nth INTEGER NOT NULL, game INTEGER NOT NULL, rating REAL NOT NULL,
        deviation REAL NOT NULL, failed INTEGER NOT NULL, PRIMARY KEY (version, nth)) WITHOUT ROWID;
    CREATE INDEX failed_entries ON entries (version, nth) WHERE failed""",
    # Wins were counted by the mean rank of a version's seats.
    """UPDATE versions SET wins = (
        SELECT count(*) FROM entries JOIN games ON games.id = game WHERE version = versions.id AND NOT EXISTS (
            SELECT 1 FROM json_each(result, '$.seats')
            WHERE json_extract(value, '$.rank') = 1 AND json_extract(value, '$.bot') != versions.name))""",
]


class ArenaSettings(Struct, frozen=True):
    series: SeriesRecord
    replay_mebibytes: float = DEFAULT_REPLAY_MEBIBYTES


class BotVersion(Struct, frozen=True):
    id: int
    name: str
    # The BOT as it was given.
    source: str
    # A built-in name, or a path from the arena's folder that begins with `bots/`.
    frozen: str
    added: float
    rating: float
    deviation: float
    retired: float | None
    games: int
    wins: int
    failures: int

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation)

    @property
    def half_width(self) -> float:
        """Half of the rating's interval."""
        return Z_95 * self.deviation


class Arena:
    def __init__(self, database: LeagueDatabase) -> None:
        self.database, self.folder = database, database.path.parent.resolve()
        self._kept_bytes: int | None = None

    @property
    def settings(self) -> ArenaSettings:
        settings = self.database.settings(ArenaSettings)
        if settings is None:
            raise _no_arena(self.folder)
        return settings

    @property
    def games(self) -> int:
        return int(self.database.value("SELECT max(id) FROM games") or 0)

    def next_map_number(self) -> int:
        return int(self.database.value("SELECT coalesce(max(map) + 1, 0) FROM games"))

    def check_fits(self, series: SeriesRecord) -> None:
        """Refuses another game once there is a version, and other rules once a game has been played."""
        if self.versions():
            old = self.settings.series
            changed = differences(old.rule_values(), series.rule_values())
            if changed and (self.games or old.game != series.game):
                raise Refused(f"the arena in {self.folder} has other rules: {changed}; use another --dir")

    def configure(self, settings: ArenaSettings) -> None:
        if min(settings.series.players) < 2:
            raise Refused("an arena needs games of at least two players; `tournament` also rates bots that play alone")
        self.check_fits(settings.series)
        self.database.save_settings(settings)

    def versions(self) -> list[BotVersion]:
        """Best first, and the retired ones last."""
        rows = self.database.execute("SELECT * FROM versions ORDER BY retired IS NOT NULL, rating DESC, id")
        return [BotVersion(*row) for row in rows]

    def version(self, name: str) -> BotVersion:
        row = self.database.execute("SELECT * FROM versions WHERE name = ?", name).fetchone()
        if row is None:
            raise Refused(unknown("version", name, [version.name for version in self.versions()]))
        return BotVersion(*row)

    def add(self, name: str, source: str, frozen: str, skill: Skill = NEWCOMER) -> BotVersion:
        sql = "INSERT INTO versions (name, source, frozen, added, rating, deviation) VALUES (?, ?, ?, ?, ?, ?)"
        self.database.execute(sql, name, source, frozen, time.time(), skill.rating, skill.deviation)
        return self.version(name)

    def set_retired(self, name: str, retired: bool) -> BotVersion:
        when = (self.version(name).retired or time.time()) if retired else None
        self.database.execute("UPDATE versions SET retired = ? WHERE name = ?", when, name)
        return self.version(name)

    def record(self, map_number: int, result: MatchResult, replay: bytes | None) -> None:
        """Stores one game and updates the ratings, in one transaction."""
        execute = self.database.execute
        seats = {seat.bot: [own for own in result.seats if own.bot == seat.bot] for seat in result.seats}
        with self.database.transaction():
            if replay and not self.make_room(len(replay)):
                replay = None
            row = map_number, time.time(), to_json(result), len(replay) if replay else None
            game = execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?)", *row).lastrowid or 0
            versions = [self.version(name) for name in seats]
            ranks = [fmean([seat.rank for seat in own]) for own in seats.values()]
            skills = updated_skills([version.skill for version in versions], ranks)
            for version, skill in zip(versions, skills, strict=True):
                won = version.name == winner(result)
                failed = any(seat.failure for seat in seats[version.name])
                execute(
                    "UPDATE versions SET rating = ?, deviation = ?, games = games + 1, wins = wins + ?, "
                    "failures = failures + ? WHERE id = ?",
                    *(skill.rating, skill.deviation, won, failed, version.id),
                )
                entry = version.id, version.games + 1, game, skill.rating, skill.deviation, failed
                execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", *entry)
            if replay:
                write_atomically(self.replay_path(game), replay)

    def replay_path(self, game: int) -> Path:
        return self.folder / "replays" / f"{game}.json.gz"

    def make_room(self, new_bytes: int = 0) -> bool:
        """Deletes the oldest replays until `new_bytes` fit the budget. False if they exceed the whole budget."""
        budget = self.settings.replay_mebibytes * MEBIBYTE
        if new_bytes > budget:
            return False
        kept = "FROM games WHERE replay_bytes IS NOT NULL"
        if self._kept_bytes is None:  # Summed once: only the process that plays the games changes it.
            self._kept_bytes = int(self.database.value(f"SELECT total(replay_bytes) {kept}"))
        self._kept_bytes += new_bytes
        while self._kept_bytes > budget:
            game, size = self.database.execute(f"SELECT id, replay_bytes {kept} ORDER BY id LIMIT 1").fetchone()
            self.replay_path(game).unlink(missing_ok=True)
            self.database.execute("UPDATE games SET replay_bytes = NULL WHERE id = ?", game)
            self._kept_bytes -= size
        return True


def default_folder() -> Path:
    return data_folder() / "arena"


def _no_arena(folder: Path) -> Refused:
    return Refused(f"there is no arena in {folder}; begin one with: spielleiter arena add BOT")


@contextmanager
def open_arena(folder: Path, create: bool = False) -> Iterator[Arena]:
    if (folder / CONTEST_DATABASE).exists():
        raise Refused(f"{folder} holds a contest, whose bots are private and must stay confined; use `contest`")
    if not create and not (folder / DATABASE).is_file():
        raise _no_arena(folder)
    with open_database(folder / DATABASE, MIGRATIONS) as database:
        yield Arena(database)
