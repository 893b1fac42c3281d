"""Which mail counts, and why each other one does not."""

from collections.abc import Sequence

from spielleiter.core.text import Text
from spielleiter.table.model import mail_queries
from spielleiter.table.model.messages import verdicts
from spielleiter.table.model.records import Content, Mail, Seat, Status
from spielleiter.table.model.table import Table


def content_of(mail: Mail) -> Content:
    """Of a mail that has been read."""
    assert mail.content is not None
    return mail.content


def mails_of_round(table: Table, *statuses: Status) -> list[Mail]:
    """The coming round's mails with one of these statuses, in order of arrival."""
    return mail_queries.of_round(table.store, table.row.id, table.row.round, statuses)


def seated(table: Table, *statuses: Status) -> list[tuple[Seat, Mail]]:
    """The coming round's mails for seats that are still at the table, each with the seat's player."""
    return [(seat, mail) for mail in mails_of_round(table, *statuses) if (seat := table.heir_of(mail.seat_id))]


def counting_mails(table: Table) -> dict[str, Mail]:
    """By seat, for the coming round."""
    own: dict[str, list[Mail]] = {name: [] for name in table.seats}
    for seat, mail in seated(table, "submission"):
        own[seat.name].append(mail)
    return {name: _counting(mails, table.settings.counting == "last") for name, mails in own.items() if mails}


def _counting(mails: Sequence[Mail], last: bool) -> Mail:
    return next((mail for mail in reversed(mails) if last or content_of(mail).reading.complete), mails[0])


def _unplaced(table: Table, seat: Seat) -> list[Mail]:
    """Held mail of the player's since the last report that may be meant for any of their tables."""
    return [
        mail
        for address in seat.addresses
        for mail in mail_queries.held_without_table(table.store, address, table.row.opened)
    ]


def held_mails(table: Table) -> list[Mail]:
    """Those that may matter for the coming round."""
    return mails_of_round(table, "held") + [mail for seat in table.seats.values() for mail in _unplaced(table, seat)]


def held_in_time(table: Table, seat: Seat) -> list[Mail]:
    """The seat's mails that wait for the game master, which suspend its NMR."""
    placed = [mail for mail in mails_of_round(table, "held") if mail.seat_id == seat.id]
    return [mail for mail in placed + _unplaced(table, seat) if mail.arrived <= table.closes]


def held_corrections(table: Table) -> list[tuple[Seat, Mail]]:
    """Held mails that came after their seat's counting mail. One that failed DMARC is not taken for the seat's."""
    return [
        (table.seats[name], mail)
        for name, counting in counting_mails(table).items()
        for mail in held_in_time(table, table.seats[name])
        if mail.cause != "forged" and (mail.arrived, mail.id) > (counting.arrived, counting.id)
    ]


def counts(table: Table | None, mail: Mail) -> bool:
    if table is None or mail.status != "submission":
        return False
    if resolved := table.resolved(mail.round or 0):
        return mail.id in resolved.counted.values()
    return any(mail.id == counting.id for counting in counting_mails(table).values())


def verdict(table: Table | None, mail: Mail) -> Text:
    if mail.status == "held":
        return verdicts.HELD.format(why=verdicts.CAUSES[mail.cause or "unreadable"])
    if table is None or mail.status != "submission":
        return verdicts.BY_STATUS[mail.status]
    last, complete = table.settings.counting == "last", content_of(mail).reading.complete
    if counts(table, mail):
        return verdicts.AS_LAST if last else verdicts.AS_LAST_COMPLETE if complete else verdicts.AS_FIRST
    return verdicts.SUPERSEDED if last or complete else verdicts.INCOMPLETE
