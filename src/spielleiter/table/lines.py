"""The lines of a mail that are meant for the table, not the game: password, draw vote and press."""

import re
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

MAX_PRESS_CHARACTERS = 5000
_LEAD = r"\s*(?:[-*•]\s*|p\.?\s?s\.?:?\s*)?"
_PASSWORD = re.compile(_LEAD + r"(?:passwor[dt]|kennwort|pw)\s*[:=]\s*(\S+)\s*", re.IGNORECASE)
_DRAW = re.compile(_LEAD + r"(?:remis|unentschieden|draw)(?:\s*[:=]\s*|\s+)(ja|yes|nein|no)[.!\s]*", re.IGNORECASE)
_PRESS = re.compile(_LEAD + r"presse?\s*(?::\s*(.*)|$)", re.IGNORECASE)
_PRESS_END = re.compile(r"\s*(?:ende (?:der )?presse|presse ?ende|end (?:of )?press|endpress)[.\s]*", re.IGNORECASE)


class Parts(Struct, frozen=True):
    # The other lines, in their places.
    orders: str
    passwords: list[str]
    press: str
    draw: bool | None


def split_text(text: str, is_order: Callable[[str], bool]) -> Parts:
    """Press runs to `End press`. Without that it ends with its paragraph, or before an order, which is secret."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    marks = [index for index, line in enumerate(lines) if _PRESS.match(line) or _PRESS_END.fullmatch(line)]
    closed = {start for start, end in pairwise(marks) if _PRESS_END.fullmatch(lines[end])}
    orders, passwords, votes = [], [], set()
    articles: list[list[str]] = []
    in_press = has_end = False
    for index, (line, written) in enumerate(zip(lines, text.split("\n"), strict=True)):
        orders.append("")
        if found := _PASSWORD.fullmatch(line):
            passwords.append(found[1].rstrip(".,;").lower())
        elif found := _DRAW.fullmatch(line):
            votes.add(found[1].lower() in ("ja", "yes"))
        elif found := _PRESS.match(line):
            articles.append([found[1] or ""])
            in_press, has_end = True, index in closed
        elif _PRESS_END.fullmatch(line):
            in_press = False
        elif in_press and (has_end or _goes_on(articles[-1], line, is_order)):
            articles[-1].append(line)
        else:
            in_press = False
            orders[-1] = written
    press = "\n\n".join(filter(None, ("\n".join(article).strip() for article in articles)))
    return Parts("\n".join(orders), passwords, press[:MAX_PRESS_CHARACTERS], all(votes) if votes else None)


def _goes_on(article: list[str], line: str, is_order: Callable[[str], bool]) -> bool:
    return line != "--" and not is_order(line) if line else article == [""]
