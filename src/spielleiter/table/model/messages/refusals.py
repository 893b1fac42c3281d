"""Why an act, a setting or a file is refused. Each is raised with `LocalizedError.of`."""

from spielleiter.core.text import Text

# The mail account and the site
BAD_HOST = Text("{host} is not a server's name", "{host} ist kein Servername")
NEEDS_ENCRYPTION = Text(
    "{host} needs encryption; only a server on this machine may go without",
    "{host} braucht Verschlüsselung; ohne geht es nur mit einem Server auf diesem Rechner",
)
TWO_PASSWORD_SOURCES = Text("give only one source for the password", "das Passwort kann nur eine Quelle haben")
NO_PASSWORD = Text("there is no mail password in {source}", "in {source} steht kein Mail-Passwort")
BAD_URL = Text(
    "{url} is not an address like https://games.example.org", "{url} ist keine Adresse wie https://spiele.example.org"
)
PASSWORD_COMMAND_HANGS = Text("the password command did not finish", "der Passwort-Befehl wurde nicht fertig")
PASSWORD_COMMAND_FAILED = Text(
    "the password command failed with status {n}", "der Passwort-Befehl scheiterte mit Status {n}"
)

# Addresses and times
BAD_ADDRESS = Text("{text} is not an e-mail address", "{text} ist keine E-Mail-Adresse")
TOO_MANY_ADDRESSES = Text("a seat can have at most {n} addresses", "ein Platz kann höchstens {n} Adressen haben")
SEVERAL_ADDRESSES = Text("{text} is more than one address", "{text} ist mehr als eine Adresse")

# Tables and seats
GAME_MISSING = Text(
    "{table} plays the game {game}, which is not installed",
    "{table} spielt das Spiel {game}, das nicht installiert ist",
)
CHANGE_ENDS_GAME = Text(
    "with this change the game would already be over", "mit dieser Änderung wäre die Partie schon beendet"
)
UNKNOWN_SEAT = Text("{table} has no seat {name}; valid: {seats}", "{table} hat keinen Platz {name}; es gibt: {seats}")
SEAT_WITHOUT_ADDRESS = Text("{name} has no address yet", "{name} hat noch keine Adresse")
GAME_OVER = Text("the game {name} is over", "die Partie {name} ist beendet")
UNKNOWN_TABLE = Text("there is no table {name}; valid: {names}", "es gibt keine Partie {name}; vorhanden: {names}")
NO_TABLES = Text("none", "keine")
TICK_RUNNING = Text("another tick is still at work", "ein anderer Durchlauf arbeitet noch")

# Mail and submissions
MAIL_TOO_LARGE = Text("the mail is larger than the limit of 10 MiB", "die Mail ist größer als 10 MiB")
TEXT_TOO_LONG = Text("the text is longer than the limit of {n} characters", "der Text ist länger als {n} Zeichen")
TOO_MANY_SUBMISSIONS = Text(
    "this page takes {n} submissions an hour; please wait, or send your orders by mail",
    "diese Seite nimmt {n} Abgaben pro Stunde an; bitte warte oder sende deine Züge per Mail",
)
UNKNOWN_OUTGOING_MAIL = Text("the outbox has no mail {n}", "im Postausgang gibt es keine Mail {n}")
NO_RECIPIENT = Text(
    "mail {n} was written to an address that is no longer in use", "Mail {n} ging an eine Adresse, die nicht mehr gilt"
)

