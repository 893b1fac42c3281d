"""The Jinja environment for every page and report."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from spielleiter.core.text import Language, Text

__all__ = ["template_environment"]


def template_environment(*folders: Path, language: Language = "en") -> Environment:
    """Return an environment that escapes values except in `.txt` templates and raises on unknown names.

    A `Text` value is rendered in `language`.
    """
    environment = Environment(
        loader=FileSystemLoader(folders),
        autoescape=lambda name: not (name or "").endswith(".txt"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value[language] if isinstance(value, Text) else value,
    )
    environment.globals["language"] = language
    return environment
