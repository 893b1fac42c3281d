"""Storing incoming mail unparsed, once."""

from spielleiter.core.support.times import Timestamp
from spielleiter.table.mail.headers import digest
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.records import Mail, MailSource
from spielleiter.table.model.store import Store


def store_mail(
    store: Store, raw: bytes, arrived: Timestamp, source: MailSource, size: int | None = None
) -> Mail | None:
    """Stores a mail as new, unless it is stored already. `size` is given where `raw` may be only its header."""
    hashed = digest(raw)
    if known := mail_queries.with_digest(store, hashed):
        if source == "mailbox" and known.source == "file" and arrived < known.arrived:
            _backdate(store, known, arrived)
        return None
    mail = store.save(Mail(digest=hashed, source=source, arrived=arrived, size=size or len(raw)))
    mail_queries.save_raw(store, mail, raw)
    return mail


def store_stand_in(
    store: Store, head: bytes, arrived: Timestamp, mailbox: str, folder: str, validity: int, uid: int
) -> None:
    """Stores what is known of a mail that the server will not hand over, to be held for the game master."""
    raw = head.rstrip() + f"\r\nX-Not-Fetched: {folder}, UID {uid}, UIDVALIDITY {validity}, {mailbox}\r\n\r\n".encode()
    mail = Mail(digest=digest(raw), source="mailbox", arrived=arrived, size=len(raw), cause="unfetched")
    mail_queries.save_raw(store, store.save(mail), raw.lstrip())
    mail_queries.save_unfetched(store, mail, mailbox, folder, validity, uid)


def _backdate(store: Store, mail: Mail, arrived: Timestamp) -> None:
    """Gives a mail that was first imported from a file the mailbox's earlier time. If late, it is judged again."""
    if table_queries.is_current_round(store, mail.table_id, mail.round):
        mail.arrived, mail.source = arrived, "mailbox"
        mail.status = "new" if mail.status == "late" else mail.status
        store.save(mail)