# Acts on a mail
UNKNOWN_MAIL = Text("there is no mail {n}", "es gibt keine Mail {n}")
MAIL_OF_RESOLVED_ROUND = Text(
    "mail {n} belongs to a round that is resolved; take that back first",
    "Mail {n} gehört zu einer ausgewerteten Runde; nimm diese zuerst zurück",
)
MAIL_OF_OTHER_ROUND = Text(
    "mail {n} is for another round than {round}; if that is a slip, enter its text for the seat",
    "Mail {n} ist für eine andere Runde als {round} bestimmt; war das ein Versehen, trage ihren Text für den Platz ein",
)
ALREADY_DISMISSED = Text("mail {n} is already dismissed", "Mail {n} ist schon verworfen")
ALREADY_ADMITTED = Text("mail {n} is already admitted", "Mail {n} ist schon zugelassen")
WHICH_TABLE = Text("say which table mail {n} is for", "bitte angeben, zu welcher Partie Mail {n} gehört")
WHICH_SEAT = Text("say which seat mail {n} is for", "bitte angeben, zu welchem Platz Mail {n} gehört")
NO_ORDER_IN_MAIL = Text(
    "no order can be read in mail {n}; correct its reading first, or dismiss it",
    "in Mail {n} ist kein Befehl lesbar; berichtige zuerst ihre Lesart oder verwirf sie",
)
NOT_FROM_A_PLAYER = Text("mail {n} is from none of the players", "Mail {n} stammt von keinem der Spieler")

# Acts on a table
ROUND_CHANGED = Text(
    "the game has moved on meanwhile, so nothing was done", "die Partie ist inzwischen weiter, daher geschah nichts"
)
TABLE_CHANGED = Text(
    "the table has changed since the consequences were shown, so nothing was done",
    "die Partie hat sich geändert, seit die Folgen angezeigt wurden, daher geschah nichts",
)
WOULD_NOT_COUNT = Text(
    "nothing was entered, since it would not count. {why}",
    "nichts wurde eingetragen, denn es würde nicht zählen. {why}",
)
NAMES_OTHER_SEAT = Text("the text names {named}, not {seat}", "der Text nennt {named}, nicht {seat}")
NO_VALID_ORDER = Text("none of the orders is valid for {seat}", "keiner der Befehle ist für {seat} gültig")
BEFORE_THE_ROUND = Text(
    "{when} is before the last report, so those were no orders for {round}",
    "{when} liegt vor der letzten Auswertung, also waren das keine Züge für {round}",
)
DRAW_OF_ONE = Text(
    "a draw needs at least two seats; to name one winner, end the game by concession",
    "ein Remis braucht mindestens zwei Plätze; für einen einzelnen Sieger beende die Partie durch Aufgabe",
)
UNUSED_SETTING = Text(
    "the setting {name} means nothing in this game ({game})",
    "Die Einstellung {name} hat in diesem Spiel ({game}) keine Bedeutung.",
)
NAMES_ARE_PUBLIC = Text(
    "the seats of this game bear the players' names, so it cannot be anonymous; choose that when opening a table "
    "from a list of players",
    "die Plätze dieser Partie tragen die Namen der Spieler, daher kann sie nicht anonym sein; wähle das, wenn du eine "
    "Partie aus einer Spielerliste eröffnest",
)
MAIL_UNSENT = Text(
    "players of {name} are still waiting for mail; let it be sent first",
    "Spieler von {name} warten noch auf Mails; lass sie zuerst versenden",
)
MAILBOX_UNREADABLE = Text(
    "orders may still lie in the mailbox, which cannot be read: {why}",
    "im Postfach könnten noch Züge liegen, doch es ist nicht lesbar: {why}",
)
NOBODY_ORDERED = Text(
    "nobody has ordered for {round} yet, and its deadline has not passed; to resolve it all the same, "
    "choose without-orders",
    "für {round} hat noch niemand Züge abgegeben, und der ZAT steht noch bevor; "
    "bitte ausdrücklich wählen, dass trotzdem ausgewertet wird",
)
RULING_NEEDED = Text("a ruling is needed first: {question}", "zuerst ist zu entscheiden: {question}")
IN_THE_PAST = Text("{when} is in the past", "{when} liegt in der Vergangenheit")
ALREADY_PAUSED = Text("the game is already paused", "die Partie ist schon unterbrochen")
NOT_PAUSED = Text("the game is not paused", "die Partie ist nicht unterbrochen")
IN_THE_FUTURE = Text("{when} is in the future", "{when} liegt in der Zukunft")
NO_ORDER_IN_TEXT = Text("the text holds no order", "der Text enthält keinen Befehl")
UNKNOWN_QUESTION = Text("{name} is none of the {n} open questions", "{name} ist keine der {n} offenen Fragen")
NOTHING_RESOLVED = Text("no round has been resolved yet", "es wurde noch keine Runde ausgewertet")
ELIMINATED = Text("no longer in the game: {seats}", "nicht mehr im Spiel: {seats}")
NO_NMR = Text("{seat} has no NMR", "{seat} hat keinen NMR")
ORDERS_STILL_MISSING = Text(
    "the orders of {seat} are still missing; admit or enter them, or resolve the round, first",
    "die Züge von {seat} fehlen noch; lass sie zuerst zu, trage sie ein oder werte die Runde aus",
)
ADDRESS_TAKEN = Text("{address} already belongs to {seat}", "{address} gehört schon zu {seat}")
ACT_TAKES_NO_ADDRESS = Text(
    "this act adds no player, so it takes no address", "dieser Eingriff nimmt niemanden auf und braucht keine Adresse"
)
STILL_RUNNING = Text("{name} is being played; end it first", "{name} läuft noch; beende die Partie zuerst")

