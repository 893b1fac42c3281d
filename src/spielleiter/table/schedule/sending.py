"""Sending the outbox, at least once: a row is marked after the server took it, and a repeat keeps its Message-ID."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Text
from spielleiter.table.mail.compose import compose
from spielleiter.table.model import outages, outbox_queries
from spielleiter.table.model.account import MailAccount, account_of
from spielleiter.table.model.errors import GameMissing
from spielleiter.table.model.messages import refusals
from spielleiter.table.model.records import DeliveryStatus, OutgoingMail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import table_by_id
from spielleiter.table.outgoing.delivery import as_sent
from spielleiter.table.outgoing.outbox import master_notice, outgoing_by_id
from spielleiter.table.schedule import deadlines

_HUNG_UP = "the server hangs up on this mail"


def send_due(store: Store, account: MailAccount, now: Timestamp) -> Iterator[OutgoingMail]:
    """Tries each mail that is due, and yields it with its new status. Raises at trouble with the account."""
    import smtplib

    from spielleiter.table.mail import connection, smtp

    password, has_sent = account.password(), False
    with smtp.connected(account, password) as client:
        for outgoing in _due(store, now):
            outgoing.attempts += 1
            try:
                status, problem = smtp.send_one(store, client, account, outgoing)
            except OSError as error:
                # A mail that the server alone hangs up on is no trouble of the account's.
                is_its_own = outgoing.problem == _HUNG_UP or (has_sent and outgoing.attempts > 2)
                if not (is_its_own and isinstance(error, smtplib.SMTPServerDisconnected)):
                    store.save(outgoing)
                    raise
                status, problem = "waiting", _HUNG_UP
            outgoing.retry = now + outages.back_off(outgoing.attempts)
            outgoing.problem = connection.without_password(problem, password)
            with store.transaction():
                _set_status(store, outgoing, status, now)
            yield outgoing
            has_sent |= status == "sent"
            if problem == _HUNG_UP:
                return


def _due(store: Store, now: Timestamp) -> Iterator[OutgoingMail]:
    """Also the mails that are written meanwhile: sending a report late moves a deadline, which is announced at once."""
    while numbers := outbox_queries.due_ids(store, now):
        for number in numbers:
            with store.transaction(writing=False):
                stored = store.find(OutgoingMail, number)
                outgoing = stored and as_sent(store, stored)
            if outgoing and outgoing.status == "kept":
                store.save(outgoing)
            elif outgoing and outgoing.status == "waiting":
                yield outgoing


def _set_status(store: Store, outgoing: OutgoingMail, status: DeliveryStatus, now: Timestamp) -> None:
    is_first = (
        status == "sent"
        and outgoing.opens
        and all(copy.status != "sent" for copy in outbox_queries.copies(store, outgoing))
    )
    outgoing.status = status
    store.save(outgoing)
    if is_first and account_of(store):
        table = table_by_id(store, outgoing.table_id, now)
        with suppress(GameMissing):
            if deadlines.make_up_for_delay(table, store.get(Seat, outgoing.seat_id), outgoing):
                table.save()


def set_delivery_status(store: Store, numbers: Sequence[int], status: DeliveryStatus, now: Timestamp) -> None:
    """`waiting` queues the mails (again); `sent` records that the game master has sent them by hand."""
    with store.transaction():
        for number in numbers:
            outgoing = outgoing_by_id(store, number)
            outgoing.status, outgoing.retry, outgoing.problem = "waiting", 0, ""
            outgoing = as_sent(store, store.save(outgoing))
            if outgoing.status == "kept" and status == "waiting":
                raise LocalizedError.of(refusals.NO_RECIPIENT, n=number)
            _set_status(store, outgoing, "kept" if outgoing.status == "kept" else status, now)
        if numbers and status == "waiting":
            outages.retry_now(store)


def put_notices_into_inbox(store: Store, account: MailAccount) -> None:
    """While nothing can be sent, the game master's notices are put into the mailbox itself."""
    from spielleiter.table.mail import imap

    with suppress(Refused):
        for stored in outbox_queries.waiting_for_master(store):
            notice = as_sent(store, stored)
            if notice.status == "waiting" and notice.id > (store.config("last_notice_in_inbox", int) or 0):
                imap.append(account, account.password(), compose(store, notice, account.sender))
                store.configure("last_notice_in_inbox", notice.id)


def notify_without_storing(store: Store, text: Text, now: Timestamp) -> None:
    """Mails the game master without writing to the database."""
    from spielleiter.table.mail import smtp

    account, notice = account_of(store), master_notice(store, None, now, text)
    if account and notice:
        with suppress(Refused), smtp.connected(account, account.password()) as client:
            smtp.send_one(store, client, account, notice)
