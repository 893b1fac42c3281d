"""Finds room in the regions for units, labels and centres, so that none covers another."""

from collections.abc import Mapping, Sequence

import numpy as np

from spielleiter.diplomacy.drawing.schematic.compass import DIRECTIONS
from spielleiter.diplomacy.drawing.schematic.mesh import Flags, Floats, Points
from spielleiter.diplomacy.drawing.schematic.regions import Regions
from spielleiter.diplomacy.drawing.sizes import CENTRE_RADIUS, UNIT_RADIUS, label_size
from spielleiter.diplomacy.model.board import FLEET, Board
from spielleiter.diplomacy.model.geometry import Pixel, PlacePoints
from spielleiter.diplomacy.model.places import Province, coast_of, province_of

# With room for the ring of a hold or a convoy, and for that of a home centre.
_UNIT_ROOM = UNIT_RADIUS + 4
_CENTRE_ROOM = CENTRE_RADIUS + 4
_FORBIDDEN = 1e4
# How far outside a narrow province its label may lie.
_REACH = 44


def pixel(point: complex) -> Pixel:
    return round(point.real), round(point.imag)


class Placing:
    """Gives each thing in turn the cheapest free spot on a grid over its province."""

    def __init__(self, codes: Sequence[str], regions: Regions, size: complex) -> None:
        self._codes, self._regions, self._size = codes, regions, size
        self.spots: dict[str, Points] = {}
        self.depths: dict[str, Floats] = {}
        for index, code in enumerate(codes):
            outline = np.concatenate(regions.outline(index))
            step = max(4, round(np.sqrt(np.ptp(outline.real) * np.ptp(outline.imag)) / 36))
            x, y = (np.arange(int(v.min()) - _REACH, v.max() + _REACH, step) for v in (outline.real, outline.imag))
            spots = (x + 1j * y[:, None]).ravel()
            self.spots[code], self.depths[code] = spots, regions.depth(index, spots)
        # What is taken, as boxes with round corners: the middle, half the size of the straight part, and the radius.
        self._taken: Points = np.zeros((0, 3), complex)

    def take(self, code: str, costs: Floats, radius: float, half: complex = 0) -> complex:
        spots = self.spots[code]
        x, y, reach = spots.real, spots.imag, half + radius * (1 + 1j)
        cut_off = (np.minimum(x, self._size.real - x) < reach.real) | (np.minimum(y, self._size.imag - y) < reach.imag)
        middles, halves, radii = self._taken[self._near(spots, abs(reach))].T
        offsets = spots[:, None] - middles
        gaps = np.hypot(
            np.maximum(np.abs(offsets.real) - (halves + half).real, 0),
            np.maximum(np.abs(offsets.imag) - (halves + half).imag, 0),
        )
        overlap = np.maximum(radii.real + radius - gaps, 0).sum(axis=1)
        best = complex(spots[np.argmin(costs + _FORBIDDEN * (overlap + 50 * cut_off))])
        self._taken = np.r_[self._taken, [[best, half, radius]]]
        return best

    def take_for_label(self, place: str, costs: Floats) -> complex:
        return self.take(province_of(place), costs, 1, complex(*label_size(place)) / 2)

    def depth(self, code: str, spots: Points) -> Floats:
        return self._regions.depth(self._codes.index(code), spots)

    def outside(self, code: str, radius: float) -> Floats:
        """For each spot, the cost of a disc there reaching over the province's border."""
        depths = self.depths[code]
        return np.asarray(4 * np.maximum(radius - depths, 0) + 200 * (depths < 3))

    def _near(self, spots: Points, reach: float) -> Flags:
        middles, halves, radii = self._taken.T
        limit = abs(spots[-1] - spots[0]) / 2 + reach + np.abs(halves) + radii.real
        return np.asarray(np.abs(middles - (spots[0] + spots[-1]) / 2) < limit)


def place_all(
    board: Board, placing: Placing, contacts: Mapping[tuple[str, str], Points], anchors: Mapping[str, complex]
) -> tuple[dict[str, PlacePoints], dict[str, Pixel]]:
    """The points of each place, and of each centre. A unit stands at its province's anchor, if it has one."""
    spots, units = placing.spots, {}
    middles = {code: _middle(spots[code], placing.depths[code]) for code in spots}
    for code, middle in middles.items():
        # Above the middle, so that unit and label together are centred.
        wanted = anchors.get(code, middle - 10j)
        costs = np.abs(spots[code] - wanted) + placing.outside(code, 0 if code in anchors else _UNIT_ROOM)
        units[code] = placing.take(code, costs, _UNIT_ROOM)

    labels: dict[str, complex] = {}
    centres: dict[str, Pixel] = {}
    for code in spots:
        costs = np.abs(spots[code] - units[code] - 28j) / 2 + placing.outside(code, 10 + label_size(code)[0] / 6)
        labels[code] = placing.take_for_label(code, costs)
    for code in sorted(board.centres):
        costs = 0.5 * np.abs(spots[code] - units[code] - 20) + placing.outside(code, _CENTRE_ROOM + 3)
        centres[code] = pixel(placing.take(code, costs, _CENTRE_ROOM))
    for code in sorted(board.coasts):
        for place in sorted(board.coasts[code]):
            shore = _shore(board, place, contacts, middles)
            costs = np.abs(spots[code] - shore) + placing.outside(code, 8)
            units[place] = placing.take(code, costs, UNIT_RADIUS + 1)
            # It is named in its own water if it can be, else in its province, but not in another.
            waters = [placing.depth(sea, spots[code]) for sea in sorted(board.reach[FLEET][place] & board.seas)]
            depths = np.max([placing.depths[code] - 5, *waters], axis=0)
            costs = np.abs(spots[code] - shore) + np.abs(spots[code] - units[place]) + 6 * np.maximum(10 - depths, 0)
            labels[place] = placing.take_for_label(place, costs)
    places = {}
    for place, unit in units.items():
        code = province_of(place)
        aside = placing.take(code, np.abs(spots[code] - unit) + placing.outside(code, 8) / 3, UNIT_RADIUS - 4)
        places[place] = PlacePoints(pixel(unit), pixel(aside), pixel(labels[place]))
    return places, centres


def _middle(spots: Points, depths: Floats) -> complex:
    """Of the spots that lie deep inside, that nearest to the centre of gravity."""
    deep = spots[depths >= depths.max() - 0.15 * abs(depths.max())]
    return complex(deep[np.argmin(np.abs(deep - spots[depths >= min(0, depths.max())].mean()))])


def _shore(
    board: Board, place: str, contacts: Mapping[tuple[str, str], Points], middles: dict[str, complex]
) -> complex:
    """The middle of a named coast: the point at its seas that lies nearest to what only this coast reaches."""
    code, reached = province_of(place), board.reach[FLEET][place]
    own = reached.difference(*(board.reach[FLEET][other] for other in board.coasts[code] if other != place))

    def border(*choices: frozenset[Province]) -> Points | None:
        for neighbours in choices:
            if found := [contacts[code, other] for other in sorted(neighbours) if (code, other) in contacts]:
                return np.concatenate(found)
        return None

    shore, aim = border(reached & board.seas, own, reached), border(own & board.seas, own, reached)
    if shore is not None and aim is not None:
        return complex(shore[np.argmin(np.abs(shore - aim.mean()))])
    heading = sum(middles[other] - middles[code] for other in sorted(reached)) or DIRECTIONS[coast_of(place)]
    return middles[code] + 60 * heading / abs(heading)