# Opening a table
TABLE_EXISTS = Text("there is already a table {name}", "es gibt schon eine Partie {name}")
BAD_TABLE_NAME = Text(
    "{name} cannot name a table: use up to 40 letters and digits in up to {n} words, as in ST1111",
    "{name} taugt nicht als Name: bis zu 40 Buchstaben und Ziffern in bis zu {n} Wörtern, etwa ST1111",
)
NO_PLAYERS = Text("the players file names no player", "die Spielerliste nennt keinen Spieler")
POSITION_IS_FINAL = Text("in this position the game is already over", "in dieser Stellung ist die Partie schon beendet")
SEAT_UNAVAILABLE = Text(
    "{name} cannot have the seat {seat}; free: {free}", "{name} kann den Platz {seat} nicht erhalten; frei: {free}"
)
WRONG_PLAYER_COUNT = Text(
    "the players file has {given} players, but {n} are needed; open seats: {free}",
    "die Spielerliste hat {given} Spieler, gebraucht werden {n}; offene Plätze: {free}",
)
ABOUT_PLAYER = Text.same("{name}: {why}")

# The players file and wish lists
NAME_MISSING = Text("the player's name is missing", "der Name des Spielers fehlt")
NAME_TOO_LONG = Text("a name has at most {n} characters", "ein Name hat höchstens {n} Zeichen")
PLAYERS_FILE = Text("the players file", "die Spielerliste")
IN_LINE = Text("line {line} of the players file: {why}", "Zeile {line} der Spielerliste: {why}")
TOO_MANY_PLAYERS = Text("a table has at most {n} players", "eine Partie hat höchstens {n} Spieler")
NO_HEADER_ROW = Text(
    "the players file needs a header row with the columns name and email",
    "die Spielerliste braucht eine Kopfzeile mit den Spalten Name und E-Mail",
)
PLAYER_WITHOUT_ADDRESS = Text("{name} has no e-mail address", "{name} hat keine E-Mail-Adresse")
LISTED_TWICE = Text("{value} stands twice in the players file", "{value} steht zweimal in der Spielerliste")
BAD_RANKS = Text(
    "in the wishes {text}, each seat needs one rank from 1 to {n}",
    "in den Wünschen {text} braucht jeder Platz einen Rang von 1 bis {n}",
)
WISHED_TWICE = Text("the wishes {text} name a seat twice", "die Wünsche {text} nennen einen Platz doppelt")
UNKNOWN_WISH = Text("the wish {word} is none of {seats}", "der Wunsch {word} ist keiner von {seats}")
