"""Separating a mail's password, draw vote and press from its orders."""

import re
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from spielleiter.core.postal import says_no_wait

MAX_PRESS_CHARACTERS = 5000
# The game reads each of these lines on its own, which takes time.
_MAX_UNENDED_LINES = 200
_LEADS_ON = (":", ",", "dann", "then")
_LEAD = r"\s*(?:[-*•]\s*|p\.?\s?s\.?:?\s*)?"
_PASSWORD = re.compile(_LEAD + r"(?:passwor[dt]|kennwort|pw)\s*[:=]\s*(\S+)\s*", re.IGNORECASE)
_DRAW = re.compile(_LEAD + r"(?:remis|unentschieden|draw)(?:\s*[:=]\s*|\s+)(ja|yes|nein|no)[.!\s]*", re.IGNORECASE)
_PRESS = re.compile(_LEAD + r"presse?\s*(?::\s*(.*)|$)", re.IGNORECASE)
_PRESS_END = re.compile(r"\s*(?:ende (?:der )?presse|presse ?ende|end (?:of )?press|endpress)[.\s]*", re.IGNORECASE)


class MailParts(Struct, frozen=True):
    # The other lines, in their places.
    orders: str
    passwords: list[str]
    press: str
    draw: bool | None


def split_text(text: str, is_order: Callable[[str], bool]) -> MailParts:
    """Press runs to `End press`. Without that it ends with its paragraph, and short of anything that may be secret."""
    written = text.split("\n")
    passwords, votes = [], set()
    numbers, lines = [], []
    for number, line in enumerate(" ".join(line.split()) for line in written):
        if found := _PASSWORD.fullmatch(line):
            passwords.append(found[1].rstrip(".,;").lower())
        elif found := _DRAW.fullmatch(line):
            votes.add(found[1].lower() in ("ja", "yes"))
        else:
            numbers.append(number)
            lines.append(line)
    marks = [index for index, line in enumerate(lines) if _PRESS.match(line) or _PRESS_END.fullmatch(line)]
    for_the_game, articles = set(numbers) - {numbers[mark] for mark in marks}, []
    unexamined = _MAX_UNENDED_LINES
    for start, end in pairwise([*marks, len(lines)]):
        if found := _PRESS.match(lines[start]):
            article = [found[1] or "", *lines[start + 1 : end]]
            if end == len(lines) or not _PRESS_END.fullmatch(lines[end]):
                examined = article[: unexamined + 1]
                unexamined -= min(unexamined, _paragraph_length(examined))
                article = article[: _unended_length(examined, is_order)]
            for_the_game -= set(numbers[start : start + len(article)])
            articles.append("\n".join(article).strip())
    return MailParts(
        "\n".join(line if number in for_the_game else "" for number, line in enumerate(written)),
        passwords,
        "\n\n".join(filter(None, articles))[:MAX_PRESS_CHARACTERS],
        all(votes) if votes else None,
    )


def _first_filled(lines: list[str], start: int = 0) -> int:
    return next((index for index in range(start, len(lines)) if lines[index]), len(lines))


def _paragraph_length(article: list[str]) -> int:
    ends = (index for index in range(_first_filled(article) + 1, len(article)) if article[index] in ("", "--"))
    return next(ends, len(article))


def _unended_length(article: list[str], is_order: Callable[[str], bool]) -> int:
    """The lines above an order may be its condition, which no game can tell from prose when it stands alone."""
    first, length = _first_filled(article), _paragraph_length(article)
    opening = first + 1 if 0 < first < length and not article[first].endswith(_LEADS_ON) else 1
    for index in range(1, length):
        if article[index] and is_order(article[index]):
            return min(index, opening)
        if article[index] == "--" or says_no_wait(article[index]):
            return index
    following = _first_filled(article, length)
    leads_on = article[length - 1].endswith(_LEADS_ON) and following < len(article) and is_order(article[following])
    return opening if leads_on else length
