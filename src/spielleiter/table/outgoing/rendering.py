"""Renders the HTML parts of mails and reports from `templates/`."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from spielleiter.core.text import Language

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, language: Language, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


@cache
def _environment(language: Language) -> "Environment":
    # Imported late, since most ticks write no HTML.
    from spielleiter.core.support.templates import template_environment

    environment = template_environment(Path(__file__).parent / "templates", language=language)
    environment.globals |= {"paragraphs": _paragraphs, "split_at": _split_at}
    return environment


def _paragraphs(text: str) -> list[list[str]]:
    """Each paragraph, split at its indented lines."""
    return [part.split("\n  ") for part in re.split(r"\n{2,}", text.strip()) if part]


def _split_at(text: str, separators: Sequence[str]) -> list[str]:
    """The separators are kept as pieces of their own."""
    return re.split(f"({'|'.join(map(re.escape, separators))})", text)
