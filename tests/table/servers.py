"""A real Dovecot and a real SMTP server on loopback, both with TLS from a throw-away authority."""

import grp
import os
import pwd
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from itertools import count
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from spielleiter.table.model.account import MailAccount
from tests.support import program, wait_until
from tests.table.support import MASTER

HOST = "127.0.0.1"
PASSWORD = "honey-and-iron-1901"
_STARTING_SECONDS = 60
_DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
first_valid_gid = 1
auth_failure_delay = 0
mail_fsync = never
mail_location = maildir:~/Maildir
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
namespace inbox {{
  inbox = yes
  mailbox Werbung {{
    auto = create
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
_users = count(1)


def free_ports(number):
    sockets = [socket.create_server((HOST, 0)) for _ in range(number)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


class Dovecot:
    def __init__(self, folder):
        self.folder, self.ca_file = folder, str(folder / "ca.pem")
        self.plain_port, self.tls_port = free_ports(2)
        authority = trustme.CA()
        self.certificate = authority.issue_cert(HOST)
        authority.cert_pem.write_to_path(self.ca_file)
        self.certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")


@contextmanager
def running_dovecot():
    """Dovecot refuses to handle mail as root, so under root it runs as nobody, just as it does for any other user."""
    command = program("dovecot")
    user = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
    # Not pytest's folder: that is private, and too deep for the path of a socket.
    with tempfile.TemporaryDirectory(prefix="dovecot-", ignore_cleanup_errors=True) as name:
        server = Dovecot(Path(name))
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        (server.folder / "conf").write_text(_DOVECOT.format(host=HOST, password=PASSWORD, **names, **vars(server)))
        identity = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if os.getuid() == 0 else {}
        for path in [server.folder, *server.folder.iterdir()] if identity else []:
            os.chown(path, user.pw_uid, user.pw_gid)
        with subprocess.Popen([command, "-F", "-c", f"{name}/conf"], cwd=name, **identity) as process:
            try:
                _wait_for(server, process)
                yield server
            finally:
                process.terminate()


def _wait_for(server, process):
    wait_until(lambda: process.poll() is not None or _greets(server), _STARTING_SECONDS)
    if process.poll() is not None:
        log = server.folder / "log"
        raise RuntimeError(f"Dovecot did not start: {log.read_text() if log.exists() else 'see stderr'}")


def _greets(server):
    with suppress(OSError), socket.create_connection((HOST, server.plain_port), _STARTING_SECONDS) as connection:
        return connection.recv(4) == b"* OK"
    return False


class Mailbox:
    """A new, empty mailbox, as the provider sees it."""

    def __init__(self, dovecot):
        self.user = f"gm{next(_users)}"
        self.folder = dovecot.folder / "mail" / self.user / "Maildir"
        context = ssl.create_default_context(cafile=dovecot.ca_file)
        self.client = IMAPClient(HOST, dovecot.tls_port, ssl_context=context, timeout=_STARTING_SECONDS)
        self.client.normalise_times = False
        self.client.login(self.user, PASSWORD)

    def deliver(self, raw, at, folder="INBOX", flags=()):
        self.client.append(folder, raw, flags, datetime.fromtimestamp(at, UTC))

    def deliver_unreadable(self, raw, at):
        """Returns the mail's file, which Dovecot has no permission to read."""
        self.deliver(raw, at)
        self.client.select_folder("INBOX")
        self.client.close_folder()
        (path,) = (
            path
            for path in self.folder.glob("[nc]*/*")
            if os.access(path, os.R_OK) and path.read_bytes().split() == raw.split()
        )
        path.chmod(0)
        return path


class SmtpServer:
    """An SMTP server that wants TLS and a login, and keeps what it takes. `refusals` maps addresses to answers."""

    def __init__(self, certificate, security="starttls"):
        self.taken, self.refusals, self.hangs_up_on = [], {}, set()
        # The answers to every mail's text and to every login, if they are refusals.
        self.data_refusal, self.login_refusal, self.logins = None, None, 0
        self.security, (self.port,) = security, free_ports(1)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(context)
        starttls = {"tls_context": context, "require_starttls": True, "auth_required": True}
        options = starttls if security == "starttls" else {"ssl_context": context, "auth_require_tls": False}
        self._server = Controller(
            self,
            HOST,
            self.port,
            ready_timeout=_STARTING_SECONDS,
            authenticator=self._check,
            server_hostname="post",
            **options,
        )

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *error):
        self._server.stop()

    def _check(self, server, session, envelope, mechanism, login):
        self.logins += 1
        if self.login_refusal:
            return AuthResult(success=False, handled=False, message=self.login_refusal)
        return AuthResult(success=login.password == PASSWORD.encode(), handled=False)

    async def handle_RCPT(self, server, session, envelope, recipient, options):  # noqa: N802
        if recipient in self.hangs_up_on:
            server.transport.abort()
        if recipient not in self.refusals:
            envelope.rcpt_tos.append(recipient)
        return self.refusals.get(recipient, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.data_refusal:
            return self.data_refusal
        self.taken.append((envelope.rcpt_tos, envelope.content))
        return "250 OK"

    def mails(self, recipient=None, about=""):
        parsed = [message_from_bytes(raw, policy=policy.default) for to, raw in self.taken if recipient in (None, *to)]
        return [mail for mail in parsed if about in mail["Subject"]]


def account_for(dovecot, mailbox, smtp, **changes):
    values = {
        "address": MASTER,
        "user": mailbox.user,
        "imap_host": HOST,
        "imap_port": dovecot.tls_port,
        "smtp_host": HOST,
        "smtp_port": smtp.port,
        "smtp_security": smtp.security,
        "ca_file": dovecot.ca_file,
    }
    return MailAccount(**values | changes)
