"""A queued mail gets its address, links and password at the moment when it leaves."""

from urllib.parse import quote

from markupsafe import escape
from msgspec import structs

from spielleiter.table.mail.compose import compose
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import account_of, site_of
from spielleiter.table.model.addresses import read_address
from spielleiter.table.model.messages import notices
from spielleiter.table.model.records import OutgoingMail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id

ADDRESS_GONE = "its address is no longer in use"


def home_link(table: Table) -> str:
    return site_of(table.store).link(f"tables/{quote(table.name)}/")


def private_link(table: Table, seat: Seat) -> str | None:
    return site_of(table.store).link(f"play/{seat.token}") if seat.token else None


def access_of(table: Table, seat: Seat) -> dict[str, str]:
    """What a mail may tell the seat about how to take part, and what may change while that mail waits."""
    account = account_of(table.store)
    access = {
        "home": home_link(table),
        "private": private_link(table, seat),
        "password": seat.password,
        "send_to": account and notices.SEND_TO.format(address=account.sender)[table.language],
    }
    return {name: value for name, value in access.items() if value}


def as_sent(store: Store, outgoing: OutgoingMail) -> OutgoingMail:
    """An unsent mail as it would leave now. One that has no address any more is `kept`."""
    if outgoing.status not in ("waiting", "refused"):
        return outgoing
    if outgoing.to_master:
        address = site_of(store).notify
        return _addressed(outgoing, read_address(address) if address else None)
    if outgoing.seat_id is None:
        return outgoing
    seat = store.get(Seat, outgoing.seat_id)
    if seat.replaced:
        return _addressed(outgoing, None)
    table = table_by_id(store, seat.table_id, outgoing.written)
    return _addressed(_with_access(table, seat, outgoing), _address(store, seat, outgoing))


def _addressed(outgoing: OutgoingMail, address: str | None) -> OutgoingMail:
    if address is None:
        return structs.replace(outgoing, status="kept", problem=ADDRESS_GONE)
    return structs.replace(outgoing, recipient=address)


def _address(store: Store, seat: Seat, outgoing: OutgoingMail) -> str | None:
    """The unsent copies for addresses that were removed go to the addresses that have no copy."""
    if outgoing.recipient in seat.addresses:
        return outgoing.recipient
    copies = outbox_queries.copies(store, outgoing)
    free = [address for address in seat.addresses if all(copy.recipient != address for copy in copies)]
    orphans = [
        copy.id for copy in copies if copy.recipient not in seat.addresses and copy.status in ("waiting", "refused")
    ]
    return dict(zip(orphans, free, strict=False)).get(outgoing.id)


def _with_access(table: Table, seat: Seat, outgoing: OutgoingMail) -> OutgoingMail:
    current, text, html, access = access_of(table, seat), outgoing.text, outgoing.html, {}
    for name, old in outgoing.access.items():
        if name == "private" and name not in current:
            offer = notices.PRIVATE_LINK.format(link=old)[table.language]
            text, html = text.replace(offer, notices.NO_LINK[table.language]), None
            continue
        access[name] = new = current.get(name, old)
        text, html = text.replace(old, new), html and html.replace(escape(old), escape(new))
    return structs.replace(outgoing, text=text, html=html, access=access)


def as_file(store: Store, outgoing: OutgoingMail) -> bytes:
    account = account_of(store)
    return compose(store, as_sent(store, outgoing), account.sender if account else None)
