"""Numbers every order that can be given on a board, and writes and reads them in `datc` notation."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from spielleiter.core.errors import Refused, quoted
from spielleiter.diplomacy.compiled import layout
from spielleiter.diplomacy.compiled.layout import NONE, ORDER, Array, Codes
from spielleiter.diplomacy.compiled.tables import KINDS, Numbering
from spielleiter.diplomacy.judge.fleet_network import fleet_network
from spielleiter.diplomacy.model.board import ARMY

# Verb, other and target of some orders; each is a number or an array.
_Group = tuple[int, int | Array, int | Array]
# Filled with the unit, the other unit and the target.
_FORMATS = {
    layout.HOLD: "{0} H",
    layout.MOVE: "{0} - {2}",
    layout.VIA: "{0} - {2} VIA",
    layout.SUPPORT_HOLD: "{0} S {1}",
    layout.SUPPORT_MOVE: "{0} S {1} - {2}",
    layout.CONVOY: "{0} C {1} - {2}",
    layout.BUILD_ARMY: "A {2} B",
    layout.BUILD_FLEET: "F {2} B",
    layout.DISBAND: "{0} D",
}


@lru_cache(maxsize=8)
def codes_of(numbering: Numbering) -> Codes:
    """A province's orders are sorted by verb, other and target. Its first, number 0, is `HOLD`."""
    board, count = numbering.board, len(numbering.provinces)
    # [province, place]: where some unit could move, by its own steps or by sea.
    moves = np.zeros((count, len(numbering.places)), np.uint8)
    np.maximum.at(moves, np.repeat(numbering.province_of, 2), numbering.reaches)
    by_sea = np.zeros(moves.shape, bool)
    convoys: list[list[_Group]] = [[] for _ in range(count)]
    for army in np.flatnonzero(numbering.facts["shore"]).tolist():
        # A route that needs a fleet still needs it when more fleets stand around.
        shore = numbering.provinces[army]
        for fleet, shores in fleet_network(board, board.convoy_provinces - {shore}).targets(shore).items():
            targets = np.sort(numbering.numbered(shores))
            by_sea[army, targets] = True
            convoys[numbering.numbers[fleet]].append((layout.CONVOY, army, targets))
    lists = [_joined(numbering, list(_groups(numbering, moves, by_sea, convoys[n], n))) for n in range(count)]
    orders, lengths = np.concatenate(lists), list(map(len, lists))
    return Codes(
        orders,
        np.repeat(np.arange(count, dtype=np.int16), lengths),
        np.cumsum([0, *lengths]),
        np.argsort(orders["other"], kind="stable").astype(np.int32),
        np.cumsum([0, *np.bincount(orders["other"])]),
    )


def _groups(
    numbering: Numbering, moves: Array, by_sea: Array, convoys: list[_Group], province: int
) -> Iterator[_Group]:
    others = np.arange(len(moves)) != province
    near = moves[province, : len(moves)] > 0
    yield layout.HOLD, province, province
    yield layout.MOVE, province, np.flatnonzero(moves[province] > 1)
    yield layout.VIA, province, np.flatnonzero(by_sea[province])
    yield layout.SUPPORT_HOLD, np.flatnonzero(near), np.flatnonzero(near)
    units, targets = np.nonzero(((moves > 0) | by_sea) & near[numbering.province_of] & others[:, None])
    yield layout.SUPPORT_MOVE, units, targets
    yield from convoys
    if numbering.builds[:, province].any():
        for kind, verb in enumerate((layout.BUILD_ARMY, layout.BUILD_FLEET)):
            yield verb, province, np.flatnonzero((numbering.province_of == province) & numbering.can_stand[kind::2])
    yield layout.DISBAND, province, province


def _joined(numbering: Numbering, groups: list[_Group]) -> Array:
    verbs, others, targets = np.hstack([np.reshape(np.broadcast_arrays(*group), (3, -1)) for group in groups])
    orders = np.zeros(len(verbs), ORDER)
    orders["verb"], orders["other"], orders["target"] = verbs, others, targets
    orders["aim"] = numbering.province_of[targets]
    return orders


def read_order(numbering: Numbering, units: Array, text: str) -> tuple[int, int]:
    """The province and code of an order in `datc` notation. `units` are those that can be ordered. Raises `Refused`."""
    words = text.upper().split()
    try:
        province, verb, other, target = _parse(numbering, words)
    except (KeyError, ValueError):
        raise Refused(f"{quoted(text)} is no order in datc notation with this board's codes") from None
    for kind, unit in ((words[0], units[province]), (words[0 if other == province else 3], units[other])):
        if unit != NONE and KINDS[unit & 1] != kind:
            raise Refused(f"{quoted(text)}: the unit there is {numbering.unit_names[unit]}")
    if verb == layout.MOVE and numbering.reaches[units[province], target] == 1 and units[province] != NONE:
        raise Refused(f"{quoted(text)} must name the coast")
    codes = codes_of(numbering)
    orders = codes.orders[codes.offsets[province] : codes.offsets[province + 1]]
    found = np.flatnonzero((orders["verb"] == verb) & (orders["other"] == other) & (orders["target"] == target))
    if not len(found):
        raise Refused(f"{quoted(text)} is never legal on this board")
    return province, int(found[0])


def _parse(numbering: Numbering, words: list[str]) -> tuple[int, int, int, int]:
    """The province, verb, other and target."""

    def province(place: str) -> int:
        return int(numbering.province_of[numbering.numbers[place]])

    def place_for(kind: str, place: str) -> int:
        return (province(place), numbering.numbers[place])[KINDS.index(kind)]

    kind, place, *rest = words
    here, own_place = province(place), place_for(kind, place)
    match rest:
        case ["H" | "D" as verb]:
            return here, layout.HOLD if verb == "H" else layout.DISBAND, here, here
        case ["B"]:
            return here, layout.BUILD_ARMY if kind == ARMY else layout.BUILD_FLEET, here, own_place
        case ["-" | "R", target]:
            far = kind == ARMY and not numbering.reaches[2 * here, province(target)]
            return here, layout.VIA if far else layout.MOVE, here, place_for(kind, target)
        case ["-", target, "VIA"]:
            return here, layout.VIA, here, province(target)
        case ["S", "A" | "F", other]:
            return here, layout.SUPPORT_HOLD, province(other), province(other)
        case ["S" | "C" as verb, other_kind, other, "-", target]:
            helps = layout.SUPPORT_MOVE if verb == "S" else layout.CONVOY
            return here, helps, province(other), place_for(other_kind, target)
    raise ValueError(rest)


def write_orders(numbering: Numbering, units: Array, provinces: Array, orders: Array, retreating: bool) -> list[str]:
    """The orders for some provinces in `datc` notation. Where `units` has none, an army is named if it could be one."""
    absent = 2 * np.arange(len(units)) + ~numbering.can_stand[: 2 * len(units) : 2]
    names = [numbering.unit_names[unit] for unit in np.where(units == NONE, absent, units).tolist()]
    formats = _FORMATS | {layout.MOVE: "{0} R {2}"} if retreating else _FORMATS
    return [
        formats[verb].format(names[province], names[other], numbering.places[target])
        for province, (verb, other, target, _) in zip(provinces.tolist(), orders.tolist(), strict=True)
    ]
