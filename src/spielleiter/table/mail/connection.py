"""TLS settings and error messages that IMAP and SMTP share."""

import re
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from spielleiter.core.errors import LocalizedError, printable
from spielleiter.core.text import Text
from spielleiter.table.model.account import MailAccount, Security
from spielleiter.table.model.errors import ServerRefusal
from spielleiter.table.model.messages import diagnostics

TIMEOUT_SECONDS = 60
_PROBE_SECONDS = 5
_USUAL_PORTS = {"IMAP": {"tls": 993, "starttls": 143, "none": 143}, "SMTP": {"tls": 465, "starttls": 587, "none": 25}}
# OpenSSL's X509_V_ERR codes for what only strict verification demands.
_STRICT_CODES = range(78, 95)
OVER_LIMIT = re.compile(r"\b[45]\.4\.5\b|quota|limit\b|\brate\b|too many|throttl", re.IGNORECASE)
_UNAVAILABLE = re.compile(r"^4\d\d\b|\[(?:unavailable|inuse|serverbug)\]|temporar|try (?:again )?later", re.IGNORECASE)


class Server(Struct, frozen=True):
    protocol: str
    host: str
    port: int
    security: Security

    @classmethod
    def of(cls, protocol: str, host: str, port: int | None, security: Security) -> "Server":
        return cls(protocol, host, port or _USUAL_PORTS[protocol][security], security)

    def __str__(self) -> str:
        return f"{self.protocol} {self.host}:{self.port}"


def tls_context(account: MailAccount) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=account.ca_file)
    except OSError as error:
        why = diagnostics.NO_CERTIFICATES if isinstance(error, ssl.SSLError) else error.strerror
        raise LocalizedError.of(diagnostics.UNREADABLE_CERTIFICATES, path=account.ca_file, why=why) from None


def without_password(text: str, password: str) -> str:
    return printable(text.replace(password, "***"))[:300]


@contextmanager
def translate_errors(
    server: Server, password: str, protocol_error: type[Exception], login_error: type[Exception]
) -> Iterator[None]:
    """Turns network and protocol errors into refusals that name the cause and never the password."""
    # On such a port both sides would wait for the other to begin, until the time is up.
    if server.port == _USUAL_PORTS[server.protocol]["tls"] and (why := _other_security(server)):
        raise LocalizedError.of(diagnostics.SERVER_PROBLEM, server=server, why=why)
    try:
        yield
    except (OSError, EOFError, UnicodeError, protocol_error) as error:
        kind: type[LocalizedError] = ServerRefusal
        if why := _why_unreachable(server, error):
            kind = LocalizedError
        elif isinstance(error, smtplib.SMTPServerDisconnected | ConnectionError | EOFError) or "EOF" in str(error):
            why = diagnostics.HUNG_UP
        else:
            why = _why_refused(error, without_password(_answer(error), password), isinstance(error, login_error))
        raise kind.of(diagnostics.SERVER_PROBLEM, server=server, why=why) from None


def _other_security(server: Server) -> Text | None:
    """Advice, if a server that was to begin without encryption turns out to speak TLS."""
    if server.security == "tls":
        return None
    # Nothing is sent on this connection, so it does not matter who answers.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection((server.host, server.port), _PROBE_SECONDS) as plain, context.wrap_socket(plain):
            return diagnostics.WANTS_TLS.format(port=_USUAL_PORTS[server.protocol]["starttls"])
    except (OSError, UnicodeError):
        return None


def _why_unreachable(server: Server, error: BaseException) -> Text | None:
    """Why no conversation with the server came about, or `None` if one did."""
    # `smtplib` wraps what went wrong on the socket.
    if isinstance(error, smtplib.SMTPServerDisconnected) and error.__context__:
        error = error.__context__
    if isinstance(error, ssl.SSLCertVerificationError):
        is_strict = error.verify_code in _STRICT_CODES
        why = diagnostics.INCOMPLETE_AUTHORITY if is_strict else diagnostics.UNTRUSTED_CERTIFICATE
        return diagnostics.WITH_DETAIL.format(why=why, detail=error.verify_message)
    if isinstance(error, ssl.SSLError):
        is_plain = server.security == "tls" and error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE")
        advice = diagnostics.WANTS_STARTTLS.format(port=_USUAL_PORTS[server.protocol]["tls"])
        return advice if is_plain else diagnostics.TLS_FAILED
    if isinstance(error, TimeoutError):
        return _other_security(server) or diagnostics.TIMED_OUT
    if isinstance(error, socket.gaierror):
        return diagnostics.UNKNOWN_HOST
    if isinstance(error, ConnectionRefusedError):
        return diagnostics.CONNECTION_REFUSED
    if isinstance(error, UnicodeError):
        return diagnostics.UNSENDABLE_LOGIN
    return diagnostics.UNREACHABLE if type(error) is OSError else None


def _answer(error: Exception) -> str:
    """What the server said, without Python's notation for bytes."""
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        return f"{error.smtp_code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"
    return re.sub(r"""\[?\bb(['"])(.*)\1\]?""", r"\2", str(error))


def _why_refused(error: Exception, answer: str, is_login: bool) -> Text:
    if OVER_LIMIT.search(answer):
        why = diagnostics.OVER_LIMIT
    elif _UNAVAILABLE.search(answer):
        why = diagnostics.UNAVAILABLE
    elif isinstance(error, smtplib.SMTPNotSupportedError) or "not supported" in answer.lower():
        why = diagnostics.NOT_OFFERED
    else:
        why = diagnostics.WRONG_LOGIN if is_login else diagnostics.FAILED
    return diagnostics.WITH_DETAIL.format(why=why, detail=answer) if answer else why
