"""Where a scene's units stand, and which way its arrows run."""

from collections.abc import Iterable
from itertools import pairwise

from spielleiter.core.errors import Refused, unknown
from spielleiter.core.support.svg import Point
from spielleiter.diplomacy.drawing import curves, geometry
from spielleiter.diplomacy.drawing.curves import Curve
from spielleiter.diplomacy.drawing.palette import GREY
from spielleiter.diplomacy.drawing.scene import Build, Convoy, Disband, Dislodged, Move, Retreat, Scene, Support, Unit
from spielleiter.diplomacy.drawing.sizes import CENTRE_RADIUS, UNIT_RADIUS
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import coast_of, province_of

# How far a line may be pulled to its right, in pixels, to get around something.
_BULGES = (0, 14, -14, 28, -28, 45, -45, 65, -65)
# Units that move against each other, or support each other, keep to the right.
_OPPOSED_BULGES = (20, 32, 45)
# Between units this close, a straight arrow would be all head.
_CLOSE = 58
_CLOSE_BULGES = (30, -30, 45, -45)
_DETOUR_BULGES = (30, -30, 50, -50, 70, -70, 90, -90)
# Only a line longer than this needs to follow the stored bend between two places.
_LONG = 200


def colour_of(board: Board, power: str) -> str:
    if power not in board.colours:
        raise Refused(unknown("power", power, board.colours))
    return board.colours[power]


