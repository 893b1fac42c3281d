"""The outbox page. Without a mail account, the game master downloads mails here and sends them by hand."""

from starlette.responses import Response

from spielleiter.core.support.times import DEFAULT_ZONE
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.records import OutgoingMail
from spielleiter.table.outgoing.delivery import as_file, as_sent
from spielleiter.table.schedule.sending import set_delivery_status
from spielleiter.web.requests import download, whole_number
from spielleiter.web.tables.context import not_found
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route, unknown_act
from spielleiter.web.tables.master.mail import PAGE_LENGTH


def _show(admin: AdminRequest) -> Response:
    page, everything = whole_number(admin.query_param("page")), bool(admin.query_param("all"))
    mails = outbox_queries.page(
        admin.store, unsent_only=not everything, limit=PAGE_LENGTH + 1, offset=page * PAGE_LENGTH
    )
    return admin.show(
        "outbox",
        mails=[as_sent(admin.store, outgoing) for outgoing in mails[:PAGE_LENGTH]],
        everything=everything,
        account=account_of(admin.store),
        zone=DEFAULT_ZONE,
        page=page,
        has_more=len(mails) > PAGE_LENGTH,
    )


def _act(admin: AdminRequest) -> None:
    if admin.act not in ("sent", "retry"):
        raise unknown_act()
    numbers = [whole_number(number) for number in admin.posted.values.get("number", [])]
    set_delivery_status(admin.store, numbers, "sent" if admin.act == "sent" else "waiting", admin.now)


def _file(admin: AdminRequest) -> Response:
    outgoing = admin.store.find(OutgoingMail, whole_number(admin.path_param("number"))) or not_found()
    return download(as_file(admin.store, outgoing), f"{outgoing.id:06}.eml")


ROUTES = [admin_route("/outbox", _show, _act), admin_route("/outbox/{number}", _file)]
