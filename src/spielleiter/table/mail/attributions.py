"""Recognising the lines that introduce a quote: `On ... wrote:`, a block of header fields, `Original Message`.

They are known by what they hold in every language: an address, a date with a time, the mail's own subject. Known
words are only further evidence.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice, takewhile

from msgspec import Struct

# No more lines than this are looked at, and none that is longer.
LOOKAHEAD = 12
_LONGEST_LINE = 400
_WRAPPED_FROM = 55

_ADDRESS = re.compile(r"[\w\"]@[\w-]++\.\w")
_DATE = re.compile(r"(?<!\d)(?:20\d\d|\d\d?[./-] ?\d\d?[./-] ?\d\d|\d\d?\.? [^\W\d]{3,9}\b)(?!\d)")
_TIME = re.compile(r"(?<![\d.])[012]?\d(?:[:.h]|時|시 )[0-5]\d(?!\d|\.\d\d\d)")
_WROTE = re.compile(
    r"\b(?:schrieb(?:en|st)?|geschrieben|schreibt|zitat von"
    r"|wrote|writes|quoting|écrit|schreef|geschreven|scritto|escribió"
    r"|escreveu|escriure|skrev|skreiv|kirjoitti|kirjutas|nap[ií]sa[lł]\w?|pisze|írta|scris|yazdı|έγραψε|написа\w+"
    r"|пише[тш]?|menulis|viết|rašė|rakstīja|כתב|كتب)\b(?!,)|写道|寫道|작성|書きました|のメール|เขียนว่า",
    re.IGNORECASE,
)
# What a player writes above their own orders, and no mail program above a quote.
_OWN_WORDS = re.compile(
    r"(?<![\w@.<-])(?:zat|deadline|\w{0,6}züge|zugabgabe|abgabe|befehle|orders|moves|stand|runde|round|korrektur"
    r"|nachtrag|update|ich|mir|meine?|hier|bitte|my|here|please)\b(?![@.]\w)",
    re.IGNORECASE,
)
_FEW_WORDS = re.compile(r"(?:[^\s\d,:：–-]++(?:-\w++)? ?){1,6}[:：]")
_OPENING_WORD = re.compile(r"(?:Am|On|Le|Op|El|Il|Em|Den|Dne) (?=(?:[^\W\d]{2,10}\.?,? ){0,2}\d)|(?<=   )\S")
_END_WITHIN_LINE = re.compile(r"@[\w.-]++>(?: [^\W\d]++){0,3} ?: *+(?=\S)")
_WHOLE_ADDRESS = re.compile(r"<?(?<![\w.+-])[\w.+-]++@")
_JOINED_SENDER = re.compile(r"(?:Von|From): ")
# Orders have these marks between their words, and names seldom do.
_ORDER_MARK = re.compile(r"\w(?: [-–] | ?[-=]> ?|: | [SC] )|\w xxx")

_RULE = re.compile(r"[-_=*—–─\s]*+")
_TITLE = re.compile(r"\s*+[-_=—–─]{2,}+\s*+(\w.*?)\s*+[-_=—–─]{2,}+(.*)")
_ORIGINAL = re.compile(
    r"(?:urspr(?:ü|ue|.{1,2})ngliche|original|(?:anfang der )?weitergeleiteten?|(?:begin )?forwarded|reply)[- ]?"
    r"(?:nachricht|mitteilung|e.?mail|daten|message):?"
    r"|(?:message|mensaje|mensagem|messaggio|mesaj|wiadomość) (?:d.)?or[iy]gin\w+|oorspronkelijk bericht",
    re.IGNORECASE,
)
_MESSAGE = re.compile(
    r"nachricht|mess?a[gj]|mensa[gj]|meddel|melding|bericht|viesti|üzenet|wiadomo|[sz]práv|сообщ|повідом|μήνυμα|ileti"
    r"|邮件|郵件|メッセージ|메시지",
    re.IGNORECASE,
)
_FIELD = re.compile(r"[\s*]*+([^\W\d][^:：\d@<*]{0,24}?)[\s*]*+[:：](.*)")
_LABELS = {
    label: kind
    for kind, labels in {
        "from": "von,from,de,van,da,od,fra,från,от,absender",
        "date": "gesendet,gesendet am,sent,datum,date,envoyé,verzonden,enviado,inviato,data,fecha",
        "subject": "betreff,subject,objet,onderwerp,asunto,oggetto",
        "to": "an,to,à,aan,para",
    }.items()
    for label in labels.split(",")
}


class Certainty(IntEnum):
    """How sure it is that some text is quoted."""

    NEW = 0
    POSSIBLE = 1
    LIKELY = 2
    CERTAIN = 3


class Attribution(Struct, frozen=True):
    lines: int
    # That what follows is a quote.
    certainty: Certainty
    says_wrote: bool = False

    @property
    def own_certainty(self) -> Certainty:
        """That its own lines are no new text. One that only may be an attribution may also hold an order."""
        return Certainty.CERTAIN if self.says_wrote or self.certainty > Certainty.POSSIBLE else Certainty.NEW


def attribution_at(lines: Sequence[str], subject: str) -> Attribution | None:
    """The attribution that begins with the first of these lines, if there is one."""
    lines = [line[:_LONGEST_LINE] for line in lines]
    return _title(lines, subject) or _header_block(lines, subject) or _bare_header(lines, subject) or _sentence(lines)


def attribution_apart(line: str) -> list[str]:
    """Splits off an attribution that a mail program has joined to the text before or after it."""
    head = line[: 2 * _LONGEST_LINE]
    if ":" not in head or line.lstrip().startswith(">"):
        return [line]
    if _evidence(head) < 2:
        field = _JOINED_SENDER.search(head) if has_address(head) else None
        start = field.start() if field else 0
        return [line[:start], line[start:]] if _ORDER_MARK.search(head, 0, start) else [line]
    end = found.end() if (found := _END_WITHIN_LINE.search(head)) and not _FIELD.match(head) else len(line)
    starts = (each.start() for each in _OPENING_WORD.finditer(head, 0, end))
    start = next((start for start in starts if _evidence(head[start:end]) >= 2), 0)
    start = start or _end_of_joined_order(head)
    if title := re.search(r"(?<![-\s])\s*+-{4,}+ ?\w[^-]++-{4}", head):
        start, end = title.start(), len(line)
    start = start if line[:start].strip() else 0
    return [piece for piece in (line[:start], line[start:end], line[end:]) if piece]


def _end_of_joined_order(line: str) -> int:
    """Where the first sure part of an attribution begins, if something like an order stands before it, and else 0."""
    signs = (_WHOLE_ADDRESS, _WROTE, _DATE, _TIME)
    start = min((found.start() for sign in signs if (found := sign.search(line))), default=0)
    is_field = (field := _FIELD.match(line)) and (field[1].lower() in _LABELS or not _says_wrote(line))
    return start if not is_field and _ORDER_MARK.search(line, 0, start) else 0


def _says_wrote(text: str) -> bool:
    return bool(_WROTE.search(text))


def has_address(text: str) -> bool:
    return "@" in text and bool(_ADDRESS.search(text))


def _has_moment(text: str) -> bool:
    times = islice(_TIME.finditer(text), 3)
    return any(_DATE.search(f"{text[: each.start()]}|{text[each.end() :]}") for each in times)


def _repeats(subject: str, text: str) -> bool:
    words = re.findall(r"\w{3,}", subject.rpartition(":")[2].lower())[:3]
    return bool(words) and all(word in text.lower() for word in words)


def _evidence(text: str) -> int:
    wrote = _says_wrote(text)
    address = has_address(text)
    # Beside other evidence, a date or a time alone will do.
    moment = bool(_TIME.search(text) or _DATE.search(text)) if wrote or address else _has_moment(text)
    return wrote + address + moment


def _sentence(lines: list[str]) -> Attribution | None:
    """`On <date>, <name> <address> wrote:`, perhaps wrapped over up to three lines."""
    text = lines[0].strip()
    if not (_evidence(text) or text.endswith("<")):
        return None
    length = 1
    while length < min(3, len(lines)) and not _is_closed(text) and _continues(lines[length - 1], lines[length]):
        text, length = f"{text} {lines[length].strip()}", length + 1
    if not _is_closed(text):
        text, length = lines[0].strip(), 1
    evidence, is_own = _evidence(text), bool(_OWN_WORDS.search(text))
    wrote, is_closed = _says_wrote(text), _is_closed(text)
    if not is_closed and (text.endswith((".", "!", "?")) or not (wrote or _has_moment(text))):
        return None
    weight = evidence - (is_own and not wrote) - (not is_closed)
    if weight <= 0:
        return None
    if weight == 1 or is_own:
        # `A Mun - Bur, denn England schrieb:` is more than an attribution.
        wrote &= evidence > 1 or bool(_FEW_WORDS.fullmatch(text))
        is_likely = not is_own and is_closed and wrote
        return Attribution(length, Certainty.LIKELY if is_likely else Certainty.POSSIBLE, wrote)
    return Attribution(length, Certainty.CERTAIN)


def _is_closed(text: str) -> bool:
    # GroupWise writes `>>> <name> <date> >>>`.
    return text.rstrip("*_ ").endswith((":", "：", " >>>"))


def _continues(line: str, following: str) -> bool:
    if not following.strip() or following.lstrip().startswith("> "):
        return False
    begins_anew = _OPENING_WORD.match(following.lstrip()) and _evidence(following) >= 2
    return not begins_anew and bool(len(line) >= _WRAPPED_FROM or line.rstrip().endswith("<") or _evidence(following))


def _title(lines: list[str], subject: str) -> Attribution | None:
    """`--- Original Message ---`, or any words between dashes that have header fields after them."""
    found = _TITLE.match(lines[0])
    title, rest = (found[1], found[2]) if found else (lines[0].strip(" *"), "")
    is_known = _ORIGINAL.fullmatch(title)
    if not found and not is_known:
        return None
    below = next((index for index in range(1, len(lines)) if lines[index].strip()), len(lines))
    following = lines[below:]
    inner = (_header_block(following, subject) or _sentence(following)) if following else None
    if inner and (is_known or inner.certainty == Certainty.CERTAIN):
        return Attribution(below + inner.lines, Certainty.CERTAIN)
    if is_known:
        return Attribution(1, Certainty.CERTAIN)
    if _OWN_WORDS.search(title):
        return None
    fields = list(takewhile(_FIELD.match, following))
    if any("moment" in _field_kinds(line, subject) for line in fields):
        return Attribution(below + len(fields), Certainty.CERTAIN)
    if _says_wrote(title) or _evidence(title + rest) >= 2:
        return Attribution(1, Certainty.CERTAIN)
    if _MESSAGE.search(title) and "PGP" not in title:
        return Attribution(1, Certainty.LIKELY)
    return Attribution(1, Certainty.POSSIBLE) if _evidence(title + rest) else None


def _bare_header(lines: list[str], subject: str) -> Attribution | None:
    """A sender, a date and further down the subject, each on its own line, as Lotus Notes writes them."""
    if not has_address(lines[0]) or not _has_moment(" ".join(lines[:2])) or any(map(_is_closed, lines[:2])):
        return None
    end = next((index for index in range(2, len(lines)) if _repeats(subject, lines[index])), None)
    return Attribution(end + 1, Certainty.LIKELY) if end else None


def _header_block(lines: list[str], subject: str) -> Attribution | None:
    """Fields such as `From:`, `Sent:` and `Subject:`. A line between two of them may be empty or a wrapped value."""
    fields: list[set[str]] = []
    length = 0
    for index, line in enumerate(lines):
        if kinds := _field_kinds(line, subject):
            fields.append(kinds)
            length = index + 1
        elif fields and index == length and _FIELD.match(line):
            length += 1
        elif not fields or index - length >= 2:
            break
    if len(fields) < 2:
        return None
    kinds = set().union(*fields)
    addresses = sum("address" in field for field in fields)
    is_labelled = "from" in kinds and ("date" in kinds or {"to", "subject"} <= kinds)
    has_sender = addresses > 0 or "from" in kinds
    signs = min(addresses, 2) + ("from" in kinds) + ("moment" in kinds) + ("repeats subject" in kinds)
    if is_labelled or (signs >= 3 and kinds & {"moment", "repeats subject"}):
        return Attribution(length, Certainty.CERTAIN)
    if ("moment" in kinds and has_sender) or {"dated", "repeats subject"} <= kinds:
        is_long = sum(bool(_FIELD.match(line)) for line in lines[:length]) >= 3
        return Attribution(length, Certainty.LIKELY if is_long else Certainty.POSSIBLE)
    return None


def _field_kinds(line: str, subject: str) -> set[str]:
    """What a line `Label: value` has of a header field."""
    if not (found := _FIELD.match(line)) or (_OWN_WORDS.search(found[1])):
        return set()
    label, value = found[1].lower(), found[2]
    signs = {
        _LABELS.get(label, ""): label in _LABELS,
        "address": has_address(value),
        "moment": _has_moment(value),
        "dated": bool(_DATE.search(value)) and not _repeats(subject, value),
        "repeats subject": _repeats(subject, value),
    }
    return {kind for kind, is_there in signs.items() if is_there}


def is_rule(line: str) -> bool:
    """Whether the line is empty or only separates, as `________` does."""
    return bool(_RULE.fullmatch(line))
