"""The settings, and the two profiles."""

from typing import Annotated, Literal

from spielleiter.core.profiles import Profiles
from spielleiter.core.settings import Settings, setting
from spielleiter.diplomacy.board import BOARD, CENTRES, Alphabet

BOTS_LAST_YEAR = 1920
MAX_YEAR = 9999


class Rules(Settings, frozen=True):
    round: Annotated[
        Literal["season", "phase"],
        setting(
            "One set of orders holds a season's moves, retreats, builds and disbands, or just one phase",
            "Eine Zugabgabe enthält Züge, Rückzüge, Auf- und Abbauten einer Saison oder nur eine Phase",
        ),
    ] = "season"
    missing_coast: Annotated[
        Literal["south", "illegal"],
        setting(
            "Where two coasts are possible and neither is named: the south coast, or the order is illegal",
            "Wenn zwei Küsten möglich sind und keine genannt ist: Südküste, oder der Befehl ist ungültig",
        ),
    ] = "south"
    wrong_type: Annotated[
        Literal["invalid", "ignored"],
        setting(
            "An order that calls an army a fleet, or the reverse, is invalid, or the type is ignored",
            "Ein Befehl mit falscher Einheitenart ist ungültig, oder die Art wird übergangen",
        ),
    ] = "invalid"
    two_orders: Annotated[
        Literal["hold", "first", "last"],
        setting(
            "A unit with different orders holds, or follows the first or the last",
            "Eine Einheit mit verschiedenen Befehlen hält oder folgt dem ersten oder dem letzten",
        ),
    ] = "hold"
    support_invalid_moves: Annotated[
        bool,
        setting(
            "A unit with a garbled or impossible move can be supported in holding",
            "Eine Einheit mit unlesbarem oder unmöglichem Zug kann beim Halten unterstützt werden",
        ),
    ] = True
    disband_names: Annotated[
        Literal["start", "end"],
        setting(
            "A disband names where the unit stood before the autumn moves, or where it ends",
            "Ein Abbau nennt den Standort vor den Herbstzügen oder den danach",
        ),
    ] = "start"
    disband_distance: Annotated[
        Literal["home", "owned"],
        setting(
            "Forced disbands measure the distance to the original home centres, or to the centres owned",
            "Zwangsabbauten messen den Weg zu den ursprünglichen Heimatzentren oder zu den eigenen Zentren",
        ),
    ] = "home"
    disband_fleet_routes: Annotated[
        bool,
        setting(
            "Forced disbands measure a fleet's distance by fleet routes",
            "Zwangsabbauten messen den Weg einer Flotte auf Flottenwegen",
        ),
    ] = True
    disband_spares_centres: Annotated[
        bool,
        setting(
            "At equal distance, forced disbands take units that stand on no centre first",
            "Bei gleicher Entfernung werden zuerst Einheiten zwangsabgebaut, die auf keinem Zentrum stehen",
        ),
    ] = True
    disband_alphabet: Annotated[
        Alphabet,
        setting("The names whose alphabet breaks ties in forced disbands", "Das Alphabet für Zwangsabbauten"),
    ] = "german"
    alphabet: Annotated[
        Alphabet,
        setting(
            "The names that alphabetical retreats and builds go by", "Das Alphabet für Rückzüge und ergänzte Aufbauten"
        ),
    ] = "codes"
    unclear_condition: Annotated[
        Literal["ask", "false"],
        setting(
            "An unclear condition that matters waits for the game master's ruling, or counts as false",
            "Über eine unklare Bedingung, auf die es ankommt, entscheidet der Spielleiter, oder sie gilt als unwahr",
        ),
    ] = "ask"
    beginners: Annotated[
        bool,
        setting(
            "A beginners' game: missing retreats and builds are filled in, and faults are pointed out",
            "Einsteigerpartie: fehlende Rückzüge und Aufbauten werden ergänzt, auf Fehler wird hingewiesen",
        ),
    ] = False
    beginners_until: Annotated[
        int,
        setting(
            "The last year of the beginners' exceptions",
            "Das letzte Jahr der Ausnahmen für Einsteiger",
            low=BOARD.first_year,
            high=MAX_YEAR,
        ),
    ] = 1904
    centres_to_win: Annotated[
        int, setting("Centres that win the game", "Zentren für den Sieg", low=5, high=len(CENTRES))
    ] = 18
    last_year: Annotated[
        int | None,
        setting(
            f"The game ends after this year; bots that are given no limit stop after {BOTS_LAST_YEAR}",
            f"Die Partie endet nach diesem Jahr; Bots ohne Grenze hören nach {BOTS_LAST_YEAR} auf",
            low=BOARD.first_year,
            high=MAX_YEAR,
        ),
    ] = None
    turns: Annotated[
        int | None,
        setting("The game ends after this many rounds", "Die Partie endet nach so vielen Runden", low=1, high=10_000),
    ] = None

    def helps_beginners(self, year: int) -> bool:
        return self.beginners and year <= self.beginners_until

    def accepts_kind(self, written: str, actual: str) -> bool:
        return written == actual or not written or self.wrong_type == "ignored"


HOUSE = Rules()
DATC = Rules(
    round="phase",
    missing_coast="illegal",
    wrong_type="ignored",
    disband_names="end",
    disband_distance="owned",
    disband_fleet_routes=False,
    disband_spares_centres=False,
    disband_alphabet="english",
)
PROFILES = Profiles({"house": HOUSE, "datc": DATC})
