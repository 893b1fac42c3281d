"""Fetching mail by IMAP. Flags are ignored, and nothing in the mailbox is changed, moved or deleted."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError
from msgspec import Struct

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.support.times import DAY, Timestamp
from spielleiter.table.mail.connection import TIMEOUT_SECONDS, Server, tls_context, translate_errors
from spielleiter.table.mail.headers import MAX_MAIL_BYTES
from spielleiter.table.mail.incoming import store_mail, store_stand_in
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.account import MailAccount
from spielleiter.table.model.messages import diagnostics
from spielleiter.table.model.store import Store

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


class _Fetched(Struct, frozen=True):
    raw: bytes
    arrived: Timestamp
    size: int


@contextmanager
def connected(account: MailAccount, password: str) -> Iterator[IMAPClient]:
    server = Server.of("IMAP", account.imap_host, account.imap_port, account.imap_security)
    host, port, security = server.host, server.port, server.security
    context = tls_context(account)
    with translate_errors(server, password, IMAPClientError, LoginError):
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


def append(account: MailAccount, password: str, raw: bytes) -> None:
    """Puts a mail into the inbox."""
    with connected(account, password) as client:
        client.append(INBOX, raw)


def fetch(store: Store, account: MailAccount, password: str, now: Timestamp) -> None:
    """Stores every mail that is not stored yet. For one that the server will not hand over, it stores a stand-in."""
    with ExitStack() as stack:
        mailbox = _Mailbox(store, account, password, now, stack)
        junk = junk_folders(mailbox.client, account)
        for folder in [INBOX, *junk]:
            mailbox.fetch_folder(folder, retry=True)
        # The inbox comes twice, so that a mail which is moved either way meanwhile is not missed.
        if junk:
            mailbox.fetch_folder(INBOX, retry=False)


class _Mailbox:
    """One fetch. Servers answer a request for a damaged mail by hanging up, so it can connect again."""

    def __init__(self, store: Store, account: MailAccount, password: str, now: Timestamp, stack: ExitStack) -> None:
        self._store, self._now, self._stack = store, now, stack
        self._name = f"{account.login} at {account.imap_host}"
        self._connect: Callable[[], IMAPClient] = lambda: stack.enter_context(connected(account, password))
        self.client = self._connect()
        self._folder, self._validity = INBOX, 0

    def fetch_folder(self, folder: str, *, retry: bool) -> None:
        """With `retry`, it also asks again for the mails that the server did not hand over before."""
        store, self._folder = self._store, folder
        self._validity = self._select()
        place = self._name, folder, self._validity
        for uid, number in mail_queries.unfetched_uids(store, *place).items() if retry else ():
            if fetched := self._whole(uid):
                with store.transaction():
                    table_queries.mark_all_due(store)
                    # The real mail is stored first, so that it does not get the stand-in's number.
                    store_mail(store, fetched.raw, fetched.arrived, "mailbox", fetched.size)
                    mail_queries.delete_unfetched(store, number)
        seen = mail_queries.last_fetched_uid(store, *place)
        found = self.client.search(["UID", f"{seen + 1}:*"] if seen else ["SINCE", _first_day(store).date()])
        # The range `n:*` always holds the last mail, even one below n.
        for uid in sorted(uid for uid in found if uid > (seen or 0)):
            fetched = self._whole(uid) or self._whole(uid)
            # A mail that was deleted meanwhile needs no stand-in.
            head = self._head(uid) if not fetched and self.client.search(["UID", str(uid)]) else None
            with store.transaction():
                if fetched:
                    store_mail(store, fetched.raw, fetched.arrived, "mailbox", fetched.size)
                elif head:
                    store_stand_in(store, head.raw, head.arrived, *place, uid)
                mail_queries.save_fetched_uid(store, *place, uid)

    def _select(self) -> int:
        return int(self.client.select_folder(self._folder, readonly=True)[b"UIDVALIDITY"])

    def _ask(self, uid: int, *items: str) -> dict[bytes, Any]:
        """The items of one mail, or none if the server fails at them. Raises if it fails at everything."""
        try:
            return dict(self.client.fetch([uid], items).get(uid, {}))
        except (OSError, EOFError, ValueError, IMAPClientError):
            with suppress(OSError):
                self.client.shutdown()
        self._stack.close()
        self.client = self._connect()
        if self._select() != self._validity:
            raise IMAPClientError(f"the folder {self._folder} was renumbered meanwhile")
        return {}

    def _whole(self, uid: int) -> _Fetched | None:
        facts = self._ask(uid, "INTERNALDATE", "RFC822.SIZE")
        size, arrived = facts.get(b"RFC822.SIZE") or 0, facts.get(b"INTERNALDATE")
        section = "HEADER" if size > MAX_MAIL_BYTES else ""
        raw = self._ask(uid, f"BODY.PEEK[{section}]").get(f"BODY[{section}]".encode()) if arrived else None
        # Some servers answer with an empty text where they cannot read a mail.
        return (
            _Fetched(raw, int(arrived.timestamp()), size) if arrived and raw is not None and (raw or not size) else None
        )

    def _head(self, uid: int) -> _Fetched:
        """As much as the server tells of a mail. Without a time of arrival, it must be taken to have come in time."""
        arrived = self._ask(uid, "INTERNALDATE").get(b"INTERNALDATE")
        raw = self._ask(uid, "BODY.PEEK[HEADER]").get(b"BODY[HEADER]") or b""
        nearest = table_queries.earliest_open_deadline(self._store) or self._now
        return _Fetched(raw, int(arrived.timestamp()) if arrived else min(self._now, nearest), 0)


def _first_day(store: Store) -> datetime:
    """The first fetch skips mail that is older than the account and all running tables."""
    beginnings = [store.config("account_since", int), table_queries.earliest_running_start(store)]
    return datetime.fromtimestamp(min(filter(None, beginnings)) - 2 * DAY, UTC)
