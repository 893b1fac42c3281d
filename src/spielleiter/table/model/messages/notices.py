"""The text of the mails that tables write, and of their logs."""

from spielleiter.core.text import Text

# Subjects
OPENING = Text("The game begins", "Partiebeginn")
YOUR_ACCESS = Text("Your seat", "Dein Platz")
RECEIPT = Text("Receipt", "Bestätigung")
NOT_COUNTED = Text("Not counted", "Nicht gewertet")
REMINDER = Text("Reminder", "Erinnerung")
NEWS = Text("News", "Mitteilung")
NMR = Text("NMR", "NMR")
CORRECTION = Text("CORRECTION", "KORREKTUR")
GAME_OVER = Text("The game is over", "Partieende")
REPORT_SUBJECT = Text("Report {round}", "Auswertung {round}")
NEXT_SUBJECT = Text("next: {round}", "weiter mit {round}")
MAIL_DETAILS = Text("About your mail", "Zu deiner Mail")
NEEDS_YOU = Text("The game master is needed", "Die Spielleitung wird gebraucht")

# The opening mail
GREETING = Text("Hello {player},", "Hallo {player},")
YOUR_SEAT = Text("In the game {table}, you play {seat}.", "in der Partie {table} spielst du {seat}.")
YOU_TAKE_PART = Text("You take part in the game {table}.", "du spielst in der Partie {table} mit.")
DEADLINE = Text("Deadline for {round}: {when} ({zone})", "Zugabgabetermin (ZAT) für {round}: {when} ({zone})")
SUBJECT_LINE = Text("Subject line for your orders: {subject}", "Betreff für deine Züge: {subject}")
SEND_TO = Text("Send them to: {address}", "Sende sie an: {address}")
HOME_PAGE = Text("Home page, with the binding deadline: {link}", "Homepage mit dem verbindlichen ZAT: {link}")
PRIVATE_LINK = Text(
    "You can also order on your private page. Keep its link to yourself:\n{link}",
    "Du kannst auch auf deiner persönlichen Seite abgeben. Behalte den Link für dich:\n{link}",
)
NO_LINK = Text("Your private link has been revoked.", "Dein persönlicher Link wurde gesperrt.")
PASSWORD = Text(
    "Every mail must hold this line:\nPassword: {password}",
    "Jede Mail muss diese Zeile enthalten:\nPasswort: {password}",
)
EXAMPLE = Text("Orders look like this:", "So sehen Züge aus:")
HOW_TO = Text(
    "Always send all your orders: mails are never merged, and quoted text in a mail is ignored. "
    'Add "snw" (set no wait) if the round may be resolved as soon as everybody says so.',
    "Sende immer alle Befehle: Mails werden nie zusammengeführt, und Zitate in einer Mail zählen nicht. "
    "Mit „snw“ (set no wait) darf ausgewertet werden, sobald alle das schreiben.",
)
HOW_TO_DRAW = Text(
    '"Draw: yes" votes in secret for a draw of all survivors, "Draw G/E/R: yes" for one of those named by their '
    "initials or names. It passes when all survivors vote for the same draw.",
    "„Remis: ja“ stimmt geheim für ein Remis aller Überlebenden, „Remis D/E/R: ja“ für eines der mit Anfangsbuchstaben "
    "oder Namen Genannten. Es gilt, wenn alle Überlebenden für dasselbe Remis stimmen.",
)
HOW_TO_PRESS = Text(
    'Text between "Press:" and "End press" is printed in the report.',
    "Text zwischen „Presse:“ und „Ende Presse“ erscheint in der Auswertung.",
)
PLAYERS = Text("Players", "Mitspieler")
RULES = Text("Rules in force", "Geltende Regeln")

