"""The result of reading one power's text, with a record of the words that were used."""

from collections import defaultdict
from collections.abc import Container, Sequence

from msgspec import Struct

from spielleiter.core.text import Text
from spielleiter.diplomacy.model.orders import OrderSheet
from spielleiter.diplomacy.notation.grammar.layout import JoinedLine

_MARKS = " \t,;:.!?|*•·-–—+>"


class ParsedMail(Struct):
    sheet: OrderSheet
    # The lines as they were scanned, with spaces in place of `snw` and the draw vote.
    texts: Sequence[str]
    # The power that stands above the orders.
    named_power: str | None = None
    no_wait: bool | None = None
    disclaimed: bool = False
    # By line number: why two readings remain, and why orders were passed over.
    doubts: dict[int, Text] = {}
    passed_over: dict[int, Text] = {}
    # The numbers of the lines that hold headings, `snw` or a vote.
    headings: set[int] = set()
    declaring: set[int] = set()
    # The numbers of the lines whose prose has made the orders below it conditional, or kept them from counting.
    leading: set[int] = set()
    # The line of each list entry, by its id.
    entry_lines: dict[int, int] = {}
    # Ranges of tokens that were used, each with the order or list entry that it became.
    uses: list[tuple[JoinedLine, int, int, object]] = []

    def use(self, line: JoinedLine, at: int, end: int, item: object = None) -> int:
        """Record that these tokens were used, and return their end. All that is not recorded is left over."""
        if at < end:
            self.uses.append((line, at, end, item))
        return end

    def doubt(self, number: int, why: Text) -> None:
        self.doubts.setdefault(number, why)

    def left_over(self, rejected: Container[int]) -> dict[int, list[str]]:
        """Return the unused parts of each line, by its number. `rejected` holds the ids of items that do not count."""
        used: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for line, at, end, item in self.uses:
            for number, start, stop in () if id(item) in rejected else line.pieces(at, end):
                used[number].append((start, stop))
        return {n: parts for n, text in enumerate(self.texts, 1) if (parts := _unused(text, sorted(used.get(n, ()))))}


def _unused(text: str, used: Sequence[tuple[int, int]]) -> list[str]:
    parts, at = [], 0
    for start, stop in [*used, (len(text), len(text))]:
        part = text[at:start]
        if any(map(str.isalnum, part)):
            part = part.lstrip(_MARKS + ")") if at else part
            parts.append((part.rstrip(" \t,;|(") if start < len(text) else part).strip())
        at = max(at, stop)
    return parts
