"""Removing quoted text from a reply."""

import re

# The Bat! puts the author's initials before the mark.
_QUOTED = re.compile(r"\s*+(?:[>＞]|(?!PS)[A-ZÄÖÜ]{2}>+(?: |$))")
_RULE = r"[-_=*—–\s]*+"
_ORIGINAL = re.compile(
    _RULE + r"(?:urspr(?:ü|ue|.{1,2})ngliche (?:nachricht|mitteilung|e-?mail|daten)"
    r"|original[- ]?(?:nachricht|message|mitteilung)"
    r"|weitergeleitete nachricht|forwarded message|anfang der weitergeleiteten (?:nachricht|e.mail)"
    r"|begin forwarded message|reply message|message d.origine|oorspronkelijk bericht):?" + _RULE,
    re.IGNORECASE,
)
_FIELDS = {
    "from": "von|from|de|van",
    "date": "gesendet|gesendet am|sent|datum|date|envoyé|verzonden",
    "subject": "betreff|subject|objet|onderwerp",
    "to": "an|to|à|aan",
    "copy": "cc|bcc|kopie|blindkopie|antwort an|reply-to",
}
_FIELD = re.compile(
    r"[\s*]*+(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _FIELDS.items()) + r")[\s*]*:", re.IGNORECASE
)
_ATTRIBUTION_END = re.compile(
    r"\b(?:schrieb|geschrieben|wrote|writes|écrit|schreef|zitat von|quoting)\b.*:\s*$", re.IGNORECASE
)
_ATTRIBUTION_START = re.compile(r"\s*+(?:am|on|le|op) .*\d[:.]\d\d", re.IGNORECASE)
_HEADER_FIELDS = 4
_HEADER_BLOCK_LINES = 7
_LONGEST_MARKER = 300


def has_quote_marks(text: str) -> bool:
    return any(_QUOTED.match(line) for line in text.split("\n"))


def without_quotes(text: str) -> str:
    """New text below a `>` quote stays; everything below an unmarked original goes."""
    lines = [piece for line in text.split("\n") for piece in _attribution_apart(line)]
    filled = [(index, line[:_LONGEST_MARKER]) for index, line in enumerate(lines) if line.strip()]
    end = len(lines)
    for place, (index, _) in enumerate(filled):
        following = [line for _, line in filled[place : place + _HEADER_BLOCK_LINES]]
        # An attribution at the very top is what is left when somebody deletes the quote and writes below.
        attributed = place > 0 and _opens_unmarked_quote(following)
        if attributed or _opens_original(following) or _is_header_block(following):
            end = index
            break
    kept: list[str] = []
    for line in lines[:end]:
        if not _QUOTED.match(line):
            kept.append(line.rstrip())
        else:
            _drop_attribution(kept)
            kept.append("")
    return "\n".join(kept).strip("\n")


def _attribution_apart(line: str) -> list[str]:
    """Yahoo appends `On ... wrote:` to the writer's last line."""
    before, _, last = line.rstrip().rpartition("   ")
    is_attribution = len(last) < _LONGEST_MARKER and _ATTRIBUTION_START.match(last) and _ATTRIBUTION_END.search(last)
    return [before, last] if is_attribution and before.strip() and not _QUOTED.match(line) else [line]


def _opens_original(lines: list[str]) -> bool:
    # Some programs go on in the same line: `-------- Original message --------From: ...`.
    marker = re.match(r"\s*-{2,}[^-]+(?:-[^-]+)?-{2,}", lines[0])
    # Proton marks the quote with `>` as well, so its end is known.
    is_marked = len(lines) > 2 and _ATTRIBUTION_END.search(lines[1]) and _QUOTED.match(lines[2])
    return bool(_ORIGINAL.fullmatch(marker[0] if marker else lines[0])) and not is_marked


def _is_header_block(lines: list[str]) -> bool:
    if _field(lines[0]) not in ("from", "date"):
        return False
    fields = [field for field in map(_field, lines) if field != "copy"][:_HEADER_FIELDS]
    return "from" in fields and ("date" in fields or {"to", "subject"} <= set(fields))


def _field(line: str) -> str | None:
    return found.lastgroup if (found := _FIELD.match(line)) else None


def _opens_unmarked_quote(lines: list[str]) -> bool:
    """`On ... wrote:` in one line or two, with no `>` below it, as Yahoo and some phone apps write replies."""
    if not _ATTRIBUTION_START.match(lines[0]):
        return False
    length = next((n for n, line in enumerate(lines[:2], 1) if _ATTRIBUTION_END.search(line)), 0)
    return 0 < length < len(lines) and not any(_QUOTED.match(line) for line in lines[: length + 1])


def _drop_attribution(kept: list[str]) -> None:
    """Removes `On ... wrote:` from above a quote, also where it was wrapped into two lines."""
    while kept and not kept[-1]:
        kept.pop()
    if kept and _ATTRIBUTION_END.search(kept[-1][:_LONGEST_MARKER]):
        last = kept.pop()
        if (
            kept
            and not _ATTRIBUTION_START.match(last[:_LONGEST_MARKER])
            and _ATTRIBUTION_START.match(kept[-1][:_LONGEST_MARKER])
        ):
            kept.pop()
