"""Changes one order or list in a text, and leaves every other character where it is.

Each new text is read again. It is used only if the change is read as meant and all else is read as before.
"""

from collections.abc import Iterator, Sequence

from spielleiter.core.errors import LocalizedError
from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.diplomacy.editor import messages
from spielleiter.diplomacy.editor.choices import OrderList
from spielleiter.diplomacy.editor.submission import Part, Span, Submission
from spielleiter.diplomacy.editor.wording import WrittenBranch, joined_branches, list_line
from spielleiter.diplomacy.model.orders import LegalOrder
from spielleiter.diplomacy.model.wording import display_order

# A new line goes below the last one of its own or an earlier kind.
_SEQUENCE = ("order", "retreat", "general", "build", "disband")
# Finding each of them takes a pass over the text, and anybody can send one to the sandbox.
_MOST_PLACES = 30


def with_order(before: Submission, order: LegalOrder) -> str:
    written = display_order(before.board, order, before.draft.language)
    return _rewritten(before, Part("order", order.unit.province), written, [(str(order), None)])


def with_list(before: Submission, listed: OrderList, branches: Sequence[WrittenBranch]) -> str:
    part, branches = Part(listed.kind, listed.province), joined_branches(branches)
    if not before.is_known(part):
        raise LocalizedError.of(messages.CANNOT_REWRITE)
    written = list_line(listed.kind, listed.unit, branches, before.draft.language)
    return _rewritten(before, part, written, branches or None)


def _rewritten(before: Submission, part: Part, written: str, meaning: object) -> str:
    if max(len(before.orders.get(part, ())), len(before.numbers(part))) > _MOST_PLACES:
        raise LocalizedError.of(messages.CANNOT_REWRITE)
    wanted = {each: said for each, said in (before.meanings() | {part: meaning}).items() if said}
    spans = before.spans(part)
    words = (_read(before, _replaced(before.lines, spans, "")) if _is_faulty(before, part) else before).other_words()
    for lines in _candidates(before, part, spans, written):
        after = _read(before, lines)
        if (after.meanings(), after.other_words(), _declared(after)) == (wanted, words, _declared(before)):
            text = "\n".join(lines)
            if len(after.mail.doubts) <= len(before.mail.doubts) and len(text) <= MAX_ORDER_CHARACTERS:
                return text
    raise LocalizedError.of(messages.CANNOT_REWRITE)


def _is_faulty(submission: Submission, part: Part) -> bool:
    """Whether the part's own words are among those that are left over."""
    return any(order.flaw for order in submission.orders.get(part, ()))


def _read(before: Submission, lines: Sequence[str]) -> Submission:
    return Submission(before.draft, before.power, "\n".join(lines))


def _declared(submission: Submission) -> tuple[object, ...]:
    return submission.mail.no_wait, submission.mail.named_power, submission.mail.disclaimed


def _candidates(before: Submission, part: Part, spans: Sequence[Span], written: str) -> Iterator[list[str]]:
    """The lines with the part in its old place, and then with it on a line of its own in several places."""
    if not written or (spans and part.kind == "order"):
        yield _replaced(before.lines, spans, written)
        return
    if spans and not _has_words(before.lines[spans[0].number - 1][: spans[0].start]):
        yield _replaced(before.lines, spans, written)
    parts = [*before.orders, *before.lists]
    earlier = [each for each in parts if _SEQUENCE.index(each.kind) <= _SEQUENCE.index(part.kind)]
    ends = [max((n for each in some for n in before.numbers(each)), default=0) for some in (earlier, parts)]
    last_filled = max((n for n, line in enumerate(before.lines, 1) if line.strip()), default=0)
    heading = min(before.mail.headings, default=0)
    for below in dict.fromkeys([*filter(None, ends), last_filled, heading, 0]):
        above, rest = [span for span in spans if span.number <= below], [span for span in spans if span.number > below]
        rest = [span._replace(number=span.number - below) for span in rest]
        yield [*_replaced(before.lines[:below], above, ""), written, *_replaced(before.lines[below:], rest, "")]


def _replaced(lines: Sequence[str], spans: Sequence[Span], written: str) -> list[str]:
    """The first span becomes `written`. The others go with the marks that set them apart, and emptied lines too."""
    changed = list(lines)
    for span in reversed(spans):
        line = changed[span.number - 1]
        head, tail = line[: span.start], line[span.stop :]
        if written and span == spans[0]:
            changed[span.number - 1] = head + written + tail
        elif not _has_words(head + tail):
            del changed[span.number - 1]
        elif head.rstrip().endswith("(") and ")" in line[span.stop - 1 : span.stop + 1]:
            changed[span.number - 1] = head.rstrip()[:-1].rstrip() + tail.removeprefix(")")
        else:
            changed[span.number - 1] = head.rstrip(" \t,;") + tail if head.strip() else tail.lstrip(" \t,;")
    return changed


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
