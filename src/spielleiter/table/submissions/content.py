"""Reading a seat's text for the coming round, and choosing that text where a mail allows more than one."""

import re
from functools import cache

from msgspec import structs

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.postal import MAX_ORDER_CHARACTERS, Reading
from spielleiter.core.prose.remarks import signature_start
from spielleiter.core.support.times import HOUR, Timestamp
from spielleiter.table.mail.body import MailBody, clean
from spielleiter.table.model.mail_status import HoldCause
from spielleiter.table.model.messages import refusals, verdicts
from spielleiter.table.model.records import MailContent, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.submissions.draw_votes import read_draw_votes
from spielleiter.table.submissions.parts import MailParts, split_text
from spielleiter.table.submissions.words import first_unread_words


def clean_typed_text(text: str) -> str:
    """Cleans text from a form or a file like a mail's. Such text has no quotes."""
    if len(text) > MAX_ORDER_CHARACTERS:
        raise LocalizedError.of(refusals.TEXT_TOO_LONG, n=MAX_ORDER_CHARACTERS)
    return "\n".join(line.rstrip() for line in clean(text).split("\n")).strip("\n")


def with_no_wait(text: str) -> str:
    lines = text.split("\n")
    end = signature_start(lines)
    return "\n".join([*lines[:end], "", "snw", *lines[end:]])


def parts_of(table: Table, seat: Seat, body: str) -> MailParts:
    @cache
    def is_order(line: str) -> bool:
        return _read(table, seat, line).has_orders

    parts = split_text(body, is_order)
    return structs.replace(parts, press=re.sub(seat.password, "…", parts.press, flags=re.IGNORECASE))


def read_body(table: Table, seat: Seat, body: str, arrived: Timestamp) -> MailContent:
    position, settings = table.position, table.settings
    parts = parts_of(table, seat, body)
    early_enough = not settings.warning_hours or arrived <= table.row.deadline - settings.warning_hours * HOUR
    warned = settings.point_out_faults or (early_enough and table.game.warns_of_faults(position.rules, position.state))
    reading = _read(table, seat, parts.orders)
    if _may_be_press(table, seat, parts, reading):
        reading = structs.replace(reading, doubts=[*reading.doubts, verdicts.PRESS_UNENDED])
    if settings.unread_words == "ask" and not reading.doubts and (words := first_unread_words(reading, seat.player)):
        reading = structs.replace(reading, doubts=[verdicts.UNREAD_WORDS.format(words=printable(words[:200]))])
    if settings.draw_votes:
        draw, (votes, notes) = parts.draw, read_draw_votes(table, parts.named_draws, parts.draw)
    else:
        draw, votes, notes = None, [], [verdicts.NO_DRAW_VOTES] if parts.draw is not None or parts.named_draws else []
    reading = structs.replace(reading, notes=[*reading.notes, *notes])
    return MailContent(parts.orders, reading, warned, parts.press, draw, parts.press_cut, draw_votes=votes)


def _read(table: Table, seat: Seat, text: str) -> Reading:
    return table.game.read(table.position.rules, table.position.state, seat.name, text)


def _problems(reading: Reading) -> int:
    return len(reading.doubts) + sum(len(line.faults) for line in reading.lines)


def _may_be_press(table: Table, seat: Seat, parts: MailParts, reading: Reading) -> bool:
    """Whether the lines that cut unended press short read like more of it, and less like orders."""
    if not parts.after_press:
        return False
    lines = parts.orders.split("\n")
    without = "\n".join("" if index in parts.after_press else line for index, line in enumerate(lines))
    goes_on = any(line.left_over for line in reading.lines if line.number - 1 in parts.after_press)
    return goes_on or _problems(reading) > _problems(_read(table, seat, without))


def choose_text(table: Table, seat: Seat, body: MailBody) -> tuple[str, HoldCause | None]:
    """The text that a mail is read from. If another would give other orders, also the cause for holding the mail."""
    written = body.written
    if not written.doubtful and not body.attached:
        return written.text, None

    @cache
    def content(text: str) -> MailContent:
        return read_body(table, seat, text, table.now)

    text = written.text
    plain, whole = content(written.text), content(written.with_doubtful)
    if _meaning(whole) != _meaning(plain):
        # Beside new orders, a likely quote that contradicts them is the earlier mail.
        is_earlier_mail = (
            written.is_likely_quoted
            and plain.reading.has_orders
            and _may_have_orders(content(written.doubtful).reading)
            and _problems(whole.reading) > _problems(plain.reading)
        )
        if not is_earlier_mail:
            return written.with_doubtful, "quote"
    elif not written.is_likely_quoted:
        # The orders are the same either way, and the words may be meant for the game master.
        text = written.with_doubtful
    if not body.attached or not _may_have_orders(content(body.attached).reading):
        return text, None
    if not plain.reading.has_orders:
        return body.with_attached(text), None
    is_copy = _meaning(content(body.attached))[0] == _meaning(plain)[0]
    return text, None if is_copy else "two_texts"


def _may_have_orders(reading: Reading) -> bool:
    return reading.has_orders or bool(reading.doubts)


def _meaning(content: MailContent) -> tuple[object, ...]:
    reading = content.reading
    orders = (reading.has_orders, reading.complete, sorted(reading.summary), list(reading.plan), bool(reading.doubts))
    return orders, reading.no_wait, content.draw, content.draw_votes, content.press
