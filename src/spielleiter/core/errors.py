"""The errors that users meet, and help with wording them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

from spielleiter.core.text import Text

__all__ = [
    "BadSetting",
    "Declined",
    "LocalizedError",
    "Refused",
    "UnreadableReply",
    "one_of",
    "printable",
    "quoted",
    "unknown",
]


class Refused(ValueError):
    """An input that cannot be used. The message is one line that names the cause and, if it can, the valid values."""


class LocalizedError(Refused):
    """A refusal in both languages, for what a game master's page can show."""

    def __init__(self, en: str, de: str, /, **values: object) -> None:
        self.text = Text(en, de).format(**values)
        super().__init__(self.text.en)

    @classmethod
    def of(cls, text: Text, /, **values: object) -> Self:
        """The error for a text from a catalogue, with the values filled in."""
        return cls(text.en, text.de, **values)

    def __reduce__(self) -> tuple[type[Refused], tuple[str]]:
        return Refused, (str(self),)  # Workers send their errors to a command, which speaks English.


Declined = LocalizedError  # A released name.


class BadSetting(Refused):
    """A setting, size or number of seats outside its valid values."""


class UnknownName(BadSetting):
    """A name that is not among the valid ones. It keeps them, so that a caller can say where else the name exists."""

    name: object
    valid: list[str]

    @classmethod
    def of(cls, kind: str, name: object, valid: Iterable[str]) -> Self:
        names = list(valid)
        error = cls(unknown(kind, name, names))
        error.name, error.valid = name, names
        return error


class UnreadableReply(Refused):
    """A bot's reply that breaks its protocol."""


def one_of(values: Iterable[object]) -> str:
    """Values as a phrase: `1, 2 or 4`."""
    words = [str(value) for value in values]
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(value: object, limit: int = 60) -> str:
    """Somebody's input, made short and harmless for a one-line message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """The message for a name that is not among the valid ones."""
    names = list(valid)
    close = get_close_matches(str(name)[:100], names, n=1)
    hint = f" (did you mean {close[0]}?)" if close else ""
    return f"unknown {kind} {quoted(name)}{hint}; valid: {', '.join(names) or 'none'}"


def printable(text: str) -> str:
    """Text with its control characters replaced, so that it cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in text)
