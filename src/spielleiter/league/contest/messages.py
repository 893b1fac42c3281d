"""What a contest says to its entrants and its organiser."""

from spielleiter.core.text import Text

# The list of entrants
THE_LIST = Text("the list of entrants", "die Teilnehmerliste")
NO_HEADER = Text(
    "the list of entrants needs a header row with the column Name, or with First name and Last name",
    "die Teilnehmerliste braucht eine Kopfzeile mit der Spalte Name oder mit Vorname und Nachname",
)
EMPTY_LIST = Text("the list of entrants names nobody", "die Teilnehmerliste nennt niemanden")
IN_LINE = Text("line {line} of the list of entrants: {why}", "Zeile {line} der Teilnehmerliste: {why}")
NAME_MISSING = Text("the name is missing", "der Name fehlt")
NAME_TOO_LONG = Text("a name has at most {n} characters", "ein Name hat höchstens {n} Zeichen")
TOO_MANY_CELLS = Text(
    "it has more cells than the header; put a name with a comma in quotes",
    "sie hat mehr Zellen als die Kopfzeile; ein Name mit Komma gehört in Anführungszeichen",
)
TOO_MANY_ENTRANTS = Text("a contest has at most {n} entrants", "ein Wettbewerb hat höchstens {n} Teilnehmende")
LIST_IS_FIXED = Text(
    "the final has begun, so nobody can join, and the names are fixed",
    "das Finale hat begonnen, daher kann niemand mehr hinzukommen, und die Namen stehen fest",
)
INVITED = Text("Invited ({n}): {names}.", "Eingeladen ({n}): {names}.")
NOBODY_NEW = Text("Nobody new was invited.", "Niemand wurde neu eingeladen.")
ALREADY_INVITED = Text("Already there, with their links unchanged: {n}.", "Schon dabei, mit unverändertem Link: {n}.")
MAY_BE_SAME = Text(
    "{new} has a name, id or address like that of {old}; if they are one person, merge the two.",
    "{new} ähnelt {old} in Namen, Nummer oder Adresse; ist es dieselbe Person, führe die Einträge zusammen.",
)
NOT_IN_LIST = Text(
    "Not in this list, but still invited: {names}.", "Nicht in dieser Liste, aber weiter eingeladen: {names}."
)
RENAMED = Text("{old} is now called {new}, and keeps their link.", "{old} heißt jetzt {new} und behält den Link.")
NAME_STAYS = Text("The name stays {name}.", "Der Name bleibt {name}.")
NAME_TAKEN = Text(
    "another entrant or a built-in bot is called {name}",
    "ein anderer Eintrag oder ein eingebauter Bot heißt schon {name}",
)
REMOVED = Text("{name} is removed, and their link no longer works.", "{name} ist entfernt; der Link gilt nicht mehr.")
WAS_REMOVED = Text("{name} has been removed", "{name} wurde schon entfernt")
HAS_UPLOADS = Text(
    "removing {name} would lose their versions ({n})", "mit {name} gingen auch abgegebene Versionen verloren ({n})"
)
PLAYS_IN_FINAL = Text(
    "{name} is in the final, and can only be excluded", "{name} ist im Finale und lässt sich nur ausschließen"
)
MERGE_NEEDS_TWO = Text("merging needs two different entrants", "zum Zusammenführen gehören zwei verschiedene Einträge")
BOTH_HAVE_UPLOADS = Text(
    "both {one} and {other} have uploads; remove the one whose bot shall not count",
    "{one} und {other} haben beide abgegeben; entferne den Eintrag, dessen Bot nicht zählen soll",
)
MERGED = Text(
    "The two are now one entrant, {name}. The link given to {kept} stays; that of {dropped} no longer works.",
    "Beide sind jetzt ein Eintrag: {name}. Der Link für {kept} bleibt; der für {dropped} gilt nicht mehr.",
)

