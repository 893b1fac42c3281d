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
INCOMPLETE_AUTHORITY = Text(
    "a certificate lacks an extension that Python demands from version 3.13 on; issue the authority's certificate in "
    "ca_file anew with keyUsage=critical,keyCertSign,cRLSign, basicConstraints=critical,CA:TRUE and a "
    "subjectKeyIdentifier, and the server's with an authorityKeyIdentifier",
    "einem Zertifikat fehlt eine Erweiterung, die Python ab Version 3.13 verlangt; stelle das Stammzertifikat in "
    "ca_file neu aus, mit keyUsage=critical,keyCertSign,cRLSign, basicConstraints=critical,CA:TRUE und einem "
    "subjectKeyIdentifier, und das des Servers mit einem authorityKeyIdentifier",
)
TLS_FAILED = Text(
    "encryption failed; do the port and the kind of encryption match?",
    "die Verschlüsselung scheitert; passen Port und Verschlüsselungsart zusammen?",
)
WANTS_TLS = Text(
    "this port expects encryption from the start; choose SSL/TLS (security tls), or port {port} for STARTTLS",
    "dieser Port erwartet Verschlüsselung von Anfang an; wähle SSL/TLS, oder Port {port} für STARTTLS",
)
WANTS_STARTTLS = Text(
    "this port begins without encryption; choose STARTTLS (security starttls), or port {port} for SSL/TLS",
    "dieser Port beginnt unverschlüsselt; wähle STARTTLS, oder Port {port} für SSL/TLS",
)
UNAVAILABLE = Text(
    "it is unavailable for now, which is no fault of the password; it will be tried again",
    "er ist vorübergehend nicht verfügbar, was nicht am Passwort liegt; es wird erneut versucht",
)
OVER_LIMIT = Text(
    "the account has reached a limit of the provider's; it will be tried again",
    "das Konto hat ein Limit des Anbieters erreicht; es wird erneut versucht",
)
HUNG_UP = Text("it ended the connection", "er hat die Verbindung beendet")
UNREACHABLE = Text("it cannot be reached from this machine", "er ist von diesem Rechner aus nicht erreichbar")
NOT_OFFERED = Text(
    "it does not offer the chosen kind of encryption or a login by password",
    "er bietet die gewählte Verschlüsselungsart oder eine Anmeldung mit Passwort nicht an",
)
UNSENDABLE_LOGIN = Text(
    "the name, user name or password holds characters that cannot be sent",
    "Name, Benutzername oder Passwort enthält Zeichen, die sich nicht senden lassen",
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
NO_CERTIFICATES = Text("it holds none in PEM format", "die Datei enthält keine im PEM-Format")
FAILED = Text("it refuses what was asked of it", "er lehnt die Anfrage ab")
SERVER_PROBLEM = Text.same("{server}: {why}")
WITH_DETAIL = Text.same("{why} ({detail})")
UNKNOWN_FOLDER = Text("the mailbox has no folder {name}", "das Postfach hat keinen Ordner {name}")
