"""The page for the mail account, the site's address and the game master's link."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from msgspec import structs
from starlette.responses import Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.settings import as_values, changed, from_values
from spielleiter.core.text import Text
from spielleiter.table.mail.account_check import Finding, check_account, end_mended_outages
from spielleiter.table.model.account import (
    LOCAL_FIELDS,
    MailAccount,
    Site,
    account_of,
    master_token,
    remove_account,
    set_account,
    site_of,
)
from spielleiter.web.guard import LOOPBACK_NAMES
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import public_host
from spielleiter.web.tables.master.admin_request import AdminRequest, admin_route, unknown_act
from spielleiter.web.tables.master.fields import Form, FormField, fields_of, remembering, values_of

_MAIN_FIELDS = ("address", "imap_host", "smtp_host")
_SECURITY = [
    ("tls", Text.same("SSL/TLS")),
    ("starttls", Text.same("STARTTLS")),
    ("none", messages.NO_ENCRYPTION),
]
_REMOVE = Form("remove", messages.REMOVE_ACCOUNT, explanation=messages.REMOVE_ACCOUNT_HELP, needs_confirmation=True)
_RENEW = Form("renew", messages.RENEW_MASTER_LINK, explanation=messages.RENEW_MASTER_LINK_HELP, needs_confirmation=True)


def _forms(admin: AdminRequest, account: MailAccount | None) -> Iterator[Form]:
    choices = dict.fromkeys(["imap_security", "smtp_security"], _SECURITY)
    declared = fields_of(MailAccount, as_values(account) if account else None, without=LOCAL_FIELDS, choices=choices)
    fields = [
        field if field.name in _MAIN_FIELDS else structs.replace(field, group=messages.RARELY_NEEDED)
        for field in declared
    ]
    fields = remembering(fields) if account else fields
    label = messages.PASSWORD_OR_KEEP if account else messages.PASSWORD
    fields.insert(1, FormField("password", label, "password", required=account is None))
    yield Form("account", messages.SAVE_ACCOUNT, fields)
    yield Form("site", messages.SAVE_SITE, remembering(fields_of(Site, as_values(site_of(admin.store)))))
    yield from [_REMOVE, _RENEW] if account else [_RENEW]


def _show(admin: AdminRequest, findings: Sequence[Finding] = ()) -> Response:
    account = account_of(admin.store)
    return admin.show("account", list(_forms(admin, account)), account=account, findings=findings)


def _act(admin: AdminRequest) -> Response | None:
    store, account = admin.store, account_of(admin.store)
    if admin.act == "account":
        _save(admin, account)
    elif admin.act == "site":
        _save_site(admin)
    elif admin.act == "test" and account:
        findings = check_account(account, site_of(store))
        end_mended_outages(store, findings)
        return _show(admin, findings)
    elif admin.act == "remove":
        remove_account(store)
    elif admin.act == "renew":
        return admin.redirect_after_act("account", master_token(store, renew=True))
    else:
        raise unknown_act()
    return None


def _save(admin: AdminRequest, old: MailAccount | None) -> None:
    """A password that is already on this machine must not be sent to a server that the page names."""
    values, password = values_of(MailAccount, admin.posted, without=LOCAL_FIELDS), admin.posted["password"]
    account = changed(old, values) if old else from_values(MailAccount, values)
    if not password and (old is None or _servers(old) != _servers(account)):
        raise LocalizedError.of(messages.PASSWORD_NEEDED)
    if "\n" in password or "\r" in password:
        raise LocalizedError.of(messages.PASSWORD_MULTILINE)
    set_account(admin.store, account, admin.now, password)


def _save_site(admin: AdminRequest) -> None:
    """The server answers only to its public name, so a typo in it would lock the game master out."""
    with admin.store.transaction():
        old = site_of(admin.store)
        site, name = changed(old, values_of(Site, admin.posted)), public_host(old)
        in_use = urlsplit(admin.request.headers.get("origin", str(admin.request.url))).hostname
        if name == in_use and name != public_host(site) and name not in LOOPBACK_NAMES:
            raise LocalizedError.of(messages.HOST_IN_USE, name=name)
        admin.store.configure("site", site)


def _servers(account: MailAccount) -> list[object]:
    return [value for name, value in as_values(account).items() if name.startswith(("imap_", "smtp_"))]


ROUTES = [admin_route("/account", _show, _act)]