# Uploading
YOU_ARE_EXCLUDED = Text(
    "the organiser has excluded you from this contest", "die Leitung hat dich von diesem Wettbewerb ausgeschlossen"
)
TOO_LATE = Text("the deadline was {deadline}", "die Frist endete am {deadline}")
FINAL_HAS_BEGUN = Text("the final has begun", "das Finale hat begonnen")
TOO_OFTEN = Text(
    "the limit is {n} uploads an hour; you can upload again in {minutes} min",
    "erlaubt sind {n} Abgaben pro Stunde; in {minutes} Min. kannst du wieder hochladen",
)
TOO_LARGE = Text(
    "it is larger than the limit of {n} MiB; leave out replays, logs and compiled programs",
    "sie ist größer als die erlaubten {n} MiB; lass Aufzeichnungen, Logs und übersetzte Programme weg",
)
STORAGE_FULL = Text(
    "your versions would take more than the limit of {n} MiB; delete old ones on your page and upload again, "
    "or ask the organiser for more",
    "deine Versionen bräuchten mehr als die erlaubten {n} MiB; lösche alte auf deiner Seite und lade erneut hoch, "
    "oder bitte die Leitung um mehr Platz",
)
DELETED = Text("Version {n} is deleted.", "Version {n} ist gelöscht.")
WAS_DELETED = Text("version {n} has been deleted", "Version {n} wurde schon gelöscht")
IN_USE = Text("version {n} is active or is being checked", "Version {n} ist aktiv oder wird gerade geprüft")
MISSPELT_PROGRAM = Text(
    "there is no program {program}; you probably meant {meant}, so correct that and upload again",
    "ein Programm {program} gibt es nicht; gemeint ist wohl {meant}, also korrigiere das und lade erneut hoch",
)
WINDOWS_ONLY = Text(
    "its bot.toml uses {program}, which only Windows has, but the server runs Linux; a starter kit needs no bot.toml",
    "ihre bot.toml benutzt {program}, das es nur unter Windows gibt, aber auf dem Server läuft Linux; "
    "ein Starter-Kit braucht keine bot.toml",
)
RECEIVED = Text("Your upload is stored as version {n}.", "Deine Abgabe ist als Version {n} gespeichert.")
SAME_AS_BEFORE = Text(
    "These are the same files as in version {n}, so that version counts.",
    "Das sind dieselben Dateien wie in Version {n}, daher gilt diese Version.",
)
SAME_AS_FAILED = Text(
    "These are the same files as in version {n}, which failed. It gets another try.",
    "Das sind dieselben Dateien wie in der gescheiterten Version {n}. Sie bekommt einen neuen Versuch.",
)
NOT_GOOD = Text("version {n} has not passed its trial game", "Version {n} hat ihre Probepartie nicht bestanden")
ALREADY_ACTIVE = Text("Version {n} was active already.", "Version {n} war schon aktiv.")
NOW_ACTIVE = Text("Version {n} is now active.", "Version {n} ist jetzt aktiv.")

# An upload's state
UPLOAD_STATES = {
    "queued": Text("queued", "wartet"),
    "building": Text("building", "wird gebaut"),
    "trial": Text("in its trial game", "in der Probepartie"),
    "good": Text("works", "läuft"),
    "failed": Text("failed", "gescheitert"),
}
PENDING = {
    "queued": Text(
        "Version {n} is in the queue. Uploads ahead of it: {ahead}.",
        "Version {n} steht in der Warteschlange. Abgaben davor: {ahead}.",
    ),
    "building": Text("Version {n} is being built.", "Version {n} wird gebaut."),
    "trial": Text("Version {n} is playing its trial game.", "Version {n} spielt ihre Probepartie."),
}
HELD_UP = Text(
    "Version {n} cannot be checked at the moment: {why}. "
    "It stays in the queue with its time of arrival, and the organiser's page shows the cause.",
    "Version {n} lässt sich gerade nicht prüfen: {why}. "
    "Sie bleibt mit ihrer Eingangszeit in der Warteschlange, und die Seite der Leitung zeigt die Ursache.",
)
SERVER_FAULT = Text("something is broken on the server", "auf dem Server ist etwas gestört")
HELD_UP_FOR_ORGANISER = Text(
    "Version {n} of {name} stays queued and is tried again: {why}",
    "Version {n} von {name} bleibt in der Warteschlange und wird erneut versucht: {why}",
)
FAILED = Text("Version {n} failed: {why}.", "Version {n} ist gescheitert: {why}.")
DID_NOT_START = Text("the bot did not start: {why}", "der Bot ist nicht gestartet: {why}")
OUT_IN_TRIAL = Text(
    "the bot was out in round {round} of its trial game: {why}",
    "der Bot schied in Runde {round} der Probepartie aus: {why}",
)
GIVEN_UP = Text(
    "the server could not check it, and the organiser took it out of the queue",
    "der Server konnte sie nicht prüfen, und die Leitung hat sie aus der Warteschlange genommen",
)
STAYS_ACTIVE = Text("Version {n} is the active one.", "Aktiv ist Version {n}.")
NONE_ACTIVE = Text("No version is active.", "Keine Version ist aktiv.")
GOOD_AND_ACTIVE = Text("Version {n} works and is active.", "Version {n} läuft und ist aktiv.")
GOOD_BUT_OTHER = Text(
    "Version {n} works, but version {other} is the active one.", "Version {n} läuft, aber aktiv ist Version {other}."
)
GOOD_BUT_LATE = Text(
    "Version {n} works, but arrived after the deadline.", "Version {n} läuft, kam aber nach der Frist an."
)
GOOD_BUT_EXCLUDED = Text(
    "Version {n} works, but does not play while its author is excluded.",
    "Version {n} läuft, spielt aber während des Ausschlusses nicht.",
)

