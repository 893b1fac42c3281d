"""Where a scene's units stand, and which way its arrows run."""

from collections.abc import Iterable

from spielleiter.core.errors import Refused, unknown
from spielleiter.diplomacy.drawing import curves, geometry
from spielleiter.diplomacy.drawing.curves import Curve
from spielleiter.diplomacy.drawing.geometry import UNIT_RADIUS, province_of
from spielleiter.diplomacy.drawing.palette import GREY, POWER_COLOURS
from spielleiter.diplomacy.drawing.scene import Build, Convoy, Disband, Dislodged, Move, Retreat, Scene, Unit
from spielleiter.diplomacy.drawing.svg import Point

# An arrow that is shorter than this between the units' middles would be all head, and takes a detour.
_SHORTEST_ARROW = 62
_LABEL_RADIUS = 17


def colour_of(power: str) -> str:
    if power not in POWER_COLOURS:
        raise Refused(unknown("power", power, POWER_COLOURS))
    return POWER_COLOURS[power]


class Layout:
    def __init__(self, scene: Scene) -> None:
        self._board = geometry.load()
        marked = [mark.unit for mark in scene.marks if isinstance(mark, Dislodged | Retreat | Disband | Build)]
        self._standing: dict[str, Unit] = {}
        self.positions: dict[Unit, Point] = {}
        for unit in (*scene.units, *marked):
            place = self._board.places[self._known(unit.place)]
            first = self._standing.setdefault(province_of(unit.place), unit)
            self.positions[unit] = complex(*(place.unit if first == unit else place.aside))
        self._convoys = [mark for mark in scene.marks if isinstance(mark, Convoy)]
        self._moves = {_provinces(mark): mark for mark in scene.marks if isinstance(mark, Move)}
        self._obstacles = [(at, UNIT_RADIUS + 8.0) for at in self.positions.values()]
        self._obstacles += [(complex(*place.label), _LABEL_RADIUS) for place in self._board.places.values()]

    def is_aside(self, unit: Unit) -> bool:
        return self._standing[province_of(unit.place)] != unit

    def colour(self, place: str) -> str:
        unit = self._standing.get(province_of(place))
        return colour_of(unit.power) if unit else GREY

    def point(self, place: str) -> Point:
        """Where the province's unit stands, or would stand."""
        return complex(*self._board.places[self._occupied(place)].unit)

    def free_point(self, place: str) -> Point:
        """A point in the province that its unit does not cover."""
        spots = self._board.places[self._occupied(place)]
        return complex(*(spots.aside if province_of(place) in self._standing else spots.unit))

    def ordered_move(self, origin: str, target: str) -> Move | None:
        return self._moves.get((province_of(origin), province_of(target)))

    def arrow(self, move: Move) -> Curve:
        """From the edge of the unit to the edge of what it meets."""
        origin = self._occupied(move.origin)
        target = self._known(move.target) if "/" in move.target else self._occupied(move.target)
        start, end = self.point(origin), complex(*self._board.places[target].unit)
        if fleets := self._chain(move) if move.convoyed else []:
            curve = curves.through(_passing(start, [self.point(fleet) for fleet in fleets], end))
        elif not move.convoyed and (bend := self._board.bend(origin, target)):
            opposed = self.ordered_move(target, origin) is not None
            curve = _direct(start, complex(*bend), end, opposed)
        else:
            curve = self.arc(start, end)
        rivals = sum(province_of(target) == other for _, other in self._moves)
        gap = UNIT_RADIUS + 1 if end in self.positions.values() else 13 if rivals > 1 or move.failed else 0
        return curves.shortened(curve, UNIT_RADIUS - 4, gap)

    def retreat_arrow(self, retreat: Retreat) -> Curve:
        end = complex(*self._board.places[self._known(retreat.target)].unit)
        gap = UNIT_RADIUS + 1 if end in self.positions.values() else 8
        return curves.shortened(self.arc(self.positions[retreat.unit], end), UNIT_RADIUS - 4, gap)

    def arc(self, start: Point, end: Point) -> Curve:
        """A curve that avoids other units and the labels."""
        if start == end:
            return curves.through([start, start + 22 - 36j, start - 22 - 36j, start])
        return curves.around(start, end, [obstacle for obstacle in self._obstacles if obstacle[0] not in (start, end)])

    def _known(self, place: str) -> str:
        """The place, without a coast that its province does not have."""
        for name in (place, province_of(place)):
            if name in self._board.places:
                return name
        raise Refused(unknown("place", place, self._board.places))

    def _occupied(self, place: str) -> str:
        unit = self._standing.get(province_of(place))
        return self._known(unit.place if unit else place)

    def _chain(self, move: Move) -> list[str]:
        """The shortest chain of fleets that convoy the move, if possible of those that did not fail."""
        convoys = [convoy for convoy in self._convoys if _provinces(convoy) == _provinces(move)]
        sound = [convoy.place for convoy in convoys if not convoy.failed]
        return self._shortest_chain(move, sound) or self._shortest_chain(move, [convoy.place for convoy in convoys])

    def _shortest_chain(self, move: Move, fleets: Iterable[str]) -> list[str]:
        origin, target = _provinces(move)
        unused = sorted(fleets)
        chains = [[origin]]
        for chain in chains:
            if len(chain) > 1 and self._board.bend(chain[-1], target):
                return chain[1:]
            reached = [fleet for fleet in unused if self._board.bend(chain[-1], fleet)]
            chains += [[*chain, fleet] for fleet in reached]
            unused = [fleet for fleet in unused if fleet not in reached]
        return []


def _provinces(order: Move | Convoy) -> tuple[str, str]:
    return province_of(order.origin), province_of(order.target)


def _direct(start: Point, control: Point, end: Point, opposed: bool) -> Curve:
    right = curves.direction(start, end) * 1j
    if opposed:
        # Units that move against each other keep to the right.
        return curves.bent(start + 4 * right, control + 20 * right, end + 4 * right)
    shortfall = _SHORTEST_ARROW - abs(end - start)
    return curves.bent(start, control + 2.5 * max(shortfall, 0) * right, end)


def _passing(start: Point, fleets: list[Point], end: Point) -> list[Point]:
    """Points that lead past each fleet on the inside of the turn."""
    stops = [start, *fleets, end]
    passed = []
    for before, fleet, after in zip(stops, fleets, stops[2:], strict=False):
        side = curves.direction(before, after) * 1j
        inside = side if (((before + after) / 2 - fleet) / side).real > 0 else -side
        passed.append(fleet + inside * (UNIT_RADIUS + 7))
    return [start, *passed, end]
