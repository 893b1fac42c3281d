"""The blocks that a report consists of, rendered as plain text or through `templates/report.html`."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Template
from msgspec import Struct

from spielleiter.core.support.templates import template_environment

_WIDTH = 76
_NO_BREAK_SPACE = "\u00a0"
_CITATION = re.compile(r"\((?:Abs\. |¶)[0-9¶, ]+\)")


def _protect_citations(text: str) -> str:
    """Prevent line breaks within a citation such as `(Abs. 8, 9)`."""
    return _CITATION.sub(lambda citation: citation[0].replace(" ", _NO_BREAK_SPACE), text)


def _wrap(text: str, prefix: str = "", indent: int | None = None) -> str:
    hanging = " " * (len(prefix) if indent is None else indent)
    lines = textwrap.fill(
        _protect_citations(text), _WIDTH, initial_indent=prefix, subsequent_indent=hanging, break_on_hyphens=False
    )
    return lines.replace(_NO_BREAK_SPACE, " ")


class Heading(Struct, frozen=True):
    kind = "heading"
    title: str

    def text(self) -> str:
        return f"\n{self.title}\n{'-' * len(self.title)}"


class Paragraph(Struct, frozen=True):
    kind = "paragraph"
    content: str
    highlighted: bool = False

    def text(self) -> str:
        return _wrap(self.content)


class TextDiagram(Struct, frozen=True):
    """Replaces the picture in the plain text report. The HTML report omits it."""

    kind = "text_diagram"
    lines: Sequence[str]

    def text(self) -> str:
        return "\n".join(f"  {line}" for line in self.lines)


class BulletList(Struct, frozen=True):
    kind = "bullet_list"
    items: Sequence[str]

    def text(self) -> str:
        return "\n".join(_wrap(item, "- ") for item in self.items)


class RemarkTable(Struct, frozen=True):
    """A table of names, each with a remark."""

    kind = "remark_table"
    rows: Sequence[tuple[str, str]]

    def text(self) -> str:
        return "\n".join(_wrap(f"{name}: {remark}", "- ") for name, remark in self.rows)


class VoteSummary(Struct, frozen=True):
    """The vote on one move order: its result, the reason, and who voted how."""

    kind = "vote_summary"
    title: str
    passed: bool
    reason: str
    voters: Sequence[tuple[str, str]]

    def text(self) -> str:
        voters = [_wrap(f"{vote}: {names}", "  ", 4) for vote, names in self.voters]
        return "\n".join([_wrap(self.title), _wrap(self.reason, "  "), *voters])


class FigureRow(Struct, frozen=True):
    label: str
    figures: Sequence[str]
    is_total: bool = False


class FigureTable(Struct, frozen=True):
    """A table of numbers. In plain text the labels come last, so that a long name cannot shift a column."""

    kind = "figure_table"
    head: FigureRow
    rows: Sequence[FigureRow]

    def text(self) -> str:
        rows = [self.head, *self.rows]
        widths = [max(map(len, column)) for column in zip(*(row.figures for row in rows), strict=True)]
        cells = ["".join(f"  {figure:>{w}}" for figure, w in zip(row.figures, widths, strict=True)) for row in rows]
        return "\n".join(_wrap(row.label, f"{figures}  ") for figures, row in zip(cells, rows, strict=True))


Block = Heading | Paragraph | TextDiagram | BulletList | RemarkTable | VoteSummary | FigureTable


def as_text(title: str, blocks: Sequence[Block]) -> str:
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *(block.text() for block in blocks)]) + "\n"


def as_html(title: str, blocks: Sequence[Block]) -> str:
    return _protect_citations(_template().render(title=title, blocks=blocks))


@cache
def _template() -> Template:
    return template_environment(Path(__file__).parent / "templates").get_template("report.html")