# The contest's state
STAGES = {
    "open": Text("Uploads are open.", "Abgaben sind möglich."),
    "closed": Text(
        "The entries are frozen. The organiser starts the final.",
        "Die Abgaben stehen fest. Die Leitung startet das Finale.",
    ),
    "final": Text(
        "The final is being played: {played} of {scheduled} games.",
        "Das Finale läuft: {played} von {scheduled} Partien.",
    ),
    "finished": Text("The final is over, after {played} games.", "Das Finale ist nach {played} Partien beendet."),
}
FINAL_STOPPED = Text(
    "The final is held up after {played} of {scheduled} games. The organiser's page shows the cause.",
    "Das Finale stockt nach {played} von {scheduled} Partien. Die Seite der Leitung zeigt die Ursache.",
)
FINAL_SIZE = Text(
    "Expected entries: {entries}. The final then has {games} games, {each} for each bot.",
    "Erwartete Abgaben: {entries}. Das Finale hat dann {games} Partien, {each} je Bot.",
)
NOT_ALL_MEET = Text(
    "Not all meet all, so the draw of opponents affects the points.",
    "Nicht jeder trifft auf jeden, daher hängen die Punkte auch von den gelosten Gegnern ab.",
)
TIME_NEEDED = Text("At the pace of the latest games it takes {time}.", "Im Tempo der letzten Partien dauert es {time}.")
TIME_UNKNOWN = Text("How long it takes shows once games are played.", "Seine Dauer zeigt sich, sobald Partien laufen.")
TIME_LEFT = Text("Time left: {time}.", "Restzeit: {time}.")
ABOUT_HOURS = Text("about {n} hours", "etwa {n} Stunden")
ABOUT_MINUTES = Text("about {n} minutes", "etwa {n} Minuten")
A_MOMENT = Text("less than 2 minutes", "weniger als 2 Minuten")
NO_LONGER_STARTS = Text(
    "a bot that passed its trial game no longer starts on this machine. It loses no game for that. Mend the cause "
    "or, if the bot is at fault, exclude its author; then the final goes on. {why}",
    "ein Bot, der seine Probepartie bestanden hat, startet auf diesem Rechner nicht mehr. Er verliert dadurch keine "
    "Partie. Behebe die Ursache oder, wenn es am Bot liegt, schließe die Person aus; dann geht es weiter. {why}",
)
BUILD_DAMAGED = Text(
    "the built bot of {name} is missing or damaged; restore {folder}",
    "der gebaute Bot von {name} fehlt oder ist beschädigt; stelle {folder} wieder her",
)
PROBLEMS = {
    "games": Text("No games can be played at the moment: {why}", "Zurzeit sind keine Partien möglich: {why}"),
    "queue": Text("No uploads can be checked at the moment: {why}", "Zurzeit lässt sich keine Abgabe prüfen: {why}"),
    "uploads": Text(
        "The latest upload could not be stored: {why}", "Die letzte Abgabe ließ sich nicht speichern: {why}"
    ),
}
DISK_NEARLY_FULL = Text(
    "The contest's disk has {n} MiB left. Once it is full, uploads are refused, and builds and games wait.",
    "Auf der Platte des Wettbewerbs sind noch {n} MiB frei. Ist sie voll, werden Abgaben abgelehnt, "
    "und Builds und Partien warten.",
)
ENTRANT_STATES = {
    "active": Text("bot works", "Bot läuft"),
    "pending": Text("upload not checked yet", "Abgabe noch nicht geprüft"),
    "no working bot": Text("no working bot", "kein lauffähiger Bot"),
    "late": Text("uploaded after the deadline", "nach der Frist abgegeben"),
    "no upload": Text("no upload", "keine Abgabe"),
    "excluded": Text("excluded", "ausgeschlossen"),
    "ranked": Text("ranked", "gewertet"),
    "before final": Text("final not played yet", "Finale noch nicht gespielt"),
    "not in final": Text("not in the final", "nicht im Finale"),
}

