"""Results of the account test, and why a mail server could not be used."""

from spielleiter.core.text import Text

# The account test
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


# Connections
WRONG_LOGIN = Text(
    "it refuses the user name or password; some providers want an app password, or access switched on",
    "er lehnt Benutzername oder Passwort ab; manche Anbieter verlangen ein App-Passwort oder eine Freischaltung",
)
UNTRUSTED_CERTIFICATE = Text("its certificate is not trusted", "sein Zertifikat ist nicht vertrauenswürdig")
TLS_FAILED = Text(
    "encryption failed; do the port and the kind of encryption match?",
    "die Verschlüsselung scheitert; passen Port und Verschlüsselungsart zusammen?",
)
UNKNOWN_HOST = Text("no server has this name", "es gibt keinen Server dieses Namens")
CONNECTION_REFUSED = Text("nothing answers on this port", "auf diesem Port antwortet nichts")
TIMED_OUT = Text(
    "it does not answer in time; do the port and the kind of encryption match?",
    "er antwortet nicht rechtzeitig; passen Port und Verschlüsselungsart zusammen?",
)
UNREADABLE_CERTIFICATES = Text(
    "cannot read certificates from {path}: {why}", "die Zertifikate in {path} sind nicht lesbar: {why}"
)
FAILED = Text("it failed", "Fehler")
SERVER_PROBLEM = Text.same("{server}: {why} ({detail})")
UNKNOWN_FOLDER = Text("the mailbox has no folder {name}", "das Postfach hat keinen Ordner {name}")
