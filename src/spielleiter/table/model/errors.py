"""Error types, and the text of an error in either language."""

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.text import Language, Text


class GameMissing(LocalizedError):
    """The package of a table's game is not installed. Its mail waits until it is."""


class WrongRound(LocalizedError):
    """Something was meant for another round than the coming one, and nothing of it was taken."""


class TooOften(LocalizedError):
    """A seat has reached a limit on how often it may do something."""


class ServerRefusal(LocalizedError):
    """A mail server was reached, but could not be used."""


def error_text(error: Refused) -> Text:
    return error.text if isinstance(error, LocalizedError) else Text.same(str(error))


def error_sentence(error: Refused, language: Language) -> str:
    text = error_text(error)[language]
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
