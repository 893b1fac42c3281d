"""Mail to be sent: one row for each recipient, written in the same transaction as what it tells of."""

import secrets
from collections.abc import Sequence

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.text import Text
from spielleiter.table.model.account import account_of, site_of
from spielleiter.table.model.addresses import read_address
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import Delivery, Outgoing, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table
from spielleiter.table.model.times import Moment


def new_message_id(store: Store) -> str:
    account = account_of(store)
    return f"<{secrets.token_hex(12)}@{account.sender.rpartition('@')[2] if account else 'spielleiter.invalid'}>"


def post(
    table: Table,
    seat: Seat,
    subject: str,
    text: str,
    *,
    html: str | None = None,
    pictures: Sequence[int] = (),
    in_reply_to: str | None = None,
) -> None:
    """Goes to the seat's registered addresses, and nowhere else."""
    for address in seat.addresses:
        outgoing = Outgoing(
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
        )
        table.store.save(outgoing)


def notify_master(store: Store, table: Table | None, now: Moment, text: Text) -> None:
    address = site_of(store).notify
    if not address or (table and not table.settings.send_mail):
        return
    outgoing = Outgoing(
        table_id=table.row.id if table else None,
        message_id=new_message_id(store),
        written=now,
        recipient=read_address(address),
        subject=f"{table.name} – {notices.NEEDS_YOU[table.language]}" if table else notices.NEEDS_YOU.en,
        text=f"{text[table.language]}\n" if table else f"{text.en}\n\n{text.de}\n",
    )
    store.save(outgoing)


def outgoing_numbered(store: Store, number: int) -> Outgoing:
    if outgoing := store.find(Outgoing, number):
        return outgoing
    raise LocalizedError.of(refusals.UNKNOWN_OUTGOING_MAIL, n=number)


def mark(store: Store, numbers: Sequence[int], status: Delivery) -> None:
    """`waiting` has mails sent (again); `sent` says that the game master has seen to them."""
    with store.transaction():
        for number in numbers:
            outgoing = outgoing_numbered(store, number)
            outgoing.status, outgoing.retry, outgoing.problem = status, 0, ""
            store.save(outgoing)
