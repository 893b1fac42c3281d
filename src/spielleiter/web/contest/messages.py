"""What a contest's pages say outside their templates."""

from spielleiter.core.text import Text

NOT_FOUND = Text(
    "There is no such page. If you followed a private link, it may be cut off or revoked; ask the organiser.",
    "Diese Seite gibt es nicht. Ein persönlicher Link ist vielleicht abgeschnitten oder gesperrt; frag die Leitung.",
)
NO_REPLAY = Text("The replay of this game was not kept.", "Die Aufzeichnung dieser Partie wurde nicht aufbewahrt.")
BAD_REQUEST = Text(
    "The request could not be read, and nothing was changed.", "Die Anfrage war nicht lesbar; nichts wurde geändert."
)
TOO_LARGE = Text("That is too large, and nothing was taken.", "Das ist zu groß; nichts wurde übernommen.")
SERVER_FAULT = Text(
    "Something failed on the server. Please try again, or tell the organiser.",
    "Auf dem Server ist etwas schiefgegangen. Bitte versuche es noch einmal oder sag der Leitung Bescheid.",
)
NOT_TAKEN = Text("The upload was not taken: {why}", "Die Abgabe wurde nicht angenommen: {why}")
NOT_DONE = Text("Nothing was changed: {why}", "Nichts wurde geändert: {why}")
NOT_STORED = Text(
    "the server could not store it, which is not your fault; try again, or tell the organiser",
    "der Server konnte sie nicht speichern, was nicht an dir liegt; versuche es erneut oder sag der Leitung Bescheid",
)
ONE_FILE = Text(
    "send exactly one file, as in curl -F bot=@MyBot.zip; several files go into a .zip",
    "sende genau eine Datei, etwa mit curl -F bot=@MyBot.zip; mehrere Dateien gehören in ein .zip",
)
ONLY_ENTRANTS = Text("only an entrant's own link takes uploads", "Abgaben nimmt nur der Link eines Teilnehmers an")
STILL_SENDING = Text(
    "earlier uploads of yours are still being sent; try again in a minute",
    "frühere Abgaben von dir werden noch übertragen; versuche es in einer Minute erneut",
)
BROKE_OFF = Text("the connection broke off; send it again", "die Verbindung ist abgerissen; sende sie noch einmal")
VERDICT_AT = Text("The verdict and the logs: curl {link}", "Ergebnis und Protokolle: curl {link}")
BUILD_LOG = Text("Build log", "Build-Protokoll")
TRIAL_STDERR = Text("The bot's stderr in its trial game", "stderr des Bots in der Probepartie")
NOBODY_GIVEN = Text("choose a list, or type a name", "wähle eine Liste oder gib einen Namen ein")
ENTRANT_GONE = Text("that entrant is no longer in the contest", "diesen Eintrag gibt es nicht mehr")
