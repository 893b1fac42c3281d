"""A board: the tables that the rules look things up in. A `State` carries its board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, final
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.codec import Json
from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.support.document import Document
from spielleiter.core.support.umlauts import dictionary_key
from spielleiter.core.text import Text
from spielleiter.diplomacy.model import board_messages as messages
from spielleiter.diplomacy.model.background import embed_picture
from spielleiter.diplomacy.model.board_checks import check_board, check_province_names, why_not
from spielleiter.diplomacy.model.board_file import MAX_BOARD_BYTES, MAX_YEAR, BoardFile, parse_board_file
from spielleiter.diplomacy.model.colours import power_colours
from spielleiter.diplomacy.model.geometry import Geometry
from spielleiter.diplomacy.model.map_checks import stored_map
from spielleiter.diplomacy.model.places import ARMY, FLEET, Place, Province, on_coast, province_of

__all__ = ["ARMY", "FLEET", "SHIPPED_BOARDS", "Alphabet", "Board", "BoardUnit", "load_board", "shipped_board"]

Alphabet = Literal["codes", "german", "english"]
SHIPPED_BOARDS = Path(__file__).parent.parent / "boards"
_SHIPPED_NAMES = (
    "standard",
    "france-austria",
    "germany-italy",
    "england-turkey",
    "fleet-rome",
    "build-anywhere",
    "1898",
)
_BEGINNERS_YEARS = 4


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


@final
class Board(Document):
    """Make one with `load_board` or `shipped_board`, and do not change it. Boards compare by identity."""

    max_bytes = MAX_BOARD_BYTES

    def __init__(self, file: BoardFile, name: str = "") -> None:
        self.file = file
        self.name = name
        self.title = Text.same(file.title)
        self.provinces = provinces = file.provinces
        self.powers = tuple(file.powers)
        self.colours = power_colours({name: power.colour for name, power in file.powers.items()})
        self.centres = frozenset(code for code, p in provinces.items() if p.centre)
        self.seas = frozenset(code for code, p in provinces.items() if p.type == "sea")
        self.shores = frozenset(code for code, p in provinces.items() if p.type == "coast")
        self.homes = {power: tuple(code for code, p in provinces.items() if p.home == power) for power in self.powers}
        # The centres in which each power may build, while it owns them.
        self.build_sites = self.homes if file.build == "home" else dict.fromkeys(self.powers, (*sorted(self.centres),))
        # Where a fleet may convoy.
        self.convoy_provinces = self.seas.union(code for code, p in provinces.items() if p.convoys)
        self.coasts: Mapping[str, tuple[Place, ...]] = {
            code: tuple(on_coast(code, coast) for coast in p.coasts) for code, p in provinces.items() if p.coasts
        }
        # For each kind of unit, the places where it can stand, and where it can move from each.
        self.steps: Mapping[str, Mapping[Place, list[Place]]] = {
            ARMY: {code: p.army for code, p in provinces.items() if p.type != "sea"},
            FLEET: {
                **{code: p.fleet for code, p in provinces.items() if p.type != "inland" and not p.coasts},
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
        # The provinces from which a border leads to each.
        self.approaches: dict[Province, set[Province]] = {code: set() for code in provinces}
        for code, around in self.neighbours.items():
            for neighbour in around:
                self.approaches[neighbour].add(code)
        self.fleet_neighbours = {
            code: frozenset(province_of(step) for steps in (p.fleet, *p.coasts.values()) for step in steps)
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
        powers = file.powers.items()
        self.starting_units = self.read_units({name: power.start for name, power in powers})
        self.starting_owners = self.read_owners(
            {name: self.homes[name] if power.centres is None else power.centres for name, power in powers}
        )
        # The first year with moves.
        self.opening_year = file.first_year + (file.first_season == "winter")
        self.defaults = {
            "centres_to_win": file.centres_to_win or len(self.centres) // 2 + 1,
            "beginners_until": min(self.opening_year + _BEGINNERS_YEARS - 1, MAX_YEAR),
        }
        self.distances = cache(self._distances)

    @classmethod
    def shipped_names(cls) -> Sequence[str]:
        return _SHIPPED_NAMES

    @classmethod
    def shipped(cls, name: str) -> "Board":
        return shipped_board(name)

    @classmethod
    def parse(cls, data: bytes, folder: Path | None = None) -> "Board":
        board = load_board(data, folder)
        check_province_names(board.file)
        return board

    @classmethod
    def from_content(cls, content: Json) -> "Board":
        return load_board(msgspec.json.encode(content))

    def content(self) -> Json:
        return msgspec.json.decode(self._source)

    @cached_property
    def _source(self) -> bytes:
        return msgspec.json.encode(self.file)

    def with_geometry(self, geometry: Geometry) -> "Board":
        return load_board(msgspec.json.encode(replace(self.file, geometry=geometry)))

    def __repr__(self) -> str:
        return f"<Board {self.file.title!r}>"

    def __reduce__(self) -> tuple[Callable[[Any], "Board"], tuple[object]]:
        return (shipped_board, (self.name,)) if self.name else (load_board, (self._source,))

    def read_units(
        self, written: Mapping[str, Iterable[str]], what: Text = messages.UNITS
    ) -> dict[Province, BoardUnit]:
        """Each power's units from their names. Raises `LocalizedError` if they cannot stand so."""
        units: dict[Province, BoardUnit] = {}
        for power, texts in written.items():
            possible = self.possible_units[power]
            for text in texts:
                unit = possible.get(text) or possible.get(text.upper())
                if unit is None:
                    why = self._why_impossible(text.upper())
                    raise LocalizedError.of(messages.IMPOSSIBLE_UNIT, power=power, unit=quoted(text), why=why)
                if other := units.get(unit.province):
                    both = {"other": other, "other_power": other.power, "unit": unit, "power": power}
                    raise LocalizedError.of(messages.TWO_UNITS, what=what, place=unit.province, **both)
                units[unit.province] = unit
        return units

    def _why_impossible(self, name: str) -> Text | None:
        kind, _, place = name.partition(" ")
        if kind in (ARMY, FLEET):
            return why_not(self.file, kind, place)
        return messages.UNIT_SPELLING.format(example=self.example_unit())

    def example_unit(self) -> str:
        """A unit that can stand on this board, for error messages."""
        return next(name for names in self.unit_names.values() for name in names.values())

    def read_owners(self, written: Mapping[str, Iterable[str]]) -> dict[Province, str]:
        """The owner of each centre, from each power's list. Raises `LocalizedError`."""
        owners: dict[Province, str] = {}
        for power, centres in written.items():
            for centre in map(Province, map(str.upper, centres)):
                if centre not in self.centres:
                    raise LocalizedError.of(messages.NO_CENTRE, power=power, centre=quoted(centre))
                if centre in owners:
                    raise LocalizedError.of(messages.CENTRE_TWICE, centre=centre, first=owners[centre], power=power)
                owners[centre] = power
        return owners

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


