"""Lines for the borders that the regions do not show, and the courses of arrows between regions."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from typing import Literal

import numpy as np
from scipy.spatial import KDTree

from spielleiter.diplomacy.drawing.curves import direction
from spielleiter.diplomacy.drawing.schematic.mesh import Points, as_pairs
from spielleiter.diplomacy.drawing.schematic.placing import Placing, pixel
from spielleiter.diplomacy.drawing.sizes import UNIT_RADIUS
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board
from spielleiter.diplomacy.model.geometry import Link, Pixel, PlacePoints
from spielleiter.diplomacy.model.places import province_of

Pair = tuple[str, str]

_BULGES = np.array([0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.45, -0.45])
_SHARES = np.linspace(0, 1, 30)[:, None]
# Beyond this many lines, a province's lines share their ends.
_MOST_ENDS = 8


def passable(board: Board, kind: str) -> set[Pair]:
    """From which province to which a unit of this kind can move."""
    return {(province_of(place), target) for place, targets in board.reach[kind].items() for target in targets}


def find_links(
    board: Board, placing: Placing, contacts: Mapping[Pair, Points], places: Mapping[str, PlacePoints], size: complex
) -> list[Link]:
    armies, fleets = passable(board, ARMY), passable(board, FLEET)
    obstacles = np.array([complex(*at) for place in places.values() for at in (place.unit, place.label)])
    tree = KDTree(as_pairs(obstacles))
    ends: dict[str, list[complex]] = {code: [] for code in board.provinces}

    def end(code: str, toward: complex) -> complex:
        if len(ends[code]) >= _MOST_ENDS:
            return min(ends[code], key=lambda point: abs(point - toward))
        ends[code].append(placing.take(code, np.abs(placing.spots[code] - toward) + placing.outside(code, 12), 7))
        return ends[code][-1]

    def end_for(code: str, other: str, toward: complex) -> complex:
        """At the named coast that has the border. On a picture, near the one point known to lie in the province."""
        coasts = [place for place in board.coasts.get(code, ()) if other in board.reach[FLEET][place]]
        if len(coasts) == 1 or board.file.picture:
            near = complex(*places[coasts[0] if len(coasts) == 1 else code].unit)
            toward = near + UNIT_RADIUS * direction(near, toward)
        return end(code, toward)

    links = []
    for a, b in sorted(armies | fleets):
        for one_way in (False, True):
            army, fleet = ((a, b) in steps and ((b, a) not in steps) == one_way for steps in (armies, fleets))
            if not (army or fleet) or (not one_way and (a > b or (a, b) in contacts)):
                continue
            if (a, b) in contacts:
                border = contacts[a, b]
                start, stop = (end(code, border[np.argmin(np.abs(border - border.mean()))]) for code in (a, b))
                control = (start + stop) / 2
            else:
                start = end_for(a, b, complex(*places[b].unit))
                stop = end_for(b, a, start)
                control = _control(start, stop, tree, size)
            units: Literal["army", "fleet", "both"] = "both" if army and fleet else "army" if army else "fleet"
            links.append(Link(a, b, (pixel(start), pixel(control), pixel(stop)), units, one_way))
    return links


def _control(start: complex, end: complex, obstacles: KDTree, size: complex) -> complex:
    """The control point of a curve that stays on the map, and off units and labels where it can."""
    controls = (start + end) / 2 + (end - start) * 1j * _BULGES
    curves = (1 - _SHARES) ** 2 * start + 2 * _SHARES * (1 - _SHARES) * controls + _SHARES**2 * end
    x, y = curves.real, curves.imag
    costs = np.maximum(UNIT_RADIUS + 6 - obstacles.query(np.stack([x, y], axis=-1))[0], 0)
    costs += 1000 * ((np.minimum(x, size.real - x) < 4) | (np.minimum(y, size.imag - y) < 4))
    return complex(controls[np.argmin(costs.sum(axis=0) + 60 * np.abs(_BULGES))])


def find_bends(contacts: Mapping[Pair, Points], places: Mapping[str, PlacePoints]) -> dict[str, Pixel]:
    """Where a straight arrow between two neighbours would miss their border, a curve that crosses it."""
    within: dict[str, list[str]] = defaultdict(list)
    for place in places:
        within[province_of(place)].append(place)
    bends = {}
    for (first, second), border in contacts.items():
        for a, b in product(within[first], within[second]):
            start, end = complex(*places[a].unit), complex(*places[b].unit)
            local = (border - start) / (end - start)
            nearest = local[np.argmin(np.abs(local - 0.5))]
            if a < b and np.abs(local.imag).min() * abs(end - start) > 8:
                bends[f"{a} {b}"] = pixel(start + (end - start) * complex(0.5, np.clip(2.2 * nearest.imag, -0.6, 0.6)))
    return bends
