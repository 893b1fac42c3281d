"""Telling a player what became of a mail."""

from msgspec import Struct

from spielleiter.core.postal import NO_WAIT, Fault
from spielleiter.core.support.files import decode_text
from spielleiter.core.text import Language, Text
from spielleiter.table.mail.body import clean
from spielleiter.table.model import mail_queries
from spielleiter.table.model.counting import counting_mails, verdict
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.messages import notices
from spielleiter.table.model.records import Content, Mail, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.model.times import DAY
from spielleiter.table.outgoing.letters import how_to_order, listing, paragraphs
from spielleiter.table.outgoing.outbox import post

# An auto-responder that does not mark its mail must not keep the table answering.
MAX_NOTICES_A_DAY = 10
MAX_RECEIPTS_A_DAY = 200
MAX_SHOWN_CHARACTERS = 100_000


class Understanding(Struct, frozen=True):
    """A reading, as far as its author is told of it."""

    orders: list[str]
    faults: list[str]
    notes: list[str]
    press: str


def understanding(content: Content, language: Language, *, all_faults: bool = False) -> Understanding:
    reading = content.reading

    def told(fault: Fault) -> bool:
        return all_faults or content.warned or fault.always_told

    def worded(fault: Fault) -> str:
        return (
            f"{fault.text[language].removesuffix('.')}. {fault.hint[language]}" if fault.hint else fault.text[language]
        )

    orders = [text for line in reading.lines for text in line.understood]
    orders += [notices.NO_WAIT] if reading.no_wait and not any(NO_WAIT.search(text.en) for text in orders) else []
    orders += [] if content.draw is None else [notices.DRAW_YES if content.draw else notices.DRAW_NO]
    faults = [
        f"{line.text.strip()[:200]} → {worded(fault)}" for line in reading.lines for fault in line.faults if told(fault)
    ]
    faults += [worded(fault) for fault in reading.faults if told(fault)]
    return Understanding(
        [text[language] for text in orders], faults, [note[language] for note in reading.notes], content.press
    )


def what_counts(table: Table, seat: Seat) -> Text:
    counting = counting_mails(table).get(seat.name)
    if counting is None:
        return notices.NONE_COUNTS.format(round=table.round_title)
    return notices.COUNTING_IS.format(when=table.when(counting.arrived), id=counting.message_id)


def send_receipt(table: Table, seat: Seat, mail: Mail, remark: Text | None = None) -> None:
    is_taken = mail.status in ("submission", "press")
    if _is_one_too_many(table, seat, mail) or (not is_taken and _is_from_before_the_account(table, mail)):
        return
    arrived = notices.ARRIVED if is_taken else notices.ARRIVED_PLAIN
    text = paragraphs(
        table,
        arrived.format(round=table.round_title, when=table.when(mail.arrived)),
        verdict(table, mail),
        remark,
        *(_reading(table, mail) if is_taken else []),
        what_counts(table, seat),
        how_to_order(table, seat),
    )
    kind = notices.RECEIPT if is_taken else notices.NOT_COUNTED
    post(table, seat, f"{table.subject(seat.name)} – {kind[table.language]}", text, in_reply_to=mail.message_id)


def send_dossier(table: Table, seat: Seat, mail: Mail) -> None:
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
    post(table, seat, f"{table.name} – {notices.DOSSIER[table.language]}", text, in_reply_to=mail.message_id)


def raw_text(table: Table, mail: Mail) -> str:
    return shown_raw(raw_mail(table.store, mail))


def shown_raw(raw: bytes) -> str:
    text = clean(decode_text(raw))
    return text if len(text) <= MAX_SHOWN_CHARACTERS else text[:MAX_SHOWN_CHARACTERS] + "\n…"


def _reading(table: Table, mail: Mail) -> list[Text | str]:
    if mail.content is None:
        return []
    read = understanding(mail.content, table.language)
    parts: list[Text | str] = []
    if mail.content.reading.has_orders:
        parts.append(listing(table, notices.UNDERSTOOD, read.orders or [notices.NOTHING_UNDERSTOOD[table.language]]))
        parts += [listing(table, notices.FAULTS, read.faults), *read.notes]
    if read.press and table.settings.press == "off":
        return [*parts, notices.NO_PRESS_HERE]
    return [*parts, listing(table, notices.YOUR_PRESS, read.press.splitlines())]


def _is_from_before_the_account(table: Table, mail: Mail) -> bool:
    """The game master has then dealt with it by hand."""
    return mail.source == "mailbox" and mail.arrived < (table.store.config("account_since", int) or 0)


def _is_one_too_many(table: Table, seat: Seat, mail: Mail) -> bool:
    """Mails with orders have an allowance of their own, which other mail cannot use up."""
    has_orders = mail.status == "submission"
    today = mail_queries.count_between(table.store, seat.id, mail.arrived - DAY, mail.arrived, with_orders=has_orders)
    return today > (MAX_RECEIPTS_A_DAY if has_orders else MAX_NOTICES_A_DAY)
