"""Why a bot was put out, in German and English.

Replays and databases store a typed cause and an English detail. The details are the English texts of this catalogue,
so that those of any release can be worded again. Keep a released text here, even when nothing writes it any more.
"""

import re
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Protocol

from spielleiter.core.events import Cause
from spielleiter.core.text import Text

CAUSES: Mapping[Cause, Text] = {
    "crash": Text("crashed", "abgestürzt"),
    "timeout": Text("out of time", "Zeit überschritten"),
    "garbage": Text("unreadable reply", "unlesbare Antwort"),
    "flood": Text("too much output", "zu viel Ausgabe"),
    "illegal": Text("illegal order", "unzulässiger Befehl"),
    "unknown": Text("cause not recorded", "Grund nicht verzeichnet"),
}
_WITH_DETAIL = Text.same("{cause} ({detail})")
_IN_ENGLISH = Text("{detail}", "Meldung auf Englisch: „{detail}“")
# The referee writes nothing longer, and a longer text from a file would take long to match.
_LONGEST = 500

# A `{detail}` is itself one of these.
_DETAILS = (
    Text("it gave no answer within {seconds} s", "keine Antwort binnen {seconds} s"),
    Text("it exited with status {status}", "mit Status {status} beendet"),
    Text(
        "it was ended by signal {number} (Segmentation fault)", "durch Signal {number} beendet: Speicherzugriffsfehler"
    ),
    Text("it was ended by signal {number} ({name})", "durch Signal {number} beendet"),
    Text("it kept running outside its turn", "der Bot lief außerhalb seines Zuges weiter"),
    Text("it closed its stdout", "der Bot hat stdout geschlossen"),
    Text(
        "it used more than the sandbox's {limit} MiB of memory",
        "der Bot hat mehr als die {limit} MiB Speicher der Sandbox gebraucht",
    ),
    Text(
        "it flooded stdout with more than {limit} MiB or {lines} lines for one reply",
        "mehr als {limit} MiB oder {lines} Zeilen auf stdout für eine Antwort",
    ),
    Text("it flooded stderr with more than {limit} MiB in one round", "mehr als {limit} MiB auf stderr in einer Runde"),
    Text("it was out in the replay already ({detail})", "schon in der Aufzeichnung ausgeschlossen: {detail}"),
    Text(
        "the reply, which must be {form}, is cut off or not JSON: {error}",
        "die Antwort ist abgeschnitten oder kein JSON; verlangt ist {form}",
    ),
    Text("the reply, which must be {form}, is nested too deeply", "die Antwort ist zu tief geschachtelt"),
    Text("the reply, which must be {form},: {detail}", "verlangt ist {form}: {detail}"),
    Text("{detail} - at `{place}`", "{detail}, bei `{place}`"),
    Text("Object missing required field `{field}`", "das Feld `{field}` fehlt"),
    Text("Expected `{wanted}`, got `{found}`", "`{found}` statt `{wanted}`"),
    Text("orders must be a text or a list of lines", "die Befehle müssen ein Text oder eine Liste von Zeilen sein"),
    Text("the orders are longer than the limit of {limit} characters", "die Befehle sind länger als {limit} Zeichen"),
)


class _Failure(Protocol):
    """An `Expulsion`, or a match's `Failure`."""

    @property
    def cause(self) -> Cause: ...
    @property
    def detail(self) -> str: ...


class _Game(Protocol):
    @property
    def failure_details(self) -> Sequence[Text]: ...


def failure_text(failure: _Failure, game: _Game) -> Text:
    """The cause with its detail: "crashed (it exited with status 1)"."""
    if not failure.detail:
        return CAUSES[failure.cause]
    return _WITH_DETAIL.format(cause=CAUSES[failure.cause], detail=detail_text(failure.detail, game))


def detail_text(detail: str, game: _Game) -> Text:
    """A stored detail in both languages. German quotes one that no catalogue holds, and says that it is English."""
    return reworded(detail, (*game.failure_details, *_DETAILS))


def reworded(english: str, catalogue: Sequence[Text]) -> Text:
    """Finds the text that was filled in to give `english`, and fills in its German with the same values."""
    for text in catalogue if len(english) <= _LONGEST else ():
        if found := re.fullmatch(_pattern(text.en), english):
            values = {name: _value(name, value, catalogue) for name, value in found.groupdict().items()}
            return Text(english, text.format(**values).de)
    return _IN_ENGLISH.format(detail=english)


def _pattern(template: str) -> str:
    parts = Formatter().parse(template)
    return "".join(re.escape(words) + (f"(?P<{name}>.*?)" if name else "") for words, name, _, _ in parts)


def _value(name: str, value: str, catalogue: Sequence[Text]) -> Text | str:
    if name == "detail":
        return reworded(value, catalogue)
    return value.replace(".", ",") if name == "seconds" else value
