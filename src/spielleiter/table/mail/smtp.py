"""Sending by SMTP, at least once: a row is marked only after the server took it, and a repeat keeps its Message-ID."""

import base64
import logging
import smtplib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from spielleiter.table.mail.compose import compose
from spielleiter.table.mail.connection import TIMEOUT_SECONDS, tls_context, translate_errors, without_password
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import MailAccount
from spielleiter.table.model.records import OutgoingMail
from spielleiter.table.model.store import Store
from spielleiter.table.model.times import HOUR, MINUTE, Timestamp

_USUAL_PORTS = {"tls": 465, "starttls": 587, "none": 25}
# These answers are about the account or the connection, whichever mail they meet.
_CONNECTION_CODES = (421, 530)
_MAX_DISCONNECTS = 2
log = logging.getLogger(__name__)


@contextmanager
def connected(account: MailAccount, password: str) -> Iterator[smtplib.SMTP]:
    host, security = account.smtp_host, account.smtp_security
    port = account.smtp_port or _USUAL_PORTS[security]
    context = tls_context(account)
    greeting = account.sender.rpartition("@")[2]
    with translate_errors(f"SMTP {host}:{port}", password, smtplib.SMTPException, smtplib.SMTPAuthenticationError):
        if security == "tls":
            client: smtplib.SMTP = smtplib.SMTP_SSL(host, port, greeting, timeout=TIMEOUT_SECONDS, context=context)
        else:
            client = smtplib.SMTP(host, port, greeting, timeout=TIMEOUT_SECONDS)
        with closing(client):
            if security == "starttls":
                client.starttls(context=context)
            client.ehlo_or_helo_if_needed()
            if client.has_extn("auth"):
                _log_in(client, account.login, password)
            yield client
            with suppress(OSError):
                client.quit()


def _log_in(client: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        client.login(user, password)
        return
    # The library's own login cannot carry anything but ASCII.
    code, reply = client.docmd("AUTH", "PLAIN " + base64.b64encode(f"\0{user}\0{password}".encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def send(store: Store, account: MailAccount, password: str, now: Timestamp) -> Iterator[OutgoingMail]:
    """Tries each mail that is due, and yields it with its new status."""
    with connected(account, password) as client:
        for number in outbox_queries.due_ids(store, now):
            outgoing = store.get(OutgoingMail, number)
            if outgoing.status != "waiting":
                continue
            outgoing.attempts += 1
            outgoing.retry = now + min(HOUR, MINUTE << min(outgoing.attempts - 1, 6))
            try:
                code, reply = _send_one(store, client, account, outgoing)
            except smtplib.SMTPServerDisconnected:
                # If this mail is what the server hangs up on, it must not stand first in line forever.
                outgoing.retry = now + HOUR if outgoing.attempts > _MAX_DISCONNECTS else 0
                store.save(outgoing)
                raise
            outgoing.status = "sent" if code < 400 else "waiting" if code < 500 else "refused"
            outgoing.problem = "" if code < 400 else without_password(f"{code} {reply}", password)
            store.save(outgoing)
            yield outgoing


def _send_one(store: Store, client: smtplib.SMTP, account: MailAccount, outgoing: OutgoingMail) -> tuple[int, str]:
    try:
        data = compose(store, outgoing, account.sender)
    except sqlite3.Error:
        raise
    except Exception as error:
        log.exception("mail %d of the outbox could not be put together", outgoing.id)
        return 554, f"the mail could not be put together ({type(error).__name__})"
    try:
        client.sendmail(account.sender, [outgoing.recipient], data)
    except smtplib.SMTPRecipientsRefused as refusal:
        code, reply = refusal.recipients[outgoing.recipient]
    except smtplib.SMTPDataError as refusal:
        code, reply = refusal.smtp_code, refusal.smtp_error if isinstance(refusal.smtp_error, bytes) else b""
    except smtplib.SMTPSenderRefused as refusal:
        # Servers refuse a mail that is too large at this point; any other refusal would meet every mail.
        if refusal.smtp_code != 552:
            raise
        code, reply = refusal.smtp_code, refusal.smtp_error
    else:
        return 250, ""
    if code in _CONNECTION_CODES or code < 400:
        raise smtplib.SMTPResponseException(code, reply)
    return code, reply.decode(errors="replace")