# Receipts
ARRIVED = Text("Your mail for {round} arrived on {when}.", "Deine Mail für {round} ist am {when} eingegangen.")
ARRIVED_PLAIN = Text("Your mail arrived on {when}.", "Deine Mail ist am {when} eingegangen.")
UNDERSTOOD = Text("Understood as:", "So wurde sie verstanden:")
NOTHING_UNDERSTOOD = Text("no valid order", "kein gültiger Befehl")
FAULTS = Text("Please check (nothing has been corrected):", "Bitte prüfen (nichts wurde korrigiert):")
NO_WAIT = Text("snw: you do not ask to wait for the deadline", "snw: Du wartest nicht auf den ZAT")
DRAW_YES = Text("Draw: yes", "Remis: ja")
DRAW_NO = Text("Draw: no", "Remis: nein")
YOUR_PRESS = Text("Press for the report:", "Presse für die Auswertung:")
NO_PRESS_HERE = Text("This game prints no press.", "In dieser Partie erscheint keine Presse.")
COUNTING_IS = Text("What counts now is your mail of {when} ({id}).", "Es zählt jetzt deine Mail vom {when} ({id}).")
NONE_COUNTS = Text("No orders of yours count for {round} so far.", "Für {round} zählen von dir bisher keine Züge.")
ODD_SUBJECT = Text(
    "Note: the subject was missing or unusual. Please write: {subject}",
    "Hinweis: Der Betreff fehlte oder war ungewöhnlich. Bitte schreibe: {subject}",
)
ADMITTED = Text("The game master has admitted this mail.", "Die Spielleitung hat diese Mail zugelassen.")
ENTERED = Text(
    "The game master has entered this text for you.", "Die Spielleitung hat diesen Text für dich eingetragen."
)
CORRECTED = Text(
    "The game master has corrected how this mail is read.", "Die Spielleitung hat die Lesart dieser Mail berichtigt."
)
READ_AGAIN = Text(
    "The position or the rules have changed, and your mail now reads differently.",
    "Stellung oder Regeln haben sich geändert, und deine Mail liest sich jetzt anders.",
)
NOW_IN_TIME = Text(
    "The deadline has moved, so this mail is in time.", "Der ZAT wurde verschoben, diese Mail ist also rechtzeitig."
)
RAW_TEXT = Text("The mail as it arrived:", "Die Mail, wie sie ankam:")
DUE_SOON = Text("The deadline is near.", "Der ZAT steht bevor.")

# Announcements, which also go on the public record
NMR_GRACE = Text(
    "Orders are missing for {round} (NMR). Everyone gets more time to send or change orders.",
    "Für {round} fehlen Züge (NMR). Alle erhalten eine Nachfrist, um Züge zu senden oder zu ändern.",
)
NMR_WAITING = Text(
    "Orders are missing for {round} (NMR). The game waits for the game master's decision.",
    "Für {round} fehlen Züge (NMR). Die Partie wartet auf die Entscheidung der Spielleitung.",
)
DEADLINE_MOVED = Text("The deadline for {round} is now {when}.", "Der ZAT für {round} ist jetzt {when}.")
SENT_LATE = Text(
    "Our mail went out late, so everybody gets more time.",
    "Unsere Mail ging verspätet hinaus, daher erhalten alle mehr Zeit.",
)
STILL_PAUSED = Text("The game is still paused.", "Die Partie bleibt unterbrochen.")
PAUSED = Text(
    "The game is paused. A new deadline will be announced.",
    "Die Partie ist unterbrochen. Ein neuer ZAT wird angekündigt.",
)
RESUMED = Text("The game goes on.", "Die Partie geht weiter.")
REPLACED = Text("{seat} has a new player.", "{seat} wird neu besetzt.")
REPLACED_BY = Text("{seat} is now played by {player}.", "{seat} wird jetzt von {player} gespielt.")
SEATED = Text("{seat} now gets the game's mail.", "{seat} erhält jetzt die Mails der Partie.")
NEW_ADDRESS = Text("{seat} is reached at {addresses}.", "{seat} ist unter {addresses} erreichbar.")
YOU_ARE_REPLACED = Text("Your seat in {table} has gone to another player.", "Dein Platz in {table} wurde neu besetzt.")
YOU_ARE_REMOVED = Text("You no longer take part in {table}.", "Du spielst in {table} nicht mehr mit.")
SETTING_CHANGED = Text("Changed from {round} on: {name}: {value}", "Geändert ab {round}: {name}: {value}")
AMENDED = Text("The game master has stepped in: {act} ({values})", "Eingriff der Spielleitung: {act} ({values})")
TAKEN_BACK = Text(
    "The report of {round} is taken back, and the round will be resolved again.",
    "Die Auswertung von {round} ist zurückgenommen; die Runde wird neu ausgewertet.",
)
ENDING_TAKEN_BACK = Text("The end of the game is taken back.", "Das Partieende ist zurückgenommen.")
REASON = Text("Reason: {reason}", "Grund: {reason}")
SET_ASIDE = Text(
    "What you had sent for {round} is set aside. Please send it again after the new report.",
    "Was du für {round} gesendet hattest, ist zurückgelegt. Bitte sende es nach der neuen Auswertung erneut.",
)
CORRECTED_REPORT = Text(
    "This report replaces the one that was taken back.", "Diese Auswertung ersetzt die zurückgenommene."
)
DRAWN = Text("The game ends in a draw between {seats}.", "Die Partie endet remis zwischen {seats}.")
CONCEDED = Text("The game is conceded to {seats}.", "Die Partie endet durch Aufgabe zugunsten von {seats}.")
OVER = Text("The game is over.", "Die Partie ist beendet.")
WON = Text("The game is over: {seats} has won.", "Die Partie ist beendet: {seats} hat gewonnen.")
SHARED_LEAD = Text(
    "The game is over: {seats} share first place.", "Die Partie ist beendet: {seats} teilen sich den ersten Platz."
)
PRESS = Text("Press", "Presse")

