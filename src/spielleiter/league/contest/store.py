"""A contest's folder and all its SQL. The arena's tables lie in the same database, so one transaction covers both."""

import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from spielleiter.core.errors import Refused
from spielleiter.core.game import AnyGame
from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Text
from spielleiter.league.arena import store as arena_store
from spielleiter.league.arena.rating import NEWCOMER
from spielleiter.league.arena.store import CONTEST_DATABASE, Arena, BotVersion
from spielleiter.league.contest.records import (
    Entrant,
    Final,
    ListedPerson,
    Stage,
    Upload,
    UploadLogs,
    UploadState,
    Visitor,
)
from spielleiter.league.contest.settings import ContestSettings
from spielleiter.league.series.database import LeagueDatabase, to_json
from spielleiter.league.tournament.results import TournamentStanding
from spielleiter.league.tournament.store import TournamentPlan

# A later migration of the arena goes to the end of this list.
MIGRATIONS = [arena_store.MIGRATIONS[0], Path(__file__).with_name("001_contest.sql").read_text("utf-8")]
_UPLOADS = "SELECT uploads.id, uploads.entrant, number, digest, file_name, bytes, arrived, state, reason, version"
_PENDING = "state IN ('queued', 'building', 'trial')"
_KEPT = "state != 'deleted'"
_PACE_GAMES = 200
_COUNTED = "FROM choices JOIN uploads ON uploads.id = upload WHERE made <= (SELECT deadline FROM contest)"


