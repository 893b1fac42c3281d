"""The words in which an act's consequences are shown."""

from spielleiter.core.text import Text

CHANGE = Text.same("{what}: {old} → {new}")
NEW = Text.same("{what}: {new}")
NOTHING = Text.same("–")
ROUND = Text("Round", "Runde")
STAGE = Text("Stage", "Stand")
STAGES = {
    "open": Text("taking orders", "Abgabe läuft"),
    "grace": Text("grace period", "Nachfrist"),
    "delayed": Text("deadline suspended", "ZAT ausgesetzt"),
    "closed": Text("orders closed", "Abgabe geschlossen"),
    "waiting": Text("orders closed", "Abgabe geschlossen"),
    "paused": Text("paused", "unterbrochen"),
    "finished": Text("finished", "beendet"),
}
DEADLINE = Text("Deadline", "ZAT")
RHYTHM = Text("Later deadlines are counted from", "Spätere Termine zählen ab")
NEXT_TICK = Text("At the program's next run", "Beim nächsten Durchlauf des Programms")
NMR_FOLLOWS = Text("an NMR is recorded for {seats}", "NMR für {seats}")
REPORT_FOLLOWS = Text(
    "the round is resolved, and everybody gets the report",
    "Die Runde wird ausgewertet, und alle erhalten die Auswertung",
)
RESULT = Text("Result", "Ergebnis")
PLAYER = Text("{seat}, player", "{seat}, Spieler")
BOT_PLAYER = Text("the bot “{name}”", "der Bot „{name}“")
NO_PLAYER = Text("no address yet", "noch keine Adresse")
ADDRESSES = Text("{seat}, addresses", "{seat}, Adressen")
LINK = Text("{seat}, private link", "{seat}, persönlicher Link")
NEW_LINK = Text("a new one; the old one stops working", "ein neuer; der alte wird ungültig")
REVOKED = Text("revoked", "gesperrt")
NMRS = Text("{seat}, NMRs", "{seat}, NMRs")
ACCOUNT = Text.same("{seat}, {name}")
ORDERS = Text("{seat}, orders that count for {round}", "{seat}, zählende Züge für {round}")
NO_ORDERS = Text("none", "keine")
NO_VALID_ORDER = Text("no valid order", "kein gültiger Befehl")
PRESS = Text("{seat}, press", "{seat}, Presse")
MAIL = Text("Mail {n}", "Mail {n}")
NEW_MAIL = Text("The entered text", "Der eingetragene Text")
MAIL_TEXT = Text("Text of mail {n}", "Text von Mail {n}")
MARKED = Text("Mail {n}, marked as read", "Mail {n}, als gelesen markiert")
RULING = Text("Ruling on “{question}”", "Entscheidung zu „{question}“")
TRUE = Text("true", "trifft zu")
FALSE = Text("false", "trifft nicht zu")
WITHOUT_ORDERS = Text("Resolved without orders from: {seats}", "Ausgewertet ohne Züge von: {seats}")
PASSED_OVER = Text(
    "Held or late mails that do not count: {mails}", "Zurückgehaltene oder späte Mails, die nicht zählen: {mails}"
)
DELETED = Text(
    "{table} is deleted, with its reports, its record, its home page and its players' links.",
    "{table} wird gelöscht, samt Auswertungen, Protokoll, Homepage und den Links der Spieler.",
)
UNSENT_DELETED = Text("Unsent mails that are deleted: {n}", "Ungesendete Mails, die gelöscht werden: {n}")
