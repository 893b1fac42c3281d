"""Settings that all tables share: the mail account, the site's address and the game master's token."""

import os
import secrets
import subprocess
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import urlsplit

from spielleiter.core.errors import LocalizedError, printable, quoted
from spielleiter.core.settings import Settings, changed, setting
from spielleiter.core.support.files import decode_text, read_text, write_atomically
from spielleiter.table.model.addresses import read_address
from spielleiter.table.model.messages import refusals

if TYPE_CHECKING:
    from spielleiter.table.model.store import Store

DEFAULT_PORT = 8470
PASSWORD_VARIABLE = "SPIELLEITER_MAIL_PASSWORD"
COMMAND_SECONDS = 60
PASSWORD_SOURCES = ("password_env", "password_file", "password_command")
# These reach into the machine, so only its command line may set them.
LOCAL_FIELDS = (*PASSWORD_SOURCES, "ca_file")
Security = Literal["tls", "starttls", "none"]


class MailAccount(Settings, frozen=True):
    address: Annotated[str, setting("Address that players write to", "Adresse, an die die Spieler schreiben")]
    imap_host: Annotated[str, setting("Server for incoming mail (IMAP)", "Posteingangsserver (IMAP)")]
    smtp_host: Annotated[str, setting("Server for outgoing mail (SMTP)", "Postausgangsserver (SMTP)")]
    user: Annotated[str | None, setting("User name, if not the address", "Benutzername, falls nicht die Adresse")] = (
        None
    )
    imap_security: Annotated[Security, setting("Encryption for IMAP", "Verschlüsselung für IMAP")] = "tls"
    imap_port: Annotated[
        int | None, setting("IMAP port, if not the usual one", "IMAP-Port, falls nicht der übliche", low=1, high=65535)
    ] = None
    smtp_security: Annotated[Security, setting("Encryption for SMTP", "Verschlüsselung für SMTP")] = "starttls"
    smtp_port: Annotated[
        int | None, setting("SMTP port, if not the usual one", "SMTP-Port, falls nicht der übliche", low=1, high=65535)
    ] = None
    junk_folder: Annotated[
        str | None,
        setting("Junk folder, if it is not found by itself", "Spam-Ordner, falls er nicht von selbst gefunden wird"),
    ] = None
    password_env: Annotated[
        str | None,
        setting(
            f"Variable that holds the password; default: {PASSWORD_VARIABLE}", "Umgebungsvariable mit dem Passwort"
        ),
    ] = None
    password_file: Annotated[str | None, setting("File whose first line is the password", "Datei mit dem Passwort")] = (
        None
    )
    password_command: Annotated[
        str | None, setting("Shell command that prints the password", "Befehl, der das Passwort ausgibt")
    ] = None
    ca_file: Annotated[
        str | None, setting("Certificates to trust instead of the system's (PEM)", "Eigene Stammzertifikate (PEM)")
    ] = None

    def __post_init__(self) -> None:
        read_address(self.address)
        for host, security in [(self.imap_host, self.imap_security), (self.smtp_host, self.smtp_security)]:
            if not host or len(host) > 250 or not all(c.isalnum() or c in ".-_:" for c in host):
                raise LocalizedError.of(refusals.BAD_HOST, host=quoted(host))
            if security == "none" and not _is_loopback(host):
                raise LocalizedError.of(refusals.NEEDS_ENCRYPTION, host=host)
        if sum(bool(getattr(self, source)) for source in PASSWORD_SOURCES) > 1:
            raise LocalizedError.of(refusals.TWO_PASSWORD_SOURCES)

    @property
    def sender(self) -> str:
        return read_address(self.address)

    @property
    def login(self) -> str:
        return self.user or self.sender

    def password(self) -> str:
        if self.password_file:
            text = read_text(Path(self.password_file), 1 << 16)
        elif self.password_command:
            text = _output_of(self.password_command)
        else:
            text = os.environ.get(self.password_env or PASSWORD_VARIABLE, "")
        if not (password := text.partition("\n")[0]):
            source = self.password_file or ("password_command" if self.password_command else self.password_env)
            raise LocalizedError.of(refusals.NO_PASSWORD, source=source or PASSWORD_VARIABLE)
        return password


class Site(Settings, frozen=True):
    public_url: Annotated[
        str,
        setting("Address under which players reach the pages", "Adresse, unter der die Spieler die Seiten erreichen"),
    ] = f"http://127.0.0.1:{DEFAULT_PORT}"
    notify: Annotated[
        str | None,
        setting(
            "Your own address, for a mail when a table needs you",
            "Eigene Adresse für eine Mail, wenn eine Partie dich braucht",
        ),
    ] = None
    auth_server: Annotated[
        str | None,
        setting(
            "Name under which your mail server checks senders (the account test suggests it)",
            "Name, unter dem dein Mailserver Absender prüft (der Kontotest schlägt ihn vor)",
        ),
    ] = None

    def __post_init__(self) -> None:
        try:
            url = urlsplit(self.public_url)
            valid = (
                url.scheme in ("http", "https") and url.hostname and url.port != 0 and not (url.query or url.fragment)
            )
        except ValueError:
            valid = False
        if not valid or any(c in self.public_url for c in ' <>"') or printable(self.public_url) != self.public_url:
            raise LocalizedError.of(refusals.BAD_URL, url=quoted(self.public_url))
        if self.notify:
            read_address(self.notify)

    def link(self, path: str) -> str:
        return f"{self.public_url.rstrip('/')}/{path}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _output_of(command: str) -> str:
    # What it prints may hold the password, so none of that goes into an error.
    try:
        run = subprocess.run(
            command, shell=True, capture_output=True, stdin=subprocess.DEVNULL, timeout=COMMAND_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise LocalizedError.of(refusals.PASSWORD_COMMAND_HANGS) from None
    if run.returncode:
        raise LocalizedError.of(refusals.PASSWORD_COMMAND_FAILED, n=run.returncode)
    return decode_text(run.stdout)


def account_of(store: "Store") -> MailAccount | None:
    return store.config("account", MailAccount)


def site_of(store: "Store") -> Site:
    return store.config("site", Site) or Site()


def set_account(store: "Store", account: MailAccount, now: int, password: str | None = None) -> None:
    """Saves the account. A given password is written to a file that only this user can read."""
    if password:
        path = store.path.with_name("mail-password").resolve()
        write_atomically(path, password.encode() + b"\n", 0o600)
        account = changed(account, dict.fromkeys(PASSWORD_SOURCES) | {"password_file": str(path)})
    with store.transaction():
        store.configure("account", account)
        store.configure("account_since", store.config("account_since", int) or now)
        _forget_outages(store)


def remove_account(store: "Store") -> None:
    with store.transaction():
        for name in ("account", "account_since"):
            store.configure(name, None)
        _forget_outages(store)
    store.path.with_name("mail-password").unlink(missing_ok=True)


def _forget_outages(store: "Store") -> None:
    """What was wrong with the old account says nothing about the new one."""
    # Imported late, since the command line reads this module for its flags.
    from spielleiter.table.model import outages, table_queries

    for channel in outages.CHANNELS:
        outages.end_outage(store, channel)
    outages.retry_now(store)
    table_queries.mark_all_due(store)


def master_token(store: "Store", *, renew: bool = False) -> str:
    """The secret in the link to the game master's pages. It is created on first use."""
    with store.transaction():
        token = None if renew else store.config("master_token", str)
        token = token or secrets.token_urlsafe(24)
        store.configure("master_token", token)
    return token
