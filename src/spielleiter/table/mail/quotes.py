"""Telling a reply's new text from what it quotes, and from what may be either."""

import re
from collections.abc import Callable

from msgspec import Struct

from spielleiter.table.mail.attributions import (
    LOOKAHEAD,
    Attribution,
    Certainty,
    attribution_apart,
    attribution_at,
    has_address,
    is_rule,
)
from spielleiter.table.mail.press import PRESS, ended_press

# The Bat! puts the author's initials before the mark.
_QUOTED = re.compile(r"\s*+(?:[>＞]|(?!PS)[A-ZÄÖÜ]{2}>+(?: |$))")
_BAR = re.compile(r"\s*+[|│¦] ?")
# These are quote marks only below an attribution.
_OTHER_MARK = re.compile(r"\s*+[|│¦:»›\]](?: |$)")
_GREETING = re.compile(r"\s*(?:hallo|hello|hi|hey|moin|servus|liebe\w?|dear|guten)\b[\w ]{0,30}[,!]?\s*", re.IGNORECASE)
_MEMO = re.compile(r"\s*+(?:partie|spiel|land|macht|game|power) ?:", re.IGNORECASE)
_POINTS_DOWN = re.compile(r"\b(?:unten\w*|below|inline|im (?:text|zitat)|s\. ?u)\b", re.IGNORECASE)
_LEAST_INDENT = 2
_WRAPPED_FROM = 68


class MailLine(Struct):
    text: str
    # For a line of HTML, what its markup says.
    quoted: Certainty = Certainty.NEW


class Unquoted(Struct, frozen=True):
    """A mail's text without its quotes."""

    text: str = ""
    # The passages that may be quoted or new, and `text` with those passages in their places.
    doubtful: str = ""
    with_doubtful: str = ""
    # Whether each of them is more likely quoted than new.
    is_likely_quoted: bool = True


def has_quote_marks(lines: list[MailLine]) -> bool:
    return any(line.quoted or _QUOTED.match(line.text) for line in lines)


def without_quotes(lines: list[MailLine], subject: str = "") -> Unquoted:
    """New text below a marked quote stays; everything below an unmarked one goes. Press is left as it is."""
    lines = _Quotes(lines, subject).lines

    def text(shows: Callable[[Certainty], bool]) -> str:
        shown = "\n".join(line.text.rstrip() if shows(line.quoted) else "" for line in lines)
        return re.sub(r"\n{4,}", "\n\n\n", shown).strip("\n")

    return Unquoted(
        text(lambda quoted: quoted == Certainty.NEW),
        text(lambda quoted: Certainty.NEW < quoted < Certainty.CERTAIN),
        text(lambda quoted: quoted < Certainty.CERTAIN),
        all(line.quoted != Certainty.POSSIBLE or not line.text.strip() for line in lines),
    )


