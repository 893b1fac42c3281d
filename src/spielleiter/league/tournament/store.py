"""A tournament's plan and database. Plays the missing games, and stores each as it finishes."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.files import write_atomically
from spielleiter.league.execution.job import MatchJob
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.database import SETTINGS_TABLE, LeagueDatabase, open_database, run_lock, to_json
from spielleiter.league.series.maps import Series
from spielleiter.league.series.record import SeriesRecord, differences
from spielleiter.league.tournament.fingerprint import Fingerprint
from spielleiter.league.tournament.schedule import default_games, even_schedule, schedule
from spielleiter.match.bots import Bot
from spielleiter.match.result import MatchResult

MAX_BOTS = 200
MAX_GAMES = 1_000_000
DATABASE = "tournament.sqlite3"
REPORTS = PAGE, SUMMARY, STANDINGS, GAMES = "report.html", "results.json", "standings.csv", "games.csv"
_MIGRATIONS = [
    f"""{SETTINGS_TABLE};
    CREATE TABLE games (number INTEGER PRIMARY KEY, map INTEGER NOT NULL, result TEXT NOT NULL, replay TEXT)"""
]


class TournamentPlan(Struct, frozen=True):
    series: SeriesRecord
    bots: dict[str, Fingerprint]
    gauntlet: bool
    games: int
    # Whether it follows `even_schedule`.
    even: bool = False

    @classmethod
    def of(
        cls, series: Series, bots: Sequence[Bot], gauntlet: bool = False, games: int | None = None
    ) -> "TournamentPlan":
        if not 2 <= len(bots) <= MAX_BOTS:
            raise BadSetting(f"a tournament needs from 2 to {MAX_BOTS} bots, not {len(bots)}")
        if games and games > MAX_GAMES:
            raise BadSetting(f"a tournament has at most {MAX_GAMES:,} games, not {games:,}")
        fingerprints = {bot.label: Fingerprint.of(bot) for bot in bots}
        return cls(SeriesRecord.of(series), fingerprints, gauntlet, games or default_games(series, len(bots), gauntlet))

    def maps(self) -> Iterator[tuple[int, list[tuple[int, ...]]]]:
        """As many whole maps as fit into `games`; if none does, a part of the first."""
        left, series, bots = self.games, self.series.series(), len(self.bots)
        for number, seatings in even_schedule(series, bots) if self.even else schedule(series, bots, self.gauntlet):
            if len(seatings) <= left or number == 0:
                yield number, seatings[:left]
            if (left := left - len(seatings)) <= 0:
                return

    def changes_from(self, old: "TournamentPlan") -> str:
        then, now = (
            {**plan.series.all_values(), "gauntlet": plan.gauntlet, "the field": list(plan.bots)}
            for plan in (old, self)
        )
        if changed := differences(then, now):
            return changed
        edited = [label for label, bot in self.bots.items() if not old.bots[label].matches(bot)]
        return f"{', '.join(edited)} has changed since" if edited else ""


class StoredGame(Struct, frozen=True):
    # From 1, in the order of the schedule.
    number: int
    map: int
    result: MatchResult
    # Relative to the tournament's folder.
    replay: str | None


class Tournament:
    def __init__(self, database: LeagueDatabase, plan: TournamentPlan) -> None:
        self._database, self.plan, self.folder = database, plan, database.path.parent
        self.scheduled = sum(len(seatings) for _, seatings in plan.maps())

    @property
    def played(self) -> int:
        return int(self._database.value("SELECT count(*) FROM games"))

    def play(
        self,
        runner: Runner,
        bots: Sequence[Bot],
        replays: int | None,
        on_game: Callable[[], object] = lambda: None,
        counts: Callable[[int, MatchResult], bool] = lambda number, result: True,
    ) -> None:
        """Play what is missing. `replays` is how many to keep of each bot; None keeps those of all games.

        A game that `counts` rejects stays missing.
        """
        running: dict[int, tuple[int, int]] = {}

        def missing() -> Iterator[MatchJob]:
            last = self._database.value("SELECT max(number) FROM games") or 0
            for number, (map_number, job) in enumerate(self._jobs(bots, replays), 1):
                if number > last or not self._database.value("SELECT 1 FROM games WHERE number = ?", number):
                    running[id(job)] = number, map_number
                    yield job

        for job, outcome in runner.play_as_finished(missing()):
            number, map_number = running.pop(id(job))
            if not counts(number, outcome.result):
                continue
            replay = None
            if outcome.replay:
                replay = f"replays/{number}.json.gz"
                write_atomically(self.folder / replay, outcome.replay)
            row = number, map_number, to_json(outcome.result), replay
            self._database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", *row)
            on_game()

    def _jobs(self, bots: Sequence[Bot], replays: int | None) -> Iterator[tuple[int, MatchJob]]:
        series = self.plan.series.series()
        recorded: Counter[int] = Counter()
        for number, seatings in self.plan.maps():
            setup, shown = series.setup(number), set[int]()
            for seating in seatings:
                record = replays is None or any(recorded[bot] < replays for bot in set(seating) - shown)
                if record:
                    recorded.update(set(seating))
                    shown.update(seating)
                yield number, MatchJob(series.config, setup, tuple(bots[bot] for bot in seating), record)

    def games(self, with_replay: bool = False) -> Iterator[StoredGame]:
        condition = "WHERE replay IS NOT NULL" * with_replay
        for number, map_number, result, replay in self._database.execute(f"SELECT * FROM games {condition} ORDER BY 1"):
            yield StoredGame(number, map_number, self._database.decode(result, MatchResult), replay)

    def results_by_map(self) -> Iterator[list[MatchResult]]:
        for _, games in itertools.groupby(self.games(), lambda game: game.map):
            yield [game.result for game in games]


@contextmanager
def read_tournament(folder: Path) -> Iterator[Tournament]:
    """The tournament as it is at this moment. Another process may be playing it."""
    missing = Refused(f"there is no tournament in {folder}")
    if not (folder / DATABASE).is_file():
        raise missing
    with open_database(folder / DATABASE, _MIGRATIONS) as database, database.transaction(writing=False):
        plan = database.settings(TournamentPlan)
        if plan is None:
            raise missing
        yield Tournament(database, plan)


@contextmanager
def open_tournament(folder: Path, plan: TournamentPlan, extend: bool = False) -> Iterator[Tournament]:
    """Creates or resumes the tournament. With `extend`, the plan may have more games than the stored one."""
    if not (folder / DATABASE).exists():
        for name in (*REPORTS, "replays"):
            if (folder / name).exists():
                raise Refused(f"{folder} holds no tournament, and one would overwrite its {name}; use another --dir")
    with open_database(folder / DATABASE, _MIGRATIONS) as database, run_lock(folder):
        old = database.settings(TournamentPlan)
        # Until a game has been played, the settings may change freely.
        if old and database.value("SELECT 1 FROM games LIMIT 1"):
            if changed := plan.changes_from(old):
                raise Refused(f"{folder} holds a tournament with other settings: {changed}; use another --dir")
            if plan.games < old.games or (plan.games > old.games and not extend):
                advice = "add --extend to play on" if plan.games > old.games else "use another --dir"
                raise Refused(f"{folder} holds a tournament of {old.games} games, not {plan.games}; {advice}")
            plan = replace(old, games=plan.games)
        database.save_settings(plan)
        yield Tournament(database, plan)
