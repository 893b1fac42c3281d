"""Separating a mail's password, draw vote and press from its orders."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from spielleiter.core.postal import NO_WAIT
from spielleiter.core.prose.remarks import NamedDraw, declarations
from spielleiter.table.mail.press import LEAD, MAX_PRESS_CHARACTERS, PRESS, PRESS_END

# The game reads each of these lines on its own, which takes time.
_MAX_UNENDED_LINES = 200
_LEADS_ON = (":", ",", "dann", "then")
PASSWORD_LINE = re.compile(LEAD + r"(?:passwor[dt]|kennwort|pw)\s*[:=]\s*(\S+)\s*", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"--$|(?:\w+ ){0,2}(?:gr(?:u|ü|ue)(?:ß|ss)\w{0,2}|lg|vg|mfg|ciao|tschüss|danke|regards|cheers|best|thanks)\b",
    re.IGNORECASE,
)


class MailParts(Struct, frozen=True):
    # The other lines, in their places.
    orders: str
    passwords: list[str]
    press: str
    draw: bool | None
    # The indexes of the lines that cut unended press short, and of the rest of their paragraph.
    after_press: frozenset[int] = frozenset()
    # Whether press was cut at the limit, or had no end mark and other text followed it.
    press_cut: bool = False
    named_draws: Sequence[NamedDraw] = ()


def split_text(text: str, is_order: Callable[[str], bool]) -> MailParts:
    """Press runs to `End press`. Without that it ends with its paragraph, and short of anything that may be secret."""
    written = text.split("\n")
    passwords, numbers, lines = [], [], []
    for number, line in enumerate(" ".join(line.split()) for line in written):
        if found := PASSWORD_LINE.fullmatch(line):
            passwords.append(found[1].rstrip(".,;").lower())
        else:
            numbers.append(number)
            lines.append(line)
    marks = [index for index, line in enumerate(lines) if PRESS.match(line) or PRESS_END.fullmatch(line)]
    for_the_game, articles = set(numbers) - {numbers[mark] for mark in marks}, []
    after_press: set[int] = set()
    unexamined, is_cut = _MAX_UNENDED_LINES, False
    for start, end in pairwise([*marks, len(lines)]):
        if found := PRESS.match(lines[start]):
            article = [found[1] or "", *lines[start + 1 : end]]
            if end == len(lines) or not PRESS_END.fullmatch(lines[end]):
                examined = article[: unexamined + 1]
                paragraph = _paragraph_length(examined)
                unexamined -= min(unexamined, paragraph)
                article = article[: _unended_length(examined, is_order)]
                is_cut |= any(lines[start + len(article) : end])
                rest = range(start + len(article), start + paragraph)
                after_press.update(numbers[each] for each in takewhile(lambda n: not _SIGN_OFF.match(lines[n]), rest))
            for_the_game -= set(numbers[start : start + len(article)])
            articles.append("\n".join(article).strip())
    orders = [line if number in for_the_game else "" for number, line in enumerate(written)]
    declared, press = declarations(orders), "\n\n".join(filter(None, articles))
    return MailParts(
        # The game reads `snw` itself, so only a line that holds nothing but a vote is taken out.
        "\n".join(
            line if rest.strip() or NO_WAIT.search(line) else ""
            for line, rest in zip(orders, declared.lines, strict=True)
        ),
        passwords,
        press[:MAX_PRESS_CHARACTERS],
        declared.draw,
        frozenset(after_press),
        is_cut or len(press) > MAX_PRESS_CHARACTERS,
        declared.named_draws,
    )


def _declares(line: str) -> bool:
    declared = declarations([line])
    return declared.no_wait is not None or declared.draw is not None or bool(declared.named_draws)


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
        if article[index] == "--" or _declares(article[index]):
            return index
    following = _first_filled(article, length)
    leads_on = article[length - 1].endswith(_LEADS_ON) and following < len(article) and is_order(article[following])
    return opening if leads_on else length
