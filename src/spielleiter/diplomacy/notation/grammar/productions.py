"""Compiles the productions of a grammar (see `grammar.txt`) into matchers over a line's tokens.

A token may belong to several word classes. Each combination of classes is given one symbol, so that a line is a string
of symbols and a production a regular expression. No production is recursive and every repetition is bounded, so a
match takes constant time.
"""

import re
from collections.abc import Iterator, Mapping

MOST_REPEATS = 24
_PART = re.compile(r'"[^"]+"|\w+:?|[()|?*+&!]')
_REPEATS = {"?": "?", "*": f"{{0,{MOST_REPEATS}}}", "+": f"{{1,{MOST_REPEATS}}}"}
_BUILT_IN = {"ANY": ".", "END": r"\Z"}


def read_productions(text: str) -> dict[str, list[str]]:
    """Split a grammar into the parts of each production, by its name."""
    pieces = re.split(r"(?m)^(\w+) *=", re.sub(r"(?m)^\s*#.*", "", text))
    return {name: _PART.findall(body) for name, body in zip(pieces[1::2], pieces[2::2], strict=True)}


class Matchers(dict[str, re.Pattern[str]]):
    """The matcher of each production or word class, compiled on first use."""

    def __init__(self, productions: Mapping[str, list[str]], symbols: Mapping[str, str]) -> None:
        """`symbols` holds, for each word class, the symbols of the tokens that belong to it."""
        self._productions = productions
        self._symbols = symbols

    def __missing__(self, name: str) -> re.Pattern[str]:
        matcher = self[name] = re.compile(self._name(name, set()), re.DOTALL)
        return matcher

    def _name(self, name: str, labels: set[str]) -> str:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if symbols := self._single(name):
            return f"[{re.escape(''.join(sorted(set(symbols))))}]"
        if name.strip('"') in self._symbols:
            return "(?!)"
        return self._alternatives(iter(self._productions[name]), labels)

    def _single(self, name: str) -> str | None:
        """Return the symbols of a word class, or of a production that only lists classes."""
        if name not in self._productions:
            return self._symbols.get(name.strip('"'))
        parts = self._productions[name]
        listed = [self._single(part) for part in parts[::2]] if set(parts[1::2]) <= {"|"} else [None]
        return None if None in listed else "".join(filter(None, listed))

    def _alternatives(self, parts: Iterator[str], labels: set[str]) -> str:
        """Translate the parts up to the closing bracket."""
        pattern = ""
        for part in parts:
            if part == ")":
                break
            pattern += part if part == "|" else _REPEATS.get(part) or self._item(part, parts, labels)
        return f"(?:{pattern})"

    def _item(self, part: str, parts: Iterator[str], labels: set[str]) -> str:
        if part in ("&", "!"):
            return f"(?{'=' if part == '&' else '!'}{self._item(next(parts), parts, labels)})"
        if part.endswith(":"):
            # A label that occurs several times names its first occurrence.
            opening = "(?:" if part in labels else f"(?P<{part[:-1]}>"
            labels.add(part)
            return f"{opening}{self._item(next(parts), parts, labels)})"
        return self._alternatives(parts, labels) if part == "(" else self._name(part, labels)
