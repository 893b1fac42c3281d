"""What a bot's author reads about its files and its build. Entrants read these, so they name no path of the server."""

from spielleiter.core.text import Text

NOT_A_ZIP = Text(
    "{name} is no .zip archive, or is cut off; pack the bot as a .zip again",
    "{name} ist kein .zip-Archiv oder ist abgeschnitten; bitte den Bot neu als .zip packen",
)
OTHER_ARCHIVE = Text(
    "{name} is an archive of another kind ({kind}); pack the bot as a .zip",
    "{name} ist ein Archiv anderer Art ({kind}); bitte den Bot als .zip packen",
)
UNKNOWN_KIND = Text(
    "{name} is neither a .zip nor a source file ({suffixes}); pack other bots as a .zip with a bot.toml",
    "{name} ist weder ein .zip noch ein Quelltext ({suffixes}); andere Bots bitte als .zip mit einer bot.toml packen",
)
IS_DOCUMENT = Text(
    "{name} is a document; save the code in a code editor, as a source file ({suffixes})",
    "{name} ist ein Dokument; bitte den Code in einem Code-Editor als Quelltext speichern ({suffixes})",
)
IS_PROGRAM = Text(
    "{name} is a compiled program; give its source ({suffixes}), or its folder as a .zip",
    "{name} ist ein fertig übersetztes Programm; nötig ist sein Quelltext ({suffixes}) oder sein Ordner als .zip",
)
ENDS_IN_TXT = Text(
    "{name} ends in .txt, which Windows may hide; rename it to {right}",
    "{name} endet auf .txt, was Windows oft ausblendet; bitte in {right} umbenennen",
)
PACKED_TWICE = Text(
    "{name} holds no bot, but another archive ({inner}); use that one",
    "{name} enthält keinen Bot, sondern ein weiteres Archiv ({inner}); bitte dieses nehmen",
)
SEVERAL_BOTS = Text(
    "{name} holds several bots ({folders}); pack only one of these folders",
    "{name} enthält mehrere Bots ({folders}); bitte nur einen dieser Ordner packen",
)
EMPTY = Text("{name} is empty; save it in your editor first", "{name} ist leer; bitte erst im Editor speichern")
ENCRYPTED = Text(
    "{path} is encrypted; pack the bot without a password", "{path} ist verschlüsselt; bitte ohne Passwort packen"
)
COMPRESSION = Text(
    "{path} is compressed by an unusual method; pack the bot with the usual one, Deflate",
    "{path} ist mit einem unüblichen Verfahren komprimiert; bitte mit dem üblichen packen, Deflate",
)
DAMAGED = Text(
    "the archive is damaged: {path} does not have the stated size or checksum",
    "das Archiv ist beschädigt: {path} hat nicht die angegebene Größe oder Prüfsumme",
)
PATH_LEAVES = Text("the path {path} leaves the bot's folder", "der Pfad {path} verlässt den Ordner des Bots")
BAD_PATH = Text(
    "the path {path} is too long or has control characters", "der Pfad {path} ist zu lang oder enthält Steuerzeichen"
)
DUPLICATE = Text("the path {path} is there twice", "den Pfad {path} gibt es zweimal")
LINK_LEAVES = Text(
    "the link {path} leaves the bot's folder; put a copy in its place",
    "die Verknüpfung {path} verlässt den Ordner des Bots; bitte durch eine Kopie ersetzen",
)
LINK_LOOPS = Text("the link {path} leads in a circle", "die Verknüpfung {path} führt im Kreis")
SPECIAL_FILE = Text(
    "{path} is neither a file, a folder nor a link", "{path} ist weder Datei noch Ordner noch Verknüpfung"
)
TOO_LARGE = Text(
    "the bot's files take more than the limit of {limit} MiB",
    "die Dateien des Bots belegen mehr als die erlaubten {limit} MiB",
)
TOO_MANY_FILES = Text(
    "the bot has more than the limit of {limit} files and folders",
    "der Bot hat mehr als die erlaubten {limit} Dateien und Ordner",
)

NO_BOT = Text(
    "{name} has no bot.toml and none of {mains}, but {found}; give the main file one of these names, "
    'or add a bot.toml with a line such as: command = "./MyBot"',
    "{name} enthält keine bot.toml und keine der Dateien {mains}, sondern {found}; die Hauptdatei braucht einen "
    'dieser Namen, oder der Ordner eine bot.toml mit einer Zeile wie: command = "./MyBot"',
)
NOTHING = Text("nothing", "nichts")
AMBIGUOUS = Text(
    "{name} has several main files ({mains}); remove all but one, or add a bot.toml",
    "{name} enthält mehrere Hauptdateien ({mains}); bitte nur eine behalten oder eine bot.toml hinzufügen",
)
MISNAMED_MANIFEST = Text("{found} must be named bot.toml", "{found} muss bot.toml heißen")
KIT_MISSING = Text(
    "{name} needs the starter kit's folder {folder} beside it; pack the folder that holds both as a .zip",
    "{name} braucht den Ordner {folder} des Starterkits neben sich; bitte den Ordner mit beiden als .zip packen",
)

