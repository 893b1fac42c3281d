"""The texts that the pages' Python code supplies. Templates hold their own."""

from spielleiter.core.text import Text

# What each act does
ACT_HELP = {
    "resolve": Text(
        "Closes the round with the orders that count now, and sends the report to everybody. "
        "Seats without orders get the game's default.",
        "Schließt die Runde mit den Zügen, die jetzt zählen, und sendet allen die Auswertung. "
        "Für Plätze ohne Züge gilt die Vorgabe des Spiels.",
    ),
    "deadline": Text(
        "Everybody is told. Mail that came late, but before the new deadline, then counts.",
        "Alle werden benachrichtigt. Verspätete Mails, die vor dem neuen ZAT kamen, zählen dann.",
    ),
    "pause": Text(
        "Mail is still taken, but nothing is resolved and nobody is late until you resume.",
        "Mails werden weiter angenommen, aber nichts wird ausgewertet und niemand kommt zu spät, bis du fortsetzt.",
    ),
    "resume": Text(
        "If the old deadline is too near, the next regular one applies. Everybody is told.",
        "Liegt der alte ZAT zu nah, gilt der nächste reguläre. Alle werden benachrichtigt.",
    ),
    "enter": Text(
        "For orders that reached you by phone, chat or another mailbox. They count even after the deadline.",
        "Für Züge, die per Telefon, Chat oder an ein anderes Postfach kamen. Sie zählen auch nach dem ZAT.",
    ),
    "excuse": Text(
        "The NMR no longer counts against the player. No round is resolved again.",
        "Der NMR wird dem Spieler nicht mehr angerechnet. Keine Runde wird neu ausgewertet.",
    ),
    "replace": Text(
        "The old player's link lapses, and so do their orders unless orders are closed. "
        "The new one gets the opening mail and time to order.",
        "Der Link des alten Spielers verfällt, vor Abgabeschluss auch seine Züge. "
        "Der neue erhält die Eröffnungsmail und Zeit für seine Züge.",
    ),
    "bot": Text(
        "The old player's link lapses, and so do their orders unless orders are closed. The deadline stays, and "
        "everybody is told. To seat a person again, replace the bot.",
        "Der Link des alten Spielers verfällt, vor Abgabeschluss auch seine Züge. Der ZAT bleibt, und alle werden "
        "benachrichtigt. Um wieder einen Menschen einzusetzen, ersetze den Bot.",
    ),
    "grant": Text(
        "The deadline moves to the time that was asked for. Everybody is told, but not who asked.",
        "Der ZAT wird auf die erbetene Zeit verschoben. Alle erfahren das, aber nicht, wer darum bat.",
    ),
    "decline": Text(
        "The deadline stays, and only that player is told.", "Der ZAT bleibt; nur dieser Spieler erfährt es."
    ),
    "address": Text(
        "Only mail from these addresses counts for the seat. Name all of them, the old ones too.",
        "Nur Mails von diesen Adressen zählen für den Platz. Nenne alle, auch die bisherigen.",
    ),
    "link": Text(
        "The old link stops working at once. The player gets the new one by mail.",
        "Der alte Link ist sofort ungültig. Den neuen erhält der Spieler per Mail.",
    ),
    "take-back": Text(
        "Everybody gets a correction, and orders for the next round are set aside. Put right what was wrong, then "
        "resolve again. After a draw or concession that you declared, this takes back the ending.",
        "Alle erhalten eine Korrektur, und Züge für die nächste Runde werden zurückgelegt. Berichtige den Fehler und "
        "werte neu aus. Nach einem von dir erklärten Remis oder einer Aufgabe wird das Partieende zurückgenommen.",
    ),
    "draw": Text("Ends the game and tells everybody.", "Beendet die Partie und benachrichtigt alle."),
    "concede": Text(
        "Ends the game with one winner and tells everybody.",
        "Beendet die Partie mit einem Sieger und benachrichtigt alle.",
    ),
    "admit": Text(
        "The mail is treated as a timely submission for its round. If that is resolved, take it back first.",
        "Die Mail gilt dann als rechtzeitige Abgabe für ihre Runde. Ist diese ausgewertet, nimm sie zuerst zurück.",
    ),
    "dismiss": Text("The mail does not count. It stays stored.", "Die Mail zählt nicht. Sie bleibt gespeichert."),
    "correct": Text(
        "If the mail was misread, write here what it says. Its arrival and raw text stay; the change is recorded.",
        "Wurde die Mail falsch gelesen, schreibe hier, was sie besagt. Eingang und Rohtext bleiben, und die Änderung "
        "kommt ins Protokoll.",
    ),
    "read": Text(
        "The mail no longer stands among your tasks.", "Die Mail steht dann nicht mehr unter deinen Aufgaben."
    ),
    "show": Text(
        "For a dispute: the player gets the mail's arrival, raw text and reading, and why it counted or not.",
        "Für Streitfälle: Der Spieler erhält Eingang, Rohtext und Lesart der Mail und erfährt, warum sie zählte oder "
        "nicht.",
    ),
}
GAME_ACT_HELP = Text(
    "Holds from the coming round on. Everybody is told.", "Gilt ab der laufenden Runde. Alle werden benachrichtigt."
)
REMOVE_TABLE_HELP = Text(
    "Deletes the table with its reports and its home page. Once a mail has gone to a player or come from one, "
    "the game must be ended first.",
    "Löscht die Partie samt Auswertungen und Homepage. Sobald eine Mail an einen Spieler ging oder von einem kam, "
    "muss die Partie zuerst beendet werden.",
)

