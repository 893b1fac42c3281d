"""Fetching mail by IMAP. The mailbox is only read: flags are ignored, and nothing is moved or deleted."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.table.mail.connection import TIMEOUT_SECONDS, tls_context, translate_errors
from spielleiter.table.mail.headers import MAX_MAIL_BYTES
from spielleiter.table.mail.incoming import store_mail
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.account import MailAccount
from spielleiter.table.model.messages import diagnostics
from spielleiter.table.model.store import Store
from spielleiter.table.model.times import DAY

INBOX = "INBOX"
_JUNK_NAMES = {
    "junk",
    "spam",
    "junk e-mail",
    "junk-e-mail",
    "junk email",
    "junk mail",
    "bulk",
    "bulk mail",
    "spamverdacht",
    "unbekannt",
}


@contextmanager
def connected(account: MailAccount, password: str) -> Iterator[IMAPClient]:
    host, security = account.imap_host, account.imap_security
    port = account.imap_port or (993 if security == "tls" else 143)
    context = tls_context(account)
    with translate_errors(f"IMAP {host}:{port}", password, IMAPClientError, LoginError):
        client = IMAPClient(host, port, ssl=security == "tls", ssl_context=context, timeout=TIMEOUT_SECONDS)
        try:
            client.normalise_times = False
            if security == "starttls":
                client.starttls(context)
            # LOGIN cannot carry anything but ASCII.
            (client.login if (account.login + password).isascii() else client.plain_login)(account.login, password)
            yield client
            with suppress(OSError, IMAPClientError):
                client.logout()
        finally:
            with suppress(OSError):
                client.shutdown()


def junk_folders(client: IMAPClient, account: MailAccount) -> list[str]:
    found = []
    for flags, separator, name in client.list_folders():
        marks = {flag.lower() for flag in flags}
        leaf = name.rpartition(separator.decode())[2] if separator else name
        is_junk = b"\\junk" in marks or leaf.lower() in _JUNK_NAMES or name == account.junk_folder
        if is_junk and not marks & {b"\\noselect", b"\\nonexistent"}:
            found.append(name)
    if account.junk_folder and account.junk_folder not in found:
        raise LocalizedError.of(diagnostics.UNKNOWN_FOLDER, name=quoted(account.junk_folder))
    return found


def fetch(store: Store, account: MailAccount, password: str) -> None:
    """Stores every mail that is not stored yet. Raises if any could not be fetched."""
    with connected(account, password) as client:
        junk = junk_folders(client, account)
        # The inbox comes twice, so that a mail which is moved either way meanwhile is not missed.
        for folder in [INBOX, *junk, INBOX] if junk else [INBOX]:
            _fetch_folder(store, client, f"{account.login} at {account.imap_host}", folder)


def _fetch_folder(store: Store, client: IMAPClient, mailbox: str, folder: str) -> None:
    validity = client.select_folder(folder, readonly=True)[b"UIDVALIDITY"]
    seen = mail_queries.last_fetched_uid(store, mailbox, folder, validity)
    found = client.search(["UID", f"{seen + 1}:*"] if seen else ["SINCE", _first_day(store).date()])
    # The range `n:*` always holds the last mail, even one below n.
    for uid in sorted(uid for uid in found if uid > (seen or 0)):
        facts = client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE"]).get(uid, {})
        size = facts.get(b"RFC822.SIZE", 0)
        section = "HEADER" if size > MAX_MAIL_BYTES else ""
        raw = client.fetch([uid], [f"BODY.PEEK[{section}]"]).get(uid, {}).get(f"BODY[{section}]".encode())
        if raw is None or facts.get(b"INTERNALDATE") is None:
            # The next fetch no longer finds a mail that was deleted, and tries any other again.
            raise IMAPClientError(f"the server did not hand over mail {uid} of {folder}")
        with store.transaction():
            store_mail(store, raw, int(facts[b"INTERNALDATE"].timestamp()), "mailbox", size)
            mail_queries.save_fetched_uid(store, mailbox, folder, validity, uid)


def _first_day(store: Store) -> datetime:
    """The first fetch skips mail that is older than the account and all running tables."""
    beginnings = [store.config("account_since", int), table_queries.earliest_running_start(store)]
    return datetime.fromtimestamp(min(filter(None, beginnings)) - 2 * DAY, UTC)
