"""Private messages between seats. Only the sender, the addressees and the game master ever see one."""

import re
from collections.abc import Sequence

from spielleiter.core.errors import LocalizedError
from spielleiter.core.prose.remarks import signature_start
from spielleiter.core.support.times import HOUR
from spielleiter.core.text import Text
from spielleiter.table.model import message_queries
from spielleiter.table.model.errors import TooOften, error_sentence
from spielleiter.table.model.messages import messaging, notices, refusals
from spielleiter.table.model.records import Mail, PrivateMessage, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.announcements import listing, paragraphs
from spielleiter.table.outgoing.outbox import queue_mail
from spielleiter.table.outgoing.receipts import send_receipt
from spielleiter.table.submissions.content import clean_typed_text
from spielleiter.table.submissions.parts import PASSWORD_LINE

MAX_MESSAGE_CHARACTERS = 5000
# Each is kept for good, and mailed to all its addressees.
MAX_MESSAGES_AN_HOUR = 60


def send_message(table: Table, seat: Seat, to: Sequence[str], text: str, key: str = "") -> PrivateMessage:
    """Stores and mails a message. One that is repeated under the same `key` is sent only once."""
    if not table.settings.messages:
        raise LocalizedError.of(messaging.SWITCHED_OFF)
    table.require_running()
    addressees = {player.name: player for player in map(table.player_in, dict.fromkeys(to))}
    if not addressees or seat.name in addressees:
        raise LocalizedError.of(messaging.TO_ITSELF if addressees else messaging.NO_ADDRESSEE)
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise LocalizedError.of(refusals.TEXT_TOO_LONG, n=MAX_MESSAGE_CHARACTERS)
    if not (text := _without_secrets(table, seat, clean_typed_text(text))):
        raise LocalizedError.of(messaging.EMPTY)
    if key and (earlier := message_queries.with_key(table.store, seat, key)):
        if (earlier.addressees, earlier.text) != (list(addressees), text):
            raise LocalizedError.of(messaging.KEY_IN_USE)
        return earlier
    if message_queries.count_sent(table.store, seat, table.now - HOUR) >= MAX_MESSAGES_AN_HOUR:
        raise TooOften.of(messaging.TOO_MANY, n=MAX_MESSAGES_AN_HOUR)
    message = PrivateMessage(
        table_id=table.row.id,
        round=table.row.round,
        sent=table.now,
        seat_id=seat.id,
        sender=seat.name,
        addressees=list(addressees),
        readers=[seat.id, *(player.id for player in addressees.values())],
        text=text,
        key=key,
    )
    sender = table.title(seat.name)
    heading = messaging.HEADING.format(seat=sender, seats=table.titles(message.addressees), round=table.round_title)
    # Indented, so that none of its lines looks like another seat's or the game master's.
    body = paragraphs(table, listing(table, heading, text.split("\n")), messaging.HOW_TO_ANSWER.format(seat=sender))
    subject = messaging.SUBJECT_FROM.format(table=table.name, seat=sender)[table.language]
    for player in addressees.values():
        queue_mail(table, player, subject, body)
    return table.store.save(message)


def _without_secrets(table: Table, seat: Seat, text: str) -> str:
    """Mail programs add signatures that bear no mark, so an anonymous table also hides the name and addresses."""
    kept = "\n".join(line for line in text.split("\n") if not PASSWORD_LINE.fullmatch(line.strip()))
    secrets = [seat.password, *filter(None, [seat.token])]
    if table.settings.anonymous:
        secrets += map(re.escape, seat.addresses)
        secrets += [] if seat.player == seat.name else [rf"(?-i:\b{re.escape(seat.player)}\b)"]
    return re.sub("|".join(secrets), "…", kept, flags=re.IGNORECASE).strip()


def pass_on(table: Table, seat: Seat, mail: Mail, to: Sequence[str]) -> None:
    """Sends the mail's text as a message, and tells its author what was passed on. Raises if it cannot be sent."""
    lines = mail.body.split("\n")
    message = send_message(table, seat, to, "\n".join(lines[: signature_start(lines)]))
    mail.status, mail.cause = "message", None
    table.store.save(mail)
    titles = table.titles(message.addressees)
    subject = messaging.SUBJECT_TO.format(table=table.name, seats=titles)[table.language]
    passed = listing(table, messaging.PASSED_ON.format(seats=titles), message.text.split("\n"))
    text = paragraphs(table, passed, messaging.LEFT_OUT)
    queue_mail(table, seat, f"{subject} – {notices.RECEIPT[table.language]}", text, in_reply_to=mail.message_id)


def take_message(table: Table, seat: Seat, mail: Mail, to: Sequence[str], fault: Text | None) -> None:
    """Passes a mail on, or tells its author why not. `fault` is a reason that is known already."""
    if not fault:
        try:
            pass_on(table, seat, mail, to)
        except LocalizedError as error:
            fault = Text(error_sentence(error, "en"), error_sentence(error, "de"))
    if fault:
        # A forwarded message, for one, is meant for the game master.
        mail.status, mail.cause, mail.words = "undelivered", None, "" if to else mail.body
        table.store.save(mail)
        send_receipt(table, seat, mail, fault)
