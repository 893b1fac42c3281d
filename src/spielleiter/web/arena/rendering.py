"""Renders the arena's templates, and defines their filters."""

import time
from functools import cache
from pathlib import Path

from jinja2 import Environment

from spielleiter.core.registry import load_game
from spielleiter.core.settings import shown_values
from spielleiter.core.support.templates import template_environment
from spielleiter.league.series.record import SeriesRecord
from spielleiter.web.arena.charts import percent

_HERE = Path(__file__).parent
STATIC = _HERE / "static"


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = template_environment(_HERE / "templates", STATIC)
    environment.filters |= {
        "number": _number,
        "moment": _local_time,
        "facts": _describe_settings,
        "short": _short,
        "percent": percent,
    }
    return environment


def _number(value: float, digits: int = 0) -> str:
    return f"{round(value, digits):,}".removesuffix(".0")


def _local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _short(name: str, most: int = 26) -> str:
    """Keeps the end of a long name, since that is where paths differ."""
    return name if len(name) <= most else f"…{name[1 - most :]}"


def _describe_settings(settings: SeriesRecord) -> list[str]:
    game = load_game(settings.game)
    profile = game.profiles.named.get(settings.profile)
    defaults = shown_values(profile) if profile else {}
    changes = {name: value for name, value in settings.shown_rules().items() if defaults.get(name, value) != value}
    words = {True: "on", False: "off"}
    return [
        game.title.en,
        f"profile {settings.profile}",
        *(f"{name.replace('_', ' ')} {words[to] if isinstance(to, bool) else to}" for name, to in changes.items()),
        "alone" if settings.players == [1] else f"{', '.join(map(str, settings.players))} players",
        *([", ".join(f"{size}×{size}" for size in settings.sizes)] if settings.sizes else []),
        f"seed {settings.seed}",
        *(["sandbox"] if settings.sandbox else []),
    ]