_IN_USE: WeakValueDictionary[bytes, Board] = WeakValueDictionary()


def load_board(source: bytes, folder: Path | None = None) -> Board:
    """From a board file's JSON; its picture may lie in `folder`. Raises `Refused` with the place and the cause.

    The same content gives the same object, so a state equals its pickled or stored copy.
    """
    board = _parsed(source)
    if board.file.picture and (picture := embed_picture(board.file.picture, folder)) != board.file.picture:
        return _parsed(msgspec.json.encode(replace(board.file, picture=picture)))
    return board


@lru_cache(maxsize=32)
def _parsed(source: bytes) -> Board:
    file = parse_board_file(source, _base_content)
    check_board(file)
    if isinstance(file.geometry, str):
        drawn = shipped_board().file
        if file.geometry != drawn.geometry:
            raise LocalizedError.of(messages.UNKNOWN_GEOMETRY, name=quoted(file.geometry))
        if file.picture or _shape(file) != _shape(drawn):
            file = replace(file, geometry=None)
    stored_map(file)  # Refuses a map that does not fit.
    stored = msgspec.json.encode(file)
    return _IN_USE.get(stored) or _IN_USE.setdefault(stored, Board(file))


def _shape(file: BoardFile) -> Json:
    """What a drawn map depends on."""
    return {code: (p.type, p.centre, p.army, p.fleet, p.coasts, p.at) for code, p in file.provinces.items()}


def _base_content(name: str) -> Json:
    if name not in _SHIPPED_NAMES:
        raise LocalizedError.of(messages.UNKNOWN_BASE, name=quoted(name), names=", ".join(_SHIPPED_NAMES))
    return shipped_board(name).content()


def shipped_board(name: str = "standard") -> Board:
    return _shipped_board(name)


@cache
def _shipped_board(name: str) -> Board:
    return Board(parse_board_file((SHIPPED_BOARDS / f"{name}.json").read_bytes(), _base_content), name)
