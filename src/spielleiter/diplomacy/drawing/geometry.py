"""A board's shapes and points, in pixels. `scripts/draw_board` makes them for the standard board."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from spielleiter.core.errors import Refused, quoted
from spielleiter.diplomacy.model.board import SHIPPED_BOARDS, Board
from spielleiter.diplomacy.model.places import coast_of

# Path data counts in steps of this many pixels, which keeps its numbers whole and short.
GRID = 0.25
UNIT_RADIUS = 17
CENTRE_RADIUS = 8
LABEL_FONT_SIZE = 14
COAST_FONT_SIZE = 12

Pixel = tuple[int, int]


class PlacePoints(Struct, frozen=True):
    unit: Pixel
    # For a dislodged unit, while another stands in its place.
    aside: Pixel
    label: Pixel


class Geometry(Struct, frozen=True):
    width: int
    height: int
    # SVG path data.
    shallows: str
    shore: str
    impassable: str
    hatching: str
    sea_borders: str
    country_borders: str
    canals: str
    crossings: str
    # Of the land provinces. A sea is what the shore and the sea borders enclose.
    outlines: dict[str, str]
    centres: dict[str, Pixel]
    places: dict[str, PlacePoints]
    # For two places that touch, in alphabetical order (`BUR MUN`): the control point of the arrow between them.
    bends: dict[str, Pixel]

    def bend(self, first: str, second: str) -> Pixel | None:
        return self.bends.get(" ".join(sorted((first, second))))


def load(board: Board) -> Geometry:
    if not isinstance(board.file.geometry, str):
        raise Refused(f"the board {quoted(board.file.title)} has no map")
    return _read(SHIPPED_BOARDS / board.file.geometry)


@cache
def _read(file: Path) -> Geometry:
    return msgspec.json.decode(file.read_bytes(), type=Geometry)


def label_size(place: str) -> tuple[float, float]:
    """The room that is kept free for the label of a province or a coast."""
    if coast_of(place):
        return 1.6 * COAST_FONT_SIZE, COAST_FONT_SIZE
    widths = {"I": 0.35, "M": 0.95, "W": 1.05}
    return LABEL_FONT_SIZE * sum(widths.get(letter, 0.74) for letter in place), LABEL_FONT_SIZE - 1
