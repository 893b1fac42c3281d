"""Parsing and formatting times, and recurring deadlines.

Timestamps are whole seconds since 1970, as precise as IMAP. Deadlines recur by the wall clock of a time zone.
"""

import re
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from spielleiter.core import messages
from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.text import Text

Timestamp = int
Clock = Callable[[], Timestamp]
MINUTE, HOUR, DAY = 60, 3600, 86400
DEFAULT_ZONE = "Europe/Berlin"
_YEARS = range(1971, 3000)
_TIME = r"(?:,? (?:um )?|,)(?P<hour>\d{1,2})(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)? ?(?:uhr|h)?"
_WRITTEN = [
    re.compile(r"(?:[a-z]+\.?,? )?(?P<day>\d{1,2})\. ?(?P<month>\d{1,2})\. ?(?P<year>\d{4}|\d\d)" + _TIME),
    re.compile(r"(?P<year>\d{4})-(?P<month>\d{1,2})-(?P<day>\d{1,2})" + _TIME),
]


def system_clock() -> Timestamp:
    return int(time.time())


@cache
def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        alike = [zone for zone in available_timezones() if zone.lower() == name.lower()]
    if not alike:
        raise LocalizedError.of(messages.UNKNOWN_ZONE, name=quoted(name))
    return ZoneInfo(alike[0])


def parse_time(text: str, zone: str = DEFAULT_ZONE) -> Timestamp:
    """ISO 8601 or `8.1.2027 20:00`. A time without an offset is local to the zone."""
    try:
        written = _written_time(" ".join(text.split()))
    except ValueError:
        raise LocalizedError.of(messages.BAD_TIME, text=quoted(text)) from None
    return int((written if written.tzinfo else written.replace(tzinfo=zone_named(zone))).timestamp())


def _written_time(text: str) -> datetime:
    found = next(filter(None, (form.fullmatch(text.lower()) for form in _WRITTEN)), None)
    if found:
        part = {name: int(value or 0) for name, value in found.groupdict().items()}
        day = datetime(part["year"] + (2000 if part["year"] < 100 else 0), part["month"], part["day"])
        clock = (part["hour"], part["minute"], part["second"])
        written = day + timedelta(1) if clock == (24, 0, 0) else day.replace(day.year, day.month, day.day, *clock)
    elif len(text) > len("2027-01-08"):
        written = datetime.fromisoformat(text.upper())
    else:
        raise ValueError("a day without a time")
    if written.year not in _YEARS:
        raise ValueError("a year out of range")
    return written


def local_time(moment: Timestamp, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, zone_named(zone))


def wall_clock(moment: Timestamp, zone: str) -> str:
    """The local time in the zone, as ISO 8601 without an offset."""
    return local_time(moment, zone).replace(tzinfo=None).isoformat()


def written_wall_clock(text: str, zone: str) -> str:
    """Like `wall_clock`, for a text that `parse_time` accepts. A time that daylight saving skips stays as written."""
    written = _written_time(" ".join(text.split()))
    return wall_clock(int(written.timestamp()), zone) if written.tzinfo else written.replace(microsecond=0).isoformat()


def regular_wall_clock(first: str, period_days: int, zone: str, earliest: Timestamp) -> str:
    """The wall-clock time of `next_regular`, with the time of day of `first` even where daylight saving skips that."""
    day = local_time(next_regular(first, period_days, zone, earliest), zone).date()
    return datetime.combine(day, datetime.fromisoformat(first).time()).isoformat()


def next_regular(first: str, period_days: int, zone: str, earliest: Timestamp) -> Timestamp:
    """Of the deadlines that recur from the wall-clock time `first`, the first that is not before `earliest`."""
    start = datetime.fromisoformat(first).replace(tzinfo=zone_named(zone))
    periods = max(0, (earliest - int(start.timestamp())) // (period_days * DAY) - 1)
    # Adding days to a time with a zone keeps its wall-clock time.
    while (deadline := int((start + timedelta(days=periods * period_days)).timestamp())) < earliest:
        periods += 1
    return deadline


def long_date(moment: Timestamp, zone: str) -> Text:
    at = local_time(moment, zone)
    clock = f"{at:%H:%M:%S}" if at.second else f"{at:%H:%M}"
    month = Text(messages.ENGLISH_MONTHS.split()[at.month - 1], str(at.month))
    weekday = messages.WEEKDAYS[at.weekday()]
    return messages.LONG_DATE.format(weekday=weekday, day=at.day, month=month, year=at.year, clock=clock)


def short_date(moment: Timestamp, zone: str) -> Text:
    return messages.SHORT_DATE.format(at=local_time(moment, zone))
