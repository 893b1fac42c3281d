"""TLS settings and error messages that IMAP and SMTP share."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.text import Text
from spielleiter.table.model.account import MailAccount
from spielleiter.table.model.messages import diagnostics

TIMEOUT_SECONDS = 60
_FAILURES: list[tuple[type[Exception], Text]] = [
    (ssl.SSLCertVerificationError, diagnostics.UNTRUSTED_CERTIFICATE),
    (ssl.SSLError, diagnostics.TLS_FAILED),
    (socket.gaierror, diagnostics.UNKNOWN_HOST),
    (ConnectionRefusedError, diagnostics.CONNECTION_REFUSED),
    (TimeoutError, diagnostics.TIMED_OUT),
]


def tls_context(account: MailAccount) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=account.ca_file)
    except OSError as error:
        raise LocalizedError.of(diagnostics.UNREADABLE_CERTIFICATES, path=account.ca_file, why=error.strerror) from None


def without_password(text: str, password: str) -> str:
    return printable(text.replace(password, "***"))[:300]


@contextmanager
def translate_errors(
    server: str, password: str, protocol_error: type[Exception], login_error: type[Exception]
) -> Iterator[None]:
    """Turns network and protocol errors into refusals that name the cause and never the password."""
    try:
        yield
    except (OSError, EOFError, UnicodeError, protocol_error) as error:
        known = [(login_error, diagnostics.WRONG_LOGIN), *_FAILURES]
        why = next((text for kind, text in known if isinstance(error, kind)), diagnostics.FAILED)
        # A failure to encode names the characters at fault, which may be the password's.
        said = "" if isinstance(error, UnicodeError) else getattr(error, "verify_message", None) or str(error)
        detail = without_password(said or type(error).__name__, password)
        raise LocalizedError.of(diagnostics.SERVER_PROBLEM, server=server, why=why, detail=detail) from None
