"""Which mail counts, and why each other one does not."""

from collections.abc import Sequence

from spielleiter.core.text import Text
from spielleiter.table.model import mail_queries
from spielleiter.table.model.records import Cause, Content, Mail, Seat, Status
from spielleiter.table.model.table import Table

CAUSES: dict[Cause, Text] = {
    "unreadable": Text("It could not be read.", "Sie ließ sich nicht lesen."),
    "too_large": Text("It is larger than the limit.", "Sie ist größer als erlaubt."),
    "stranger": Text("Its sender has no seat in this game.", "Ihr Absender hat keinen Platz in dieser Partie."),
    "forged": Text("Its sender may be forged (DMARC failed).", "Ihr Absender ist womöglich gefälscht (DMARC-Fehler)."),
    "table_unclear": Text(
        "Its subject leaves open which game is meant.", "Ihr Betreff lässt offen, welche Partie gemeint ist."
    ),
    "password": Text("The password is missing or wrong.", "Das Passwort fehlt oder ist falsch."),
    "other_seat": Text(
        "It names another seat than the sender's.", "Sie nennt einen anderen Platz als den des Absenders."
    ),
    "no_round": Text(
        "It names no round and came soon after a report, so it may be meant for the round before.",
        "Sie nennt keine Runde und kam kurz nach einer Auswertung, könnte also der vorigen Runde gelten.",
    ),
    "odd_subject": Text("Its subject is missing or unusual.", "Ihr Betreff fehlt oder ist ungewöhnlich."),
    "attachment": Text(
        "Its text has no orders, but it has an attachment.", "Ihr Text enthält keine Züge, sie hat aber einen Anhang."
    ),
}
HELD = Text("It is held for the game master. {why}", "Sie wird der Spielleitung vorgelegt. {why}")
VERDICTS: dict[Status, Text] = {
    "new": Text("It has not been read yet.", "Sie wurde noch nicht gelesen."),
    "press": Text(
        "It has no orders, but its press goes into the report.",
        "Sie enthält keine Züge, aber Presse für die Auswertung.",
    ),
    "no_orders": Text(
        "No order was found in it. Quoted text is ignored, and snw or a draw vote only count together with orders.",
        "Sie enthält keinen Befehl. Zitate werden übergangen, und snw oder ein Remis-Votum zählen nur mit Zügen.",
    ),
    "late": Text(
        "It came after orders had closed. It counts only if the deadline is extended or the game master admits it.",
        "Sie kam nach Abgabeschluss. Sie zählt nur, wenn der ZAT verlängert wird oder die Spielleitung sie zulässt.",
    ),
    "other_round": Text(
        "It names another round than the current one, and does not count.",
        "Sie nennt eine andere Runde als die laufende und zählt nicht.",
    ),
    "dismissed": Text("The game master has dismissed it.", "Die Spielleitung hat sie verworfen."),
    "set_aside": Text(
        "It was set aside when a round was taken back or the player was replaced.",
        "Sie wurde zurückgelegt, als eine Runde zurückgenommen oder der Platz neu besetzt wurde.",
    ),
    "automatic": Text("It is an automatic reply or a bounce.", "Sie ist eine automatische Antwort oder Fehlermeldung."),
    "over": Text("The game was already over.", "Die Partie war schon beendet."),
}
AS_LAST = Text("This mail counts: it is the last one.", "Diese Mail zählt: Sie ist die letzte.")
AS_LAST_COMPLETE = Text(
    "This mail counts: it is the last complete one.", "Diese Mail zählt: Sie ist die letzte vollständige."
)
AS_FIRST = Text(
    "This mail counts: no mail is complete, and it is the first.",
    "Diese Mail zählt: Keine Mail ist vollständig, und sie ist die erste.",
)
SUPERSEDED = Text(
    "This mail does not count: a later one replaces it.", "Diese Mail zählt nicht: Eine spätere ersetzt sie."
)
INCOMPLETE = Text(
    "This mail does not count: it is incomplete, and mails are never merged.",
    "Diese Mail zählt nicht: Sie ist unvollständig, und Mails werden nie zusammengeführt.",
)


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
        return HELD.format(why=CAUSES[mail.cause or "unreadable"])
    if table is None or mail.status != "submission":
        return VERDICTS[mail.status]
    last, complete = table.settings.counting == "last", content_of(mail).reading.complete
    if counts(table, mail):
        return AS_LAST if last else AS_LAST_COMPLETE if complete else AS_FIRST
    return SUPERSEDED if last or complete else INCOMPLETE
