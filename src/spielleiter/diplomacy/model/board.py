"""A board: its file format, and the tables that the rules look things up in. A `State` carries its board."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from spielleiter.core.codec import decode
from spielleiter.core.support.umlauts import dictionary_key
from spielleiter.core.text import Text
from spielleiter.diplomacy.model.places import Coast, Place, Province, on_coast, province_of

Alphabet = Literal["codes", "german", "english"]
ARMY, FLEET = "A", "F"
SHIPPED_BOARDS = Path(__file__).parent.parent / "boards"


class BoardUnit(Struct, frozen=True, gc=False):
    """An army or a fleet where it stands."""

    power: str
    kind: str
    place: Place
    province: Province

    @classmethod
    def at(cls, power: str, kind: str, place: Place) -> "BoardUnit":
        return cls(power, kind, place, province_of(place))

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class _Named(Struct, kw_only=True):
    english: str
    german: str = ""
    aliases: list[str] = []

    def __post_init__(self) -> None:
        self.german = self.german or self.english


class ProvinceDefinition(_Named, kw_only=True):
    type: Literal["sea", "coast", "inland"]
    centre: bool
    home: str | None
    # Where a unit can move from here. A border may lead one way only.
    army: list[Place]
    fleet: list[Place]
    coasts: dict[Coast, list[Place]] = {}


class PowerDefinition(_Named, kw_only=True):
    start: list[str]
    adjectives: list[str] = []
    # Abbreviations that are also a province's code, and mean the power only before a supported or convoyed unit.
    unit_prefixes: list[str] = []
    colour: str = "#77726a"
    # Owned at the start; by default the home centres.
    centres: list[Province] | None = None


class BoardFile(Struct, frozen=True):
    title: str
    first_year: int
    powers: dict[str, PowerDefinition]
    provinces: dict[Province, ProvinceDefinition]
    coast_aliases: dict[str, Place] = {}
    # Names that could mean several provinces.
    ambiguous: dict[str, list[Province]] = {}
    # Codes and aliases that are also ordinary words, in small letters.
    everyday_words: list[str] = []
    # The file among the shipped boards that holds the drawn map.
    geometry: str | None = None


class Board:
    """Make one with `load_board` or `shipped_board`, and do not change it. Boards compare by identity."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        self.file = file = decode(source, BoardFile, "the board")
        self.provinces = provinces = file.provinces
        self.powers = tuple(file.powers)
        self.colours = {name: power.colour for name, power in file.powers.items()}
        self.centres = frozenset(code for code, p in provinces.items() if p.centre)
        self.seas = frozenset(code for code, p in provinces.items() if p.type == "sea")
        self.shores = frozenset(code for code, p in provinces.items() if p.type == "coast")
        self.homes = {power: tuple(code for code, p in provinces.items() if p.home == power) for power in self.powers}
        self.coasts: Mapping[str, tuple[Place, ...]] = {
            code: tuple(on_coast(code, coast) for coast in p.coasts) for code, p in provinces.items() if p.coasts
        }
        # For each kind of unit, the places where it can stand, and where it can move from each.
        self.steps: Mapping[str, Mapping[Place, list[Place]]] = {
            ARMY: {code: p.army for code, p in provinces.items() if p.type != "sea"},
            FLEET: {
                **{code: p.fleet for code, p in provinces.items() if p.fleet},
                **{on_coast(code, coast): to for code, p in provinces.items() for coast, to in p.coasts.items()},
            },
        }
        self.places = frozenset(self.steps[ARMY]) | frozenset(self.steps[FLEET])
        # The same steps, as provinces.
        self.reach = {
            kind: {place: frozenset(map(province_of, steps)) for place, steps in places.items()}
            for kind, places in self.steps.items()
        }
        self.neighbours = {
            code: frozenset(province_of(step) for steps in (p.army, p.fleet, *p.coasts.values()) for step in steps)
            for code, p in provinces.items()
        }
        # More steps than any way takes.
        self.unreachable = len(provinces)
        # What `str` gives for each possible unit, by kind and place. Looking it up is several times quicker.
        self.unit_names = {kind: {place: f"{kind} {place}" for place in places} for kind, places in self.steps.items()}
        # Each power's possible units, by those names.
        named = [(n, kind, p, province_of(p)) for kind, names in self.unit_names.items() for p, n in names.items()]
        self.possible_units = {
            power: {name: BoardUnit(power, kind, place, code) for name, kind, place, code in named}
            for power in self.powers
        }
        starting = [self.possible_units[name][unit] for name, power in file.powers.items() for unit in power.start]
        self.starting_units = {unit.province: unit for unit in starting}
        self.starting_owners = {
            centre: name
            for name, power in file.powers.items()
            for centre in (self.homes[name] if power.centres is None else power.centres)
        }
        self.distances = cache(self._distances)
        self.convoy_routes = cache(self._convoy_routes)

    def __repr__(self) -> str:
        return f"<Board {self.file.title!r}>"

    def __reduce__(self) -> tuple[Callable[[bytes], "Board"], tuple[bytes]]:
        return load_board, (self._source,)

    def power_title(self, power: str) -> Text:
        return Text(self.file.powers[power].english, self.file.powers[power].german)

    def sort_key(self, place: Place, alphabet: Alphabet) -> str:
        """Sorts places by their provinces' codes or names."""
        code = province_of(place)
        province = self.provinces[code]
        return dictionary_key({"codes": code, "german": province.german, "english": province.english}[alphabet])

    def _distances(self, place: Place, kind: str | None = None) -> Mapping[Province, int]:
        """Steps on the empty board to each province that this kind of unit can reach; without a kind, by any border."""
        start = place if kind else province_of(place)
        found, queue = {start: 0}, [start]
        for here in queue:
            steps: Iterable[Place] = self.steps[kind][here] if kind else self.neighbours[province_of(here)]
            for step in steps:
                if step not in found:
                    found[step] = found[here] + 1
                    queue.append(step)
        # The nearer of two coasts comes last, and wins.
        return {province_of(step): found[step] for step in reversed(queue)}

    def _convoy_routes(self, origin: Province, target: Province) -> tuple[frozenset[Province], ...]:
        """Every chain of seas between two shores from which no sea could be left out."""
        if origin == target or origin not in self.shores or target not in self.shores:
            return ()
        neighbours, routes = self.neighbours, []

        def extend(chain: tuple[Province, ...], last: Province, passed: frozenset[Province]) -> None:
            for sea in sorted(neighbours[last] & self.seas - passed):
                if target in neighbours[sea]:
                    routes.append(frozenset((*chain, sea)))
                else:
                    extend((*chain, sea), sea, passed | neighbours[last])

        extend((), origin, frozenset())
        return tuple(routes)


@lru_cache(maxsize=64)
def load_board(source: bytes) -> Board:
    """From a board file's JSON. The same bytes give the same object, so a state equals its pickled copy."""
    return Board(source)


@cache
def shipped_board(name: str = "standard") -> Board:
    return load_board((SHIPPED_BOARDS / f"{name}.json").read_bytes())
