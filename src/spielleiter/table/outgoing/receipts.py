"""Receipts, which tell a player how their mail was read and whether it counts."""

from msgspec import Struct

from spielleiter.core.postal import NO_WAIT, Fault, Reading
from spielleiter.core.support.files import decode_text
from spielleiter.core.support.times import DAY
from spielleiter.core.text import Language, Text
from spielleiter.table.mail.body import clean
from spielleiter.table.mail.press import MAX_PRESS_CHARACTERS
from spielleiter.table.model import mail_queries
from spielleiter.table.model.counting import content_of, counting_mails, counts, is_printed, mails_of_round, verdict
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.messages import endings, notices, verdicts
from spielleiter.table.model.records import Mail, MailContent, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.announcements import footer, listing, paragraphs
from spielleiter.table.outgoing.outbox import queue_mail

# An auto-responder that does not mark its mail must not keep the table answering.
MAX_NOTICES_A_DAY = 10
MAX_RECEIPTS_A_DAY = 200
MAX_SHOWN_CHARACTERS = 100_000


class ReadingSummary(Struct, frozen=True):
    """How a mail was read, in words, with only those faults that its author may be told."""

    orders: list[str]
    faults: list[str]
    notes: list[str]
    press: str
    # Word for word.
    unused: list[str]
    doubts: list[str]


def summarize_reading(content: MailContent, language: Language, *, all_faults: bool = False) -> ReadingSummary:
    reading = content.reading

    def told(fault: Fault) -> bool:
        return all_faults or content.warned or fault.always_told

    def worded(fault: Fault) -> str:
        return (
            f"{fault.text[language].removesuffix('.')}. {fault.hint[language]}" if fault.hint else fault.text[language]
        )

    orders = list(reading.plan) or [text for line in reading.lines for text in line.understood]
    orders += [notices.NO_WAIT] if reading.no_wait and not any(NO_WAIT.search(text.en) for text in orders) else []
    orders += [] if content.draw is None else [notices.DRAW_YES if content.draw else notices.DRAW_NO]
    orders += [
        (endings.NAMED_YES if vote.yes else endings.NAMED_NO).format(seats=vote.titles) for vote in content.draw_votes
    ]
    faults = [
        f"{line.text.strip()[:200]} → {worded(fault)}" for line in reading.lines for fault in line.faults if told(fault)
    ]
    faults += [worded(fault) for fault in reading.faults if told(fault)]
    notes = [*reading.notes, *([verdicts.DISCLAIMED] if reading.disclaimed else [])]
    notes += [verdicts.PRESS_CUT.format(n=MAX_PRESS_CHARACTERS)] if content.press and content.press_cut else []
    return ReadingSummary(
        [text[language] for text in orders],
        faults,
        [note[language] for note in notes],
        content.press,
        _unused_lines(reading),
        [doubt[language] for doubt in reading.doubts],
    )


def _unused_lines(reading: Reading) -> list[str]:
    if reading.plan or reading.unused_lines:
        return reading.unused_lines
    # A game, or a stored reading, that does not say what it left over.
    return [line.text.strip() for line in reading.lines if line.text.strip() and not line.understood]


def what_counts(table: Table, seat: Seat) -> Text:
    counting = counting_mails(table).get(seat.name)
    if seat.name not in table.surviving:
        return verdicts.YOU_ARE_OUT
    if counting is None:
        return notices.NONE_COUNTS.format(round=table.round_title)
    return notices.COUNTING_IS.format(when=table.when(counting.arrived), id=counting.message_id)


