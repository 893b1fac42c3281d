"""Splits a line into words, numbers, marks and swarm names, each with its place in the text as it was written."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from spielleiter.beerace.model.names import Names, normalize
from spielleiter.beerace.notation.vocabulary import NUMBERS
from spielleiter.core.support.umlauts import fold

T = TypeVar("T")
# The key that a `Cursor` sees for any swarm, and the most words that it skips at once.
SWARM = "\0swarm"
LONGEST_RUN = 14
# A line's number, and a start and end within it.
Span = tuple[int, int, int]

_TOKEN = r"[0-9]+(?:[.,:][0-9]+)+|(?<=: )-[0-9]+|(?<=:)-[0-9]+|[0-9]+|[^\W\d]\w*(?:'\w+)?|[-=]>|\.\.+|\S"
_DITTO_MARK = re.compile(r"-?(?:[\"„“”〃]|'')-?[,;|]?")
# Struck-out text, a box without a cross with its word, and the cross itself.
_NOT_MEANT = re.compile(r"~~[^~]{1,200}~~|\[ ?\] ?\w+(?=\s*(?:\[|$))|\[[xX]\]")
_LIST_MARK = re.compile(r"(?:[-+•·◦▪] ?|\(?[0-9]{1,2}[.)] |[a-z]\) |p\.? ?(?:p\.? ?)?s\b\.?:? ?)+", re.IGNORECASE)
# Variation selectors and skin tones, which follow an emoji.
_MODIFIERS = frozenset("\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff")


class RaceToken(Struct, frozen=True):
    # Normalized, and then folded for comparing.
    text: str
    key: str
    # The swarm that it names.
    swarm: str | None
    is_word: bool
    follows_space: bool
    line: int
    start: int
    end: int

    @property
    def number(self) -> int | None:
        digits = self.key.removeprefix("-")
        return int(self.key) if digits.isascii() and digits.isdigit() and len(digits) < 10 else NUMBERS.get(self.key)


Tokens = Sequence[RaceToken]


def tokenize(line: str, number: int, names: Names) -> list[RaceToken]:
    """Return the line's tokens, without the bullet or number of a list and without what is struck out."""
    if "~~" in line or ("[" in line and not line.rstrip().endswith("]")):
        line = _NOT_MEANT.sub(lambda found: " " * len(found[0]), line)
    text, places = _normalized(line)
    pattern = _pattern(names)
    mark = None if names.swarms.pattern.match(text) else _LIST_MARK.match(text)
    return [
        RaceToken(
            found[0],
            "..." if found[0].startswith("..") else fold(found[0]),
            names.swarms.find(found[0]) if found[1] else None,
            found[1] is not None or found[0][0].isalnum(),
            found.start() == 0 or text[found.start() - 1] == " ",
            number,
            places[found.start()][0] if places else found.start(),
            places[found.end() - 1][1] if places else found.end(),
        )
        for found in pattern.finditer(text, mark.end() if mark else 0)
        if found[0] not in _MODIFIERS
    ]


@lru_cache(maxsize=32)
def _pattern(names: Names) -> re.Pattern[str]:
    return re.compile(f"({names.swarms.pattern.pattern})|{_TOKEN}", re.IGNORECASE)


def _normalized(line: str) -> tuple[str, list[tuple[int, int]]]:
    """Return the normalized line and, if that differs, where each of its characters comes from."""
    if "''" not in line and normalize(line) == line:
        return line, []
    words, places = [], []
    for found in re.finditer(r"\S+", line):
        if word := "dito" if _DITTO_MARK.fullmatch(found[0]) else normalize(found[0]):
            exact = [(index, index + 1) for index in range(*found.span())]
            places += [*(exact if word == found[0] else [found.span()] * len(word)), found.span()]
            words.append(word)
    return " ".join(words), places


def is_list_mark(text: str) -> bool:
    return bool(_LIST_MARK.fullmatch(f"{text} "))


def text_of(tokens: Tokens) -> str:
    return "".join(" " * token.follows_space + token.text for token in tokens).strip()


def keys_of(tokens: Tokens) -> set[str]:
    """Return the words and marks other than swarm names."""
    return {token.key for token in tokens if not token.swarm}


def spans_of(tokens: Tokens) -> tuple[Span, ...]:
    return tuple((token.line, token.start, token.end) for token in tokens)


class Cursor:
    """A place in a line, from which a parser takes tokens. `keys` ends with an empty one."""

    def __init__(self, tokens: Tokens, keys: Sequence[str], start: int) -> None:
        self._tokens, self._keys = tokens, keys
        self._start = self.index = start

    def _attempt(self, production: Callable[[], T | None]) -> T | None:
        start = self.index
        found = production()
        self.index = start if found is None else self.index
        return found

    def _peek(self, offset: int = 0) -> RaceToken | None:
        index = self.index + offset
        return self._tokens[index] if self._start <= index < len(self._tokens) else None

    def _key(self, offset: int = 0) -> str:
        index = self.index + offset
        return self._keys[index] if self._start <= index < len(self._keys) else ""

    def _take(self, keys: Collection[str]) -> str:
        key = self._keys[self.index]
        if key not in keys:
            return ""
        self.index += 1
        return key

    def _swarm(self) -> str | None:
        token = self._peek()
        self.index += bool(token and token.swarm)
        return token.swarm if token else None

    def _skip(self, keys: Collection[str]) -> bool:
        start = self.index
        while self._keys[self.index] in keys and self.index - start < LONGEST_RUN:
            self.index += 1
        return self.index > start

    def _said(self) -> set[str]:
        """The words of the order so far."""
        return set(self._keys[self._start : self.index])