# Time to the deadline
DAYS_LEFT = Text("{n} days left", "noch {n} Tage")
HOURS_LEFT = Text("{n} hours left", "noch {n} Stunden")
MINUTES_LEFT = Text("{n} minutes left", "noch {n} Minuten")
SECONDS_LEFT = Text("less than 2 minutes left", "weniger als 2 Minuten")

# All forms
UNKNOWN_FORM = Text("this page has no such form", "dieses Formular gibt es auf dieser Seite nicht")
FIELD_MISSING = Text("please fill in: {field}", "bitte ausfüllen: {field}")
BAD_FIELD_VALUE = Text(
    "{value} does not fit the field “{field}”{limits}", "{value} passt nicht in das Feld „{field}“{limits}"
)

# The account page
RARELY_NEEDED = Text("Rarely needed", "Selten nötig")
NO_ENCRYPTION = Text("none (only on this computer)", "keine (nur auf diesem Rechner)")
REMOVE_ACCOUNT = Text("Go on without a mail account", "Ohne Mailkonto weitermachen")
REMOVE_ACCOUNT_HELP = Text(
    "Nothing is fetched or sent any more, and the stored password is deleted. Deadlines still pass.",
    "Es wird nichts mehr abgeholt oder gesendet, und das gespeicherte Passwort wird gelöscht. Der ZAT gilt weiter.",
)
RENEW_MASTER_LINK = Text("Renew the link to this page", "Link zu dieser Seite erneuern")
RENEW_MASTER_LINK_HELP = Text(
    "If somebody else may have seen it. The old link stops working at once; bookmark the page that follows.",
    "Falls ihn jemand anders gesehen haben könnte. Der alte Link ist sofort ungültig; setze ein Lesezeichen auf "
    "die Seite, die dann erscheint.",
)
PASSWORD_OR_KEEP = Text("Password (empty: as before)", "Passwort (leer: wie bisher)")
PASSWORD = Text("Password", "Passwort")
SAVE_ACCOUNT = Text("Save the account", "Konto speichern")
SAVE_SITE = Text("Save the addresses", "Adressen speichern")
PASSWORD_NEEDED = Text(
    "please enter the password; a new server needs it again",
    "bitte das Passwort eingeben; für einen neuen Server ist es erneut nötig",
)
PASSWORD_MULTILINE = Text("a password has only one line", "ein Passwort hat nur eine Zeile")
HOST_IN_USE = Text(
    "you are using this page under {name}, so that name can only be changed on the server itself",
    "du nutzt diese Seite gerade unter {name}; dieser Name lässt sich nur am Server selbst ändern",
)

