"""The state of a contest, an entrant or an upload, in words."""

import shutil

from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.support.times import HOUR, MINUTE, Timestamp, local_time, long_date
from spielleiter.core.text import Text, joined
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import awaited_uploads
from spielleiter.league.contest.final import final_size
from spielleiter.league.contest.records import Entrant, Upload
from spielleiter.league.contest.store import Contest

_SPARE_MEBIBYTES = 100


def deadline_text(contest: Contest) -> Text:
    zone = contest.settings.timezone
    offset = f"{local_time(contest.deadline, zone):%z}"
    return Text.same("{date} ({zone}, UTC{hours}:{minutes})").format(
        date=long_date(contest.deadline, zone), zone=zone, hours=offset[:3], minutes=offset[3:5]
    )


def stage_text(contest: Contest, now: Timestamp) -> Text:
    stage, final = contest.stage(now), contest.final()
    if final:
        said = messages.FINAL_STOPPED if stage == "final" and contest.problems("games") else messages.STAGES[stage]
        return said.format(played=final.played, scheduled=final.scheduled)
    if stage == "closed" and (contest.final_requested or contest.settings.auto_final):
        awaited = awaited_uploads(contest)
        return messages.FINAL_WAITS.format(n=len(awaited)) if awaited else messages.FINAL_BEGINS
    return messages.STAGES[stage]


def forecast(contest: Contest, now: Timestamp) -> Text | None:
    """For the organiser: how large the final will be at most and how long it will take, or how long it still takes."""
    final, pace = contest.final(), contest.pace
    if final:
        if final.standings or pace is None or contest.problems("games"):
            return None
        return messages.TIME_LEFT.format(time=_rough_time(pace * (final.scheduled - final.played)))
    states = [entrant_state(contest, entrant) for entrant in contest.entrants() if not entrant.excluded]
    entries = sum(now < contest.deadline or state in ("active", "pending") for state in states)
    if not entries or (bots := entries + len(contest.house_bots())) < 2:
        return None
    size = final_size(contest, bots)
    said = [messages.FINAL_SIZE.format(games=size.games, each=size.games_of_each, entries=entries)]
    said += [] if size.all_meet else [messages.NOT_ALL_MEET]
    said += [
        messages.TIME_UNKNOWN if pace is None else messages.TIME_NEEDED.format(time=_rough_time(pace * size.games))
    ]
    return joined(" ", said)


def _rough_time(seconds: float) -> Text:
    if seconds >= 2 * HOUR:
        return messages.ABOUT_HOURS.format(n=round(seconds / HOUR))
    return messages.ABOUT_MINUTES.format(n=round(seconds / MINUTE)) if seconds >= 2 * MINUTE else messages.A_MOMENT


def upload_text(contest: Contest, upload: Upload) -> Text:
    """For the entrant: the verdict, and which version plays. The causes of our own failures are the organiser's."""
    entry, values = contest.entry(upload.entrant), {"n": upload.number}
    if upload.state == "failed":
        stays = messages.STAYS_ACTIVE.format(n=entry.number) if entry else messages.NONE_ACTIVE
        return joined(" ", [messages.FAILED.format(**values, why=upload.reason), stays])
    if upload.state == "good":
        if contest.entrant(upload.entrant).excluded:
            return messages.GOOD_BUT_EXCLUDED.format(**values)
        if entry and entry.id != upload.id:
            return messages.GOOD_BUT_OTHER.format(**values, other=entry.number)
        return (messages.GOOD_AND_ACTIVE if entry else messages.GOOD_BUT_LATE).format(**values)
    if upload.reason:
        missing = contest.logs(upload).missing
        return messages.HELD_UP.format(**values, why=missing if missing == upload.reason else messages.SERVER_FAULT)
    ahead = sum(other.id < upload.id and other.state == "queued" for other in contest.queue())
    return messages.PENDING[upload.state].format(**values, ahead=ahead)


def entrant_state(contest: Contest, entrant: Entrant) -> str:
    """A key of `messages.ENTRANT_STATES`."""
    if entrant.excluded:
        return "excluded"
    chosen = contest.choices(entrant.id)
    if contest.entry(entrant.id):
        return "active"
    if any(upload.is_pending for upload in chosen):
        return "pending"
    return "no working bot" if chosen else "late" if contest.uploads(entrant.id) else "no upload"


def problems(contest: Contest) -> list[Text]:
    """For the organiser. A full disk is looked for here, since it keeps the others from being stored."""
    free = shutil.disk_usage(contest.folder).free // MEBIBYTE
    return contest.problems() + [messages.DISK_NEARLY_FULL.format(n=free)] * (free < _SPARE_MEBIBYTES)


def held_up(contest: Contest) -> list[Upload]:
    return [upload for upload in contest.queue() if upload.reason]


def held_up_text(contest: Contest, upload: Upload) -> Text:
    name = contest.entrant(upload.entrant).name
    return messages.HELD_UP_FOR_ORGANISER.format(n=upload.number, name=name, why=upload.reason)
