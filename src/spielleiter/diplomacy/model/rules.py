"""The settings, and the two profiles."""

from typing import Annotated, Literal

from spielleiter.core.errors import BadSetting
from spielleiter.core.profiles import Profiles
from spielleiter.core.settings import Settings, setting
from spielleiter.core.text import Text
from spielleiter.diplomacy.model.board import Alphabet, Board, shipped_board
from spielleiter.diplomacy.model.board_file import MAX_PROVINCES, MAX_YEAR

# Of a match of bots that is given no limit.
BOTS_YEARS = 20
# After it, the house rules end a standard game in a draw.
HOUSE_LAST_YEAR = 1920
_ALPHABETS = {
    "codes": Text("three-letter codes", "Kürzel"),
    "german": Text("German names", "deutsche Namen"),
    "english": Text("English names", "englische Namen"),
}


class Rules(Settings, frozen=True):
    round: Annotated[
        Literal["season", "phase"],
        setting(
            "What one set of orders covers",
            "Was eine Zugabgabe umfasst",
            words={
                "season": Text(
                    "a season, with its retreats, builds and disbands", "eine Saison samt Rückzügen, Auf- und Abbauten"
                ),
                "phase": Text("one phase", "eine Phase"),
            },
        ),
    ] = "season"
    missing_coast: Annotated[
        Literal["south", "illegal"],
        setting(
            "Where two coasts are possible and neither is named",
            "Wenn zwei Küsten möglich sind und keine genannt ist",
            words={
                "south": Text("the south coast", "die Südküste"),
                "illegal": Text("the order is illegal", "der Befehl ist ungültig"),
            },
        ),
    ] = "south"
    wrong_type: Annotated[
        Literal["invalid", "ignored"],
        setting(
            "An order that calls an army a fleet, or the reverse",
            "Ein Befehl mit falscher Einheitenart",
            words={
                "invalid": Text("is invalid", "ist ungültig"),
                "ignored": Text("stands", "gilt trotzdem"),
            },
        ),
    ] = "invalid"
    two_orders: Annotated[
        Literal["hold", "first", "last"],
        setting(
            "A unit with different orders",
            "Eine Einheit mit verschiedenen Befehlen",
            words={
                "hold": Text("holds", "hält"),
                "first": Text("follows the first", "folgt dem ersten"),
                "last": Text("follows the last", "folgt dem letzten"),
            },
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
            "The place by which a disband names its unit",
            "Der Standort, mit dem ein Abbau seine Einheit nennt",
            words={
                "start": Text("before the autumn moves", "vor den Herbstzügen"),
                "end": Text("after the autumn moves", "nach den Herbstzügen"),
            },
        ),
    ] = "start"
    disband_distance: Annotated[
        Literal["home", "owned"],
        setting(
            "Forced disbands measure the distance to these centres",
            "Zwangsabbauten messen den Weg zu diesen Zentren",
            words={
                "home": Text("the original home centres", "die ursprünglichen Heimatzentren"),
                "owned": Text("the centres owned", "die eigenen Zentren"),
            },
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
        setting(
            "The names whose alphabet breaks ties in forced disbands",
            "Das Alphabet für Zwangsabbauten",
            words=_ALPHABETS,
        ),
    ] = "german"
    alphabet: Annotated[
        Alphabet,
        setting(
            "The names that alphabetical retreats and builds go by",
            "Das Alphabet für Rückzüge und ergänzte Aufbauten",
            words=_ALPHABETS,
        ),
    ] = "codes"
    unclear_condition: Annotated[
        Literal["ask", "false"],
        setting(
            "An unclear condition that matters",
            "Eine unklare Bedingung, auf die es ankommt",
            words={
                "ask": Text("waits for the game master's ruling", "entscheidet der Spielleiter"),
                "false": Text("counts as false", "gilt als unwahr"),
            },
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
            low=1,
            high=MAX_YEAR,
        ),
    ] = 1904
    centres_to_win: Annotated[
        int, setting("Centres that win the game", "Zentren für den Sieg", low=1, high=MAX_PROVINCES)
    ] = 18
    last_year: Annotated[
        int | None,
        setting(
            f"The game ends after this year; bots that are given no limit stop after {BOTS_YEARS} years",
            f"Die Partie endet nach diesem Jahr; Bots ohne Grenze hören nach {BOTS_YEARS} Jahren auf",
            low=1,
            high=MAX_YEAR,
        ),
    ] = None
    turns: Annotated[
        int | None,
        setting("The game ends after this many rounds", "Die Partie endet nach so vielen Runden", low=1, high=10_000),
    ] = None
    board: Annotated[Board, setting("The board", "Die Karte")] = shipped_board()
    scoring: Annotated[
        Literal["centres", "draw_size", "sum_of_squares"],
        setting(
            "The final scores",
            "Die Wertung am Ende",
            words={
                "centres": Text("centres", "Zentren"),
                "draw_size": Text("100 points, split evenly in a draw", "100 Punkte, im Remis zu gleichen Teilen"),
                "sum_of_squares": Text(
                    "100 points, split in a draw by the squares of the centres",
                    "100 Punkte, im Remis nach den Quadraten der Zentren geteilt",
                ),
            },
        ),
    ] = "centres"

    def __post_init__(self) -> None:
        centres, first_year = len(self.board.centres), self.board.file.first_year
        if self.centres_to_win > centres:
            raise BadSetting(f"centres_to_win must be from 1 to {centres} on this board, not {self.centres_to_win}")
        if self.last_year is not None and self.last_year < first_year:
            raise BadSetting(f"last_year must be from {first_year} to {MAX_YEAR} on this board, not {self.last_year}")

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
