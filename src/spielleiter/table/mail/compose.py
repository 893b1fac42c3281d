"""Building the MIME message for a row of the outbox."""

from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from functools import lru_cache

from spielleiter.table.model.records import OutgoingMail, StoredPicture
from spielleiter.table.model.store import Store

_POLICY = SMTP.clone(cte_type="7bit")


def compose(store: Store, outgoing: OutgoingMail, sender: str | None) -> bytes:
    """Without a sender it is a draft, for the game master's own mail program to send."""
    message = EmailMessage(_POLICY)
    if sender:
        message["From"] = Address("Spielleiter", *sender.rsplit("@", 1))
    else:
        message["X-Unsent"] = "1"
    message["To"] = outgoing.recipient
    # The library would decode what looks like an encoded word, newlines and all.
    message["Subject"] = outgoing.subject.replace("=?", "= ?")
    message["Date"] = datetime.fromtimestamp(outgoing.written, UTC)
    message["Message-ID"] = outgoing.message_id
    if outgoing.in_reply_to and "=?" not in outgoing.in_reply_to and len(outgoing.in_reply_to) < 200:
        for name in ("In-Reply-To", "References"):
            message.set_raw(name, outgoing.in_reply_to)
    message["Auto-Submitted"] = "auto-replied" if outgoing.in_reply_to else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    message.set_content(outgoing.text)
    if outgoing.html:
        message.add_alternative(outgoing.html, subtype="html")
    for number in outgoing.pictures:
        picture = store.get(StoredPicture, number)
        message.add_attachment(_png(picture.svg), "image", "png", filename=f"{picture.name}.png")
    # Folding would turn a long Message-ID of a player's into encoded words.
    return message.as_bytes(policy=_POLICY.clone(refold_source="none"))


@lru_cache(maxsize=8)
def _png(svg: str) -> bytes:
    from spielleiter.core.pictures import to_png

    return to_png(svg)
