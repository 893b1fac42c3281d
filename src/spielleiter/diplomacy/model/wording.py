"""Formats phases, orders, reasons and file names for people."""

import re
from collections.abc import Iterable
from functools import lru_cache

from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.state import Phase

_CODE = re.compile(r"\b(\w+)(/[A-Z]C)?\b")


def phase_title(phase: Phase) -> Text:
    season = (messages.AUTUMN if phase.autumn else messages.SPRING).format(year=phase.year)
    return messages.STAGE_TITLES[phase.stage].format(season=season, year=phase.year)


@lru_cache(maxsize=4096)
def display(board: Board, notation: object) -> str:
    """`datc` notation as players write it, with only the seas in capitals: `F NTH - Spa/nc`."""

    def place(match: re.Match[str]) -> str:
        if match[1] not in board.provinces or match[1] in board.seas:
            return match[0]
        return match[1].title() + (match[2] or "").lower()

    return _CODE.sub(place, str(notation))


def display_list(board: Board, items: Iterable[object]) -> str:
    return ", ".join([display(board, item) for item in items])


def display_order(board: Board, notation: object, language: Language) -> str:
    text = display(board, notation)
    return f"{text[:-2]} xxx" if language == "de" and text.endswith(" H") else text


def reason(board: Board, cause: Cause, by: str, language: Language) -> str:
    text: Text = cause.value
    return text[language].replace("{by}", display(board, by)) if by else text[language]


def reason_text(board: Board, cause: Cause, by: str = "") -> Text:
    return Text(reason(board, cause, by, "en"), reason(board, cause, by, "de"))


def phase_subject(phase: Phase) -> Text:
    """For a subject line. Only German has a short form that cannot be mistaken."""
    title = phase_title(phase)
    return Text(title.en, f"{'H' if phase.autumn else 'F'}{phase.year:04}") if phase.stage == "movement" else title


def file_stem(phase: Phase, language: Language) -> str:
    """A name under which a game's files sort in the order of play: `1901-2-Herbst`."""
    if phase.stage == "completed":
        return messages.END_FILE[language]
    if phase.stage == "winter":
        return f"{phase.year:04}-3-Winter"
    season = messages.AUTUMN_FILE if phase.autumn else messages.SPRING_FILE
    retreats = messages.RETREATS_FILE[language] if phase.stage == "retreat" else ""
    return f"{phase.year:04}-{season[language]}{retreats}"


def names_phase(season: str, phase: Phase) -> bool:
    """Whether a season as the notation gives it (`S1901`, `F01`) is that of this phase."""
    letter = "W" if phase.stage == "winter" else "F" if phase.autumn else "S"
    return season[0] == letter and (int(season[1:]) == phase.year or f"{phase.year:04}"[2:] == season[1:])