def send_receipt(table: Table, seat: Seat, mail: Mail, remark: Text | None = None) -> None:
    is_taken = mail.status in ("submission", "press")
    if _is_over_daily_limit(table, seat, mail) or (not is_taken and _predates_account(table, mail)):
        return
    arrived = notices.ARRIVED if is_taken else notices.ARRIVED_PLAIN
    text = paragraphs(
        table,
        arrived.format(round=table.round_title, when=table.when(mail.arrived)),
        verdict(table, mail),
        remark,
        verdicts.WORDS_PASSED_ON if mail.words and not mail.seen else None,
        *(_reading(table, mail) if is_taken or mail.status == "no_orders" or _is_in_doubt(mail) else []),
        what_counts(table, seat),
        footer(table, seat),
    )
    kind = notices.RECEIPT if is_taken else notices.NOT_COUNTED
    queue_mail(table, seat, f"{table.subject(seat.name)} – {kind[table.language]}", text, in_reply_to=mail.message_id)


def send_mail_details(table: Table, seat: Seat, mail: Mail) -> None:
    """For a dispute: the mail's arrival, reading, verdict and raw text."""
    arrived = notices.ARRIVED_PLAIN.format(when=table.when(mail.arrived))
    corrected = notices.CORRECTED if mail.corrected else None
    text = paragraphs(
        table,
        arrived,
        verdict(table, mail),
        corrected,
        *_reading(table, mail),
        notices.RAW_TEXT,
        raw_text(table, mail),
    )
    queue_mail(table, seat, f"{table.name} – {notices.MAIL_DETAILS[table.language]}", text, in_reply_to=mail.message_id)


def raw_text(table: Table, mail: Mail) -> str:
    return displayable_raw(raw_mail(table.store, mail))


def displayable_raw(raw: bytes) -> str:
    text = clean(decode_text(raw))
    return text if len(text) <= MAX_SHOWN_CHARACTERS else text[:MAX_SHOWN_CHARACTERS] + "\n…"


def _reading(table: Table, mail: Mail) -> list[Text | str]:
    if mail.content is None:
        return []
    read = summarize_reading(mail.content, table.language)
    parts: list[Text | str] = [*read.doubts]
    if mail.content.reading.has_orders and mail.status != "press":
        heading = verdicts.IF_ADMITTED if _is_in_doubt(mail) else notices.UNDERSTOOD
        parts.append(listing(table, heading, read.orders or [notices.NOTHING_UNDERSTOOD[table.language]]))
    parts += [listing(table, verdicts.UNUSED, read.unused)]
    parts += [listing(table, notices.FAULTS, read.faults) if mail.content.reading.has_orders else "", *read.notes]
    if read.press and table.settings.press == "off":
        return [*parts, notices.NO_PRESS_HERE]
    if read.press and mail.round == table.row.round and not is_printed(table, mail):
        # The verdict of a mail with press alone says so itself.
        why = verdicts.PRESS_REPLACED if counts(table, mail) else verdicts.PRESS_NOT_COUNTING
        return parts if mail.status == "press" else [*parts, why]
    parts.append(listing(table, notices.YOUR_PRESS, read.press.splitlines()))
    return [*parts, verdicts.PRESS_REPLACES] if read.press and _has_other_press(table, mail) else parts


def _has_other_press(table: Table, mail: Mail) -> bool:
    others = (other for other in mails_of_round(table, "submission", "press") if other.id != mail.id)
    return any(other.seat_id == mail.seat_id and content_of(other).press for other in others)


def _is_in_doubt(mail: Mail) -> bool:
    return mail.status == "held" and mail.cause in ("quote", "two_texts", "two_readings")


def _predates_account(table: Table, mail: Mail) -> bool:
    """Mail from before the account was set up has been answered by hand."""
    return mail.source == "mailbox" and mail.arrived < (table.store.config("account_since", int) or 0)


def _is_over_daily_limit(table: Table, seat: Seat, mail: Mail) -> bool:
    """Whether the daily limit of receipts is reached. Submissions and other mail are limited separately."""
    has_orders = mail.status == "submission"
    today = mail_queries.count_between(table.store, seat.id, mail.arrived - DAY, mail.arrived, with_orders=has_orders)
    return today > (MAX_RECEIPTS_A_DAY if has_orders else MAX_NOTICES_A_DAY)
