"""What stands behind the private links: whose a token is, what a draft would come to, and submitting it."""

import secrets

from spielleiter.core.errors import LocalizedError
from spielleiter.core.text import Text
from spielleiter.table.model import mail_queries, table_queries
from spielleiter.table.model.counting import content_of, counting_mails
from spielleiter.table.model.records import Content, Mail, Seat
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id
from spielleiter.table.model.times import HOUR, Moment
from spielleiter.table.submissions.submissions import status_by_content, submit

# Each submission is kept for good and answered by mail.
MAX_SUBMISSIONS_AN_HOUR = 30
COMPLETE = Text("If you submit this, it counts.", "Wenn du das abgibst, zählt es.")
FIRST = Text(
    "This is incomplete. It would count as your first submission, and only a complete one could replace it.",
    "Das ist unvollständig. Es würde als deine erste Abgabe zählen, und nur eine vollständige könnte sie ersetzen.",
)
INCOMPLETE = Text(
    "This is incomplete and would not count: your earlier submission would stand.",
    "Das ist unvollständig und würde nicht zählen: Es bliebe bei deiner früheren Abgabe.",
)
STANDS = Text("This is what counts now.", "Das ist es, was jetzt zählt.")
STANDS_INCOMPLETE = Text(
    "This is what counts now. It is incomplete, and only a complete submission can replace it.",
    "Das ist es, was jetzt zählt. Es ist unvollständig, und nur eine vollständige Abgabe kann es ersetzen.",
)
ONLY_PRESS = Text("This holds press, but no order.", "Das enthält Presse, aber keinen Befehl.")
NO_ORDER = Text("This holds no order yet.", "Das enthält noch keinen Befehl.")
OTHER_SEAT = Text(
    "This names another seat on top, and would be held for the game master.",
    "Das nennt oben einen anderen Platz und würde der Spielleitung vorgelegt.",
)
OTHER_ROUND = Text(
    "The game has moved on since you opened this page. Please load it again.",
    "Die Partie ist weiter, seit du diese Seite geöffnet hast. Bitte lade sie neu.",
)
LATE = Text(
    "Orders are closed. This would count only if the deadline is extended or the game master admits it.",
    "Die Abgabe ist geschlossen. Das zählt nur, wenn der ZAT verlängert wird oder die Spielleitung es zulässt.",
)


def is_master_token(store: Store, token: str) -> bool:
    known = store.config("master_token", str)
    return bool(known) and secrets.compare_digest(token.encode(), str(known).encode())


def seated_at(store: Store, token: str, now: Moment) -> tuple[Table, Seat] | None:
    """`None` for a link that was revoked, or whose seat has left the game."""
    seat = table_queries.seat_with_token(store, token)
    table = table_by_id(store, seat.table_id, now) if seat else None
    return (table, seat) if table and seat and table.holds(seat) else None


def outlook(table: Table, seat: Seat, content: Content, round_number: int) -> Text:
    """What submitting the draft now would come to."""
    status, settings = status_by_content(table, content), table.settings
    if round_number != table.row.round or table.row.finished:
        return OTHER_ROUND
    if status == "no_orders":
        return NO_ORDER
    counting = counting_mails(table).get(seat.name)
    is_enough = content.reading.complete or settings.counting == "last"
    if counting and counting.seat_id == seat.id and _gist(content_of(counting)) == _gist(content):
        return STANDS if is_enough else STANDS_INCOMPLETE
    if settings.other_seat == "ask" and content.reading.named_seat not in (None, seat.name):
        return OTHER_SEAT
    if not table.is_in_time(table.now):
        return LATE
    if status == "press":
        return ONLY_PRESS
    return COMPLETE if is_enough else INCOMPLETE if counting else FIRST


def _gist(content: Content) -> tuple[str, str, bool | None]:
    return content.orders.strip(), content.press, content.draw


def submit_within_limit(table: Table, seat: Seat, text: str, round_number: int) -> Mail:
    if mail_queries.count_from_page(table.store, seat.id, table.now - HOUR) >= MAX_SUBMISSIONS_AN_HOUR:
        raise LocalizedError(
            "this page takes {n} submissions an hour; please wait, or send your orders by mail",
            "diese Seite nimmt {n} Abgaben pro Stunde an; bitte warte oder sende deine Züge per Mail",
            n=MAX_SUBMISSIONS_AN_HOUR,
        )
    mail = submit(table, seat, text, round_number)
    table.save()
    return mail
