"""Extracting a mail's text from its MIME parts, charsets and HTML."""

import re
from email.message import Message

from msgspec import Struct

from spielleiter.core.support.files import MEBIBYTE, decode_text, plain_spacing
from spielleiter.table.mail.quotes import has_quote_marks, without_quotes

MAX_TEXT_CHARACTERS = MEBIBYTE
_MAX_LINES_AND_TAGS = 20_000
_QUOTE_ELEMENTS = (
    "//blockquote | //*[contains(@class, 'yahoo_quoted') or contains(@class, 'zmail_extra') or @name='quote']"
)
_WINGDINGS = str.maketrans(dict.fromkeys("àè\uf0e0\uf0e8", "->"))
_KEPT_STYLE = re.compile(r"(?<![\w-])(?:display|white-space) ?: ?[a-z-]+", re.IGNORECASE)
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_NO_ORDERS_IN = (*_SIGNATURES, "application/pgp-keys", "text/vcard", "text/x-vcard")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200c-\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff]")


class TooLong(ValueError):
    pass


class MailBody(Struct):
    text: str = ""
    # Whether some part could not be read, and might hold orders.
    has_attachment: bool = False
    # Of all parts so far, with their markup and quotes.
    characters: int = 0
    lines_and_tags: int = 0


def unquoted_text(message: Message) -> MailBody:
    body = MailBody()
    body.text = without_quotes(_text_of(message, body))
    return body


def clean(text: str) -> str:
    """With plain spaces and newlines, and without characters that cannot be seen or stored."""
    return _INVISIBLE.sub("", re.sub("[\x0b\x0c\x85\u2028\u2029]", "\n", plain_spacing(text)))


def _text_of(part: Message, body: MailBody) -> str:
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart":
        if not part.is_multipart():
            raise ValueError("a multipart mail without parts")
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind == "multipart/alternative":
            return _best_alternative([_text_of(child, body) for child in children])
        return "\n".join(filter(None, [_text_of(child, body) for child in children]))
    attached = part.get_content_disposition() == "attachment"
    if attached or kind not in ("text/plain", "text/html"):
        embedded = part.get_content_maintype() == "image" and part["Content-ID"] and not attached
        body.has_attachment |= kind not in _NO_ORDERS_IN and not embedded
        return ""
    payload = part.get_payload(decode=True)
    text = decode_text(payload if isinstance(payload, bytes) else b"", part.get_content_charset())
    if kind == "text/html":
        # Pasted pictures make up most of a large page.
        text = re.sub(r"data:image/[\w.+-]+;base64,[\w+/=\s]+", "", text)
    body.characters += len(text)
    if body.characters > MAX_TEXT_CHARACTERS:
        raise TooLong
    text = clean(text)
    body.lines_and_tags += text.count("\n") + text.count("<")
    if body.lines_and_tags > _MAX_LINES_AND_TAGS:
        raise TooLong
    if kind == "text/html":
        return clean(_from_html(text))
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unwrapped(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _best_alternative(texts: list[str]) -> str:
    """The first, usually plain one, unless only another shows what is quoted, or it has lost its line breaks."""
    if marked := next(filter(has_quote_marks, texts), None):
        return marked
    lengths = [sum(bool(line.strip()) for line in without_quotes(text).split("\n")) for text in texts]
    return next(
        (text for text, length in zip(texts, lengths, strict=True) if 2 * length >= max(lengths) and text.strip()), ""
    )


def _from_html(markup: str) -> str:
    from inscriptis.html_engine import Inscriptis
    from lxml import etree, html  # type: ignore[import-untyped]

    parser = html.HTMLParser(encoding="utf-8")
    tree = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise ValueError("markup that was read only in part")
    if tree is None:
        return ""
    for quote in tree.xpath(_QUOTE_ELEMENTS):
        quote.clear(keep_tail=True)
        quote.tag, quote.text = "div", ">"
    # Outlook turns `-->` into a letter of a font of symbols.
    for symbol in tree.xpath("//*[contains(@style, 'Wingdings') or @face='Wingdings']"):
        symbol.text = (symbol.text or "").translate(_WINGDINGS)
    # The converter would lay out any margin, however huge.
    for element in tree.xpath("//*[@style]"):
        if "line-through" in element.get("style").lower():
            element.tag = "s"
        element.set("style", ";".join(_KEPT_STYLE.findall(element.get("style"))))
    # A grid's cells are read row by row, not laid out side by side; struck-out text is withdrawn.
    for element in tree.xpath("//table | //tr | //td | //th | //ul | //ol | //li"):
        element.tag = "span" if element.tag in ("td", "th") else "div"
        element.tail = " " + (element.tail or "")
    etree.strip_elements(tree, "s", "strike", "del", with_tail=False)
    return "\n".join(line.strip() for line in Inscriptis(tree).get_text().split("\n"))


def _unwrapped(text: str, delete_space: bool) -> str:
    """Joins the lines that `format=flowed` wrapped (RFC 3676)."""
    pieces: list[str] = []
    flows = False
    for line in text.split("\n"):
        quoted = line.startswith(">")
        if flows and not quoted:
            pieces[-1] = pieces[-1][:-1] if delete_space else pieces[-1]
        else:
            pieces.append("\n")
        pieces.append(line.removeprefix(" "))
        flows = not quoted and line.endswith(" ") and line.strip() not in ("", "--")
    return "".join(pieces[1:])
