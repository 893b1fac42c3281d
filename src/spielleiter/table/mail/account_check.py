"""Testing the mail account. No mail is sent or changed."""

import smtplib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from spielleiter.core.errors import Refused, printable
from spielleiter.core.text import Text
from spielleiter.table.mail import headers, imap, smtp
from spielleiter.table.model import outages
from spielleiter.table.model.account import MailAccount, Site
from spielleiter.table.model.errors import error_text
from spielleiter.table.model.messages import diagnostics
from spielleiter.table.model.store import Store

_SAMPLED_MAILS = 10


class Finding(Struct, frozen=True):
    level: Literal["ok", "warning", "failure"]
    text: Text


def check_account(account: MailAccount, site: Site) -> list[Finding]:
    try:
        password = account.password()
    except Refused as error:
        return [Finding("failure", error_text(error))]
    checkers: Counter[str] = Counter()
    findings = _attempt(lambda: _check_imap(account, password, checkers)) + _attempt(
        lambda: _check_smtp(account, password)
    )
    server = (site.auth_server or "").strip().lower()
    if server and any(headers.is_host_of(name, server) for name in checkers):
        return [*findings, Finding("ok", diagnostics.VERIFIED.format(server=server))]
    findings.append(
        Finding(
            "warning",
            diagnostics.UNVERIFIED.format(
                why=diagnostics.SERVER_SILENT.format(server=server) if server else diagnostics.NO_SERVER
            ),
        )
    )
    return findings + [
        Finding("warning", diagnostics.SUGGESTION.format(server=printable(name[:100])))
        for name, _ in checkers.most_common(1)
    ]


def end_mended_outages(store: Store, findings: list[Finding]) -> None:
    """After a test without failures, the account's old problems are no longer listed, and waiting mail is due."""
    if all(finding.level != "failure" for finding in findings):
        for channel in outages.CHANNELS:
            outages.end_outage(store, channel)
        outages.retry_now(store)


def _attempt(test: Callable[[], Iterator[Finding]]) -> list[Finding]:
    try:
        return list(test())
    except Refused as error:
        return [Finding("failure", error_text(error))]


def _check_imap(account: MailAccount, password: str, checkers: Counter[str]) -> Iterator[Finding]:
    with imap.connected(account, password) as client:
        junk = imap.junk_folders(client, account)
        client.select_folder(imap.INBOX, readonly=True)
        newest = sorted(client.search())[-_SAMPLED_MAILS:]
        for fetched in client.fetch(newest, ["BODY.PEEK[HEADER]"]).values():
            head = headers.parse(fetched.get(b"BODY[HEADER]") or b"", headers_only=True)
            checkers.update(filter(None, headers.dmarc_results(head)))
    yield Finding("ok", diagnostics.READS)
    yield (
        Finding("ok", diagnostics.JUNK.format(names=printable(", ".join(junk))))
        if junk
        else Finding("warning", diagnostics.NO_JUNK)
    )


def _check_smtp(account: MailAccount, password: str) -> Iterator[Finding]:
    with smtp.connected(account, password) as client:
        for step in (client.mail, client.rcpt):
            code, reply = step(account.sender)
            if code >= 400:
                raise smtplib.SMTPResponseException(code, reply)
        client.rset()
    yield Finding("ok", diagnostics.SENDS.format(address=account.sender))
