"""One power's text as the map sees it: which orders and lists it holds, and where each of them stands."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from spielleiter.core.conditions import unclear_tests
from spielleiter.core.postal import Draft
from spielleiter.diplomacy.editor.wording import ListKind, WrittenBranch, written_branches
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.orders import Clause, ParsedOrder
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.notation.grammar.layout import normalized, physical_lines
from spielleiter.diplomacy.notation.grammar.tokens import scan
from spielleiter.diplomacy.notation.grammar.vocabulary import vocabulary_of
from spielleiter.diplomacy.notation.reader import read_mail


class Part(NamedTuple):
    """What one change replaces: a unit's orders, or a list."""

    kind: ListKind | Literal["order"]
    province: str = ""


class Span(NamedTuple):
    """Characters of a line. Lines are numbered from 1."""

    number: int
    start: int
    stop: int


class Submission:
    def __init__(self, draft: Draft, power: str, text: str) -> None:
        self.draft, self.power = draft, power
        self.board: Board = draft.state.board
        self.lines = physical_lines(text)
        self._read_lines = draft.orders_in(power, "\n".join(self.lines)).split("\n")
        self.mail = read_mail(draft.state, power, "\n".join(self._read_lines))
        sheet = self.mail.sheet
        self.orders: dict[Part, list[ParsedOrder]] = defaultdict(list)
        for order in sheet.orders:
            self.orders[Part("order", province_of(order.place))].append(order)
        self.lists: dict[Part, list[Clause]] = defaultdict(list)
        for each in sheet.retreats:
            self.lists[Part("retreat", province_of(each.place))] += each.clauses
        self.lists[Part("general")] += sheet.general_retreats
        self.lists[Part("build")] += sheet.builds
        self.lists[Part("disband")] += sheet.disbands

    def branches(self, part: Part) -> list[WrittenBranch]:
        return written_branches(self.board, self.lists.get(part, ()), self.draft.language)

    def is_known(self, part: Part) -> bool:
        """Whether the map could write this list again without losing any of it."""
        return all(
            each.entries and not any(entry.flaw for entry in each.entries) and not any(unclear_tests(each.condition))
            for each in self.lists.get(part, ())
        )

    def meanings(self) -> dict[Part, object]:
        """What each part says, wherever it stands."""
        orders = {part: [(str(each), each.flaw) for each in listed] for part, listed in self.orders.items()}
        return {**orders, **{part: self.branches(part) for part, clauses in self.lists.items() if clauses}}

    def other_words(self) -> str:
        """The letters and digits that are no part of any order or list, the table's own lines included."""
        left_over = self.mail.left_over(())
        parts = (
            "".join(left_over.get(number, ())) if read else line
            for number, (line, read) in enumerate(zip(self.lines, self._read_lines, strict=True), 1)
        )
        return "".join(filter(str.isalnum, "".join(parts)))

    def numbers(self, part: Part) -> list[int]:
        """The lines on which a part stands."""
        numbers = {order.line for order in self.orders.get(part, ())}
        for clause in self.lists.get(part, ()):
            numbers |= {clause.line, *(self.mail.entry_lines.get(id(entry), clause.line) for entry in clause.entries)}
        retreats = self.mail.sheet.retreats
        numbers |= {each.line for each in retreats if part == Part("retreat", province_of(each.place))}
        return sorted(numbers)

    def typed(self, part: Part) -> str:
        return "\n".join(self.lines[number - 1].strip() for number in self.numbers(part))

    def spans(self, part: Part) -> list[Span]:
        """Where a part stands, at most once for each order, or for each line of a list."""
        if part.kind == "order":
            found = [span for order in self.orders.get(part, ()) for span in self._order_spans(order)]
        else:
            found = [span for number in self.numbers(part) for span in self._list_span(number)]
        return sorted({Span(n, self._as_typed(n, start), self._as_typed(n, stop)) for n, start, stop in found})

    @cached_property
    def _uses(self) -> list[tuple[Span, object]]:
        return [(Span(*piece), item) for line, at, end, item in self.mail.uses for piece in line.pieces(at, end)]

    def _order_spans(self, order: ParsedOrder) -> list[Span]:
        if not order.flaw:
            return [span for span, item in self._uses if item is order]
        # A faulty order runs from its unit to the next mark. With more than one unknown word it may run into prose.
        tokens = scan(vocabulary_of(self.board), self.mail.texts[order.line - 1]).tokens
        used = [span for span, _ in self._uses if span.number == order.line]
        for index, token in enumerate(tokens):
            is_unit = token.is_a("province") and province_of(token.meaning.value) == province_of(order.place)
            if is_unit and not any(span.start <= token.start < span.stop for span in used):
                first = index - bool(index and tokens[index - 1].kind)
                end = next((n for n in range(index, len(tokens)) if tokens[n].is_a(",", ";", "(")), len(tokens))
                is_short = sum(each.is_a("word") for each in tokens[first:end]) <= 1
                return [Span(order.line, tokens[first].start, tokens[end - 1].end)] if is_short else []
        return []

    def _list_span(self, number: int) -> Iterator[Span]:
        """All that was used on the line after its last movement order."""
        on_line = [(span, item) for span, item in self._uses if span.number == number]
        after = max((span.stop for span, item in on_line if isinstance(item, ParsedOrder)), default=0)
        if rest := [span for span, _ in on_line if span.start >= after]:
            yield Span(number, min(span.start for span in rest), max(span.stop for span in rest))

    def _as_typed(self, number: int, offset: int) -> int:
        """The reader counts the characters of the normalized line, which may have more or fewer."""
        line = self.lines[number - 1]
        return bisect_left(range(len(line)), offset, key=lambda length: len(normalized(line[:length])))
