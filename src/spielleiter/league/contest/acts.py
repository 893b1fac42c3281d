"""What the organiser does. Each act may be repeated without harm, and says what it really did."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from spielleiter.core.errors import BadSetting, LocalizedError, Refused, unknown
from spielleiter.core.settings import changed
from spielleiter.core.support.times import HOUR, Timestamp, parse_time, wall_clock, written_wall_clock
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text, joined
from spielleiter.league.arena.store import CONTEST_DATABASE, ArenaSettings
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import awaited_uploads, update_ladder
from spielleiter.league.contest.final import check_field, final_entries
from spielleiter.league.contest.records import Entrant, Upload
from spielleiter.league.contest.roster import present
from spielleiter.league.contest.settings import ContestSettings
from spielleiter.league.contest.status import deadline_text
from spielleiter.league.contest.store import Contest, new_token, open_contest
from spielleiter.league.series.maps import Series
from spielleiter.league.series.record import SeriesRecord, differences
from spielleiter.match.sandbox import is_visible


class FinalInTheWay(LocalizedError):
    """The change can only be made by discarding the final."""


def create_contest(
    folder: Path, settings: ContestSettings, series: Series, house: Sequence[str], deadline: Timestamp
) -> None:
    _check_series(series)
    for name in house:
        if name not in series.config.game.bots:
            raise BadSetting(unknown("built-in bot", name, series.config.game.bots))
    _make_private_folder(folder)
    with open_contest(folder, create=True) as contest, contest.transaction():
        if contest.has_begun:
            raise Refused(f"{folder} already holds a contest; change it with `contest set`, or use another --dir")
        contest.begin(settings, deadline)
        contest.arena.configure(ArenaSettings(SeriesRecord.of(series)))
        for name in dict.fromkeys(house):
            contest.arena.add(name, name, name)


def _check_series(series: Series) -> None:
    config = series.config
    if config.sandbox is None:
        raise BadSetting("uploads always run in the sandbox, so a contest takes no --no-sandbox")
    if None in (config.clock.round, config.clock.start):
        raise BadSetting("a contest needs time limits, or one bot that hangs would stop it")
    if min(map_type.players for map_type in series.map_types) < 2:
        raise BadSetting("a contest needs games of at least two players")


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
            raise FinalInTheWay.of(messages.FINAL_IN_THE_WAY)
        contest.save_settings(settings)


def change_series(contest: Contest, series: Series) -> Text | None:
    """Limits may change until the final; rules and maps only until an entrant's bot has played by them."""
    _check_series(series)
    with contest.transaction():
        settings, new = contest.arena.settings, SeriesRecord.of(series)
        if new == (old := settings.series):
            return None
        uploads = [upload for entrant in contest.entrants() for upload in contest.uploads(entrant.id)]
        has_bots = any(upload.state != "failed" for upload in uploads)
        if other_rules := differences(old.map_values(), new.map_values()):
            if has_bots:
                raise Refused(f"entrants have handed in bots, so the rules and maps are fixed: {other_rules}")
            contest.reset_ratings()
        if contest.final():
            raise FinalInTheWay.of(messages.FINAL_IN_THE_WAY)
        contest.database.save_settings(replace(settings, series=new))
        contest.outdate_games()
    return messages.LIMITS_CHANGED if has_bots else None


def discard_final(contest: Contest, number: int | None) -> list[Text]:
    """Only if it still is that final."""
    with contest.transaction():
        if not ((final := contest.final()) and final.id == number):
            return []
        contest.discard_final()
    return [messages.FINAL_DISCARDED]


def read_deadline(text: str, zone: str, now: Timestamp) -> Timestamp:
    if text.strip().lower() in ("now", "jetzt"):
        return now
    moment, written = parse_time(text, zone), written_wall_clock(text, zone)
    is_local = parse_time(text, "UTC") != parse_time(text, "Etc/GMT+1")
    if is_local and [wall_clock(moment + shift, zone) for shift in (0, HOUR)].count(written) != 1:
        raise LocalizedError.of(messages.CLOCKS_CHANGE, time=written[:16].replace("T", " "), zone=zone)
    return moment


def move_deadline(
    contest: Contest, deadline: Timestamp, now: Timestamp, *, seen: Timestamp | None = None, discard: int | None = None
) -> Text:
    """`seen` is the deadline that the organiser's page showed. `discard` is the final that may be given up for it."""
    with contest.transaction():
        old = contest.deadline
        if deadline == old or (old <= now == deadline):
            stays = messages.DEADLINE_UNCHANGED.format(deadline=deadline_text(contest))
            return joined(" ", [stays, *discard_final(contest, discard)])
        if seen not in (None, old):
            raise LocalizedError.of(messages.DEADLINE_MOVED_MEANWHILE, deadline=deadline_text(contest))
        discarded = discard_final(contest, discard)
        if contest.final():
            raise FinalInTheWay.of(messages.FINAL_IN_THE_WAY)
        contest.save_deadline(deadline)
        for entrant in contest.entrants():
            update_ladder(contest, entrant.id)
        said = [messages.DEADLINE_MOVED.format(deadline=deadline_text(contest))]
        said.append(messages.UPLOADS_OPEN if now < deadline else messages.UPLOADS_CLOSED)
        if late := contest.choices_after(deadline):
            said.append(messages.NOW_LATE.format(n=late))
        return joined(" ", said + discarded)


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
        found = [one for one in entrants if wanted in map(fold, _names_of(one))]
    if len(found) > 1:
        raise Refused(f"{name} may be {' or '.join(f'{one.name}, #{one.id}' for one in found)}; give the # and number")
    if not found:
        raise Refused(unknown("entrant", name, [one.name for one in entrants]))
    return found[0]


def _names_of(entrant: Entrant) -> list[str]:
    """The second Anna is called both "Anna (2)" and Anna."""
    marks = [cell for mark, cell in entrant.listed.marks.items() if mark != "group"]
    return [entrant.name, re.sub(r" \(\d+\)$", "", entrant.name), *marks]


def change_link(contest: Contest, entrant: Entrant, *, renew: bool) -> Text:
    """Revokes the link that `entrant` holds, and with `renew` gives a new one, unless it has changed meanwhile."""
    with contest.transaction():
        current = present(contest, entrant)
        if current.token is None and not renew:
            return messages.ALREADY_REVOKED.format(name=entrant.name)
        if current.token != entrant.token:
            raise LocalizedError.of(messages.LINK_CHANGED_MEANWHILE, name=entrant.name)
        contest.save_entrant(replace(current, token=new_token() if renew else None))
    return (messages.LINK_RENEWED if renew else messages.LINK_REVOKED).format(name=entrant.name)


def set_excluded(contest: Contest, entrant: Entrant, excluded: bool) -> Text:
    with contest.transaction():
        current, final = present(contest, entrant), contest.final()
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
