"""Cuts the unread prose of a mail into sentences, and says where each stands."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from spielleiter.core.prose.remarks import signature_lines

# Above the first order, behind an order on its line, or below one.
Standing = Literal["above", "remark", "below"]

_SENTENCE_BREAK = re.compile(r"(?<=[^\W\d]{2}[.!?])\s+|(?<=[!?])\s+")
_WRAPPED_FROM = 55
_LONGEST_SENTENCE = 400


class UnreadSentence(Struct):
    # The numbers of its first and last line.
    first: int
    last: int
    standing: Standing
    text: str
    # Whether it is unfinished, and an order comes next.
    leads: bool = False


def unread_sentences(
    lines: Sequence[str], left_over: Mapping[int, Sequence[str]], ordering: Collection[int]
) -> Iterator[UnreadSentence]:
    """Yield the unread sentences outside quotes and the signature. One may be wrapped over several lines.

    Lines are numbered from 1. `ordering` holds those with something that counts, and `left_over` the unread words.
    """
    last: UnreadSentence | None = None
    signature, top = signature_lines(lines), min(ordering)
    for number, line in enumerate(lines, 1):
        is_own = number - 1 not in signature and not line.lstrip().startswith(">")
        for part in left_over.get(number, ()) if is_own else ():
            is_remark = number in ordering and not line.strip().startswith(part[:20])
            standing: Standing = "remark" if is_remark else "above" if number <= top else "below"
            for index, text in enumerate(_SENTENCE_BREAK.split(part.strip())):
                if last and not index and not is_remark and last.last == number - 1 and _goes_on(last, text, ordering):
                    last.text, last.last = f"{last.text} {text}"[-_LONGEST_SENTENCE:], number
                    continue
                if last:
                    yield _finish(last, number, lines, ordering)
                last = UnreadSentence(number, number, standing, text[-_LONGEST_SENTENCE:])
    if last:
        yield _finish(last, len(lines) + 1, lines, ordering)


def _finish(sentence: UnreadSentence, next_at: int, lines: Sequence[str], ordering: Collection[int]) -> UnreadSentence:
    """Set `leads`. `next_at` is the line on which the next sentence begins."""
    if sentence.standing != "remark" and not sentence.text.endswith((".", "!", "?")):
        below = enumerate(lines[sentence.last : sentence.last + 3], sentence.last + 1)
        next_line = next((number for number, line in below if line.strip()), 0)
        sentence.leads = sentence.last in ordering or (next_at > sentence.last and next_line in ordering)
    return sentence


def _goes_on(sentence: UnreadSentence, text: str, ordering: Collection[int]) -> bool:
    if sentence.last in ordering or sentence.text.endswith((".", "!", "?", ":")):
        return False
    return len(sentence.text) >= _WRAPPED_FROM or (text[:1].islower() and not sentence.text.endswith(","))
