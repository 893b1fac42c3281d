"""What the organiser does. Each act may be repeated without harm, and says what it really did."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from spielleiter.core.errors import BadSetting, LocalizedError, Refused, unknown
from spielleiter.core.settings import changed
from spielleiter.core.support.times import Timestamp, parse_time
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text, joined
from spielleiter.league.arena.store import CONTEST_DATABASE, ArenaSettings
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import awaited_uploads, update_ladder
from spielleiter.league.contest.final import check_field, final_entries
from spielleiter.league.contest.records import Entrant, Upload
from spielleiter.league.contest.settings import ContestSettings
from spielleiter.league.contest.status import deadline_text
from spielleiter.league.contest.store import Contest, new_token, open_contest
from spielleiter.league.series.maps import Series
from spielleiter.league.series.record import SeriesRecord
from spielleiter.match.sandbox import is_visible


class FinalInTheWay(LocalizedError):
    """The deadline can only be moved by discarding the final."""


def create_contest(
    folder: Path, settings: ContestSettings, series: Series, house: Sequence[str], deadline: Timestamp
) -> None:
    config = series.config
    if config.sandbox is None:
        raise BadSetting("uploads always run in the sandbox, so a contest takes no --no-sandbox")
    if None in (config.clock.round, config.clock.start):
        raise BadSetting("a contest needs time limits, or one bot that hangs would stop it")
    if min(map_type.players for map_type in series.map_types) < 2:
        raise BadSetting("a contest needs games of at least two players")
    for name in house:
        if name not in config.game.bots:
            raise BadSetting(unknown("built-in bot", name, config.game.bots))
    _make_private_folder(folder)
    with open_contest(folder, create=True) as contest, contest.transaction():
        if contest.has_begun:
            raise Refused(f"{folder} already holds a contest; change it with `contest set`, or use another --dir")
        contest.begin(settings, deadline)
        contest.arena.configure(ArenaSettings(SeriesRecord.of(series)))
        for name in dict.fromkeys(house):
            contest.arena.add(name, name, name)


def check_hidden(folder: Path) -> None:
    if is_visible(folder):
        raise Refused(f"every bot could read {folder}, since the sandbox needs a folder above it; use another --dir")


def _make_private_folder(folder: Path) -> None:
    check_hidden(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not (folder / CONTEST_DATABASE).exists():
            raise Refused(f"{folder} is not empty; a contest needs a folder of its own")
        folder.chmod(0o700)
    except OSError as error:
        raise Refused(f"cannot create the folder {folder}: {error.strerror}") from None


def change_settings(contest: Contest, changes: Mapping[str, object]) -> None:
    with contest.transaction():
        settings = changed(contest.settings, changes)
        if contest.final() and settings.final_games != contest.settings.final_games:
            raise Refused("the final has begun, so its number of games is fixed")
        contest.save_settings(settings)


def read_deadline(text: str, zone: str, now: Timestamp) -> Timestamp:
    return now if text.strip().lower() in ("now", "jetzt") else parse_time(text, zone)


def move_deadline(
    contest: Contest, deadline: Timestamp, now: Timestamp, *, seen: Timestamp | None = None, discard: int | None = None
) -> Text:
    """`seen` is the deadline that the organiser's page showed. `discard` is the final that may be given up for it."""
    with contest.transaction():
        old, final = contest.deadline, contest.final()
        if deadline == old or (old <= now == deadline):
            return messages.DEADLINE_UNCHANGED.format(deadline=deadline_text(contest))
        if seen not in (None, old):
            raise LocalizedError.of(messages.DEADLINE_MOVED_MEANWHILE, deadline=deadline_text(contest))
        if final and discard != final.id:
            raise FinalInTheWay.of(messages.FINAL_IN_THE_WAY)
        contest.discard_final()
        contest.save_deadline(deadline)
        for entrant in contest.entrants():
            update_ladder(contest, entrant.id)
        said = [messages.DEADLINE_MOVED.format(deadline=deadline_text(contest))]
        said.append(messages.UPLOADS_OPEN if now < deadline else messages.UPLOADS_CLOSED)
        if late := contest.choices_after(deadline):
            said.append(messages.NOW_LATE.format(n=late))
        return joined(" ", said + [messages.FINAL_DISCARDED] * bool(final))


def request_final(contest: Contest, now: Timestamp) -> Text:
    with contest.transaction():
        if final := contest.final():
            return messages.FINAL_ALREADY_OVER if final.standings else messages.FINAL_ALREADY_RUNS
        if now < contest.deadline:
            raise LocalizedError.of(messages.FINAL_TOO_EARLY, deadline=deadline_text(contest))
        awaited = awaited_uploads(contest)
        check_field(contest, len(final_entries(contest)) + len(awaited))
        contest.request_final()
    return messages.FINAL_WAITS.format(n=len(awaited)) if awaited else messages.FINAL_BEGINS


def entrant_named(contest: Contest, name: str) -> Entrant:
    """By the name in the contest, or by an address or id of the list. A name that several people bear is refused."""
    entrants, wanted = contest.entrants(), fold(name.strip())
    if name.startswith("#"):
        found = [one for one in entrants if f"#{one.id}" == name]
    else:
        found = [
            one
            for one in entrants
            if wanted in map(fold, [one.name, one.listed.name, *(one.listed.marks.get(m, one.name) for m in _PERSONAL)])
        ]
    if len(found) > 1:
        raise Refused(f"{name} may be {' or '.join(f'{one.name}, #{one.id}' for one in found)}; give the # and number")
    if not found:
        raise Refused(unknown("entrant", name, [one.name for one in entrants]))
    return found[0]


_PERSONAL = ("id", "email")


def change_link(contest: Contest, entrant: Entrant, *, renew: bool) -> Text:
    """Revokes the link that `entrant` holds, and with `renew` gives a new one, unless it has changed meanwhile."""
    with contest.transaction():
        current = contest.entrant(entrant.id)
        if current.token is None and not renew:
            return messages.ALREADY_REVOKED.format(name=entrant.name)
        if current.token != entrant.token:
            raise LocalizedError.of(messages.LINK_CHANGED_MEANWHILE, name=entrant.name)
        contest.save_entrant(replace(current, token=new_token() if renew else None))
    return (messages.LINK_RENEWED if renew else messages.LINK_REVOKED).format(name=entrant.name)


def set_excluded(contest: Contest, entrant: Entrant, excluded: bool) -> Text:
    with contest.transaction():
        current, final = contest.entrant(entrant.id), contest.final()
        if current.excluded == excluded:
            return (messages.ALREADY_EXCLUDED if excluded else messages.NOT_EXCLUDED).format(name=entrant.name)
        contest.save_entrant(replace(current, excluded=excluded))
        update_ladder(contest, entrant.id)
    said = [messages.EXCLUDED if excluded else messages.READMITTED]
    if final and excluded == (entrant.name in final.entries):
        said.append(messages.FINAL_GAMES_STAY if excluded else messages.FINAL_BEGAN_WITHOUT)
    return joined(" ", said).format(name=entrant.name)


def give_up(contest: Contest, upload: Upload) -> Text:
    """Fails an upload that our side cannot check, so that the final need not wait for it."""
    with contest.transaction():
        upload = contest.upload(upload.id)
        if upload.state != "queued" or upload.reason is None:
            raise LocalizedError.of(messages.NOT_HELD_UP, n=upload.number)
        contest.save_state(upload, "failed", messages.GIVEN_UP)
    return messages.GAVE_UP.format(n=upload.number, name=contest.entrant(upload.entrant).name)
