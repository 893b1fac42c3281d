"""Which round a mail's subject line names."""

import re
from typing import Literal

from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.state import Phase
from spielleiter.diplomacy.model.wording import names_phase
from spielleiter.diplomacy.notation.tokens import scan
from spielleiter.diplomacy.notation.vocabulary import vocabulary_of

_SEPARATOR = r"[-‐-―−/:,;|()\[\]]"
# Ways to write a season that only a subject may use, since in orders they could mean something else.
_RESPELLINGS = [
    ("//", "/"),
    (r"(herbst|fr(?:ü|ue)h(?:jahr|ling))s?-?(?:zug|z(?:ü|ue)ge|befehle)\b", r"\1"),
    (r"\bh[-./_](CENTURY[0-9]{2})\b", r"H\1"),
    (r"\b(CENTURY[0-9]{2})(?:[-./_ ]?(h)|(f))\b", r"\2\3\1"),
]
_YEAR = r"(?<![^\W_])(?<![0-9][.:])CENTURY[0-9]{2}(?![^\W_])(?! ?uhr)"
# A season without a year counts only between separators: `Urlaub im Herbst` names no round.
_SEASON_ALONE = re.compile(
    rf"(?:^|{_SEPARATOR}) *(?:(herbst|autumn|fall)|fr(?:ü|ue)h(?:jahr|ling)|spring) *(?=$|{_SEPARATOR})", re.IGNORECASE
)


def named_round(board: Board, subject: str, phase: Phase) -> Literal["this", "other"] | None:
    """A year or a season alone can rule this round out, but does not name it."""
    vocabulary = vocabulary_of(board)
    subject = " ".join(subject.split())
    for pattern, plainly in _RESPELLINGS:
        subject = re.sub(pattern.replace("CENTURY", vocabulary.century), plainly, subject, flags=re.IGNORECASE)
    if seasons := [token.value for token in scan(vocabulary, subject).tokens if token.role == "Y"]:
        return "this" if any(names_phase(season, phase) for season in seasons) else "other"
    years = {int(year) for year in re.findall(_YEAR.replace("CENTURY", vocabulary.century), subject, re.IGNORECASE)}
    autumns = {bool(autumn) for autumn in _SEASON_ALONE.findall(subject)}
    return "other" if (years and phase.year not in years) or (autumns and phase.autumn not in autumns) else None
