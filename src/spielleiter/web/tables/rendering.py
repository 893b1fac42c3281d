"""Renders the pages' templates. A `Text` appears in the page's language, and values are escaped."""

from base64 import b64encode
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment

from spielleiter.core.support.templates import template_environment
from spielleiter.core.support.times import DAY, HOUR, MINUTE, short_date, wall_clock
from spielleiter.core.text import Language, Text
from spielleiter.table.admin.status import stage
from spielleiter.table.model import message_queries
from spielleiter.table.model.messages import absence
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.calendar_feed import calendar_link
from spielleiter.table.submissions.holidays import open_request
from spielleiter.web.tables import messages

STATIC = Path(__file__).parent / "static"


def render(template: str, language: Language, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: Language) -> Environment:
    environment = template_environment(Path(__file__).parent / "templates", language=language)
    environment.globals |= {"T": Text, "stage": stage, "short_date": short_date, "time_left": time_left}
    # For seat_extras.html.
    environment.globals |= {
        "has_messages": lambda table, seat: bool(message_queries.of_player(table.store, seat, 1)),
        "open_request": open_request,
        "calendar_link": calendar_link,
        "wall_clock": wall_clock,
        "absence": absence,
    }
    environment.globals["has_sandbox"] = has_sandbox
    environment.filters |= {
        "quote_path": lambda name: quote(name, safe=""),
        "data_url": svg_data_url,
        "capital": lambda text: text[language][:1].upper() + text[language][1:],
        "number": lambda value: number(value, language),
    }
    return environment


def svg_data_url(svg: str) -> str:
    """A data URL, for pictures that are secret or not stored. Inside an `<img>`, an SVG cannot run scripts."""
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def has_sandbox(table: Table) -> bool:
    editor = table.game.order_editor()
    return editor is not None and editor.has_sandbox


def number(value: float, language: Language) -> str:
    written = f"{value:.2f}".rstrip("0").rstrip(".")
    return written.replace(".", ",") if language == "de" else written


def time_left(table: Table) -> Text:
    """Rounded down, so that nobody believes they have longer than they do."""
    left = table.row.deadline - table.now
    if left >= 2 * DAY:
        return messages.DAYS_LEFT.format(n=left // DAY)
    if left >= 2 * HOUR:
        return messages.HOURS_LEFT.format(n=left // HOUR)
    if left >= 2 * MINUTE:
        return messages.MINUTES_LEFT.format(n=left // MINUTE)
    return messages.SECONDS_LEFT
