"""Queueing outgoing mail: one row for each recipient, in the same transaction as the event that it reports."""

import secrets
from collections.abc import Sequence

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Text
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import account_of, site_of
from spielleiter.table.model.addresses import read_address
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import OutgoingMail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.delivery import access_of


def new_message_id(store: Store) -> str:
    account = account_of(store)
    return f"<{secrets.token_hex(12)}@{account.sender.rpartition('@')[2] if account else 'spielleiter.invalid'}>"


def queue_mail(
    table: Table,
    seat: Seat,
    subject: str,
    text: str,
    *,
    html: str | None = None,
    pictures: Sequence[int] = (),
    in_reply_to: str | None = None,
    opens: bool = False,
) -> None:
    """Queues the mail for each of the seat's registered addresses. Replies never go anywhere else.

    With `opens`, the seat gets no NMR in the coming round until this mail has been sent.
    """
    access, first = {name: value for name, value in access_of(table, seat).items() if value in text}, None
    for address in seat.addresses:
        outgoing = OutgoingMail(
            table_id=table.row.id,
            message_id=new_message_id(table.store),
            written=table.now,
            status="waiting" if table.settings.send_mail else "kept",
            recipient=address,
            subject=printable(subject),
            in_reply_to=in_reply_to,
            pictures=list(pictures),
            text=text,
            html=html,
            # A replaced player is only sent the farewell, which is written afterwards.
            seat_id=None if seat.replaced else seat.id,
            copy_of=first or outbox_queries.last_id(table.store) + 1,
            opens=table.row.round if opens else None,
            access=access,
        )
        first = table.store.save(outgoing).copy_of


def master_notice(store: Store, table: Table | None, now: Timestamp, text: Text) -> OutgoingMail | None:
    """A mail to the game master, unless no address is set or the table sends no mail."""
    address = site_of(store).notify
    if not address or (table and not table.settings.send_mail):
        return None
    return OutgoingMail(
        table_id=table.row.id if table else None,
        message_id=new_message_id(store),
        written=now,
        recipient=read_address(address),
        subject=f"{table.name} – {notices.NEEDS_YOU[table.language]}" if table else notices.NEEDS_YOU.en,
        text=f"{text[table.language]}\n" if table else f"{text.en}\n\n{text.de}\n",
        to_master=True,
    )


def notify_master(store: Store, table: Table | None, now: Timestamp, text: Text) -> None:
    if notice := master_notice(store, table, now, text):
        store.save(notice)


def outgoing_by_id(store: Store, number: int) -> OutgoingMail:
    if outgoing := store.find(OutgoingMail, number):
        return outgoing
    raise LocalizedError.of(refusals.UNKNOWN_OUTGOING_MAIL, n=number)