def new_token() -> str:
    """About 99 bits, without the letters and digits that are mistaken for each other on paper."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(20))


def private_link(address: str, token: str | None) -> str:
    return f"{address}/c/{token}" if token else ""


class Contest:
    def __init__(self, database: LeagueDatabase) -> None:
        self.database, self.arena = database, Arena(database)
        self.folder = self.arena.folder
        self._execute, self._value = database.execute, database.value

    def transaction(self) -> AbstractContextManager[None]:
        """One within another is a part of that, so that several acts can be done as one."""
        return nullcontext() if self.database.connection.in_transaction else self.database.transaction()

    def begin(self, settings: ContestSettings, deadline: Timestamp) -> None:
        sql = "INSERT INTO contest (settings, deadline, organiser_token, spectator_token) VALUES (?, ?, ?, ?)"
        self._execute(sql, to_json(settings), deadline, new_token(), new_token())

    @property
    def has_begun(self) -> bool:
        return bool(self._value("SELECT 1 FROM contest"))

    @property
    def settings(self) -> ContestSettings:
        return self.database.decode(self._value("SELECT settings FROM contest"), ContestSettings)

    def save_settings(self, settings: ContestSettings) -> None:
        self._execute("UPDATE contest SET settings = ?", to_json(settings))

    @property
    def game(self) -> AnyGame:
        return self.arena.settings.series.config().game

    @property
    def deadline(self) -> Timestamp:
        return int(self._value("SELECT deadline FROM contest"))

    def save_deadline(self, deadline: Timestamp) -> None:
        """Also withdraws a request for the final."""
        self._execute("UPDATE contest SET deadline = ?, final_requested = 0", deadline)

    def stage(self, now: Timestamp) -> Stage:
        finished = self._value("SELECT standings IS NOT NULL FROM finals WHERE NOT discarded")
        if finished is not None:
            return "finished" if finished else "final"
        return "open" if now < self.deadline else "closed"

    def house_bots(self) -> list[BotVersion]:
        uploaded = set(self.database.column("SELECT version FROM uploads"))
        return sorted((one for one in self.arena.versions() if one.id not in uploaded), key=lambda one: one.id)

    def reset_ratings(self) -> None:
        self._execute("UPDATE versions SET rating = ?, deviation = ?", NEWCOMER.rating, NEWCOMER.deviation)

    @property
    def pace(self) -> float | None:
        """The seconds from one game's end to the next, of late; None before a game has been timed."""
        seconds = self._value("SELECT pace FROM contest WHERE timed_games")
        return None if seconds is None else float(seconds)

    def add_to_pace(self, seconds: float) -> None:
        sql = "UPDATE contest SET pace = pace + (? - pace) / (timed_games + 1), timed_games = min(timed_games + 1, ?)"
        self._execute(sql, seconds, _PACE_GAMES)

    def outdate_games(self) -> None:
        """The games so far then count neither for the pace nor for `current_games`."""
        self._execute("UPDATE contest SET timed_games = 0, outdated_games = ?", self.arena.games)

    def current_games(self, version: BotVersion) -> int:
        """How many it has played in the ladder with the present limits and rules."""
        sql = "SELECT count(*) FROM entries WHERE version = ? AND game > (SELECT outdated_games FROM contest)"
        return int(self._value(sql, version.id))

    # Links

    @property
    def organiser_token(self) -> str:
        return str(self._value("SELECT organiser_token FROM contest"))

    @property
    def spectator_token(self) -> str:
        return str(self._value("SELECT spectator_token FROM contest"))

    def renew_own_tokens(self) -> None:
        self._execute("UPDATE contest SET organiser_token = ?, spectator_token = ?", new_token(), new_token())

    @property
    def address(self) -> str:
        """What links begin with: the setting `url`, or else where the pages were last served."""
        return (self.settings.url or str(self._value("SELECT served_at FROM contest"))).rstrip("/")

    def save_served_address(self, address: str) -> None:
        self._execute("UPDATE contest SET served_at = ?", address)

    def visitor(self, token: str) -> Visitor | None:
        given = token.lower().encode(errors="replace")
        if secrets.compare_digest(given, self.organiser_token.encode()):
            return Visitor(is_organiser=True)
        if secrets.compare_digest(given, self.spectator_token.encode()):
            return Visitor()
        return next((Visitor(entrant) for entrant in self._entrants("WHERE token = ?", given.decode())), None)

    # Entrants

    def entrants(self) -> list[Entrant]:
        """In the order of their invitation."""
        return self._entrants("WHERE NOT removed ORDER BY id")

    def entrant(self, number: int) -> Entrant:
        return self._entrants("WHERE id = ?", number)[0]

    def _entrants(self, clauses: str, *parameters: object) -> list[Entrant]:
        rows = self._execute(f"SELECT * FROM entrants {clauses}", *parameters)
        return [
            Entrant(number, name, self.database.decode(listed, ListedPerson), token, bool(excluded), bool(removed))
            for number, name, listed, token, excluded, removed in rows
        ]

    def add_entrant(self, name: str, listed: ListedPerson) -> Entrant:
        sql = "INSERT INTO entrants (name, listed, token) VALUES (?, ?, ?)"
        return self.entrant(self._execute(sql, name, to_json(listed), new_token()).lastrowid or 0)

    def save_entrant(self, entrant: Entrant) -> None:
        sql = "UPDATE entrants SET name = ?, listed = ?, token = ?, excluded = ?, removed = ? WHERE id = ?"
        listed = to_json(entrant.listed)
        self._execute(sql, entrant.name, listed, entrant.token, entrant.excluded, entrant.removed, entrant.id)

    # Uploads

    def uploads(self, entrant: int) -> list[Upload]:
        """Latest first, without those that were deleted."""
        return self._uploads(f"FROM uploads WHERE entrant = ? AND {_KEPT} ORDER BY number DESC", entrant)

    def upload(self, number: int) -> Upload:
        return self._uploads("FROM uploads WHERE id = ?", number)[0]

    def find_upload(self, number: int) -> Upload | None:
        return next(iter(self._uploads("FROM uploads WHERE id = ?", number)), None)

    def _uploads(self, clauses: str, *parameters: object) -> list[Upload]:
        return [self._upload(*row) for row in self._execute(f"{_UPLOADS} {clauses}", *parameters).fetchall()]

    def _upload(self, *row: Any) -> Upload:
        *head, reason, version = row
        cells: list[Any] = [*head, reason and self.database.decode(reason, Text), version]
        return Upload(*cells)

    def add_upload(self, entrant: int, digest: str, file_name: str, size: int, now: Timestamp) -> Upload:
        number = self._value("SELECT count(*) + 1 FROM uploads WHERE entrant = ?", entrant)
        sql = "INSERT INTO uploads (entrant, number, digest, file_name, bytes, arrived) VALUES (?, ?, ?, ?, ?, ?)"
        return self.upload(self._execute(sql, entrant, number, digest, file_name, size, now).lastrowid or 0)

    def save_state(self, upload: Upload, state: UploadState, reason: Text | None = None, pause: float = 0) -> None:
        """`pause` is how many seconds must pass before a queued upload is tried again."""
        sql = "UPDATE uploads SET state = ?, reason = ?, retry_at = ? WHERE id = ?"
        self._execute(sql, state, reason and to_json(reason), time.time() + pause if pause else 0, upload.id)

    def mark_deleted(self, upload: Upload) -> None:
        """The row stays for its number and its games. The same files may come again as a new version."""
        emptied = "digest = id, bytes = 0, built_bytes = 0, logs = NULL, reason = NULL"
        self._execute(f"UPDATE uploads SET state = 'deleted', {emptied} WHERE id = ?", upload.id)

    def logs(self, upload: Upload) -> UploadLogs:
        return self.database.decode(self._value("SELECT logs FROM uploads WHERE id = ?", upload.id) or "{}", UploadLogs)

    def save_logs(self, upload: Upload, logs: UploadLogs, built_bytes: int = 0) -> None:
        sql = "UPDATE uploads SET logs = ?, built_bytes = ? WHERE id = ?"
        self._execute(sql, to_json(logs), built_bytes, upload.id)

    def save_version(self, upload: Upload, version: BotVersion) -> None:
        self._execute("UPDATE uploads SET version = ? WHERE id = ?", version.id, upload.id)

    def ladder_uploads(self) -> dict[str, int]:
        """The id of the upload behind each bot's label in the ladder. A label stays when its entrant is renamed."""
        in_ladder = "SELECT name, uploads.id FROM versions JOIN uploads ON version = versions.id"
        return dict(self._execute(in_ladder).fetchall())

    def stored_bytes(self, entrant: int) -> int:
        sql = "SELECT total(bytes + built_bytes + coalesce(length(logs), 0)) FROM uploads WHERE entrant = ?"
        return int(self._value(sql, entrant))

    def upload_path(self, entrant: int, digest: str) -> Path:
        return self.folder / "uploads" / f"{entrant}-{digest}"

    def built_path(self, upload: Upload) -> Path:
        return self.folder / "bots" / str(upload.id)

    def trial_path(self, upload: Upload) -> Path:
        return self.folder / "trials" / f"{upload.id}.json.gz"

    # Choices

    def add_choice(self, entrant: int, upload: Upload | None, now: Timestamp, *, uploaded: bool) -> None:
        self._execute("INSERT INTO choices VALUES (NULL, ?, ?, ?, ?)", entrant, upload and upload.id, now, uploaded)

    def upload_times(self, entrant: int, after: Timestamp) -> list[Timestamp]:
        sql = "SELECT made FROM choices WHERE entrant = ? AND uploaded AND made > ? ORDER BY made"
        return self.database.column(sql, entrant, after)

    def choices(self, entrant: int) -> list[Upload]:
        """The uploads that the entrant chose before the deadline, the latest choice first."""
        order = "GROUP BY upload ORDER BY max(choices.id) DESC"
        return self._uploads(f"{_COUNTED} AND choices.entrant = ? AND {_KEPT} {order}", entrant)

    def entry(self, entrant: int) -> Upload | None:
        """The entrant's active version."""
        return next((upload for upload in self.choices(entrant) if upload.state == "good"), None)

    def choices_after(self, moment: Timestamp) -> int:
        return int(self._value("SELECT count(*) FROM choices WHERE upload AND made > ?", moment))

    # The queue

    def queue(self) -> list[Upload]:
        """All uploads without a verdict, but for those of excluded entrants, oldest first."""
        included = "entrant IN (SELECT id FROM entrants WHERE NOT excluded)"
        return self._uploads(f"FROM uploads WHERE {_PENDING} AND {included} ORDER BY id")

    def next_in_queue(self) -> Upload | None:
        """Entrants take turns. Each has one upload checked at a time, but their latest need not wait for that."""
        paused = set(self.database.column("SELECT id FROM uploads WHERE retry_at > ?", time.time()))
        queue = self.queue()
        busy = Counter(upload.entrant for upload in queue if upload.state != "queued")
        latest = {upload.entrant: upload for upload in queue}
        waiting = [
            upload
            for upload in queue
            if upload.state == "queued" and upload.id not in paused
            if busy[upload.entrant] < 1 + (upload is latest[upload.entrant])
        ]
        last = f"SELECT coalesce(max(id), 0) FROM uploads WHERE entrant = ? AND NOT {_PENDING}"
        return min(waiting, key=lambda one: (busy[one.entrant], self._value(last, one.entrant)), default=None)

    def start_afresh(self) -> None:
        """Queues what an earlier service left unfinished, and forgets its problems."""
        self._execute(f"UPDATE uploads SET state = 'queued', reason = NULL, retry_at = 0 WHERE {_PENDING}")
        self._execute("DELETE FROM problems")

    # The final

    @property
    def final_requested(self) -> bool:
        return bool(self._value("SELECT final_requested FROM contest"))

    def request_final(self) -> None:
        self._execute("UPDATE contest SET final_requested = 1")

    def final(self) -> Final | None:
        row = self._execute("SELECT * FROM finals WHERE NOT discarded").fetchone()
        if row is None:
            return None
        number, began, plan, entries, scheduled, played, standings, _ = row
        decode = self.database.decode
        ratings = decode(standings, list[TournamentStanding]) if standings else None
        return Final(
            number, began, decode(plan, TournamentPlan), decode(entries, dict[str, int]), scheduled, played, ratings
        )

    def add_final(self, plan: TournamentPlan, entries: dict[str, int], scheduled: int, now: Timestamp) -> None:
        sql = "INSERT INTO finals (began, plan, entries, scheduled) VALUES (?, ?, ?, ?)"
        self._execute(sql, now, to_json(plan), to_json(entries), scheduled)

    def save_progress(self, final: Final, played: int, standings: Sequence[TournamentStanding] | None = None) -> bool:
        """False if that final has been discarded."""
        sql = "UPDATE finals SET played = ?, standings = ? WHERE id = ? AND NOT discarded"
        return bool(self._execute(sql, played, standings and to_json(standings), final.id).rowcount)

    def discard_final(self) -> None:
        self._execute("UPDATE finals SET discarded = 1")
        self._execute("UPDATE contest SET final_requested = 0")

    def final_folder(self, final: Final) -> Path:
        return self.folder / "finals" / str(final.id)

    def earlier_plans(self) -> list[TournamentPlan]:
        return [self.database.decode(plan, TournamentPlan) for plan in self.database.column("SELECT plan FROM finals")]

    # Problems

    def problems(self, *topics: str) -> list[Text]:
        """Of these topics, or of all."""
        rows = self._execute("SELECT topic, text FROM problems")
        return [self.database.decode(text, Text) for topic, text in rows if topic in topics or not topics]

    def save_problem(self, topic: str, text: Text | None) -> None:
        if text:
            self._execute("REPLACE INTO problems VALUES (?, ?)", topic, to_json(text))
        elif self._value("SELECT 1 FROM problems WHERE topic = ?", topic):
            self._execute("DELETE FROM problems WHERE topic = ?", topic)


@contextmanager
def open_contest(folder: Path, create: bool = False) -> Iterator[Contest]:
    """Unlike in an arena, every commit reaches the disk: an upload that was acknowledged survives a power cut."""
    missing = Refused(f"there is no contest in {folder}; begin one with: spielleiter contest new")
    if not create and not (folder / CONTEST_DATABASE).is_file():
        raise missing
    with LeagueDatabase.open(folder / CONTEST_DATABASE, MIGRATIONS) as database:
        contest = Contest(database)
        if not (create or contest.has_begun):
            raise missing
        yield contest