# The organiser's acts
DEADLINE_UNCHANGED = Text("The deadline stays {deadline}.", "Die Frist bleibt {deadline}.")
DEADLINE_MOVED = Text("The deadline is now {deadline}.", "Die Frist ist jetzt {deadline}.")
DEADLINE_MOVED_MEANWHILE = Text(
    "the deadline was moved to {deadline} after this page was loaded, and stays there",
    "die Frist wurde nach dem Laden dieser Seite auf {deadline} verschoben und bleibt dort",
)
UPLOADS_OPEN = STAGES["open"]
UPLOADS_CLOSED = Text("It has passed, so the entries are frozen.", "Sie ist vorbei, daher stehen die Abgaben fest.")
NOW_LATE = Text(
    "Uploads and changes of version that came after it, and no longer count: {n}.",
    "Abgaben und Versionswechsel, die danach kamen und nicht mehr zählen: {n}.",
)
FINAL_IN_THE_WAY = Text(
    "the final has begun, and this change would discard it with its results",
    "das Finale hat begonnen, und diese Änderung würde es samt Ergebnissen verwerfen",
)
CLOCKS_CHANGE = Text(
    "the clocks change in {zone}, so {time} comes twice or not at all; choose another time",
    "in {zone} wird die Uhr umgestellt, daher gibt es {time} zweimal oder gar nicht; wähle eine andere Zeit",
)
LIMITS_CHANGED = Text(
    "The limits have changed, so tell the entrants. Until the deadline, the ladder plays their bots again with them.",
    "Die Grenzen sind geändert; sag allen Bescheid. Bis zur Frist spielt die Rangliste ihre Bots damit noch einmal.",
)
FINAL_DISCARDED = Text(
    "The final is discarded; the next one plays other maps.",
    "Das Finale ist verworfen; das nächste spielt andere Karten.",
)
FINAL_TOO_EARLY = Text(
    "the final cannot begin before the deadline, {deadline}", "das Finale kann nicht vor der Frist beginnen: {deadline}"
)
TOO_FEW_BOTS = Text(
    "a final needs an entrant with a working bot, and an opponent",
    "ein Finale braucht eine lauffähige Abgabe und einen Gegner",
)
FINAL_BEGINS = Text("The final is about to begin.", "Das Finale beginnt gleich.")
FINAL_WAITS = Text(
    "The final begins when the uploads that arrived in time are checked. Still waiting: {n}.",
    "Das Finale beginnt, sobald die rechtzeitigen Abgaben geprüft sind. Noch offen: {n}.",
)
FINAL_ALREADY_RUNS = Text("The final had begun already.", "Das Finale hatte schon begonnen.")
FINAL_ALREADY_OVER = Text("The final has been played already.", "Das Finale ist schon gespielt.")
LINK_REVOKED = Text(
    "The link of {name} is revoked. Their bot plays on.", "Der Link von {name} ist gesperrt. Der Bot spielt weiter."
)
ALREADY_REVOKED = Text("The link of {name} was revoked already.", "Der Link von {name} war schon gesperrt.")
LINK_RENEWED = Text(
    "{name} has a new link, and the old one no longer works.", "{name} hat einen neuen Link; der alte gilt nicht mehr."
)
LINK_CHANGED_MEANWHILE = Text(
    "the link of {name} was changed after this page was loaded, and stays as it is now",
    "der Link von {name} wurde nach dem Laden dieser Seite geändert und bleibt, wie er jetzt ist",
)
EXCLUDED = Text(
    "{name} is excluded, and can neither upload nor be ranked.",
    "{name} ist ausgeschlossen, kann nichts abgeben und wird nicht gewertet.",
)
READMITTED = Text("{name} takes part again.", "{name} nimmt wieder teil.")
ALREADY_EXCLUDED = Text("{name} was excluded already.", "{name} war schon ausgeschlossen.")
NOT_EXCLUDED = Text("{name} was not excluded.", "{name} war nicht ausgeschlossen.")
FINAL_GAMES_STAY = Text(
    "Their games in the final still count for the others.", "Die Partien im Finale zählen für die anderen weiter."
)
FINAL_BEGAN_WITHOUT = Text("The final began without their bot.", "Das Finale hat ohne diesen Bot begonnen.")
NOT_HELD_UP = Text(
    "version {n} is being checked, or has its verdict", "Version {n} wird gerade geprüft oder ist schon geprüft"
)
GAVE_UP = Text(
    "Version {n} of {name} is out of the queue.", "Version {n} von {name} steht nicht mehr in der Warteschlange."
)

# Columns of the CSV files
ENTRANT = Text("Entrant", "Name im Wettbewerb")
STATUS = Text.same("Status")
FINAL_COLUMNS = {
    "rank": Text("Rank", "Platz"),
    "best_rank": Text("Best possible rank", "Bester möglicher Platz"),
    "worst_rank": Text("Worst possible rank", "Schlechtester möglicher Platz"),
    "points": Text("Points in %", "Punkte in %"),
    "games": Text("Games", "Partien"),
    "wins": Text("Wins", "Siege"),
    "failures": Text("Failures", "Ausfälle"),
    "mean_score": Text("Mean score", "Mittlerer Spielstand"),
    "rating": Text("Rating", "Wertung"),
    "low": Text("Rating from", "Wertung von"),
    "high": Text("Rating to", "Wertung bis"),
}
UPLOAD_COLUMNS = [
    Text("Ladder rating", "Wertung in der Rangliste"),
    Text.same("Version"),
    Text("Uploaded", "Abgegeben"),
    Text("Versions", "Versionen"),
    Text("Same files as", "Gleiche Dateien wie"),
]
