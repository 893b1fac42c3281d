"""Which round a mail's subject line names."""

import re
from typing import Literal

from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.state import Phase
from spielleiter.diplomacy.model.wording import names_phase
from spielleiter.diplomacy.notation.grammar.tokens import is_near_year, scan
from spielleiter.diplomacy.notation.grammar.vocabulary import vocabulary_of

_SEPARATOR = r"[-‐-―−/:,;|()\[\]]"
# Ways to write a season that only a subject may use, since in orders they could mean something else.
_COMPOUND = re.compile(r"(herbst|fr(?:ü|ue)h(?:jahr|ling))s?-?(?:zug|z(?:ü|ue)ge|befehle)\b", re.IGNORECASE)
_LETTER_AND_YEAR = re.compile(r"\b(?:(h)[-./_])?([0-9]{4})(?:[-./_ ]?(h)|(f))?\b", re.IGNORECASE)
_YEAR = re.compile(r"(?<![^\W_])(?<![0-9][.:])[0-9]{4}(?![^\W_])(?! ?uhr)", re.IGNORECASE)
# A season without a year counts only between separators: `Urlaub im Herbst` names no round.
_SEASON_ALONE = re.compile(
    rf"(?:^|{_SEPARATOR}) *(?:(herbst|autumn|fall)|fr(?:ü|ue)h(?:jahr|ling)|spring) *(?=$|{_SEPARATOR})", re.IGNORECASE
)


def named_round(board: Board, subject: str, phase: Phase) -> Literal["this", "other"] | None:
    """A year or a season alone can rule this round out, but does not name it."""
    vocabulary = vocabulary_of(board)

    def letter_first(found: re.Match[str]) -> str:
        return (found[1] or found[3] or found[4] or "") + found[2] if is_near_year(vocabulary, found[2]) else found[0]

    subject = _LETTER_AND_YEAR.sub(letter_first, _COMPOUND.sub(r"\1", " ".join(subject.split())))
    if seasons := [token.meaning.value for token in scan(vocabulary, subject).tokens if token.is_a("season")]:
        return "this" if any(names_phase(season, phase) for season in seasons) else "other"
    years = {int(year) for year in _YEAR.findall(subject) if is_near_year(vocabulary, year)}
    autumns = {bool(autumn) for autumn in _SEASON_ALONE.findall(subject)}
    return "other" if (years and phase.year not in years) or (autumns and phase.autumn not in autumns) else None
