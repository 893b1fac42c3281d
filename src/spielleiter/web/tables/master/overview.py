"""The start page: open tasks, the list of tables, and the backup download."""

from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.times import DEFAULT_ZONE, local_time
from spielleiter.core.text import Text
from spielleiter.table.admin.backup import back_up
from spielleiter.table.admin.demo import create_demos
from spielleiter.table.model import outages
from spielleiter.table.model.account import account_of, site_of
from spielleiter.table.model.table import all_tables
from spielleiter.table.schedule.tasks import all_tasks
from spielleiter.table.schedule.tick import tick
from spielleiter.web.guard import LOOPBACK_NAMES
from spielleiter.web.requests import download
from spielleiter.web.tables.context import public_host
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route, unknown_act


def _show(admin: AdminRequest) -> Response:
    store = admin.store
    return admin.show(
        "overview",
        tables=all_tables(store, admin.now),
        tasks=all_tasks(store, admin.now),
        account=account_of(store),
        site_is_local=public_host(site_of(store)) in LOOPBACK_NAMES,
        interval=admin.ticker.interval,
    )


def _act(admin: AdminRequest) -> None:
    if admin.act == "demo":
        create_demos(admin.store, admin.now, admin.language)
    elif admin.act != "tick":
        raise unknown_act()
    else:
        outages.retry_now(admin.store)
        if problems := tick(admin.store, admin.clock).problems:
            raise LocalizedError.of(Text.same("{why}"), why=problems[0])


def _backup(admin: AdminRequest) -> Response:
    """There is no restoring on the page, since a backup may name a password command."""
    with TemporaryDirectory(dir=admin.store.path.parent) as folder:
        path = Path(folder) / "backup"
        try:
            back_up(admin.store, path)
        except Refused as error:
            admin.refusal = error
            return _show(admin)
        return download(path.read_bytes(), f"spielleiter-{local_time(admin.now, DEFAULT_ZONE):%Y-%m-%d}.backup")


ROUTES = [admin_route("", _show), admin_route("/", _show, _act), admin_route("/backup", _backup)]