# The inbox
RECEIVE = Text("Take mails from files", "Mails aus Dateien übernehmen")
MAIL_FILES = Text("Mails saved as .eml", "Als .eml gespeicherte Mails")
ARRIVAL = Text("When they came, if not just now", "Wann sie kamen, falls nicht soeben")
RECEIVE_HELP = Text(
    "Save a player's mail from your mail program as a file. It is judged like any other. The time is Berlin's.",
    "Speichere die Mail eines Spielers in deinem Mailprogramm als Datei. Sie wird wie jede andere behandelt. "
    "Es gilt die Berliner Zeit.",
)
NO_FILE = Text("please choose a file", "bitte eine Datei wählen")
ARRIVAL_IN_THE_FUTURE = Text("that time is in the future", "dieser Zeitpunkt liegt in der Zukunft")
RECEIVED_BEFORE = Text("this mail was taken before", "diese Mail wurde schon früher übernommen")

# Opening a table
WITH_PLAYERS = Text("{title} ({n} players)", "{title} ({n} Spieler)")
OWN_DOCUMENT = Text("{label}: one of your own", "{label}: eine eigene")
DOCUMENT_FILE = Text("A file, which counts instead of the choice above", "Eine Datei; sie gilt statt der Auswahl oben")
DOCUMENT_TEXT = Text("Or the file's text", "Oder der Text der Datei")
DOCUMENT_REFUSED = Text("{label} cannot be used: {why}", "{label} ist nicht verwendbar: {why}")
ELSE_BY_DOCUMENT = Text("{label} (empty: as the board says)", "{label} (leer: wie die Karte es vorsieht)")
OTHER_POSITION = Text("Start from another position", "Mit einer anderen Stellung beginnen")
TABLE_NAME = Text("Name of the table", "Name der Partie")
PLAYERS = Text(
    "Players: type them, or paste them from a spreadsheet", "Spieler: eintippen oder aus einer Tabelle einfügen"
)
PLAYERS_FILE = Text("… or choose a CSV file", "… oder eine CSV-Datei wählen")
OPEN_SEATS_BOT = Text("A bot for the seats that stay open", "Ein Bot für die Plätze, die offen bleiben")
FIRST_DEADLINE = Text("First deadline", "Erster Zugabgabetermin (ZAT)")
BEGINNERS = Text("A beginners' game: faults are pointed out", "Einsteigerpartie: Auf Fehler wird hingewiesen")
SEED = Text("Seed for drawing lots (empty: at random)", "Startwert für das Los (leer: zufällig)")
POSITION = Text("The position, as JSON", "Die Stellung als JSON")
POSITION_FILE = Text("… or choose its file", "… oder ihre Datei wählen")
OPEN_TABLE = Text("Open the table and write to the players", "Partie eröffnen und Spieler anschreiben")
EXAMPLE_HEADER = Text("name; email", "Name; E-Mail")
EXAMPLE_WISHES = Text("wishes", "Wünsche")
DEADLINE_IN_THE_PAST = Text("the first deadline is in the past", "der erste ZAT liegt in der Vergangenheit")
BAD_SEED = Text("{seed} is no seed for drawing lots", "{seed} ist kein Startwert für das Los")
POSITION_TOO_LARGE = Text("the position is larger than the limit of 1 MiB", "die Stellung ist größer als 1 MiB")

# A table's page
TABLE_SETTINGS = Text("Settings of the table", "Einstellungen der Partie")
GAME_RULES = Text("Rules of the game", "Spielregeln")
REMOVE_TABLE = Text("Delete the table", "Partie löschen")
SAVE_SETTINGS = Text("Save the changes", "Änderungen speichern")
