"""What a seat may know, as the JSON of the seat API: public information and the seat's own texts."""

from spielleiter.core.codec import Json
from spielleiter.core.postal import MAX_ORDER_CHARACTERS
from spielleiter.core.settings import as_values
from spielleiter.core.support.times import Timestamp, local_time
from spielleiter.table.model import message_queries
from spielleiter.table.model.counting import content_of, counting_mails, counts, verdict
from spielleiter.table.model.records import Mail, PrivateMessage, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.calendar_feed import calendar_link
from spielleiter.table.outgoing.receipts import summarize_reading
from spielleiter.table.submissions.holidays import open_request
from spielleiter.table.submissions.messaging import MAX_MESSAGE_CHARACTERS, MAX_MESSAGES_AN_HOUR
from spielleiter.table.submissions.player_pages import MAX_SUBMISSIONS_AN_HOUR

MAX_MESSAGES_SHOWN = 1000
LIMITS = {
    "order_characters": MAX_ORDER_CHARACTERS,
    "submissions_an_hour": MAX_SUBMISSIONS_AN_HOUR,
    "message_characters": MAX_MESSAGE_CHARACTERS,
    "messages_an_hour": MAX_MESSAGES_AN_HOUR,
    "messages_shown": MAX_MESSAGES_SHOWN,
}


def iso_time(table: Table, moment: Timestamp) -> str:
    return local_time(moment, table.settings.time_zone).isoformat()


def state_of(table: Table, seat: Seat) -> dict[str, Json]:
    game, position, row = table.game, table.position, table.row
    counting = counting_mails(table).get(seat.name)
    # After a round was taken back, the counting mail may be a predecessor's, whose secrets are their own.
    own = counting if counting and counting.seat_id == seat.id and not row.finished else None
    asked = open_request(table, seat)
    return {
        "table": table.name,
        "game": row.game,
        "seat": seat.name,
        "seats": list(table.seat_names),
        "bots": table.bot_seats,
        "round": row.round,
        "title": table.round_title.en,
        "deadline": iso_time(table, row.deadline),
        "paused": row.paused is not None,
        "finished": row.finished,
        "surviving": seat.name in table.surviving,
        "orders_wanted": table.is_open and seat.name in table.to_order,
        "state": game.write_state(position.state),
        "options": None if row.finished else game.options(position.rules, position.state, seat.name),
        "submitted": {"text": own.body, **receipt_of(table, own)} if own else None,
        "messages": messages_of(table, seat),
        "extension": {"deadline": iso_time(table, asked.deadline), "reason": asked.reason} if asked else None,
        "advance": {"round": seat.advance.round, "text": seat.advance.text} if seat.advance else None,
        "calendar": calendar_link(table),
    }


def messages_of(table: Table, seat: Seat) -> list[Json]:
    return [message_json(table, each) for each in message_queries.of_player(table.store, seat, MAX_MESSAGES_SHOWN)]


def message_json(table: Table, message: PrivateMessage) -> dict[str, Json]:
    """Without its id, which would tell how much other seats write."""
    return {
        "from": message.sender,
        "to": message.addressees,
        "text": message.text,
        "round": message.round,
        "time": iso_time(table, message.sent),
    }


def rules_of(table: Table) -> dict[str, Json]:
    """The rules as a bot's `start` message has them, the board included."""
    return {"game": table.row.game, "rules": as_values(table.position.rules), "settings": as_values(table.settings)}


def receipt_of(table: Table, mail: Mail) -> dict[str, Json]:
    """It names a fault only where a receipt by mail would."""
    content = content_of(mail)
    read = summarize_reading(content, "en")
    return {
        "counts": counts(table, mail),
        "understood": list(content.reading.summary),
        "verdict": verdict(table, mail).en,
        "complete": content.reading.complete,
        "snw": content.reading.no_wait,
        "plan": read.orders,
        "unused": read.unused,
        "faults": read.faults,
        "notes": [*read.doubts, *read.notes],
    }