class SceneLayout:
    def __init__(self, board: Board, scene: Scene) -> None:
        self._geometry = geometry.load(board)
        self.board = board
        marked = [mark.unit for mark in scene.marks if isinstance(mark, Dislodged | Retreat | Disband | Build)]
        self._standing: dict[str, Unit] = {}
        self.positions: dict[Unit, Point] = {}
        for unit in (*scene.units, *marked):
            self._standing.setdefault(province_of(unit.place), unit)
            place = self._geometry.places[self._known(unit.place)]
            self.positions[unit] = complex(*(place.aside if self.is_aside(unit) else place.unit))
        self._convoys = [mark for mark in scene.marks if isinstance(mark, Convoy)]
        self._moves = {_provinces(mark): mark for mark in scene.marks if isinstance(mark, Move)}
        self._held = {
            (province_of(mark.place), province_of(mark.origin))
            for mark in scene.marks
            if isinstance(mark, Support) and mark.target is None
        }
        self._obstacles = [(at, UNIT_RADIUS + 12.0) for at in self.positions.values()]
        self._obstacles += [(complex(*at), CENTRE_RADIUS + 4) for at in self._geometry.centres.values()]
        self.labels = [complex(*place.label) for place in self._geometry.places.values()]
        self._obstacles += [(label + side, 12) for label in self.labels for side in (-8, 8)]
        self._arrows: dict[Move, Curve] = {}

    def is_aside(self, unit: Unit) -> bool:
        standing = self._standing[province_of(unit.place)]
        return standing != unit and self._known(standing.place) == self._known(unit.place)

    def colour(self, place: str) -> str:
        unit = self._standing.get(province_of(place))
        return colour_of(self.board, unit.power) if unit else GREY

    def point(self, place: str) -> Point:
        """Where the province's unit stands, or would stand."""
        return complex(*self._geometry.places[self._occupied(place)].unit)

    def free_point(self, place: str) -> Point:
        """A point in the province that its unit does not cover."""
        spots = self._geometry.places[self._occupied(place)]
        return complex(*(spots.aside if province_of(place) in self._standing else spots.unit))

    def ordered_move(self, origin: str, target: str) -> Move | None:
        return self._moves.get((province_of(origin), province_of(target)))

    def arrow(self, move: Move) -> Curve:
        """From the edge of the unit to the edge of what it meets."""
        if move not in self._arrows:
            self._arrows[move] = self._find_arrow(move)
        return self._arrows[move]

    def retreat_arrow(self, retreat: Retreat) -> Curve:
        target = self._known(retreat.target)
        end = complex(*self._geometry.places[target].unit)
        start, bend = self.positions[retreat.unit], self._bend(self._known(retreat.unit.place), target)
        # Passing under the attacker, the arrow would seem to be the attacker's.
        others = [(at, 2.0 * UNIT_RADIUS) for at in self.positions.values() if at not in (start, end)]
        curve = self._line(start, end, bend)
        if any(curves.distance(at, curve) < UNIT_RADIUS + 4 for at, _ in others):
            curve = curves.around(
                start, start + curves.direction(start, end) * 2 * UNIT_RADIUS, end, others, _DETOUR_BULGES
            )
        return curves.shortened(curve, UNIT_RADIUS - 4, UNIT_RADIUS + 1 if end in self.positions.values() else 8)

    def hold_support_line(self, place: str, holder: str) -> Curve:
        mutual = (province_of(holder), province_of(place)) in self._held
        bend = self._bend(self._occupied(place), self._occupied(holder))
        line = self._line(self.point(place), self.point(holder), bend, opposed=mutual)
        return curves.shortened(line, UNIT_RADIUS, UNIT_RADIUS + 6)

    def move_support_line(self, place: str, move: Move) -> Curve:
        """It meets the arrow behind its head, and behind the cross of a failed one."""
        arrow, start = self.arrow(move), self.point(place)
        knot = curves.point_at(arrow, max(0.25, 1 - 46 / curves.length(arrow)))
        bend = self._bend(self._occupied(place), self._occupied(move.target))
        return curves.shortened(self._line(start, knot, bend if abs(knot - start) > _LONG else None), UNIT_RADIUS, 0)

    def _find_arrow(self, move: Move) -> Curve:
        origin = self._occupied(move.origin)
        target = self._known(move.target) if coast_of(move.target) else self._occupied(move.target)
        start, end = self.point(origin), complex(*self._geometry.places[target].unit)
        if fleets := self._chain(move) if move.convoyed else []:
            curve = self._convoy_curve([origin, *fleets, target])
        else:
            opposed = self.ordered_move(target, origin) is not None
            curve = self._line(start, end, self._bend(origin, target), opposed)
        rivals = sum(province_of(target) == other for _, other in self._moves)
        gap = UNIT_RADIUS + 1 if end in self.positions.values() else 13 if rivals > 1 or move.failed else 0
        return curves.shortened(curve, UNIT_RADIUS - 4, gap)

    def _bend(self, first: str, second: str) -> Point | None:
        bend = self._geometry.bend(first, second)
        return complex(*bend) if bend else None

    def _line(self, start: Point, end: Point, bend: Point | None, opposed: bool = False) -> Curve:
        """A curve that avoids other units, centres and labels."""
        if start == end:
            return curves.through([start, start + 22 - 36j, start - 22 - 36j, start])
        bulges = _OPPOSED_BULGES if opposed else _CLOSE_BULGES if abs(end - start) < _CLOSE else _BULGES
        obstacles = [obstacle for obstacle in self._obstacles if obstacle[0] not in (start, end)]
        return curves.around(start, bend or (start + end) / 2, end, obstacles, bulges)

    def _convoy_curve(self, places: list[str]) -> Curve:
        """From the first place to the last, touching the ring of each fleet between on the inside of the turn."""
        stops = [self.point(place) for place in places]
        bends = [self._bend(a, b) for a, b in pairwise(places)]
        halfways = [
            (a + b + 2 * (bend or (a + b) / 2)) / 4 for (a, b), bend in zip(pairwise(stops), bends, strict=True)
        ]
        points = [stops[0]]
        for fleet, (before, after) in zip(stops[1:-1], pairwise(halfways), strict=True):
            inside = curves.direction(0, curves.direction(fleet, before) + curves.direction(fleet, after))
            points += [before, fleet + inside * (UNIT_RADIUS + 7)]
        return curves.through(_spaced([*points, halfways[-1], stops[-1]]))

    def _known(self, place: str) -> str:
        """The place, without a coast that its province does not have."""
        for name in (place, province_of(place)):
            if name in self._geometry.places:
                return name
        raise Refused(unknown("place", place, self._geometry.places))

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
            if len(chain) > 1 and self._borders(chain[-1], target):
                return chain[1:]
            reached = [fleet for fleet in unused if self._borders(chain[-1], fleet)]
            chains += [[*chain, fleet] for fleet in reached]
            unused = [fleet for fleet in unused if fleet not in reached]
        return []

    def _borders(self, place: str, other: str) -> bool:
        return province_of(other) in self.board.neighbours.get(province_of(place), ())


def _provinces(order: Move | Convoy) -> tuple[str, str]:
    return province_of(order.origin), province_of(order.target)


def _spaced(points: list[Point]) -> list[Point]:
    """Of stops and the points halfway between them, the stops and the halfway points of long legs."""
    return [
        point
        for index, point in enumerate(points)
        if index % 2 == 0 or abs(points[index + 1] - points[index - 1]) > _LONG
    ]
