"""The rows of a contest's database."""

from typing import Literal

from msgspec import Struct

from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Text
from spielleiter.league.tournament.results import TournamentStanding
from spielleiter.league.tournament.store import TournamentPlan
from spielleiter.match.result import MatchResult

UploadState = Literal["queued", "building", "trial", "good", "failed", "deleted"]
Stage = Literal["open", "closed", "final", "finished"]


class ListedPerson(Struct, frozen=True):
    """A row of the organiser's list."""

    name: str
    # Every cell, by its header as it was written.
    cells: dict[str, str] = {}
    # Those that tell people of one name apart: "id", "email" and "group".
    marks: dict[str, str] = {}


class Entrant(Struct, frozen=True):
    id: int
    # Unique in the contest: the second Anna is "Anna (2)".
    name: str
    listed: ListedPerson
    # None while the link is revoked.
    token: str | None
    excluded: bool
    # A removed entrant is also excluded, and has no link.
    removed: bool = False


class Upload(Struct, frozen=True):
    """One version of an entrant's bot."""

    id: int
    entrant: int
    # Counted from 1 for each entrant.
    number: int
    digest: str
    file_name: str
    bytes: int
    arrived: Timestamp
    state: UploadState
    # Why it failed or, while it is queued, what on our side holds it up.
    reason: Text | None
    # Its id in the arena, once it has been active.
    version: int | None

    @property
    def is_pending(self) -> bool:
        return self.state in ("queued", "building", "trial")


class UploadLogs(Struct, frozen=True):
    build: str = ""
    trial: MatchResult | None = None
    # What the bot wrote to stderr in its trial game.
    stderr: str = ""
    # A program that the machine lacks. The entrant reads it too, since their bot.toml may have misspelt it.
    missing: Text | None = None
    # What starts the bot, which shows the main file that was chosen.
    command: str = ""


class Final(Struct, frozen=True):
    id: int
    began: Timestamp
    plan: TournamentPlan
    # The id of the upload that plays under each entrant's name.
    entries: dict[str, int]
    scheduled: int
    played: int
    # Best first; None until the last game has been played.
    standings: list[TournamentStanding] | None


class Visitor(Struct, frozen=True):
    """Whoever holds a private link. One who is neither an entrant nor the organiser is a spectator."""

    entrant: Entrant | None = None
    is_organiser: bool = False

    def may_see_private(self, entrant: int | None) -> bool:
        """Whether they may see that entrant's code and logs. None stands for a house bot."""
        return self.is_organiser or (self.entrant is not None and self.entrant.id == entrant)
