"""The templates of the league's pages, and their filters. Numbers and times appear in the reader's format."""

import re
import time
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from spielleiter.core.postal import Postal
from spielleiter.core.protocol.failures import CAUSES, failure_text
from spielleiter.core.registry import load_game
from spielleiter.core.settings import Setting, settings_of, shown_values
from spielleiter.core.support.templates import template_environment
from spielleiter.core.text import Language, Text, joined
from spielleiter.league.series.record import SeriesRecord
from spielleiter.web.arena import messages
from spielleiter.web.arena.charts import percent, rating_axis

_HERE = Path(__file__).parent
STATIC = _HERE / "static"
_GERMAN_MARKS = str.maketrans(",.", ".,")
_TIME_FORMAT = Text("%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M")
_PER_CENT = Text("%", "\N{NO-BREAK SPACE}%")


def render(template: str, language: Language, /, **values: object) -> str:
    return league_environment(language).get_template(template).render(values)


@cache
def league_environment(language: Language, *folders: Path) -> Environment:
    """Templates in `folders` may import the macros in `league/`, and use these filters and the texts `L`."""
    environment = template_environment(*folders, _HERE / "templates", STATIC, language=language)
    environment.globals |= {"T": Text, "L": messages, "rating_axis": rating_axis, "seat_title": _seat_title}
    environment.filters |= {
        "number": partial(_number, language),
        "share": partial(_share, language),
        "moment": lambda seconds: time.strftime(_TIME_FORMAT[language], time.localtime(seconds)),
        "name": _wrappable,
        "cause": CAUSES.__getitem__,
        "failure_text": lambda failure, game_name: failure_text(failure, load_game(game_name)),
        "facts": partial(_describe_settings, language),
        "percent": percent,
    }
    return environment


def _number(language: Language, value: float, digits: int = 0) -> str:
    written = f"{round(value, digits) + 0:,}".removesuffix(".0")
    return written.translate(_GERMAN_MARKS) if language == "de" else written


def _share(language: Language, value: float, digits: int = 0) -> str:
    return _number(language, 100 * value, digits) + _PER_CENT[language]


def _wrappable(name: str) -> Markup:
    """Names are never cut, since they may differ anywhere. A long one breaks best after a part of a path."""
    return Markup("<wbr>").join(re.split(r"(?<=[/_])", name))


def _seat_title(game_name: str, seat: str) -> Text:
    game = load_game(game_name)
    return game.seat_title(seat) if isinstance(game, Postal) else Text.same(seat)


def _describe_settings(language: Language, settings: SeriesRecord) -> list[Text]:
    game = load_game(settings.game)
    profile = game.profiles.named.get(settings.profile)
    defaults, declared = shown_values(profile) if profile else {}, settings_of(game.profiles.declaration)
    rules = [
        _describe_rule(language, declared[name], value)
        for name, value in settings.shown_rules().items()
        if defaults.get(name, value) != value
    ]
    players = joined(messages.OR, (Text.same(str(count)) for count in settings.players))
    boards = [
        messages.ALONE if settings.players == [1] else messages.N_PLAYERS.format(n=players),
        *([Text.same(", ".join(f"{size}×{size}" for size in settings.sizes))] if settings.sizes else []),
        *([messages.SANDBOX] if settings.sandbox else []),
    ]
    # A profile of one's own is named by its file.
    named = messages.PROFILE.format(name=Path(settings.profile).name)
    return [game.title, named, *rules, *boards]


def _describe_rule(language: Language, rule: Setting, value: object) -> Text:
    if value is None or isinstance(value, bool):
        written = {True: messages.YES, False: messages.NO, None: messages.UNSET}[value][language]
    elif isinstance(value, int | float):
        # Years are among the numbers, and take no separator.
        written = _number(language, value, 6) if isinstance(value, float) or value > 9999 else str(value)
    else:
        written = rule.words.get(str(value), Text.same(str(value)))[language]
    return Text.same(f"{rule.help[language].partition(';')[0]}: {written}")
