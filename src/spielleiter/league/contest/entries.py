"""Keeps the arena's active versions equal to the entrants' entries."""

from spielleiter.core.support.name_list import unused_name
from spielleiter.league.arena.rating import NEWCOMER
from spielleiter.league.contest.records import Entrant, Upload
from spielleiter.league.contest.store import Contest


def version_name(entrant: Entrant, upload: Upload) -> str:
    return f"{entrant.name} v{upload.number}"


def update_ladder(contest: Contest, entrant_id: int) -> None:
    """Call it in the transaction that may have changed the entry. A version that comes back keeps its own rating."""
    arena, entrant = contest.arena, contest.entrant(entrant_id)
    entry = None if entrant.excluded else contest.entry(entrant.id)
    own = {upload.version for upload in contest.uploads(entrant.id)}
    versions = [version for version in arena.versions() if version.id in own]
    for version in versions:
        arena.set_retired(version.name, entry is None or version.id != entry.version)
    if entry and entry.version is None:
        forerunner = max(versions, key=lambda version: version.retired or float("inf"), default=None)
        skill = forerunner.skill.of_successor() if forerunner else NEWCOMER
        frozen = contest.built_path(entry).relative_to(contest.folder).as_posix()
        label = unused_name(version_name(entrant, entry), contest.ladder_uploads())
        contest.save_version(entry, arena.add(label, entry.file_name, frozen, skill))


def awaited_uploads(contest: Contest) -> list[Upload]:
    """The uploads without a verdict that would become entries if they turned out good. The final waits for them."""
    awaited = []
    for entrant in dict.fromkeys(upload.entrant for upload in contest.queue()):
        for upload in contest.choices(entrant):
            if upload.state == "good":
                break
            if upload.is_pending:
                awaited.append(upload)
    return awaited
