"""A table's deadline as an iCalendar feed (RFC 5545). It holds only what the home page shows."""

import re
from datetime import UTC, datetime

from spielleiter.core.support.times import Timestamp
from spielleiter.table.model.messages import absence
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.delivery import home_link

FILE_NAME = "deadline.ics"
_LINE_BYTES = 75


def calendar_link(table: Table) -> str:
    return home_link(table) + FILE_NAME


def calendar_of(table: Table) -> bytes:
    """One event, which moves with the deadline. There is none while the game is paused or over."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Spielleiter//Tables//EN", f"X-WR-CALNAME:{_text(table.name)}"]
    lines += ["REFRESH-INTERVAL;VALUE=DURATION:PT1H", "X-PUBLISHED-TTL:PT1H"]
    if not table.row.finished and table.row.paused is None:
        lines += _event(table)
    return b"".join(map(_folded, [*lines, "END:VCALENDAR"]))


def _event(table: Table) -> list[str]:
    row, hours = table.row, table.settings.reminder_hours
    title = _text(absence.EVENT.format(table=table.name, round=table.round_title)[table.language])
    # Every change of the deadline is announced, so the announcements number the event's versions.
    news = table.entries(public_only=True)
    alarm = ["BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{title}", f"TRIGGER:-PT{hours}H", "END:VALARM"]
    return [
        "BEGIN:VEVENT",
        f"UID:{row.created}-{row.id}-{row.round}@spielleiter.invalid",
        f"SEQUENCE:{len(news)}",
        f"DTSTAMP:{_time(news[-1].at if news else row.created)}",
        f"DTSTART:{_time(row.deadline)}",
        f"SUMMARY:{title}",
        f"URL:{home_link(table)}",
        "TRANSP:TRANSPARENT",
        *(alarm if hours else []),
        "END:VEVENT",
    ]


def _time(moment: Timestamp) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", " ".join(text.split()))


def _folded(line: str) -> bytes:
    """Long lines go on after a space, and no character is split."""
    pieces = [b""]
    for character in map(str.encode, line):
        if len(pieces[-1] + character) > _LINE_BYTES:
            pieces.append(b" ")
        pieces[-1] += character
    return b"\r\n".join(pieces) + b"\r\n"
