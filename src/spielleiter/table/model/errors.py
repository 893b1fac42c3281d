"""Refusals in both languages, since the game master's page shows them too."""

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.text import Language, Text


class GameMissing(LocalizedError):
    """The package of a table's game is not installed. Its mail waits until it is."""


def wording(error: Refused) -> Text:
    return error.text if isinstance(error, LocalizedError) else Text.same(str(error))


def sentence(error: Refused, language: Language) -> str:
    text = wording(error)[language]
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
