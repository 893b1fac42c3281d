"""Splits a line into words, numbers, marks and swarm names, each with its place in the text as it was written."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from spielleiter.beerace.model.names import Names, normalize
from spielleiter.beerace.notation.vocabulary import NUMBERS
from spielleiter.core.support.umlauts import fold

# A line's number, and a start and end within it.
Span = tuple[int, int, int]

_TOKEN = r"[0-9]+(?:[.,:][0-9]+)+|(?<=: )-[0-9]+|(?<=:)-[0-9]+|[0-9]+|[^\W\d]\w*(?:'\w+)?|[-=]>|\.\.+|\S"
_DITTO_MARK = re.compile(r"-?(?:[\"„“”〃]|'')-?[,;|]?")
# Struck-out text, a box without a cross with its word, and the cross itself.
_NOT_MEANT = re.compile(r"~~[^~]{1,200}~~|\[ ?\] ?\w+(?=\s*(?:\[|$))|\[[xX]\]")
_LIST_MARK = re.compile(r"(?:[-+•·◦▪] ?|\(?[0-9]{1,2}[.)] |[a-z]\) |p\.? ?(?:p\.? ?)?s\b\.?:? ?)+", re.IGNORECASE)
# Variation selectors and skin tones, which follow an emoji.
_MODIFIERS = frozenset("\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff")


class Token(Struct, frozen=True):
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


Tokens = Sequence[Token]


def tokenize(line: str, number: int, names: Names) -> list[Token]:
    """Return the line's tokens, without the bullet or number of a list and without what is struck out."""
    if "~~" in line or ("[" in line and not line.rstrip().endswith("]")):
        line = _NOT_MEANT.sub(lambda found: " " * len(found[0]), line)
    text, places = _normalized(line)
    pattern = _pattern(names)
    mark = None if names.swarms.pattern.match(text) else _LIST_MARK.match(text)
    return [
        Token(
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
