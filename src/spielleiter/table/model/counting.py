"""Which of a seat's accepted mails counts, and the verdict that explains each mail's status."""

from collections.abc import Sequence

from spielleiter.core.text import Text
from spielleiter.table.model import mail_queries
from spielleiter.table.model.mail_status import MailStatus
from spielleiter.table.model.messages import verdicts
from spielleiter.table.model.records import Mail, MailContent, Seat
from spielleiter.table.model.table import Table


def content_of(mail: Mail) -> MailContent:
    """The content of a mail that is known to have been read."""
    assert mail.content is not None
    return mail.content


def mails_of_round(table: Table, *statuses: MailStatus) -> list[Mail]:
    """The coming round's mails with one of these statuses, in order of arrival."""
    return mail_queries.of_round(table.store, table.row.id, table.row.round, statuses)


def mails_with_seats(table: Table, *statuses: MailStatus) -> list[tuple[Seat, Mail]]:
    """The coming round's mails, each with the current player of its seat. Seats that have left are skipped."""
    return [(seat, mail) for mail in mails_of_round(table, *statuses) if (seat := table.current_player(mail.seat_id))]


def counting_mails(table: Table) -> dict[str, Mail]:
    """The mail that counts in the coming round, by seat name."""
    own: dict[str, list[Mail]] = {name: [] for name in table.seats}
    for seat, mail in mails_with_seats(table, "submission"):
        own[seat.name].append(mail)
    return {name: _counting(mails, table.settings.counting == "last") for name, mails in own.items() if mails}


def _counting(mails: Sequence[Mail], last: bool) -> Mail:
    return next((mail for mail in reversed(mails) if last or content_of(mail).reading.complete), mails[0])


def _held_without_table(table: Table, seat: Seat) -> list[Mail]:
    """The player's held mails since the last report that are assigned to no table."""
    return [
        mail
        for address in seat.addresses
        for mail in mail_queries.held_without_table(table.store, address, table.row.opened)
    ]


def held_mails(table: Table) -> list[Mail]:
    """The held mails that may affect the coming round."""
    return mails_of_round(table, "held") + [
        mail for seat in table.seats.values() for mail in _held_without_table(table, seat)
    ]


def held_in_time(table: Table, seat: Seat) -> list[Mail]:
    """The seat's mails that wait for the game master, which suspend its NMR."""
    placed = [mail for mail in mails_of_round(table, "held") if mail.seat_id == seat.id]
    return [mail for mail in placed + _held_without_table(table, seat) if mail.arrived <= table.closes]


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
    """A sentence that says whether the mail counts, and why."""
    if mail.status == "held":
        return verdicts.HELD.format(why=verdicts.CAUSES[mail.cause or "unreadable"])
    if table is None or mail.status != "submission":
        return verdicts.BY_STATUS[mail.status]
    last, complete = table.settings.counting == "last", content_of(mail).reading.complete
    if counts(table, mail):
        return verdicts.AS_LAST if last else verdicts.AS_LAST_COMPLETE if complete else verdicts.AS_FIRST
    return verdicts.SUPERSEDED if last or complete else verdicts.INCOMPLETE
