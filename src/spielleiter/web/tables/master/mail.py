"""The inbox page, and the page of one mail with its acts."""

from collections.abc import Iterator
from functools import partial

from starlette.responses import Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.settings import from_values
from spielleiter.core.support.times import DEFAULT_ZONE, parse_time
from spielleiter.core.text import Text
from spielleiter.table.admin import forms, mail_acts
from spielleiter.table.model import mail_queries
from spielleiter.table.model.counting import counts, verdict
from spielleiter.table.model.mail_queries import raw_mail
from spielleiter.table.model.records import Mail, Seat
from spielleiter.table.model.table import Table, all_tables, find_table
from spielleiter.table.outgoing.receipts import displayable_raw, summarize_reading
from spielleiter.table.schedule import intake
from spielleiter.web.requests import download, whole_number
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import not_found
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route, unknown_act
from spielleiter.web.tables.master.fields import Form, FormField, fields_of, values_of
from spielleiter.web.tables.master.table import seat_choices

PAGE_LENGTH = 50
_RECEIVE = Form(
    "receive",
    messages.RECEIVE,
    [
        FormField("files", messages.MAIL_FILES, "files", required=True),
        FormField("arrived", messages.ARRIVAL, "time"),
    ],
    messages.RECEIVE_HELP,
)


def _described(admin: AdminRequest, mail: Mail) -> dict[str, object]:
    table = intake.table_of(admin.store, mail, admin.now)
    return {
        "mail": mail,
        "table": table,
        "seat": admin.store.find(Seat, mail.seat_id),
        "zone": table.settings.time_zone if table else DEFAULT_ZONE,
        "verdict": verdict(table, mail),
        "counts": counts(table, mail),
    }


def _list(admin: AdminRequest) -> Response:
    table = find_table(admin.store, admin.query_param("table"), admin.now)
    seat = admin.store.find(Seat, whole_number(admin.query_param("seat")))
    page = whole_number(admin.query_param("page"))
    mails = mail_queries.newest_first(
        admin.store,
        table.row.id if table else None,
        seat.id if seat else None,
        held_only=bool(admin.query_param("held")),
        limit=PAGE_LENGTH + 1,
        offset=page * PAGE_LENGTH,
    )
    return admin.show(
        "mails",
        [_RECEIVE],
        rows=[_described(admin, mail) for mail in mails[:PAGE_LENGTH]],
        only=[name for name in (table and table.name, seat and seat.player) if name],
        held=bool(admin.query_param("held")),
        page=page,
        has_more=len(mails) > PAGE_LENGTH,
    )


def _act_on_list(admin: AdminRequest) -> Response:
    if admin.act == "dismiss":
        mail_acts.perform(admin.store, whole_number(admin.posted["number"]), forms.Dismiss(), admin.now)
        return admin.redirect_after_act("mails", held="1")
    _receive(admin)
    return admin.redirect_after_act("mails")


def _receive(admin: AdminRequest) -> None:
    files, given = admin.posted.files.get("files"), admin.posted["arrived"].strip()
    arrived = parse_time(given) if given else admin.now
    if not files:
        raise LocalizedError.of(messages.NO_FILE)
    if arrived > admin.now:
        raise LocalizedError.of(messages.ARRIVAL_IN_THE_FUTURE)
    taken = [intake.receive(admin.store, raw, arrived, admin.now) for raw in files]
    if not any(taken):
        raise LocalizedError.of(messages.RECEIVED_BEFORE)


def _requested_mail(admin: AdminRequest) -> Mail:
    return admin.store.find(Mail, whole_number(admin.path_param("number"))) or not_found()


def _forms(admin: AdminRequest, table: Table | None, mail: Mail) -> Iterator[Form]:
    """Where the table is unclear, a seat is typed, since each table has other ones."""
    running = [table] if table else [each for each in all_tables(admin.store, admin.now) if not each.row.finished]
    choices = {
        "table": [(each.name, Text.same(each.name)) for each in running],
        "seat": seat_choices(table) if table else [],
    }
    fits = {
        "admit": mail.status not in ("submission", "press", "message"),
        "dismiss": mail.status not in ("dismissed", "message"),
        "read": not mail.seen and (bool(mail.words) or mail.status == "late"),
        "show": mail.seat_id is not None,
    }
    for name, act in forms.MAIL_ACTS.items():
        if fits.get(name, True):
            fields = fields_of(act.form, {"text": mail.body}, choices=choices, without=["table"] if table else [])
            yield Form(name, act.title, fields, messages.ACT_HELP.get(name), previewed=name != "read")


def _show(admin: AdminRequest) -> Response:
    mail = _requested_mail(admin)
    return admin.show(
        "mail",
        list(_forms(admin, intake.table_of(admin.store, mail, admin.now), mail)),
        read=summarize_reading(mail.content, admin.language, all_faults=True) if mail.content else None,
        raw=displayable_raw(raw_mail(admin.store, mail)),
        **_described(admin, mail),
    )


def _act(admin: AdminRequest) -> Response:
    if (act := forms.MAIL_ACTS.get(admin.act)) is None:
        raise unknown_act()
    mail, form = _requested_mail(admin), from_values(act.form, values_of(act.form, admin.posted))
    table = intake.table_of(admin.store, mail, admin.now)
    pages = {"start": "", "list": "mails", "table": f"tables/{table.name}" if table else ""}
    back = pages.get(admin.posted["back"], f"mails/{mail.id}")
    return admin.perform(act.title, partial(mail_acts.perform, admin.store, mail.id, form, admin.now), back)


def _raw(admin: AdminRequest) -> Response:
    mail = _requested_mail(admin)
    return download(raw_mail(admin.store, mail), f"mail-{mail.id}.eml")


ROUTES = [
    admin_route("/mails", _list, _act_on_list),
    admin_route("/mails/{number}", _show, _act),
    admin_route("/mails/{number}/raw", _raw),
]
