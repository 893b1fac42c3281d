"""The mail that tables have written. Without an account, the game master sends it by hand from here."""

from starlette.responses import Response

from spielleiter.table.mail.compose import as_file
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import account_of
from spielleiter.table.model.records import Outgoing
from spielleiter.table.model.times import DEFAULT_ZONE
from spielleiter.table.outgoing.outbox import mark
from spielleiter.web.tables.master.desk import Desk, desk_route, unknown_act
from spielleiter.web.tables.master.mail import PAGE_LENGTH
from spielleiter.web.tables.visit import download, not_found, whole_number


def _show(desk: Desk) -> Response:
    page, everything = whole_number(desk.asked("page")), bool(desk.asked("all"))
    mails = outbox_queries.page(
        desk.store, unsent_only=not everything, limit=PAGE_LENGTH + 1, offset=page * PAGE_LENGTH
    )
    return desk.show(
        "outbox",
        mails=mails[:PAGE_LENGTH],
        everything=everything,
        account=account_of(desk.store),
        zone=DEFAULT_ZONE,
        page=page,
        has_more=len(mails) > PAGE_LENGTH,
    )


def _act(desk: Desk) -> None:
    if desk.act not in ("sent", "retry"):
        raise unknown_act()
    numbers = [whole_number(number) for number in desk.posted.values.get("number", [])]
    mark(desk.store, numbers, "sent" if desk.act == "sent" else "waiting")


def _file(desk: Desk) -> Response:
    outgoing = desk.store.find(Outgoing, whole_number(desk.part("number"))) or not_found()
    return download(as_file(desk.store, outgoing), f"{outgoing.id:06}.eml")


ROUTES = [desk_route("/outbox", _show, _act), desk_route("/outbox/{number}", _file)]
