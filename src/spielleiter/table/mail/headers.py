"""Parsing a mail and its headers: sender, subject, auto-replies and DMARC. A malformed header never raises."""

import codecs
import re
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from hashlib import sha256
from itertools import count

from spielleiter.core.errors import printable
from spielleiter.core.support.files import MEBIBYTE, decode_text
from spielleiter.table.mail.body import clean
from spielleiter.table.model.addresses import normal_address

MAX_MAIL_BYTES = 10 * MEBIBYTE
MAX_PARTS = 500
# A mail of the largest size has some 140,000 lines of attachment.
_MAX_LINES = 200_000
_MAX_MULTIPARTS = 20
_MULTIPART = re.compile(rb"(?im)^content-type:\s{0,80}multipart/")
_MAX_HEADER_CHARACTERS = 4000
_MAX_SUBJECT_CHARACTERS = 300
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()]|\([^()]*+\))*+\)')
# A word is an address unless it is part of the name before `<`.
_MAILBOX = re.compile(r"[^\s<>,;:\[\]()']++(?:'[^\s<>,;:]++)?+(?![^<>,;(\"]*+<)")
_DMARC = re.compile(r"\s*dmarc\s*(?:/\s*\d+\s*)?=\s*(\w+)")
_FROM_THIS_HOST = re.compile(r"\s*from\s+\S+\s+\((?:localhost\S*\s+)?\[(?:127\.0\.0\.1|(?:IPv6:)?::1)\]")
_AUTOMATIC_SUBJECT = re.compile(
    r"(?:automatische antwort|automatic reply|auto(?:matic)?[- ]?(?:reply|response)|abwesenheitsnotiz|abwesend"
    r"|out of (?:the )?office(?: autoreply)?|auto|undeliverable|unzustellbar|gelesen|read)\s*:",
    re.IGNORECASE,
)


def digest(raw: bytes) -> str:
    """The same for a mail on the server and for its copy in a file."""
    return sha256(raw.replace(b"\r\n", b"\n").strip()).hexdigest()


def parse(raw: bytes, *, headers_only: bool = False) -> Message:
    """Also reads a mail that an editor has saved, in any Unicode encoding with a byte order mark."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        raw = decode_text(raw).encode()
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    if headers_only:
        raw = re.split(rb"\n\r?\n", raw[: MEBIBYTE // 4], maxsplit=1)[0] + b"\n\n"
    elif max(raw.count(b"\n"), raw.count(b"\r")) > _MAX_LINES or len(_MULTIPART.findall(raw)) > _MAX_MULTIPARTS:
        raise ValueError("too many lines, or parts within parts")
    parts = count(1)

    def new_part() -> Message:
        if next(parts) > MAX_PARTS:
            raise ValueError("too many parts")
        return _Part()

    return BytesParser(new_part).parsebytes(raw, headersonly=headers_only)


class _Part(Message):
    def set_raw(self, name: str, value: str) -> None:
        # The library takes quadratic time over a long list of parameters.
        super().set_raw(name, value[:_MAX_HEADER_CHARACTERS])


def _values(message: Message, name: str) -> list[str]:
    found = [value for key, value in message.raw_items() if key.lower() == name]
    return [" ".join(decode_text(value.encode("utf-8", "surrogateescape")).split()) for value in found]


def _value(message: Message, name: str) -> str:
    return next(iter(_values(message, name)), "")


def subject(message: Message) -> str:
    def words(run: re.Match[str]) -> str:
        try:
            parts = decode_header(run[0])
        except (HeaderParseError, ValueError):
            return run[0]
        return "".join(part if isinstance(part, str) else decode_text(part, charset) for part, charset in parts)

    encoded = r"=\?[^?\s]+\?[qQbB]\?[^?]*\?="
    text = re.sub(rf"{encoded}(?:\s*{encoded})*", words, _value(message, "subject"))
    return " ".join(printable(clean(text)).split())[:_MAX_SUBJECT_CHARACTERS]


def sender(message: Message) -> str:
    """The one address in `From`, or nothing if there is none or more than one.

    The library's parsers give up on names that mail programs fail to quote, such as `a@b <a@b>` and `Hans [Diplo]`.
    """
    value = _QUOTED_OR_COMMENT.sub(" ", ", ".join(_values(message, "from")))
    found = {normal_address(address) for address in _MAILBOX.findall(value) if "@" in address}
    return (found.pop() or "") if len(found) == 1 else ""


def message_id(message: Message) -> str | None:
    found = _MESSAGE_ID.search(_value(message, "message-id"))
    return found[0] if found else None


def is_automatic(message: Message) -> bool:
    """An auto-reply, a bounce or a read receipt (RFC 3834, and what programs do instead)."""
    return (
        _without_comments(_value(message, "auto-submitted")).partition(";")[0].strip().lower() not in ("", "no")
        or _value(message, "precedence").lower() in ("auto_reply", "bulk", "junk")
        or any(
            _value(message, name).lower() not in ("", "no")
            for name in ("x-autoreply", "x-autorespond", "x-failed-recipients")
        )
        or _value(message, "return-path").replace(" ", "") == "<>"
        or _value(message, "content-type").lower().startswith("multipart/report")
        or "mailer-daemon" in _value(message, "from").lower()
        or bool(_AUTOMATIC_SUBJECT.match(subject(message)))
    )


def dmarc_results(message: Message, server: str | None = None) -> dict[str, str]:
    """The DMARC results (RFC 8601) of the provider that runs `server`, by the host names that it checks under.

    Without `server`, the provider is that of the topmost `Authentication-Results`. A sender can write any header below
    the provider's own, so only each host's topmost result is taken, and none below the mail's hand-over to them.
    """
    results: dict[str, str] = {}
    has_begun = False
    for name, value in message.raw_items():
        if name.lower() == "received" and has_begun and not _FROM_THIS_HOST.match(value):
            break
        if name.lower() == "authentication-results":
            host, *findings = _without_comments(value).lower().split(";")
            host = next(iter(host.split()), "")
            server = server or host
            if is_host_of(host, server):
                has_begun = True
                if result := next(filter(None, map(_DMARC.match, findings)), None):
                    results.setdefault(host, result[1])
    return results


def is_host_of(host: str, server: str) -> bool:
    """Whether a host belongs to the provider of `server`, as `dmarc.icloud.com` does to that of `bimi.icloud.com`."""
    labels = server.strip().lower().split(".")
    return f".{host}".endswith("." + ".".join(labels[1:] if len(labels) > 2 else labels))


def fails_dmarc(message: Message, server: str | None) -> bool:
    return bool(server) and "fail" in dmarc_results(message, server).values()


def _without_comments(value: str) -> str:
    """Quoted strings stay, but can no longer end a finding."""
    kept, depth, in_quotes = [], 0, False
    for character in re.sub(r"\\.", "_", value):
        if character == '"' and not depth:
            in_quotes = not in_quotes
        elif in_quotes:
            kept.append("_" if character == ";" else character)
        elif character == "(" or (character == ")" and depth):
            depth += 1 if character == "(" else -1
            kept.append(" ")
        elif not depth:
            kept.append(character)
    return "".join(kept)
