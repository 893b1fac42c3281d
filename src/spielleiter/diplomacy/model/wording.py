"""Phases, orders and reasons as people read them."""

import re
from functools import lru_cache

from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.model.board import PROVINCES, SEAS
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.state import Phase

_CODE = re.compile(r"\b([A-Z]{3})(/[A-Z]C)?\b")
_SPRING, _AUTUMN = Text("Spring {year}", "Frühjahr {year}"), Text("Autumn {year}", "Herbst {year}")
_STAGES = {
    "movement": Text.same("{season}"),
    "retreat": Text("{season}, retreats", "{season}, Rückzüge"),
    "winter": Text.same("Winter {year}"),
    "completed": Text("End of the game", "Partieende"),
}


def phase_title(phase: Phase) -> Text:
    season = (_AUTUMN if phase.autumn else _SPRING).format(year=phase.year)
    return _STAGES[phase.stage].format(season=season, year=phase.year)


@lru_cache(maxsize=4096)
def spelt(notation: object) -> str:
    """`datc` notation as players write it, with only the seas in capitals: `F NTH - Spa/nc`."""

    def place(match: re.Match[str]) -> str:
        if match[1] not in PROVINCES or match[1] in SEAS:
            return match[0]
        return match[1].title() + (match[2] or "").lower()

    return _CODE.sub(place, str(notation))


def spelt_order(notation: object, language: Language) -> str:
    text = spelt(notation)
    return f"{text[:-2]} xxx" if language == "de" and text.endswith(" H") else text


def reason(cause: Cause, by: str, language: Language) -> str:
    text: Text = cause.value
    return text[language].replace("{by}", spelt(by)) if by else text[language]


def reason_text(cause: Cause, by: str = "") -> Text:
    return Text(reason(cause, by, "en"), reason(cause, by, "de"))


def phase_subject(phase: Phase) -> Text:
    """For a subject line. Only German has a short form that cannot be mistaken."""
    title = phase_title(phase)
    return Text(title.en, f"{'H' if phase.autumn else 'F'}{phase.year}") if phase.stage == "movement" else title


def file_stem(phase: Phase, language: Language) -> str:
    """A name under which a game's files sort in the order of play: `1901-2-Herbst`."""
    if phase.stage == "completed":
        return Text("end", "Ende")[language]
    if phase.stage == "winter":
        return f"{phase.year}-3-Winter"
    season = Text("2-Autumn", "2-Herbst") if phase.autumn else Text("1-Spring", "1-Fruehjahr")
    retreats = Text("-retreats", "-Rueckzuege")[language] if phase.stage == "retreat" else ""
    return f"{phase.year}-{season[language]}{retreats}"


def names_phase(season: str, phase: Phase) -> bool:
    """Whether a season as the notation gives it (`S1901`, `F01`) is that of this phase."""
    letter = "W" if phase.stage == "winter" else "F" if phase.autumn else "S"
    return season[0] == letter and str(phase.year).endswith(season[1:])