# The log
OPENED = Text(
    "The table was opened. Seed for drawing lots: {seed}", "Die Partie wurde eröffnet. Startwert für das Los: {seed}"
)
ALLOTTED = Text("{player} got {seat}, wish no. {rank}.", "{player} erhielt {seat}, Wunsch Nr. {rank}.")
RESOLVED = Text("{round} was resolved.", "{round} wurde ausgewertet.")
RESOLVED_BY_MASTER = Text("The game master had {round} resolved.", "Die Spielleitung ließ {round} auswerten.")
PREVIEWED = Text("The game master previewed {round}.", "Die Spielleitung sah die Vorschau für {round} an.")
NMR_OF = Text("NMR of {seat} in {round}.", "NMR von {seat} in {round}.")
NMR_WITHDRAWN = Text("The NMR of {seat} in {round} is withdrawn.", "Der NMR von {seat} in {round} ist aufgehoben.")
RULED = Text("Ruling for {seat}: {question} – {answer}", "Entscheidung für {seat}: {question} – {answer}")
LINK_RENEWED = Text("{seat} got a new link and password.", "{seat} erhielt einen neuen Link und ein neues Passwort.")
LINK_REVOKED = Text("The link of {seat} was revoked.", "Der Link von {seat} wurde gesperrt.")
MAIL_ADMITTED = Text("Mail {mail} was admitted for {seat}.", "Mail {mail} wurde für {seat} zugelassen.")
MAIL_ENTERED = Text("Mail {mail} was entered for {seat}.", "Mail {mail} wurde für {seat} eingetragen.")
MAIL_DISMISSED = Text("Mail {mail} was dismissed.", "Mail {mail} wurde verworfen.")
MAIL_CORRECTED = Text(
    "The text of mail {mail} was corrected. It had been read as: {before}",
    "Der Text von Mail {mail} wurde berichtigt. Zuvor gelesen als: {before}",
)
MAIL_SHOWN = Text("Mail {mail} was shown to its sender.", "Mail {mail} wurde dem Absender vorgelegt.")
AMENDMENT_LAPSED = Text(
    "A change no longer fits and has lapsed: {why}", "Eine Änderung passt nicht mehr und verfällt: {why}"
)
FAILED = Text("The round could not be resolved: {why}", "Die Runde ließ sich nicht auswerten: {why}")
ABOUT = Text.same("{table}: {news}")
STILL_HELD = Text(
    "Mail {mail} from {seat} is still held. Unless you admit it by the deadline, an earlier mail counts.",
    "Mail {mail} von {seat} ist noch zurückgehalten. Lässt du sie bis zum ZAT nicht zu, zählt eine frühere.",
)
HELD_PASSED_OVER = Text(
    "Mail {mail} from {seat} was still held, so an earlier one counted. To admit it, take the round back.",
    "Mail {mail} von {seat} war noch zurückgehalten, daher zählte eine frühere. Zum Zulassen nimm die Runde zurück.",
)
