"""The mail that has arrived: the list, and one mail with what can be done about it."""

from collections.abc import Iterator

from starlette.responses import Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.settings import from_values
from spielleiter.core.text import Text
from spielleiter.table.admin import forms, mail_acts
from spielleiter.table.model import mail_queries
from spielleiter.table.model.counting import counts, verdict
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.records import Mail, Seat
from spielleiter.table.model.table import Table, all_tables, find_table
from spielleiter.table.model.times import DEFAULT_ZONE, parse_time
from spielleiter.table.outgoing.receipts import shown_raw, understanding
from spielleiter.table.schedule import intake
from spielleiter.web.tables import messages
from spielleiter.web.tables.master.desk import Desk, desk_route, unknown_act
from spielleiter.web.tables.master.fields import Field, Form, fields_of, values_of
from spielleiter.web.tables.master.table import seat_choices
from spielleiter.web.tables.visit import download, not_found, whole_number

PAGE_LENGTH = 50
_RECEIVE = Form(
    "receive",
    messages.RECEIVE,
    [
        Field("files", messages.MAIL_FILES, "files", required=True),
        Field("arrived", messages.ARRIVAL, "time"),
    ],
    messages.RECEIVE_HELP,
)


def _described(desk: Desk, mail: Mail) -> dict[str, object]:
    table = intake.table_of(desk.store, mail, desk.now)
    return {
        "mail": mail,
        "table": table,
        "seat": desk.store.find(Seat, mail.seat_id),
        "zone": table.settings.time_zone if table else DEFAULT_ZONE,
        "verdict": verdict(table, mail),
        "counts": counts(table, mail),
    }


def _list(desk: Desk) -> Response:
    table = find_table(desk.store, desk.asked("table"), desk.now)
    seat = desk.store.find(Seat, whole_number(desk.asked("seat")))
    page = whole_number(desk.asked("page"))
    mails = mail_queries.newest_first(
        desk.store,
        table.row.id if table else None,
        seat.id if seat else None,
        held_only=bool(desk.asked("held")),
        limit=PAGE_LENGTH + 1,
        offset=page * PAGE_LENGTH,
    )
    return desk.show(
        "mails",
        [_RECEIVE],
        rows=[_described(desk, mail) for mail in mails[:PAGE_LENGTH]],
        only=[name for name in (table and table.name, seat and seat.player) if name],
        held=bool(desk.asked("held")),
        page=page,
        has_more=len(mails) > PAGE_LENGTH,
    )


def _act_on_list(desk: Desk) -> Response:
    if desk.act == "dismiss":
        mail_acts.carry_out(desk.store, whole_number(desk.posted["number"]), forms.Dismiss(), desk.now)
        return desk.go("mails", held="1")
    _receive(desk)
    return desk.go("mails")


def _receive(desk: Desk) -> None:
    files, given = desk.posted.files.get("files"), desk.posted["arrived"].strip()
    arrived = parse_time(given) if given else desk.now
    if not files:
        raise LocalizedError.of(messages.NO_FILE)
    if arrived > desk.now:
        raise LocalizedError.of(messages.ARRIVAL_IN_THE_FUTURE)
    taken = [intake.receive(desk.store, raw, arrived, desk.now) for raw in files]
    if not any(taken):
        raise LocalizedError.of(messages.RECEIVED_BEFORE)


def _numbered(desk: Desk) -> Mail:
    return desk.store.find(Mail, whole_number(desk.part("number"))) or not_found()


def _forms(desk: Desk, table: Table | None, mail: Mail) -> Iterator[Form]:
    """Where the table is unclear, a seat is typed, since each table has other ones."""
    running = [table] if table else [each for each in all_tables(desk.store, desk.now) if not each.row.finished]
    choices = {
        "table": [(each.name, Text.same(each.name)) for each in running],
        "seat": seat_choices(table) if table else [],
    }
    fits = {
        "admit": mail.status not in ("submission", "press"),
        "dismiss": mail.status != "dismissed",
        "show": mail.seat_id is not None,
    }
    for name, act in forms.MAIL_ACTS.items():
        if fits.get(name, True):
            fields = fields_of(act.form, {"text": mail.body}, choices=choices, without=["table"] if table else [])
            yield Form(name, act.title, fields, messages.ACT_HELP.get(name))


def _show(desk: Desk) -> Response:
    mail = _numbered(desk)
    return desk.show(
        "mail",
        list(_forms(desk, intake.table_of(desk.store, mail, desk.now), mail)),
        read=understanding(mail.content, desk.language, all_faults=True) if mail.content else None,
        raw=shown_raw(raw_mail(desk.store, mail)),
        **_described(desk, mail),
    )


def _act(desk: Desk) -> None:
    if desk.act not in forms.MAIL_ACTS:
        raise unknown_act()
    declaration = forms.MAIL_ACTS[desk.act].form
    form = from_values(declaration, values_of(declaration, desk.posted))
    mail_acts.carry_out(desk.store, _numbered(desk).id, form, desk.now)


def _raw(desk: Desk) -> Response:
    mail = _numbered(desk)
    return download(raw_mail(desk.store, mail), f"mail-{mail.id}.eml")


ROUTES = [
    desk_route("/mails", _list, _act_on_list),
    desk_route("/mails/{number}", _show, _act),
    desk_route("/mails/{number}/raw", _raw),
]
