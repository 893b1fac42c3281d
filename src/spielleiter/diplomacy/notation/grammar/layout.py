"""How a text is laid out: lines that belong together, and the columns of a table."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from spielleiter.core.support.files import plain_spacing
from spielleiter.diplomacy.notation.grammar.tokens import Token, TokenLine, scan
from spielleiter.diplomacy.notation.grammar.vocabulary import Vocabulary

_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
# Mail programs break lines that are at least this long.
_SHORTEST_WRAPPED = 58
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")


def physical_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text)


def normalized(line: str) -> str:
    return line if line.isascii() else unicodedata.normalize("NFKC", plain_spacing(line).translate(_INVISIBLE))


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


class JoinedLine(TokenLine):
    """A line of the text, joined with those that it was wrapped onto."""

    __slots__ = ("_first", "_starts", "is_table_head")

    def __init__(self, scanned: TokenLine, first: int, starts: Sequence[int]) -> None:
        super().__init__(scanned.vocabulary, scanned.text, scanned.tokens)
        self._first = first
        self._starts = starts
        self.is_table_head = False

    def number(self, at: int) -> int:
        """Return the number of the physical line that holds this token."""
        if len(self._starts) == 1:
            return self._first
        return self._first + bisect_right(self._starts, self.tokens[min(at, self.size - 1)].start) - 1

    def pieces(self, at: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Yield the number of each physical line that these tokens touch, with the range of its characters."""
        start, stop = self.tokens[at].start, self.tokens[end - 1].end
        for number in range(self.number(at), self._first + bisect_right(self._starts, stop - 1)):
            offset = self._starts[number - self._first]
            yield number, max(start - offset, 0), stop - offset


def logical_lines(vocabulary: Vocabulary, texts: Sequence[str]) -> Iterator[JoinedLine]:
    """Yield the lines, with wrapped ones joined and with marks for what a table's columns mean."""
    scanned = [scan(vocabulary, text) for text in texts]
    table: list[_Column] = []
    first = 0
    for after in range(1, len(texts) + 1):
        if after < len(texts) and not table and _is_wrapped(scanned[after - 1], scanned[after]):
            continue
        line, starts = scanned[first], [0]
        if after - first > 1:
            line = scan(vocabulary, " ".join(texts[first:after]))
            starts = list(accumulate((len(text) + 1 for text in texts[first : after - 1]), initial=0))
        head = _columns(line)
        table = head or (table if line.text.strip() else [])
        logical = JoinedLine(_row(line, table) if table and not head else line, first + 1, starts)
        logical.is_table_head = bool(head)
        yield logical
        first = after


def _is_wrapped(line: TokenLine, following: TokenLine) -> bool:
    if not line.size or not following.size:
        return False
    is_long, last = len(line.text.rstrip()) >= _SHORTEST_WRAPPED, line.size - 1
    if following.match("typed_order"):
        return is_long and line.is_a(last, "support", "convoy")
    if line.is_a(last, "."):
        return False
    if following.match("listed_order"):
        return False
    if following.match("goes_on"):
        is_signed = following.is_a(0, "-") and not line.search("awaits_target", max(last - 8, 0))
        return line.is_a(last, "province") and not is_signed
    if line.match("ends_open", last) and line.search("province") and following.match("entry"):
        return is_long or not following.match("order")
    opens_condition = line.search("condition_start")
    if opens_condition and following.find("then", 0) < following.find("condition_start", 0):
        return not line.search("then", opens_condition.start()) or is_long
    if opens_condition and line.is_a(last, ":", "then") and following.match("adjusting"):
        return not line.search("list_heading")
    if line.match("else") and line.size <= 2 and following.match("adjusting"):
        return True
    if following.is_a(0, "centres"):
        return bool(line.search("alphabet"))
    # A sentence that goes on.
    if following.match("statement") or line.is_a(last, ":") or following.is_a(0, "-", "ordinal", "greeting"):
        return False
    if line.is_a(last, "only", "if", "unless") or (line.is_a(last, ",") and following.is_a(0, "only", "if", "unless")):
        return bool(line.search("province"))
    return (
        is_long
        and (line.is_a(last, "word") or following.text.lstrip()[:1].islower())
        and not following.match("condition_start")
    )


class _Column(Struct, frozen=True):
    start: int
    # The mark that its cells leave out: "retreat", "-" before a target, or "(" before a remark.
    mark: str


def _cells(line: TokenLine) -> list[tuple[int, int]]:
    """Return the range of characters of each cell. Bars and tabs set cells apart, and else several spaces do."""
    text = line.text
    divider = "|" if "|" in text else "\t" if "\t" in text else None
    if divider is None:
        return [cell.span() for cell in _SPACED_CELL.finditer(text)]
    ends = list(accumulate(len(cell) + 1 for cell in text.split(divider)))
    return [(start, end - 1) for start, end in zip([0, *ends], ends, strict=False)]


def _columns(line: TokenLine) -> list[_Column]:
    """Return the columns that the line heads, if it is a table's head."""
    if line.size < 2 or not line.match("column_head") or line.search("province") or line.is_a(line.size - 1, ":"):
        return []
    cells = _cells(line)
    heads = [line.only(tokens) for tokens in _by_cell(line, [start for start, _ in cells])]
    if sum(bool(head.match("column_head")) for head in heads) < 2 or line.search("rule_word"):
        return []
    marks = {"retreat_word": "retreat", "target_column": "-", "remark_column": "("}
    return [
        _Column(start, next((mark for name, mark in marks.items() if head.search(name)), ""))
        for (start, _), head in zip(cells, heads, strict=True)
    ]


def _by_cell(line: TokenLine, starts: Sequence[int]) -> list[list[Token]]:
    cells: list[list[Token]] = [[] for _ in starts]
    for token in line.tokens:
        cells[max(bisect_right(starts, token.start) - 1, 0)].append(token)
    return cells


def _row(line: TokenLine, columns: Sequence[_Column]) -> TokenLine:
    """Put the marks that the head stands for before the row's cells."""
    starts = [start for start, _ in _cells(line)]
    if len(starts) < 2:
        return line
    forms, is_spaced = line.vocabulary.forms, "|" not in line.text and "\t" not in line.text
    tokens: list[Token] = []
    for index, (start, cell) in enumerate(zip(starts, _by_cell(line, starts), strict=True)):
        if is_spaced and len(starts) != len(columns):
            index = max(bisect_right(columns, start + 2, key=lambda column: column.start) - 1, 0)
        mark = columns[index].mark if index < len(columns) else ""
        is_last = start == starts[-1] or not line.text[starts[index + 1] if index + 1 < len(starts) else start :].strip(
            "| "
        )
        if not cell or (all(token.is_a("-") for token in cell) and (mark != "-" or is_last)):
            continue
        is_target = cell[0].is_a("province") and bool(tokens) and tokens[-1].is_a("province")
        if mark and tokens and (is_target or mark != "-") and not cell[0].is_a("retreat", "("):
            tokens.append(Token(forms[mark], "", cell[0].start, cell[0].start))
            if mark == "(":
                cell.append(Token(forms[")"], "", cell[-1].end, cell[-1].end))
        tokens += cell
    return line.only(tokens)
