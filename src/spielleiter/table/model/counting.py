"""Which of a seat's accepted mails counts, and the verdict that explains each mail's status."""

from collections.abc import Sequence

from spielleiter.core.text import Text
from spielleiter.table.model import mail_queries
from spielleiter.table.model.mail_status import MailStatus
from spielleiter.table.model.messages import absence, verdicts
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


def is_fallback(mail: Mail) -> bool:
    return mail.source in ("advance", "bot")


def _counting(mails: Sequence[Mail], last: bool) -> Mail:
    """Any orders of the player's go before those left in advance, and those before a bot's."""
    mails = [mail for mail in mails if not is_fallback(mail)] or [min(mails, key=lambda mail: mail.source == "bot")]
    return next((mail for mail in reversed(mails) if last or content_of(mail).reading.complete), mails[0])


def printed_press(table: Table) -> dict[str, Mail]:
    """By seat name, the mail whose press goes into the report: the last of the counting and the press-only ones."""
    mails = [*counting_mails(table).items(), *((seat.name, mail) for seat, mail in mails_with_seats(table, "press"))]
    mails.sort(key=lambda pair: (pair[1].arrived, pair[1].id))
    last = {name: mail for name, mail in mails if content_of(mail).press}
    return {name: last[name] for name in table.seats if name in last and table.settings.press != "off"}


def is_printed(table: Table, mail: Mail) -> bool:
    return any(mail.id == printed.id for printed in printed_press(table).values())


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
    """The seat's timely mails that wait for the game master."""
    placed = [mail for mail in mails_of_round(table, "held") if mail.seat_id == seat.id]
    return [mail for mail in placed + _held_without_table(table, seat) if table.is_in_time(mail.arrived)]


def may_have_ordered(table: Table, seat: Seat) -> bool:
    """Whether a timely mail waits for the game master that is the seat's, or that is anybody's for all we can tell."""
    unknown = mail_queries.unfetched_from_anybody(table.store, table.row.opened or table.row.created)
    return bool(held_in_time(table, seat)) or any(table.is_in_time(mail.arrived) for mail in unknown)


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
    return not table.row.finished and any(mail.id == counting.id for counting in counting_mails(table).values())


def verdict(table: Table | None, mail: Mail) -> Text:
    """A sentence that says whether the mail counts, and why."""
    if mail.status == "held":
        return verdicts.HELD.format(why=verdicts.CAUSES[mail.cause or "unreadable"])
    past = table.resolved(mail.round or 0) if table else None
    if past and mail.status == "late":
        return verdicts.LATE_FOR_RESOLVED.format(round=past.title)
    if past and mail.id in past.counted.values():
        return verdicts.COUNTED.format(round=past.title)
    if table and table.row.finished and not past and mail.status in ("submission", "press", "late"):
        return verdicts.NEVER_RESOLVED
    if past and mail.status == "press":
        return verdicts.PAST_PRESS.format(round=past.title)
    if table and mail.status == "press" and not is_printed(table, mail):
        return verdicts.PRESS_REPLACED
    if table is None or mail.status != "submission":
        return verdicts.BY_STATUS[mail.status]
    if is_fallback(mail):
        counting = absence.BOT_COUNTS if mail.source == "bot" else absence.ADVANCE_COUNTS
        return counting if counts(table, mail) else absence.OVERRIDDEN
    last, complete = table.settings.counting == "last", content_of(mail).reading.complete
    if counts(table, mail):
        return verdicts.AS_LAST if last else verdicts.AS_LAST_COMPLETE if complete else verdicts.AS_FIRST
    return verdicts.SUPERSEDED if last or complete else verdicts.INCOMPLETE
