"""The first page: what needs the game master, and every table."""

from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.text import Text
from spielleiter.table.admin.backup import back_up
from spielleiter.table.admin.demo import create_demos
from spielleiter.table.admin.status import mail_problems
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.account import account_of, site_of
from spielleiter.table.model.messages import notices
from spielleiter.table.model.table import all_tables
from spielleiter.table.model.times import DEFAULT_ZONE, local
from spielleiter.table.schedule.tick import tick
from spielleiter.web.guard import LOOPBACK_NAMES
from spielleiter.web.tables.master.desk import Desk, desk_route, unknown_act
from spielleiter.web.tables.visit import download, public_host


def _show(desk: Desk) -> Response:
    store = desk.store
    return desk.show(
        "overview",
        tables=all_tables(store, desk.now),
        waiting=notices.WAITING,
        problems=mail_problems(store),
        account=account_of(store),
        site_is_local=public_host(site_of(store)) in LOOPBACK_NAMES,
        unsent=outbox_queries.count(store, "waiting"),
        refused=outbox_queries.count(store, "refused"),
        interval=desk.ticker.interval,
    )


def _act(desk: Desk) -> None:
    if desk.act == "demo":
        create_demos(desk.store, desk.now, desk.language)
    elif desk.act != "tick":
        raise unknown_act()
    elif problems := tick(desk.store, desk.clock).problems:
        raise LocalizedError.of(Text.same("{why}"), why=problems[0])


def _backup(desk: Desk) -> Response:
    """There is no restoring on the page, since a backup may name a password command."""
    with TemporaryDirectory(dir=desk.store.path.parent) as folder:
        path = Path(folder) / "backup"
        back_up(desk.store, path)
        return download(path.read_bytes(), f"spielleiter-{local(desk.now, DEFAULT_ZONE):%Y-%m-%d}.backup")


ROUTES = [desk_route("", _show), desk_route("/", _show, _act), desk_route("/backup", _backup)]
