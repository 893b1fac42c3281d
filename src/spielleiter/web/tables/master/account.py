"""The mail account, the pages' address and the game master's own link."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from msgspec import structs
from starlette.responses import Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.settings import as_values, changed, from_values
from spielleiter.core.text import Text
from spielleiter.table.mail.check import Finding, check_account
from spielleiter.table.model.account import (
    LOCAL_FIELDS,
    Account,
    Site,
    account_of,
    master_token,
    remove_account,
    set_account,
    site_of,
)
from spielleiter.web.guard import LOOPBACK_NAMES
from spielleiter.web.tables import messages
from spielleiter.web.tables.master.desk import Desk, desk_route, unknown_act
from spielleiter.web.tables.master.fields import Field, Form, fields_of, values_of
from spielleiter.web.tables.visit import public_host

_UP_FRONT = ("address", "imap_host", "smtp_host")
_SECURITY = [
    ("tls", Text.same("SSL/TLS")),
    ("starttls", Text.same("STARTTLS")),
    ("none", messages.NO_ENCRYPTION),
]
_REMOVE = Form("remove", messages.REMOVE_ACCOUNT, explanation=messages.REMOVE_ACCOUNT_HELP, drastic=True)
_RENEW = Form("renew", messages.RENEW_MASTER_LINK, explanation=messages.RENEW_MASTER_LINK_HELP, drastic=True)


def _forms(desk: Desk, account: Account | None) -> Iterator[Form]:
    choices = dict.fromkeys(["imap_security", "smtp_security"], _SECURITY)
    declared = fields_of(Account, as_values(account) if account else None, without=LOCAL_FIELDS, choices=choices)
    fields = [
        field if field.name in _UP_FRONT else structs.replace(field, group=messages.RARELY_NEEDED) for field in declared
    ]
    label = messages.PASSWORD_OR_KEEP if account else messages.PASSWORD
    fields.insert(1, Field("password", label, "password", required=account is None))
    yield Form("account", messages.SAVE_ACCOUNT, fields)
    yield Form("site", messages.SAVE_SITE, fields_of(Site, as_values(site_of(desk.store))))
    yield from [_REMOVE, _RENEW] if account else [_RENEW]


def _show(desk: Desk, findings: Sequence[Finding] = ()) -> Response:
    account = account_of(desk.store)
    return desk.show("account", list(_forms(desk, account)), account=account, findings=findings)


def _act(desk: Desk) -> Response | None:
    store, account = desk.store, account_of(desk.store)
    if desk.act == "account":
        _save(desk, account)
    elif desk.act == "site":
        _save_site(desk)
    elif desk.act == "test" and account:
        return _show(desk, check_account(account, site_of(store)))
    elif desk.act == "remove":
        remove_account(store)
    elif desk.act == "renew":
        return desk.go("account", master_token(store, renew=True))
    else:
        raise unknown_act()
    return None


def _save(desk: Desk, old: Account | None) -> None:
    """A password that is already on this machine must not be sent to a server that the page names."""
    values, password = values_of(Account, desk.posted, without=LOCAL_FIELDS), desk.posted["password"]
    account = changed(old, values) if old else from_values(Account, values)
    if not password and (old is None or _servers(old) != _servers(account)):
        raise LocalizedError.of(messages.PASSWORD_NEEDED)
    if "\n" in password or "\r" in password:
        raise LocalizedError.of(messages.PASSWORD_MULTILINE)
    set_account(desk.store, account, desk.now, password)


def _save_site(desk: Desk) -> None:
    """The server answers only to its public name, so a slip in that would lock the game master out."""
    with desk.store.transaction():
        old = site_of(desk.store)
        site, name = changed(old, values_of(Site, desk.posted)), public_host(old)
        in_use = urlsplit(desk.request.headers.get("origin", str(desk.request.url))).hostname
        if name == in_use and name != public_host(site) and name not in LOOPBACK_NAMES:
            raise LocalizedError.of(messages.HOST_IN_USE, name=name)
        desk.store.configure("site", site)


def _servers(account: Account) -> list[object]:
    return [value for name, value in as_values(account).items() if name.startswith(("imap_", "smtp_"))]


ROUTES = [desk_route("/account", _show, _act)]
