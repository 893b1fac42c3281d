"""What units, centres and orders look like, on the board and in the legend."""

from cmath import rect
from collections.abc import Sequence
from math import pi, sin

from spielleiter.core.support.svg import Point, circle, element, placed, polyline, stroke
from spielleiter.diplomacy.drawing import curves
from spielleiter.diplomacy.drawing.curves import Curve
from spielleiter.diplomacy.drawing.palette import (
    BUILD,
    FAILURE,
    INK,
    LINKS,
    RETREAT,
    SEA,
    SEA_LABEL,
    SHORE,
    WHITE,
    contrast,
    mixed,
)
from spielleiter.diplomacy.drawing.sizes import CENTRE_RADIUS, UNIT_RADIUS

RING_RADIUS = UNIT_RADIUS + 3
RIVER_WIDTH = 2.2
STRAIT_WIDTH = 8

_STAR = "M0-5.8 1.4-1.9 5.5-1.8 2.2.7 3.4 4.7 0 2.3-3.4 4.7-2.2.7-5.5-1.8-1.4-1.9Z"
_CANNON = "M-9.5-1.5 9.5-9.5 11-6-7.5 3.5Q-11.5 2-9.5-1.5Z"
_SHIP = "M-18 1H-12V-5H-8.5L-7.5-14H-2.5L-2-5H1L2-14H7L7.5-5H11V0L18.5-2Q16 8 11 12H-13Q-17 8-18 1Z"


def unit(kind: str, colour: str, at: Point, scale: float = 1) -> str:
    """An army is a disc with a cannon, a fleet has the outline of a steamer."""
    detail = contrast(colour)
    if kind == "army":
        parts = [
            circle(0, 16.5, fill=WHITE),
            circle(0, 14.5, fill=colour, stroke=INK, stroke_width=1.3),
            element("path", d=_CANNON, fill=detail),
            stroke("M-1 4-9 8", detail, 2.4),
            circle(0.5 + 3.5j, 6.6, fill=colour),
            circle(0.5 + 3.5j, 4.6, fill=colour, stroke=detail, stroke_width=1.8),
            circle(0.5 + 3.5j, 1.5, fill=detail),
        ]
    else:
        parts = [
            stroke(_SHIP, WHITE, 4),
            element("path", d=_SHIP, fill=colour, stroke=INK, stroke_width=1.3),
            stroke("M-9 5.5h.1m5.9 0h.1m5.9 0h.1m5.9 0h.1", detail, 2.8),
        ]
    return placed(at, *parts, scale=scale)


def centre(colour: str | None, at: Point) -> str:
    """Filled with its owner's colour, or empty."""
    ring = circle(0, CENTRE_RADIUS, fill=colour or WHITE, stroke=INK, stroke_width=1.3)
    return placed(at, ring, element("path", d=_STAR, fill=contrast(colour or WHITE)))


def home(colour: str, at: Point) -> str:
    """A square in the power's colour, behind one of its home centres."""
    corners = [at + (CENTRE_RADIUS + 2.5) * corner for corner in (1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j)]
    return element("path", d=polyline(corners) + "Z", fill=colour, stroke=INK) + circle(at, 9.6, fill=WHITE)


def waterway(data: str, width: float, scale: float = 1) -> str:
    """Water along a border."""
    return stroke(data, SHORE, (width + 2.4) * scale, stroke_linecap="butt") + stroke(data, SEA, width * scale)


def link(curve: Curve, units: str, one_way: bool = False) -> str:
    """A thin line between two dots, or from a dot to an open arrowhead."""
    colour, tip, line = LINKS[units], curve[-1], polyline(curve)
    back = curves.direction(tip, curve[-2]) * 8
    if one_way:
        line += polyline([tip + back * (1 + 0.7j), tip, tip + back * (1 - 0.7j)])
    dots = [circle(at, 3.6, fill=WHITE, stroke=colour, stroke_width=2) for at in (curve[0], tip)[: 2 - one_way]]
    return stroke(line, WHITE, 3.8, stroke_opacity=0.7) + stroke(line, colour, 1.7) + "".join(dots)


def move(curve: Curve, colour: str, failed: bool = False, convoyed: bool = False, labels: Sequence[Point] = ()) -> str:
    """An arrow. A failed one is thin and pale, and crossed out."""
    width, head = (2.6, 12.0) if failed else (4.6, 16.0)
    head = min(head, 0.75 * curves.length(curve))
    shaft = curves.shortened(curve, 0, head - 1)
    back = curves.direction(curve[-1], shaft[-1]) * head
    barbs = polyline([curve[-1], curve[-1] + back * (1 + 0.45j), curve[-1] + back * (1 - 0.45j)]) + "Z"
    fill = mixed(colour, WHITE, 0.25) if failed else colour
    line = polyline(shaft)
    return "".join(
        [
            stroke(line, INK, width + 1.8),
            element("path", d=barbs, fill=fill, stroke=INK, stroke_width=1),
            stroke(line, fill, width),
            stroke(line, contrast(fill), width / 2, stroke_dasharray="0.1 6") if convoyed else "",
            _cross_on(shaft, 6, labels) if failed else "",
        ]
    )


