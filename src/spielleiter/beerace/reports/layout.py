"""The parts of a report, each as plain text and as HTML with inline styles, which mail programs keep."""

import html
import re
import textwrap
from collections.abc import Sequence

from msgspec import Struct

_WIDTH = 76
_INK, _MUTED, _RULE, _WAX = "#2b2419", "#6b6252", "#e6dfcf", "#fdf6e0"
_GREEN, _RED = "#2a7544", "#b3372b"
# Cells are styled by attributes where they can be, since some mail programs cut off a large mail.
_TABLE = (
    '<table cellpadding="4" style="border-collapse:collapse;width:100%;margin:0 0 12px;font:inherit;color:inherit">'
)
_GLUE = "\u00a0"
_CITATION = re.compile(r"\((?:Abs\. |¶)[0-9¶, ]+\)")


def _glued(text: str) -> str:
    """No line breaks within `(Abs. 8, 9)`."""
    return _CITATION.sub(lambda citation: citation[0].replace(" ", _GLUE), text)


def _escaped(text: str) -> str:
    return html.escape(_glued(text))


def _wrapped(text: str, lead: str = "", indent: int | None = None) -> str:
    hanging = " " * (len(lead) if indent is None else indent)
    lines = textwrap.fill(_glued(text), _WIDTH, initial_indent=lead, subsequent_indent=hanging, break_on_hyphens=False)
    return lines.replace(_GLUE, " ")


class Heading(Struct, frozen=True):
    title: str

    def text(self) -> str:
        return f"\n{self.title}\n{'-' * len(self.title)}"

    def html(self) -> str:
        style = "font-size:17px;margin:24px 0 8px;padding:0 0 4px;border-bottom:2px solid #f0b429"
        return f'<h3 style="{style}">{_escaped(self.title)}</h3>'


class Paragraph(Struct, frozen=True):
    words: str
    stands_out: bool = False

    def text(self) -> str:
        return _wrapped(self.words)

    def html(self) -> str:
        style = f";padding:10px 12px;background:{_WAX};border-radius:6px;font-weight:bold" if self.stands_out else ""
        return f'<p style="margin:0 0 10px{style}">{_escaped(self.words)}</p>'


class Sketch(Struct, frozen=True):
    """Stands in for a picture in plain text."""

    lines: Sequence[str]

    def text(self) -> str:
        return "\n".join(f"  {line}" for line in self.lines)

    def html(self) -> str:
        return ""


class Bullets(Struct, frozen=True):
    items: Sequence[str]

    def text(self) -> str:
        return "\n".join(_wrapped(item, "- ") for item in self.items)

    def html(self) -> str:
        items = "".join(f"<li>{_escaped(item)}</li>" for item in self.items)
        return f'<ul style="margin:0 0 10px;padding-left:22px">{items}</ul>'


class Pairs(Struct, frozen=True):
    """Names, each with a remark."""

    rows: Sequence[tuple[str, str]]

    def text(self) -> str:
        return "\n".join(_wrapped(f"{name}: {remark}", "- ") for name, remark in self.rows)

    def html(self) -> str:
        rows = "".join(
            f'<tr style="border-bottom:1px solid {_RULE}"><th scope="row" align="left" width="30%">'
            f"{_escaped(name)}</th><td>{_escaped(remark)}</td></tr>"
            for name, remark in self.rows
        )
        return f"{_TABLE}{rows}</table>"


class Verdict(Struct, frozen=True):
    """One vote: what happened, why, and who voted how."""

    title: str
    passed: bool
    reason: str
    voters: Sequence[tuple[str, str]]

    def text(self) -> str:
        voters = [_wrapped(f"{vote}: {names}", "  ", 4) for vote, names in self.voters]
        return "\n".join([_wrapped(self.title), _wrapped(self.reason, "  "), *voters])

    def html(self) -> str:
        colour = _GREEN if self.passed else _RED
        voters = "".join(
            f'<div style="color:{_MUTED};font-size:14px"><b>{_escaped(vote)}:</b> {_escaped(names)}</div>'
            for vote, names in self.voters
        )
        return (
            f'<div style="margin:0 0 12px;padding:2px 0 2px 12px;border-left:4px solid {colour}">'
            f"<div><b>{_escaped(self.title)}</b></div><div>{_escaped(self.reason)}</div>{voters}</div>"
        )


class Row(Struct, frozen=True):
    label: str
    figures: Sequence[str]
    is_total: bool = False


class Figures(Struct, frozen=True):
    """A table whose head is its first row. As text the labels come last, so that no name can shift a column."""

    head: Row
    rows: Sequence[Row]

    def text(self) -> str:
        rows = [self.head, *self.rows]
        widths = [max(map(len, column)) for column in zip(*(row.figures for row in rows), strict=True)]
        leads = ["".join(f"  {figure:>{w}}" for figure, w in zip(row.figures, widths, strict=True)) for row in rows]
        return "\n".join(_wrapped(row.label, f"{lead}  ") for lead, row in zip(leads, rows, strict=True))

    def html(self) -> str:
        head = self._row(self.head, "th", f"background:{_WAX}")
        total = f"border-top:1px solid {_RULE};font-weight:bold"
        rows = "".join(self._row(row, "td", total if row.is_total else "") for row in self.rows)
        return f"{_TABLE}{head}{rows}</table>"

    @staticmethod
    def _row(row: Row, tag: str, style: str) -> str:
        cells = [f'<{tag} align="left">{_escaped(row.label)}</{tag}>']
        for figure in row.figures:
            colour = {"+": _GREEN, "-": _RED}.get(figure[:1])
            look = (
                ' width="13%" style="padding-left:16px"'
                if tag == "th"
                else f' style="color:{colour}"'
                if colour
                else ""
            )
            cells.append(
                f'<{tag} align="right" nowrap{look}>{_escaped(figure)}</{tag}>' if figure else f"<{tag}></{tag}>"
            )
        return f'<tr style="{style}">{"".join(cells)}</tr>' if style else f"<tr>{''.join(cells)}</tr>"


Block = Heading | Paragraph | Sketch | Bullets | Pairs | Verdict | Figures


def as_text(title: str, blocks: Sequence[Block]) -> str:
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *(block.text() for block in blocks)]) + "\n"


def as_html(title: str, blocks: Sequence[Block]) -> str:
    style = (
        f"font:15px/1.45 system-ui,Helvetica,Arial,sans-serif;color:{_INK};background:#fff;max-width:760px;"
        "overflow-wrap:anywhere"
    )
    body = "\n".join(block.html() for block in blocks)
    return f'<div style="{style}">\n<h2 style="font-size:22px;margin:0 0 6px">{_escaped(title)}</h2>\n{body}\n</div>'
