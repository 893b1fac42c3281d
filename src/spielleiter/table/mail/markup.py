"""Turning a mail's HTML into lines of text, each with what the markup says about its being quoted."""

import re
from typing import Any

from msgspec import Struct

from spielleiter.table.mail.attributions import Certainty
from spielleiter.table.mail.quotes import MailLine

_QUOTE_CONTAINERS = "//*[contains(@class, 'yahoo_quoted') or contains(@class, 'zmail_extra') or @name='quote']"
_WINGDINGS = str.maketrans(dict.fromkeys("àè\uf0e0\uf0e8", "->"))
_KEPT_STYLE = re.compile(r"(?<![\w-])(?:display|white-space) ?: ?[a-z-]+", re.IGNORECASE)
_NO_BORDER = re.compile(r"border(?:-style)? ?: ?(?:none|0|medium)", re.IGNORECASE)
_LEFT_LINE = re.compile(r"border-left ?:[^;]{0,60}solid", re.IGNORECASE)
_SECOND_LINE = "(.//br | .//p | .//div)/following-sibling::node()[normalize-space()]"
# Characters for private use, which carry a quote's bounds through the converter.
_OPEN = {chr(0x10FF00 + certainty): certainty for certainty in Certainty}
_CLOSE = chr(0x10FF10)


class Rendered(Struct, frozen=True):
    lines: list[MailLine]
    # The plain part of the same mail shows such text as if it counted.
    has_struck_text: bool = False


def render_html(markup: str) -> Rendered:
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig
    from lxml import etree, html  # type: ignore[import-untyped]

    parser = html.HTMLParser(encoding="utf-8")
    tree = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise ValueError("markup that was read only in part")
    if tree is None:
        return Rendered([])
    for container in tree.xpath(_QUOTE_CONTAINERS):
        container.clear(keep_tail=True)
        container.tag, container.text = "div", ">"
    # Outlook turns `-->` into a letter of a font of symbols.
    for symbol in tree.xpath("//*[contains(@style, 'Wingdings') or @face='Wingdings']"):
        symbol.text = (symbol.text or "").translate(_WINGDINGS)
    has_struck_text = _remove_struck_text(tree)
    for element in tree.xpath("//div[contains(@style, 'border-left')]"):
        element.tag = "blockquote" if _LEFT_LINE.search(element.get("style")) else "div"
    has_citation = False
    for quote in tree.xpath("//blockquote[not(ancestor::blockquote)]"):
        is_citation = quote.get("type") == "cite" or "quote" in quote.get("class", "")
        # Between the lines of a reply, only the first quote has an attribution.
        _enclose(quote, Certainty.CERTAIN if is_citation and has_citation else _certainty(quote, is_citation))
        has_citation |= is_citation
    for inner in tree.xpath("//blockquote[@type='cite' or contains(@class, 'quote')]"):
        inner.clear(keep_tail=True)
    # The converter would lay out any margin, however huge.
    for element in tree.xpath("//*[@style]"):
        element.set("style", ";".join(_KEPT_STYLE.findall(element.get("style"))))
    for row in tree.xpath("//tr"):
        _mark_cells(row)
    # A grid's cells are read row by row, not laid out side by side.
    for element in tree.xpath("//table | //tr | //td | //th | //ul | //ol | //li | //blockquote"):
        element.tag = "span" if element.tag in ("td", "th") else "div"
        element.tail = " " + (element.tail or "")
    return Rendered(_lines(Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"])).get_text()), has_struck_text)


def _remove_struck_text(tree: Any) -> bool:
    rules = (rule.rpartition("{") for sheet in tree.xpath("//style/text()") for rule in sheet.split("}"))
    classes = {
        name for selector, _, style in rules if "line-through" in style for name in re.findall(r"\.([\w-]+)", selector)
    }
    struck = [
        element
        for element in tree.xpath("//body//*")
        if element.tag in ("s", "strike", "del")
        or "line-through" in element.get("style", "").lower()
        or not classes.isdisjoint(element.get("class", "").split())
    ]
    has_text = any(element.text_content().strip() for element in struck)
    for element in struck:
        # What stood on separate lines stays apart.
        breaks_line = element.tag in ("p", "div", "li", "tr") or element.xpath(".//br | .//div | .//p")
        element.clear(keep_tail=True)
        element.tag = "br" if breaks_line else "span"
    return has_text


def _certainty(quote: Any, is_citation: bool) -> Certainty:
    """Gmail's indent button writes a `blockquote` too, but one without a border."""
    style = quote.get("style", "")
    is_indent = not is_citation and _NO_BORDER.search(style) and not _LEFT_LINE.search(style)
    return Certainty.POSSIBLE if is_indent else Certainty.LIKELY


def _mark_cells(row: Any) -> None:
    """Writes a grid's row as `| a | b |`, so that empty cells keep their place. Tables for layout stay as they are."""
    cells = row.xpath("td | th")
    if len(cells) < 2 or row.xpath(".//table") or cells[0].text_content().strip().endswith(":"):
        return
    if not any(cell.xpath(_SECOND_LINE) for cell in cells):
        for cell in cells:
            for block in cell.xpath(".//p | .//div | .//br"):
                block.tag = "span"
            cell.tail = " | "
        row.text = "| "


def _enclose(quote: Any, certainty: Certainty) -> None:
    opening, closing = quote.makeelement("div"), quote.makeelement("div")
    opening.text, opening.tail, closing.text = chr(0x10FF00 + certainty), quote.text, _CLOSE
    quote.tag, quote.text = "div", None
    quote.insert(0, opening)
    quote.append(closing)


def _lines(text: str) -> list[MailLine]:
    lines, quoted = [], Certainty.NEW
    for line in text.split("\n"):
        if line.strip() == _CLOSE or line.strip() in _OPEN:
            quoted = _OPEN.get(line.strip(), Certainty.NEW)
        else:
            lines.append(MailLine(line.rstrip(), quoted))
    return lines
