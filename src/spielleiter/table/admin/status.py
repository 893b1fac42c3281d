"""The status of tables and mails as JSON. It includes secrets, and is for the game master only."""

from spielleiter.core.codec import Json
from spielleiter.core.replay import final_standings
from spielleiter.core.settings import as_values, shown_values
from spielleiter.core.support.times import DEFAULT_ZONE, local_time
from spielleiter.table.model.counting import content_of, counting_mails, counts, held_mails, mails_of_round, verdict
from spielleiter.table.model.records import Mail, OutgoingMail, Seat
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.delivery import ADDRESS_GONE, home_link, private_link
from spielleiter.table.schedule import rounds
from spielleiter.table.schedule.tasks import Task, questions, tasks_of, wait_reason


def stage(table: Table) -> str:
    row = table.row
    if row.finished:
        return "finished"
    if row.paused is not None:
        return "paused"
    if row.waiting == "unsent":
        return "delayed"
    if row.waiting or not table.is_open:
        return "waiting" if row.waiting else "closed"
    return "grace" if row.grace else "open"


def table_status(table: Table) -> dict[str, Json]:
    row, counting = table.row, counting_mails(table)
    seats: dict[str, Json] = {}
    for name in table.seat_names:
        seat, mail = table.seats.get(name), counting.get(name)
        content = content_of(mail) if mail else None
        seats[name] = {
            "player": seat.player if seat else None,
            "email": seat.addresses[0] if seat and seat.addresses else None,
            "bot": bool(seat and seat.bot),
            "counting": mail.message_id if mail else None,
            "orders": list(content.reading.summary) if content else [],
            "snw": bool(content and content.reading.no_wait),
            "nmr": len(seat.nmr_rounds) if seat else 0,
            "complete": bool(content and content.reading.complete),
            "draw": content.draw if content else None,
            "draws": [{"seats": vote.members, "yes": vote.yes} for vote in (content.draw_votes if content else ())],
            "mail": mail.id if mail else None,
            "addresses": seat.addresses if seat else [],
            "link": private_link(table, seat) if seat else None,
        }
    return {
        "name": row.name,
        "game": row.game,
        "round": row.round,
        "title": table.round_title.en,
        "stage": stage(table),
        "waiting": wait_reason(table),
        "ending": row.ending,
        "standings": final_standings(table.base, row.ending),
        "state": table.game.write_state(table.position.state),
        "deadline": local_time(row.deadline, table.settings.time_zone).isoformat(),
        "seats": seats,
        "held": [mail.id for mail in held_mails(table)],
        "late": [mail.id for mail in mails_of_round(table, "late")],
        "questions": [{"key": asked.key, "seat": asked.seat, "text": asked.text.en} for asked in questions(table)],
        "rulings": [
            {"key": asked.key, "seat": asked.seat, "text": asked.text.en, "answer": rounds.rulings(table)[asked.key]}
            for asked in rounds.answered_questions(table)
        ],
        "tasks": [task_status(task) for task in tasks_of(table)],
        "seed": row.beginning.seed,
        "link": home_link(table),
        "settings": as_values(table.settings),
        "rules": shown_values(table.position.rules),
    }


def mail_status(table: Table | None, mail: Mail) -> dict[str, Json]:
    seat = table.store.find(Seat, mail.seat_id) if table else None
    return {
        "id": mail.id,
        "arrived": local_time(mail.arrived, table.settings.time_zone if table else DEFAULT_ZONE).isoformat(),
        "source": mail.source,
        "from": mail.sender,
        "subject": mail.subject,
        "message_id": mail.message_id,
        "table": table.name if table else None,
        "seat": seat.name if seat else None,
        "round": mail.round,
        "status": mail.status,
        "cause": mail.cause,
        "counts": counts(table, mail),
        "verdict": verdict(table, mail).en,
    }


def outgoing_status(outgoing: OutgoingMail) -> dict[str, Json]:
    return {
        "id": outgoing.id,
        "to": [] if outgoing.problem == ADDRESS_GONE else [outgoing.recipient],
        "subject": outgoing.subject,
        "text": outgoing.text,
        "sent": outgoing.status == "sent",
        "status": outgoing.status,
        "problem": outgoing.problem or None,
        "message_id": outgoing.message_id,
    }


def task_status(task: Task) -> dict[str, Json]:
    return {"kind": task.kind, "text": task.text.en, "table": task.table, "mail": task.mail}