class _Quotes:
    """Walks down a mail once, and sets `quoted` for each of `lines`."""

    def __init__(self, lines: list[MailLine], subject: str) -> None:
        press = ended_press([line.text for line in lines])
        in_press = {index for start, end in press.items() for index in range(start, end)}
        self.lines = [
            MailLine(piece, line.quoted)
            for index, line in enumerate(lines)
            for piece in ([line.text] if index in in_press else attribution_apart(line.text))
        ]
        self._markup = [line.quoted for line in self.lines]
        self._press_ends = ended_press([line.text for line in self.lines])
        self._subject = subject
        # The least certainty of all lines from here on, below a line that may be an attribution.
        self._floor = Certainty.NEW
        self._has_new_text = self._points_down = self._in_open_press = self._has_attributed_quote = False
        index = 0
        while index < len(self.lines):
            index = self._step(index)

    def _step(self, index: int) -> int:
        """Decides on the passage that begins here, and returns where the next one begins."""
        line = self.lines[index]
        if not line.text.strip():
            self._in_open_press &= index > 0 and _is_bare_press_heading(self.lines[index - 1].text)
            return index + 1
        if line.quoted == Certainty.CERTAIN or (_QUOTED.match(line.text) and not line.text.endswith(" >>>")):
            is_press = self._in_open_press and not line.quoted
            return self._mark(index, index + 1, Certainty.POSSIBLE if is_press else Certainty.CERTAIN)
        if self._may_be_wrapped_quote(index):
            return self._mark(index, index + 1, Certainty.POSSIBLE)
        if not line.quoted and PRESS.match(line.text):
            return self._press(index)
        window = [each.text for each in self.lines[index : index + LOOKAHEAD]]
        if attribution := attribution_at(window, self._subject):
            return self._attributed(index, attribution)
        if _BAR.match(line.text):
            return self._barred(index)
        if not line.quoted and not is_rule(line.text):
            self._has_new_text |= not (_GREETING.fullmatch(line.text[:100]) or _MEMO.match(line.text))
            self._points_down |= bool(_POINTS_DOWN.search(line.text))
        return self._mark(index, index + 1, Certainty.NEW)

    def _may_be_wrapped_quote(self, index: int) -> bool:
        """Some programs wrap a long quoted line and leave its end unmarked."""
        around = [line.text for line in self.lines[max(0, index - 1) : index + 2 : 2]]
        return index > 0 and len(around) == 2 and len(around[0]) >= _WRAPPED_FROM and all(map(_QUOTED.match, around))

    def _mark(self, start: int, end: int, certainty: Certainty) -> int:
        for line in self.lines[start:end]:
            line.quoted = max(line.quoted, certainty, self._floor)
        return end

    def _press(self, index: int) -> int:
        end = self._press_ends.get(index)
        # An end mark that stands in a quote ends nothing.
        end = end if end is not None and not self._markup[end] else None
        self._has_new_text, self._in_open_press = True, end is None
        quote = self._unmarked_quote_in(index, end or index)
        for number in range(index, (end or index) + 1):
            if number == quote:
                self._floor = self._floor or Certainty.POSSIBLE
            self.lines[number].quoted = self._floor
        return (end or index) + 1

    def _unmarked_quote_in(self, start: int, end: int) -> int | None:
        """Where a quote may begin below the first paragraph of press, so that the end mark would be quoted too."""
        for index in range(start + 3 - (not _is_bare_press_heading(self.lines[start].text)), end):
            if self.lines[index - 1].text.strip() or not self.lines[index].text.strip():
                continue
            window = [each.text for each in self.lines[index : index + LOOKAHEAD]]
            found = attribution_at(window, self._subject)
            if found and found.certainty == Certainty.CERTAIN and any(map(has_address, window[: found.lines + 1])):
                return index
        return None

    def _barred(self, index: int) -> int:
        """Lines that begin with `|` are a table if they have further bars, and else an unattributed quote."""
        end = self._run_end(index, lambda each: bool(_BAR.match(self.lines[each].text)))
        if self._in_open_press or self._is_table(index, end):
            self._has_new_text = True
            return self._mark(index, end, Certainty.NEW)
        for line in self.lines[index:end]:
            line.text = _BAR.sub("", line.text, count=1)
        return self._mark(index, end, Certainty.CERTAIN if self._has_attributed_quote else Certainty.LIKELY)

    def _is_table(self, start: int, end: int) -> bool:
        rows = [line.text.strip(" |│¦") and line.text.strip()[1:] for line in self.lines[start:end]]
        return all("|" in row or "│" in row for row in rows if row)

    def _attributed(self, index: int, attribution: Attribution) -> int:
        after, certainty = min(index + attribution.lines, len(self.lines)), attribution.certainty
        if self._markup[index]:
            # Apple Mail writes the attribution inside the quote.
            if certainty == Certainty.POSSIBLE:
                return self._mark(index, after, certainty)
            return self._mark(index, self._run_end(index, lambda each: bool(self._markup[each])), Certainty.CERTAIN)
        first = self._run_end(after, lambda each: False, with_blanks=True)
        if end := self._marked_end(first, certainty):
            self._has_attributed_quote, self._in_open_press = True, False
            self._mark(first, end, Certainty.CERTAIN)
            self._mark(index, after, attribution.own_certainty)
            return end
        if self._in_open_press and not any(has_address(line.text) for line in self.lines[index:after]):
            return self._mark(index, after, Certainty.NEW)
        if first == len(self.lines):
            return self._mark(index, first, certainty)
        # If what follows is admitted as new text, it must no longer stand under this line.
        self._mark(index, after, max(certainty, attribution.own_certainty))
        return self._unmarked(index, after, first, certainty)

    def _marked_end(self, first: int, certainty: Certainty) -> int | None:
        """The end of the quote that begins here, if it is marked by signs or by markup."""
        if first == len(self.lines):
            return None
        if self._markup[first] and (self._markup[first], certainty) != (Certainty.POSSIBLE, Certainty.POSSIBLE):
            return self._run_end(first, lambda each: bool(self._markup[each]))
        for mark in (_QUOTED, _OTHER_MARK, _BAR):
            end = self._run_end(first, lambda each: bool(mark.match(self.lines[each].text)))  # noqa: B023
            if end > first and (mark is _QUOTED or not self._is_table(first, end)):
                return end
        return None

    def _unmarked(self, index: int, after: int, first: int, certainty: Certainty) -> int:
        """An indented quote ends with its indentation, and any other with the mail."""
        least = _indent(self.lines[index].text) + _LEAST_INDENT
        end = self._run_end(first, lambda each: _indent(self.lines[each].text) >= least, with_blanks=True)
        self._in_open_press = False
        if end > first:
            self._mark(after, end, certainty)
            if end < len(self.lines) and self.lines[end - 1].text.strip():
                self._floor = self._floor or Certainty.POSSIBLE
            return end
        if certainty == Certainty.CERTAIN and self._floor < Certainty.LIKELY:
            if self._has_new_text and not self._points_down:
                return self._mark(after, len(self.lines), certainty)
            # The writer may have deleted the quote and written in its place, or edited it.
            certainty = Certainty.LIKELY
        self._floor = max(self._floor, certainty)
        return after

    def _run_end(self, start: int, belongs: Callable[[int], bool], *, with_blanks: bool = False) -> int:
        for index in range(start, len(self.lines)):
            if not (belongs(index) or (with_blanks and not self.lines[index].text.strip())):
                return index
        return len(self.lines)


def _is_bare_press_heading(line: str) -> bool:
    return bool((found := PRESS.match(line)) and not found[1])


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())
