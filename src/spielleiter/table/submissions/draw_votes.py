"""Reading the members of a named draw: `Remis D/E/R: ja`."""

import re
import unicodedata
from collections.abc import Sequence

from spielleiter.core.errors import LocalizedError
from spielleiter.core.prose.remarks import NamedDraw
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text
from spielleiter.table.model.messages import endings
from spielleiter.table.model.records import DrawVote
from spielleiter.table.model.table import Table

_MAX_VOTES = 20
_BETWEEN_NAMES = re.compile(r"[/,+&]|\b(?:und|and)\b", re.IGNORECASE)


def read_draw_votes(
    table: Table, named: Sequence[NamedDraw], general: bool | None
) -> tuple[list[DrawVote], list[Text]]:
    """The votes that count, and for their author why the others do not. A general no overrides every yes."""
    votes, notes = [], []
    for written in list(dict.fromkeys(named))[:_MAX_VOTES]:
        try:
            members = _members(table, unicodedata.normalize("NFC", written.names))
            if written.answer is None:
                raise LocalizedError.of(endings.NO_PLAIN_ANSWER)
            votes.append((written.names, DrawVote(members, written.answer, table.titles(members))))
        except LocalizedError as error:
            notes.append(endings.NOT_COUNTED.format(names=written.names, why=error.text))
    refused = {vote.members for _, vote in votes if not vote.yes}
    counting = []
    for names, vote in votes:
        if vote.yes and (general is False or vote.members in refused):
            notes.append(endings.NOT_COUNTED.format(names=names, why=endings.ALSO_NO))
        elif vote not in counting:
            counting.append(vote)
    return counting, notes


def _members(table: Table, names: str) -> tuple[str, ...]:
    members: list[str] = []
    for part in filter(None, (part.strip(" .") for part in _BETWEEN_NAMES.split(names))):
        for name in [part] if _candidates(table, part) else re.findall(r"[^\s.–-]+", part):
            seat = _seat(table, name)
            if seat in members:
                raise LocalizedError.of(endings.NAMED_TWICE, seat=table.title(seat))
            members.append(seat)
    if len(members) < 2:
        raise LocalizedError.of(endings.TOO_FEW)
    return tuple(seat for seat in table.seat_names if seat in members)


def _seat(table: Table, name: str) -> str:
    found = _candidates(table, name)
    if not found:
        raise LocalizedError.of(endings.UNKNOWN_NAME, name=name, seats=table.titles(table.surviving))
    if len(found) > 1:
        raise LocalizedError.of(endings.AMBIGUOUS_NAME, name=name, seats=table.titles(found))
    if found[0] not in table.surviving:
        raise LocalizedError.of(endings.IS_OUT, seat=table.title(found[0]))
    return found[0]


def _candidates(table: Table, name: str) -> list[str]:
    """The seat that the game knows by this name, or else those whose title begins so in either language."""
    if known := table.game.find_seat(table.position.state, name):
        return [known]
    titles = {seat: table.title(seat) for seat in table.seat_names}
    return [seat for seat, title in titles.items() if any(fold(t).startswith(fold(name)) for t in (title.en, title.de))]
