"""Bots' recorded logs as pages show them, with the referee's own lines set apart and in both languages."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from spielleiter.core.events import Expulsion
from spielleiter.core.protocol.failures import reworded
from spielleiter.core.replay import Round
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.text import Text

# Earlier releases marked only where they began to drop a log, and were silent once a bot had written so much.
_OLD_MARK, _OLD_LIMIT = "[the log is cut off here]", 8 * MEBIBYTE
_NOT_RECORDED = "[not recorded: the bot's log had reached its limit of 8 MiB, so whatever it wrote here is lost]"

_OWN_LINE = re.compile(
    r"\[(\d+ bytes of log are left out here|the log is cut off here|not recorded: the bot's log .*"
    r"|(?:message \d+ was|the last \d+ messages were) not sent: .*)\]"
)
_OWN_TEXTS = (
    Text("{bytes} bytes of log are left out here", "Hier sind {bytes} Bytes des Logs ausgelassen"),
    Text(_OLD_MARK[1:-1], "Hier ist das Log abgeschnitten"),
    Text(
        _NOT_RECORDED[1:-1],
        "Nicht aufgezeichnet: Das Log hatte die Grenze von 8 MiB erreicht. Was der Bot hier schrieb, ist verloren",
    ),
    Text("message {number} was not sent: {detail}", "Nachricht {number} wurde nicht gesendet: {detail}"),
    Text(
        "the last {count} messages were not sent: the limit is {limit} an exchange",
        "Die letzten {count} Nachrichten wurden nicht gesendet: Die Grenze ist {limit} je Austausch",
    ),
    Text("it has {count} characters, and the limit is {limit}", "Sie hat {count} Zeichen, die Grenze ist {limit}"),
    Text("a bot may send {limit} MiB in a match", "Ein Bot darf in einer Partie {limit} MiB senden"),
    Text("it has no addressee", "Sie hat keinen Empfänger"),
    Text("{name} is its sender", "{name} ist ihr Absender"),
    Text("unknown seat {name} (did you mean {close}?); valid: {seats}", "{name} spielt nicht mit; gültig: {seats}"),
    Text("unknown seat {name}; valid: {seats}", "{name} spielt nicht mit; gültig: {seats}"),
)


def shown_line(line: str) -> str | Text:
    """A bot's line as it is, or the referee's as a `Text`."""
    own = _OWN_LINE.fullmatch(line)
    return reworded(own[1], _OWN_TEXTS) if own else line


def with_gaps_marked(rounds: Sequence[Round]) -> list[Round]:
    """Adds a line to each round in which an earlier release no longer recorded the log of a bot that was still in."""
    marked = list(rounds)
    for seat in dict.fromkeys(seat for one in rounds for seat, lines in one.remarks.items() if _OLD_MARK in lines):
        last = max(index for index, one in enumerate(rounds) if _OLD_MARK in one.remarks.get(seat, ()))
        # A line's end was one byte or two.
        written = sum(len(line.encode()) + 2 for one in rounds[: last + 1] for line in one.remarks.get(seat, ()))
        for index in range(last + 1, len(rounds)) if written >= _OLD_LIMIT else ():
            lines = rounds[index].remarks.get(seat, [])
            # A match that went on from this replay has started the bot, and its log, afresh.
            if _puts_out(rounds[index - 1], seat) or any(isinstance(shown_line(line), str) for line in lines):
                break
            marked[index] = replace(marked[index], remarks=marked[index].remarks | {seat: [_NOT_RECORDED, *lines]})
    return marked


def _puts_out(recorded: Round, seat: str) -> bool:
    return any(isinstance(event, Expulsion) and event.seat == seat for event in recorded.events)
