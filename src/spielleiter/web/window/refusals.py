"""The window's refusals in both languages. The packages below it refuse in English, so the German is added here."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError, Refused, printable, quoted, unknown
from spielleiter.core.settings import Setting
from spielleiter.core.text import Text

NO_SUCH_GAME = Text("there is no saved game {name}", "Es gibt keine gespeicherte Partie {name}.")
NOT_LUMEN = Text("the window plays only Lumen", "Das Fenster spielt nur Lumen.")
OVER = Text("the game is over, so it cannot go on", "Die Partie ist zu Ende und lässt sich nicht weiterspielen.")
NO_SUCH_ROUND = Text("the game has only {rounds} rounds", "Die Partie hat nur {rounds} Runden.")
BOT_NOT_OFFERED = Text(
    "{name} played in this game, but is not among the window's bots; name it when you start spielleiter gui",
    "{name} hat mitgespielt, steht aber nicht zur Wahl. Nenne diesen Bot beim Start von spielleiter gui.",
)
CLOSING = Text("Spielleiter is closing.", "Spielleiter wird beendet.")

_SYSTEM_CAUSES = {
    errno.ENOENT: "Eine Datei oder ein Ordner fehlt.",
    errno.EACCES: "Die Berechtigung fehlt.",
    errno.EPERM: "Die Berechtigung fehlt.",
    errno.ENOSPC: "Der Datenträger ist voll.",
    errno.EDQUOT: "Das Speicherkontingent ist erschöpft.",
    errno.EROFS: "Der Datenträger ist schreibgeschützt.",
    errno.EEXIST: "An der Stelle des Ordners liegt eine Datei.",
    errno.ENOTDIR: "An der Stelle des Ordners liegt eine Datei.",
    errno.EMFILE: "Zu viele Dateien sind geöffnet.",
    errno.ENOMEM: "Der Arbeitsspeicher reicht nicht.",
    errno.EAGAIN: "Es laufen zu viele Prozesse.",
}


@contextmanager
def in_german(what: str, otherwise: str = "") -> Iterator[None]:
    """Gives an English refusal a German text: `what` failed, then the system's cause or else `otherwise`."""
    try:
        yield
    except LocalizedError:
        raise
    except Refused as error:
        raise _refusal(str(error), f"{what} {_system_cause(error) or otherwise}".strip()) from None


def _system_cause(error: BaseException | None) -> str:
    while error and not (isinstance(error, OSError) and error.errno):
        error = error.__context__
    if not (isinstance(error, OSError) and error.errno):
        return ""
    cause = _SYSTEM_CAUSES.get(error.errno, f"Das System meldet den Fehler {errno.errorcode.get(error.errno)}.")
    return f"{cause} ({error.filename})" if error.filename else cause


def _refusal(english: str, german: str) -> LocalizedError:
    return LocalizedError("{text}", "{text}", text=Text(english, german))


def not_offered(kind: Text, name: str, valid: Iterable[str]) -> LocalizedError:
    names = list(valid)
    german = f"{kind.de} {quoted(name)} gibt es nicht. Zur Wahl stehen: {', '.join(names) or 'keine'}."
    return _refusal(unknown(kind.en, name, names), german)


def valid_values(setting: Setting) -> str:
    """What a rule takes, as a German sentence."""
    number = "eine ganze Zahl" if setting.kind is int else "eine Zahl"
    valid = "an oder aus" if setting.kind is bool else f"{number} von {setting.low} bis {setting.high}"
    return f"„{setting.help.de}“ muss {valid} sein."


def text_of(error: Refused) -> Text:
    text = error.text if isinstance(error, LocalizedError) else Text(str(error), "Die Anfrage ist ungültig.")
    return Text(printable(text.en), printable(text.de))


def reported(error: Refused) -> dict[str, Json]:
    """A refusal within a reply: `error` for programs, and `cause` for the page."""
    text = text_of(error)
    return {"error": text.en, "cause": text}
