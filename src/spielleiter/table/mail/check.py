"""Testing the mail account. No mail is sent or changed."""

import re
import smtplib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from spielleiter.core.errors import Refused, printable
from spielleiter.core.text import Text
from spielleiter.table.mail import headers, imap, smtp
from spielleiter.table.model.account import Account, Site
from spielleiter.table.model.errors import wording

_SAMPLED_MAILS = 10
READS = Text("Incoming mail can be read (IMAP).", "Eingehende Mail lässt sich lesen (IMAP).")
SENDS = Text("Mail can be sent as {address} (SMTP).", "Mail lässt sich als {address} senden (SMTP).")
JUNK = Text("The junk folder is read too: {names}.", "Auch der Spam-Ordner wird gelesen: {names}.")
NO_JUNK = Text(
    "No junk folder was found. If there is one, name it (junk_folder), or orders in it will be missed.",
    "Kein Spam-Ordner gefunden. Falls es einen gibt, trage ihn ein, sonst werden Züge darin übersehen.",
)
VERIFIED = Text(
    "Mail that {server} marks as failing DMARC is held.",
    "Mail, die bei {server} durch die DMARC-Prüfung fällt, wird zurückgehalten.",
)
UNVERIFIED = Text(
    "The sender (From) is unverified, so anybody could write in a player's name: {why} "
    "Switch on the table setting that requires a password per seat (passwords).",
    "Der Absender (From) bleibt ungeprüft, jeder könnte also im Namen eines Spielers schreiben: {why} "
    "Schalte in den Partien ein, dass jede Mail das Passwort des Platzes enthalten muss.",
)
NO_SERVER = Text("no checking server is named (auth_server).", "Es ist kein prüfender Server eingetragen.")
SERVER_SILENT = Text(
    "no recent mail has a DMARC result from {server}.", "Keine der letzten Mails trägt ein DMARC-Ergebnis von {server}."
)
SUGGESTION = Text(
    "Recent mail was checked by {server}. If that is your own provider, enter it as the checking server (auth_server).",
    "Die letzten Mails hat {server} geprüft. Wenn das dein eigener Anbieter ist, trage ihn als prüfenden Server ein.",
)


class Finding(Struct, frozen=True):
    level: Literal["ok", "warning", "failure"]
    text: Text


def check_account(account: Account, site: Site) -> list[Finding]:
    try:
        password = account.password()
    except Refused as error:
        return [Finding("failure", wording(error))]
    checkers: Counter[str] = Counter()
    findings = _attempt(lambda: _reading(account, password, checkers)) + _attempt(lambda: _sending(account, password))
    server = (site.auth_server or "").strip().lower()
    if server in checkers:
        return [*findings, Finding("ok", VERIFIED.format(server=server))]
    findings.append(
        Finding("warning", UNVERIFIED.format(why=SERVER_SILENT.format(server=server) if server else NO_SERVER))
    )
    return findings + [
        Finding("warning", SUGGESTION.format(server=printable(name[:100]))) for name, _ in checkers.most_common(1)
    ]


def _attempt(test: Callable[[], Iterator[Finding]]) -> list[Finding]:
    try:
        return list(test())
    except Refused as error:
        return [Finding("failure", wording(error))]


def _reading(account: Account, password: str, checkers: Counter[str]) -> Iterator[Finding]:
    with imap.connected(account, password) as client:
        junk = imap.junk_folders(client, account)
        client.select_folder(imap.INBOX, readonly=True)
        newest = sorted(client.search())[-_SAMPLED_MAILS:]
        for fetched in client.fetch(newest, ["BODY.PEEK[HEADER]"]).values():
            results = headers.authentication_results(
                headers.parse(fetched.get(b"BODY[HEADER]") or b"", headers_only=True)
            )
            checkers.update(
                name for name, found in results[:1] if name and any(re.match(r"\s*dmarc\b", one) for one in found)
            )
    yield Finding("ok", READS)
    yield Finding("ok", JUNK.format(names=printable(", ".join(junk)))) if junk else Finding("warning", NO_JUNK)


def _sending(account: Account, password: str) -> Iterator[Finding]:
    with smtp.connected(account, password) as client:
        for step in (client.mail, client.rcpt):
            code, reply = step(account.sender)
            if code >= 400:
                raise smtplib.SMTPResponseException(code, reply)
        client.rset()
    yield Finding("ok", SENDS.format(address=account.sender))
