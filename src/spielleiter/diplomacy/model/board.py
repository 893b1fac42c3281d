"""The board, from `board.json`.

A province is a code of three letters. A place is a province, with its coast where it has two: `STP/SC`. So
`place[:3]` is always the province.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from spielleiter.core.text import Text

Alphabet = Literal["codes", "german", "english"]
ARMY, FLEET = "A", "F"


class Province(Struct, frozen=True):
    english: str
    german: str
    aliases: list[str]
    type: Literal["sea", "coast", "inland"]
    centre: bool
    home: str | None
    army: list[str]
    fleet: list[str]
    coasts: dict[str, list[str]] = {}


class Power(Struct, frozen=True):
    english: str
    german: str
    aliases: list[str]
    adjectives: list[str]
    start: list[str]


class Board(Struct, frozen=True):
    first_year: int
    powers: dict[str, Power]
    coast_aliases: dict[str, str]
    ambiguous: dict[str, list[str]]
    provinces: dict[str, Province]


BOARD = msgspec.json.decode(Path(__file__).with_name("board.json").read_bytes(), type=Board)
PROVINCES = BOARD.provinces
POWERS = tuple(BOARD.powers)
CENTRES = frozenset(code for code, province in PROVINCES.items() if province.centre)
SEAS = frozenset(code for code, province in PROVINCES.items() if province.type == "sea")
SHORES = frozenset(code for code, province in PROVINCES.items() if province.type == "coast")
HOMES = {power: tuple(code for code, province in PROVINCES.items() if province.home == power) for power in POWERS}
COASTS = {code: tuple(f"{code}/{coast}" for coast in p.coasts) for code, p in PROVINCES.items() if p.coasts}

# For each kind of unit, the places where it can stand, and where it can go from each.
STEPS: Mapping[str, Mapping[str, list[str]]] = {
    ARMY: {code: province.army for code, province in PROVINCES.items() if code not in SEAS},
    FLEET: {code: province.fleet for code, province in PROVINCES.items() if province.fleet}
    | {f"{code}/{coast}": steps for code, p in PROVINCES.items() for coast, steps in p.coasts.items()},
}
# The same steps, as provinces.
REACH = {
    kind: {place: frozenset(step[:3] for step in steps) for place, steps in places.items()}
    for kind, places in STEPS.items()
}
NEIGHBOURS = {
    code: frozenset(step[:3] for steps in (p.army, p.fleet, *p.coasts.values()) for step in steps)
    for code, p in PROVINCES.items()
}
FAR_AWAY = len(PROVINCES)
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")


def power_title(power: str) -> Text:
    return Text(BOARD.powers[power].english, BOARD.powers[power].german)


def south_coast(province: str) -> str:
    return f"{province}/SC"


def alphabetical(place: str, alphabet: Alphabet) -> str:
    """A key to sort by. Umlauts stand where a dictionary has them."""
    province = PROVINCES[place[:3]]
    name = {"codes": place[:3], "german": province.german, "english": province.english}[alphabet]
    return name.casefold().translate(_WITHOUT_UMLAUTS)


@cache
def distances(place: str, kind: str | None = None) -> Mapping[str, int]:
    """Steps on the empty board to each province that this kind of unit can reach; without a kind, over land and sea."""
    steps: Mapping[str, Iterable[str]] = STEPS[kind] if kind else NEIGHBOURS
    start = place if kind else place[:3]
    found, queue = {start: 0}, [start]
    for here in queue:
        for step in steps[here]:
            if step not in found:
                found[step] = found[here] + 1
                queue.append(step)
    # The nearer of two coasts comes last, and wins.
    return {step[:3]: found[step] for step in reversed(queue)}


@cache
def convoy_routes(origin: str, target: str) -> tuple[frozenset[str], ...]:
    """Every chain of seas between two shores from which no sea could be left out."""
    if origin == target or origin not in SHORES or target not in SHORES:
        return ()
    routes = []

    def extend(chain: tuple[str, ...], last: str, passed: frozenset[str]) -> None:
        for sea in sorted(NEIGHBOURS[last] & SEAS - passed):
            if target in NEIGHBOURS[sea]:
                routes.append(frozenset((*chain, sea)))
            else:
                extend((*chain, sea), sea, passed | NEIGHBOURS[last])

    extend((), origin, frozenset())
    return tuple(routes)
