"""What IMAP and SMTP share: verified TLS, and failures put into plain words."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.text import Text
from spielleiter.table.model.account import Account

TIMEOUT_SECONDS = 60
WRONG_LOGIN = Text(
    "it refuses the user name or password; some providers want an app password, or access switched on",
    "er lehnt Benutzername oder Passwort ab; manche Anbieter verlangen ein App-Passwort oder eine Freischaltung",
)
_FAILURES: list[tuple[type[Exception], Text]] = [
    (
        ssl.SSLCertVerificationError,
        Text("its certificate is not trusted", "sein Zertifikat ist nicht vertrauenswürdig"),
    ),
    (
        ssl.SSLError,
        Text(
            "encryption failed; do the port and the kind of encryption match?",
            "die Verschlüsselung scheitert; passen Port und Verschlüsselungsart zusammen?",
        ),
    ),
    (socket.gaierror, Text("no server has this name", "es gibt keinen Server dieses Namens")),
    (ConnectionRefusedError, Text("nothing answers on this port", "auf diesem Port antwortet nichts")),
    (
        TimeoutError,
        Text(
            "it does not answer in time; do the port and the kind of encryption match?",
            "er antwortet nicht rechtzeitig; passen Port und Verschlüsselungsart zusammen?",
        ),
    ),
]


def tls_context(account: Account) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=account.ca_file)
    except OSError as error:
        raise LocalizedError(
            "cannot read certificates from {path}: {why}",
            "die Zertifikate in {path} sind nicht lesbar: {why}",
            path=account.ca_file,
            why=error.strerror,
        ) from None


def without_password(text: str, password: str) -> str:
    return printable(text.replace(password, "***"))[:300]


@contextmanager
def explained(
    server: str, password: str, protocol_error: type[Exception], login_error: type[Exception]
) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, UnicodeError, protocol_error) as error:
        known = [(login_error, WRONG_LOGIN), *_FAILURES]
        why = next((text for kind, text in known if isinstance(error, kind)), Text("it failed", "Fehler"))
        # A failure to encode names the characters at fault, which may be the password's.
        said = "" if isinstance(error, UnicodeError) else getattr(error, "verify_message", None) or str(error)
        detail = without_password(said or type(error).__name__, password)
        raise LocalizedError(
            "{server}: {why} ({detail})", "{server}: {why} ({detail})", server=server, why=why, detail=detail
        ) from None
