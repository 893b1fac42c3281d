"""Extracting a mail's text from its MIME parts and charsets."""

import re
from email.message import Message

from msgspec import Struct

from spielleiter.core.support.files import MEBIBYTE, decode_text, plain_spacing
from spielleiter.table.mail.markup import Rendered, render_html
from spielleiter.table.mail.quotes import MailLine, Unquoted, has_quote_marks, without_quotes

MAX_TEXT_CHARACTERS = MEBIBYTE
_MAX_LINES_AND_TAGS = 20_000
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_NO_ORDERS_IN = (*_SIGNATURES, "application/pgp-keys", "text/vcard", "text/x-vcard")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200c-\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff]")


class TooLong(ValueError):
    pass


class MailBody(Struct, frozen=True):
    written: Unquoted = Unquoted()
    # The text of a lone `.txt` attachment.
    attached: str = ""
    # Whether some part could not be read, and might hold orders.
    has_attachment: bool = False

    def with_attached(self, text: str) -> str:
        """The attachment comes first, since nothing counts below the text's signature."""
        return f"{self.attached}\n\n{text}".strip("\n")

    @property
    def text(self) -> str:
        """The most likely text, for a mail that no game can be asked about."""
        written = self.written
        return self.with_attached(written.text if written.is_likely_quoted and written.text else written.with_doubtful)


def read_parts(message: Message, subject: str) -> MailBody:
    reader = _PartReader(subject)
    written = without_quotes(reader.read(message).lines, subject)
    files = reader.text_files
    attached = clean(reader.decoded(files[0], None)).strip() if len(files) == 1 and not reader.has_other_files else ""
    return MailBody(written, attached, reader.has_other_files or bool(files))


def clean(text: str) -> str:
    """With plain spaces and newlines, and without characters that cannot be seen or stored."""
    return _INVISIBLE.sub("", re.sub("[\x0b\x0c\x85\u2028\u2029]", "\n", plain_spacing(text)))


class _PartReader:
    def __init__(self, subject: str) -> None:
        self._subject = subject
        self.text_files: list[Message] = []
        self.has_other_files = False
        # Of all parts so far, with their markup and quotes.
        self._characters = self._lines_and_tags = 0

    def read(self, part: Message) -> Rendered:
        kind = part.get_content_type()
        if part.get_content_maintype() == "multipart":
            if not part.is_multipart():
                raise ValueError("a multipart mail without parts")
            children = [self.read(child) for child in part.get_payload() if isinstance(child, Message)]
            if kind == "multipart/alternative":
                return self._best_alternative(children)
            lines = [line for child in children for line in child.lines]
            return Rendered(lines, any(child.has_struck_text for child in children))
        is_text_file = (part.get_filename() or "").lower().endswith(".txt")
        if is_text_file or part.get_content_disposition() == "attachment" or kind not in ("text/plain", "text/html"):
            self._note_file(part, is_text_file or kind == "text/plain")
            return Rendered([])
        text = clean(self.decoded(part, "us-ascii"))
        if kind == "text/html":
            page = render_html(text)
            lines = [MailLine(piece, line.quoted) for line in page.lines for piece in clean(line.text).split("\n")]
            return Rendered(lines, page.has_struck_text)
        if str(part.get_param("format", "")).lower() == "flowed":
            text = _unwrapped(text, str(part.get_param("delsp", "")).lower() == "yes")
        return Rendered([MailLine(line) for line in text.split("\n")])

    def _note_file(self, part: Message, is_text: bool) -> None:
        is_embedded = (
            part.get_content_maintype() == "image"
            and part["Content-ID"]
            and part.get_content_disposition() != "attachment"
        )
        if is_text:
            self.text_files.append(part)
        elif part.get_content_type() not in _NO_ORDERS_IN and not is_embedded:
            self.has_other_files = True

    def decoded(self, part: Message, default_charset: str | None) -> str:
        payload = part.get_payload(decode=True)
        text = decode_text(payload if isinstance(payload, bytes) else b"", part.get_content_charset(default_charset))
        if part.get_content_type() == "text/html":
            # Pasted pictures make up most of a large page.
            text = re.sub(r"data:image/[\w.+-]+;base64,[\w+/=\s]+", "", text)
        self._characters += len(text)
        if self._characters > MAX_TEXT_CHARACTERS:
            raise TooLong
        self._lines_and_tags += clean(text).count("\n") + text.count("<")
        if self._lines_and_tags > _MAX_LINES_AND_TAGS:
            raise TooLong
        return text

    def _best_alternative(self, parts: list[Rendered]) -> Rendered:
        """The first, usually plain one, unless another shows more of what counts, or it has lost its line breaks."""
        texts = [without_quotes(part.lines, self._subject) for part in parts]
        lengths = [sum(bool(line.strip()) for line in text.with_doubtful.split("\n")) for text in texts]

        def merits(index: int) -> tuple[bool, ...]:
            part = parts[index]
            return (
                part.has_struck_text,
                bool(texts[index].doubtful) and any(line.quoted for line in part.lines),
                has_quote_marks(part.lines),
                lengths[index] > 0 and 2 * lengths[index] >= max(lengths),
            )

        return parts[max(range(len(parts)), key=merits)] if parts else Rendered([])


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
