"""What a beginner can do about a failed build or a bot that was put out."""

import re

from spielleiter.core.text import Text
from spielleiter.league.contest.records import Upload, UploadLogs
from spielleiter.match.result import Failure

_STDOUT = Text(
    "The normal output (print, System.out, cout, console.log) is for orders only. Write your own messages to stderr: "
    "print(…, file=sys.stderr), System.err, cerr or console.error.",
    "Die normale Ausgabe (print, System.out, cout, console.log) ist nur für Befehle da. Schreibe eigene Meldungen "
    "nach stderr: print(…, file=sys.stderr), System.err, cerr oder console.error.",
)
_LINUX = Text(
    "The server runs Linux, so Windows programs such as .exe and .bat do not start. For Python, C++, Java and "
    "JavaScript, leave out the bot.toml and call the main file MyBot. A program in your folder needs ./ before it.",
    "Auf dem Server läuft Linux; Windows-Programme wie .exe und .bat starten dort nicht. Lass bei Python, C++, Java "
    "und JavaScript die bot.toml weg und nenne die Hauptdatei MyBot. Vor ein Programm in deinem Ordner gehört ./",
)
_MISSPELT = Text(
    "If that name is misspelt in your bot.toml, correct it and upload again.",
    "Falls der Name in deiner bot.toml falsch geschrieben ist, korrigiere ihn und lade erneut hoch.",
)
_BUILD = Text(
    "Begin with the first error in the build log; it names the file and the line.",
    "Beginne mit dem ersten Fehler im Build-Protokoll; er nennt Datei und Zeile.",
)
_CRASH = Text(
    "The end of the bot's stderr usually names the error and its line. Log files are not kept.",
    "Am Ende von stderr stehen meist der Fehler und seine Zeile. Logdateien werden nicht aufbewahrt.",
)
_BY_CAUSE = {
    "garbage": _STDOUT,
    "flood": Text("Print less, and look for a loop that never ends.", "Gib weniger aus, und suche Endlosschleifen."),
    "timeout": Text(
        "Look for a loop that never ends, or work that takes too long; the server may be slower than your computer. "
        "Each answer must end with a line break and be flushed, and nobody types any input.",
        "Suche Endlosschleifen und zu lange Rechnungen; der Server kann langsamer sein als dein Rechner. "
        "Jede Antwort braucht ein Zeilenende und ein flush, und niemand tippt etwas ein.",
    ),
    "illegal": Text(
        "The rules put a bot out for an order that it may not give. Watch the round before in the replay.",
        "Wer einen unzulässigen Befehl gibt, scheidet aus. Sieh dir die Runde davor in der Aufzeichnung an.",
    ),
}
# By what the log says. The first that fits is taken.
_BY_LOG = {
    r"ModuleNotFoundError|Cannot find module|NoClassDefFoundError|package \S+ does not exist|error: \S+: No such": Text(
        "A library or one of your own files is missing. The server installs nothing, so put it into your .zip or do "
        "without it. In file names, capitals and small letters differ.",
        "Eine Bibliothek oder eine deiner Dateien fehlt. Der Server installiert nichts; lege sie also in dein .zip "
        "oder verzichte darauf. In Dateinamen zählt die Groß- und Kleinschreibung.",
    ),
    r"No space left on device": Text(
        "The bot has filled its disk space, probably with a log file. Log less.",
        "Der Bot hat seinen Plattenplatz gefüllt, vermutlich mit einer Logdatei. Protokolliere weniger.",
    ),
    r"status 12[67]\b": _LINUX,
    r"FileNotFound|NoSuchFile|ENOENT|Read-only file system": Text(
        "The bot sees only the files that you uploaded. Put the file into your .zip, and name it by a path within "
        "your folder, such as data/weights.txt. In file names, capitals and small letters differ.",
        "Der Bot sieht nur die Dateien, die du hochgeladen hast. Lege die Datei in dein .zip, und nenne sie mit einem "
        "Pfad in deinem Ordner, etwa daten/werte.txt. In Dateinamen zählt die Groß- und Kleinschreibung.",
    ),
    r"Non-UTF-8 code|null (bytes|character)|(invalid|illegal|extended)( non-printable)? character|\{\\rtf1": Text(
        "The file holds characters that are no code, perhaps from a web page or Word. Type that line again in a code "
        'editor, with straight quotes ("), and save the file as plain text in UTF-8.',
        "Die Datei enthält Zeichen, die kein Code sind, vielleicht von einer Webseite oder aus Word. Tippe die Zeile "
        'in einem Code-Editor neu, mit geraden Anführungszeichen ("), und speichere als reinen Text in UTF-8.',
    ),
    r"should be declared in a file named": Text(
        "A Java file must have the name of its public class. Rename the file.",
        "Eine Java-Datei muss so heißen wie ihre öffentliche Klasse. Benenne die Datei um.",
    ),
    r"MemoryError|bad_alloc|out of memory|MiB of memory": Text(
        "The memory ran out. Look for a list that keeps growing.",
        "Der Speicher ist ausgegangen. Suche eine Liste, die immer weiter wächst.",
    ),
    r"status 139\b": Text(
        "This is a segmentation fault: look for a null pointer, an index out of range or endless recursion.",
        "Das ist ein Speicherzugriffsfehler: Suche Nullzeiger, zu große Indizes und endlose Rekursion.",
    ),
    r"it exited with status 0\b": Text(
        "The program ended before the game did. A bot must read and answer in a loop, as the starter kits do.",
        "Das Programm war vor der Partie zu Ende. Ein Bot muss wie im Starter-Kit in einer Schleife lesen und "
        "antworten.",
    ),
}


def advice_on_failure(failure: Failure) -> Text:
    return _BY_CAUSE.get(failure.cause) or _by_log("\n".join([failure.detail, *failure.stderr])) or _CRASH


def advice_on_upload(upload: Upload, logs: UploadLogs) -> Text | None:
    if upload.is_pending:
        return _MISSPELT if logs.missing and logs.missing == upload.reason else None
    if upload.state != "failed":
        return None
    if logs.trial and (failure := logs.trial.seats[0].failure):
        return advice_on_failure(failure)
    if logs.command:  # It was built.
        return None
    return _by_log(logs.build) or (_BUILD if re.search(r"(?i)\berror\b", logs.build) else None)


def _by_log(log: str) -> Text | None:
    return next((text for pattern, text in _BY_LOG.items() if re.search(pattern, log)), None)
