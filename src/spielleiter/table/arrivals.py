"""Keeping what arrives, before anything is made of it."""

from spielleiter.table.mail.headers import digest
from spielleiter.table.records import Mail, Source
from spielleiter.table.store import Store
from spielleiter.table.times import Moment


def keep(store: Store, raw: bytes, arrived: Moment, source: Source, size: int | None = None) -> Mail | None:
    """Stores a mail as new, unless it is stored already. `size` is given where `raw` may be only its header."""
    hashed = digest(raw)
    if store.value("SELECT 1 FROM mails WHERE digest = ?", hashed):
        return None
    mail = store.save(Mail(digest=hashed, source=source, arrived=arrived, size=size or len(raw)))
    store.execute("INSERT INTO raw_mails VALUES (?, ?)", mail.id, raw)
    return mail


def raw_mail(store: Store, mail: Mail) -> bytes:
    return bytes(store.value("SELECT data FROM raw_mails WHERE mail_id = ?", mail.id))
