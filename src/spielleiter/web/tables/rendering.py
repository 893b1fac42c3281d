"""Filling templates. A `Text` comes out in the page's language, and everything is escaped."""

from base64 import b64encode
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment

from spielleiter.core.support.templates import template_environment
from spielleiter.core.text import Language, Text
from spielleiter.table.admin.status import stage
from spielleiter.table.model.table import Table
from spielleiter.table.model.times import DAY, HOUR, MINUTE, brief
from spielleiter.web.tables import messages

STATIC = Path(__file__).parent / "static"


def render(template: str, language: Language, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: Language) -> Environment:
    environment = template_environment(Path(__file__).parent / "templates", language=language)
    environment.globals |= {"T": Text, "stage": stage, "brief": brief, "time_left": time_left}
    environment.filters |= {
        "in_path": lambda name: quote(name, safe=""),
        "as_address": svg_address,
        "capital": lambda text: text[language][:1].upper() + text[language][1:],
        "number": lambda value: number(value, language),
    }
    return environment


def svg_address(svg: str) -> str:
    """For pictures that are secret or stored nowhere. Inside an `<img>`, an SVG can run nothing."""
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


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