IN_FILE = Text.same("{file}: {fault}")
UNREADABLE_SOURCE = Text(
    "a file of {name} cannot be read, or is too large", "eine Datei von {name} lässt sich nicht lesen oder ist zu groß"
)
MANIFEST_NOT_TEXT = Text(
    "{file} is no readable text of up to 1 MiB; save it as UTF-8, as plain text",
    "{file} ist kein lesbarer Text bis 1 MiB; bitte als reinen Text in UTF-8 speichern",
)
NOT_TOML = Text("{file} is not valid TOML ({place}): {advice}", "{file} ist kein gültiges TOML ({place}): {advice}")
AT_LINE = Text("line {line}, column {column}", "Zeile {line}, Spalte {column}")
AT_THE_END = Text("at its end", "am Ende der Datei")
TOML_LINES = Text(
    'a line has a name, = and a value, and a text stands in straight quotes: command = "./MyBot"',
    'eine Zeile hat einen Namen, = und einen Wert, und Text steht in geraden Anführungszeichen: command = "./MyBot"',
)
TOML_BACKSLASH = Text(
    "write / in paths, and two backslashes for one elsewhere",
    "in Pfaden bitte / schreiben, und sonst jeden Backslash doppelt",
)
TOML_TWICE = Text("each name may stand only once", "jeder Name darf nur einmal vorkommen")
UNKNOWN_FIELD = Text("unknown field {name}; valid: {valid}", "das Feld {name} gibt es nicht; möglich sind: {valid}")
MISSING_FIELD = Text("the field {name} is missing; it must be {kind}", "das Feld {name} fehlt; es muss {kind} sein")
WRONG_KIND = Text("{name} must be {kind}, not {value}", "{name} muss {kind} sein, nicht {value}")
_NUMBER = Text("a number", "eine Zahl")
FIELD_KINDS = {
    "command": Text(
        'a text such as "./MyBot", or a list of words', 'ein Text wie "./MyBot" oder eine Liste von Wörtern'
    ),
    "build": Text('a text such as "make", or a list of words', 'ein Text wie "make" oder eine Liste von Wörtern'),
    "needs": Text('a list of programs, such as ["cc"]', 'eine Liste von Programmen wie ["cc"]'),
    "name": Text("a text in quotes", "ein Text in Anführungszeichen"),
    "parameters": Text("a table, such as [parameters.NAME]", "eine Tabelle wie [parameters.NAME]"),
    "default": _NUMBER,
    "low": _NUMBER,
    "high": _NUMBER,
    "whole": Text("true or false", "true oder false"),
}
PARAMETER = Text("{file}: parameter {name}", "{file}: Parameter {name}")
NOT_A_RANGE = Text(
    "it must be a table with default, low and high", "er muss eine Tabelle mit default, low und high sein"
)
EMPTY_COMMAND = Text(
    'the command is empty; it should be a line such as: command = "./MyBot"',
    'command ist leer; nötig ist eine Zeile wie: command = "./MyBot"',
)
BAD_COMMAND = Text(
    "a command holds a null character or is too long; put it in a script",
    "ein Befehl enthält ein Nullzeichen oder ist zu lang; bitte in ein Skript auslagern",
)
BAD_RANGE = Text(
    "{file}: parameter {name} needs a text as its name and finite numbers with low <= default <= high, "
    "not low {low}, default {default}, high {high}",
    "{file}: der Parameter {name} braucht einen Text als Namen und endliche Zahlen mit low <= default <= high, "
    "nicht low {low}, default {default}, high {high}",
)
NO_PLACEHOLDER = Text(
    "the command must hold {{{name}}} where the value of that parameter goes",
    "command muss {{{name}}} dort enthalten, wo der Wert dieses Parameters stehen soll",
)
NOT_WHOLE = Text(
    "parameter {name} is whole, so its low and high must be whole numbers",
    "der Parameter {name} ist ganzzahlig (whole), also müssen low und high ganze Zahlen sein",
)

BUILD_FAILED = Text("the build of {bot} failed: {cause}", "der Build von {bot} ist gescheitert: {cause}")
EXIT_STATUS = Text("it exited with status {status}", "er endete mit Status {status}")
TIMED_OUT = Text("it took longer than {limit} s", "er dauerte länger als {limit} s")
FLOODED = Text("it wrote more than {limit} MiB of output", "er schrieb mehr als {limit} MiB Ausgabe")
OUT_OF_MEMORY = Text("it needed more than {limit} MiB of memory", "er brauchte mehr als {limit} MiB Speicher")
TOO_MANY_PROCESSES = Text(
    "it reached the limit of {limit} processes and threads", "er erreichte die Grenze von {limit} Prozessen und Threads"
)
DISK_FULL = Text(
    "it filled its disk space of {limit} MiB, or the {scratch} MiB of /tmp",
    "er füllte seinen Plattenplatz von {limit} MiB oder die {scratch} MiB von /tmp",
)
RAN_WHILE_PAUSED = Text("it kept running while it was paused", "er lief weiter, während er angehalten war")
UNREADABLE_OUTPUT = Text("the files that it left cannot be read", "die hinterlassenen Dateien sind nicht lesbar")

MISSING_PROGRAM = Text(
    "{bot} needs the program {program}, which is not installed on this machine",
    "{bot} braucht das Programm {program}, das auf diesem Rechner nicht installiert ist",
)
CANNOT_STORE = Text(
    "this machine cannot store the bot's files: {cause}",
    "dieser Rechner kann die Dateien des Bots nicht speichern: {cause}",
)
NO_BUBBLEWRAP = Text(
    "--sandbox needs Linux and bubblewrap 0.8 or later (bwrap): apt install bubblewrap",
    "die Sandbox braucht Linux und bubblewrap ab 0.8 (bwrap): apt install bubblewrap",
)
SANDBOX_BROKEN = Text("--sandbox cannot work here: {cause}", "die Sandbox läuft auf diesem Rechner nicht: {cause}")
