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
BAD_MANIFEST = Text("{detail}", "die bot.toml ist fehlerhaft (Meldung auf Englisch): {detail}")
KIT_MISSING = Text(
    "{name} needs the starter kit's folder {folder} beside it; pack the folder that holds both as a .zip",
    "{name} braucht den Ordner {folder} des Starterkits neben sich; bitte den Ordner mit beiden als .zip packen",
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