def retreat(curve: Curve, failed: bool = False) -> str:
    return move(curve, RETREAT, failed)


def missing_move(curve: Curve) -> str:
    """A move that was supported or convoyed, but not ordered."""
    tip, back = curve[-1], curves.direction(curve[-1], curve[-2]) * 7
    barbs = polyline([tip + back * (1 + 0.6j), tip, tip + back * (1 - 0.6j)])
    return stroke(polyline(curve), INK, 1.3, stroke_dasharray="1 4") + stroke(barbs, INK, 1.3)


def support(
    curve: Curve, colour: str, failed: bool = False, of_hold: bool = False, labels: Sequence[Point] = ()
) -> str:
    """A dashed line that ends in a knot on a move's arrow, or in a bar at the back of a unit that holds."""
    end = curve[-1]
    if of_hold:
        across = curves.direction(curve[-2], end) * 8j
        ending = _edged(polyline([end - across, end + across]), colour, 3)
    else:
        ending = circle(end, 4.2, fill=WHITE, stroke=INK) + circle(end, 2.6, fill=colour)
    line = _edged(polyline(curve), colour, 2.6, stroke_dasharray="5 6.5")
    return line + ending + (_cross_on(curve, 0.6 * curves.length(curve), labels) if failed else "")


def hold(at: Point, colour: str, failed: bool = False) -> str:
    corners = [at + rect(RING_RADIUS + 1, (corner + 0.5) * pi / 4) for corner in range(8)]
    return _edged(polyline(corners) + "Z", colour, 1.8) + (cross(corners[6]) if failed else "")


def convoy(at: Point, failed: bool = False) -> str:
    """A ring of waves around the fleet."""
    angles = [step * pi / 30 for step in range(60)]
    waves = polyline(at + rect(RING_RADIUS + 2 + 1.7 * sin(10 * angle), angle) for angle in angles) + "Z"
    ring = element("path", d=waves, fill=WHITE, fill_opacity=0.6, stroke=SEA_LABEL, stroke_width=2)
    return ring + (cross(at + rect(RING_RADIUS + 3, -pi / 4)) if failed else "")


def dislodged(at: Point, scale: float = 1) -> str:
    return placed(at, circle(0, RING_RADIUS, fill=RETREAT, stroke=FAILURE, stroke_width=2), scale=scale)


def disband(at: Point, scale: float = 1) -> str:
    return cross(at, 12 * scale, 3.4)


def build(at: Point) -> str:
    badge = at + rect(RING_RADIUS, -pi / 4)
    return (
        circle(at, RING_RADIUS, fill="none", stroke=BUILD, stroke_width=2.6)
        + circle(badge, 7.5, fill=BUILD, stroke=WHITE, stroke_width=1.2)
        + placed(badge, stroke("M-4 0H4M0-4V4", WHITE, 2.2))
    )


def stand_off(at: Point) -> str:
    spikes = [at + rect(6 if corner % 2 else 12.5, corner * pi / 8) for corner in range(16)]
    return element("path", d=polyline(spikes) + "Z", fill=WHITE, stroke=FAILURE, stroke_width=2)


def cross(at: Point, size: float = 4.5, width: float = 2.4) -> str:
    strokes = "".join(polyline([at - arm, at + arm]) for arm in (size * (1 + 1j), size * (1 - 1j)))
    return stroke(strokes, WHITE, width + 2.4) + stroke(strokes, FAILURE, width)


def _cross_on(curve: Curve, from_end: float, labels: Sequence[Point]) -> str:
    """A cross on the curve, moved along it if a label would hide it."""
    room = curves.length(curve) - 8
    spots = [
        curves.shortened(curve, 0, from_end + shift)[-1]
        for shift in (0, 10, -10, 20, -20, 30, 40)
        if not shift or 0 < from_end + shift < room
    ]
    clear = (spot for spot in spots if all(abs((spot - at).real) > 21 or abs((spot - at).imag) > 12 for at in labels))
    return cross(next(clear, spots[0]))


def _edged(data: str, colour: str, width: float, **attributes: str) -> str:
    """A line with a dark edge, so that a light colour shows on a light ground."""
    return stroke(data, INK, width + 1.5, **attributes) + stroke(data, colour, width, **attributes)
