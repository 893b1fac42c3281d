"""Sending a mail by SMTP, and telling a refusal of that mail from trouble with the account."""

import base64
import logging
import re
import smtplib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from spielleiter.table.mail.compose import compose
from spielleiter.table.mail.connection import (
    OVER_LIMIT,
    TIMEOUT_SECONDS,
    Server,
    tls_context,
    translate_errors,
)
from spielleiter.table.model.account import MailAccount
from spielleiter.table.model.records import DeliveryStatus, OutgoingMail
from spielleiter.table.model.store import Store

# These answers are about the account or the connection, whichever mail they meet.
_ACCOUNT_CODES = (421, 454, 530, 534, 535)
# RFC 3463: no such mailbox or domain, a disabled mailbox, a mail that is too large or malformed.
_FINAL = re.compile(r"5\.(?:1\.(?:[0-46]|10)|2\.[13]|3\.4|4\.[14]|6\.\d+)\b")
_ENHANCED_CODE = re.compile(r"[45]\.\d+\.\d+")
_ABOUT_ACCOUNT = re.compile(r"relay|auth|sender|sending|block|suspend|spam|policy|later", re.IGNORECASE)
_FULL_MAILBOX = re.compile(r"mailbox|inbox|recipient|postfach|^[45]\.2\.2\b", re.IGNORECASE)
_TOO_LARGE = re.compile(r"\bsize\b|too (?:large|big)", re.IGNORECASE)
log = logging.getLogger(__name__)


@contextmanager
def connected(account: MailAccount, password: str) -> Iterator[smtplib.SMTP]:
    server = Server.of("SMTP", account.smtp_host, account.smtp_port, account.smtp_security)
    host, port, security = server.host, server.port, server.security
    context = tls_context(account)
    greeting = account.sender.rpartition("@")[2]
    with translate_errors(server, password, smtplib.SMTPException, smtplib.SMTPAuthenticationError):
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


def send_one(
    store: Store, client: smtplib.SMTP, account: MailAccount, outgoing: OutgoingMail
) -> tuple[DeliveryStatus, str]:
    """Returns the mail's new status and the server's objection. Raises if the trouble is the account's."""
    try:
        data = compose(store, outgoing, account.sender)
    except sqlite3.Error:
        raise
    except Exception:
        log.exception("mail %d of the outbox could not be put together", outgoing.id)
        return "refused", "the mail could not be put together"
    try:
        client.sendmail(account.sender, [outgoing.recipient], data)
    except smtplib.SMTPRecipientsRefused as refusal:
        return _judged(*refusal.recipients[outgoing.recipient], at_recipient=True)
    except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as refusal:
        # Servers refuse a mail that is too large along with its sender; any other such refusal would meet every mail.
        reply = refusal.smtp_error if isinstance(refusal.smtp_error, bytes) else b""
        if isinstance(refusal, smtplib.SMTPSenderRefused) and not _TOO_LARGE.search(str(reply)):
            raise
        return _judged(refusal.smtp_code, reply, at_recipient=False)
    return "sent", ""


def _judged(code: int, reply: bytes, *, at_recipient: bool) -> tuple[DeliveryStatus, str]:
    """A refusal is final only if it is clearly about this mail or its recipient. Providers say 5xx to much else."""
    said = reply.decode(errors="replace")
    if code >= 500 and _TOO_LARGE.search(said):
        return "refused", f"{code} {said}"
    is_full = at_recipient and _FULL_MAILBOX.search(said)
    if code < 400 or code in _ACCOUNT_CODES or (OVER_LIMIT.search(said) and not is_full):
        raise smtplib.SMTPResponseException(code, reply)
    is_final = _FINAL.match(said) if _ENHANCED_CODE.match(said) else at_recipient and code in (501, 550, 551, 553)
    return "refused" if is_final and code >= 500 and not _ABOUT_ACCOUNT.search(said) else "waiting", f"{code} {said}"
