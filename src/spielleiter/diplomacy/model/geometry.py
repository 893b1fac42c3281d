"""A board's map as it is stored: shapes and points, in pixels. Decoding checks every number and every path."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LARGEST_MAP = 6000

Coordinate = Annotated[int, Meta(ge=-LARGEST_MAP, le=2 * LARGEST_MAP)]
Pixel = tuple[Coordinate, Coordinate]
Extent = Annotated[int, Meta(ge=1, le=LARGEST_MAP)]
# SVG path data of straight lines.
PathData = Annotated[str, Meta(pattern=r"\A[Mlz0-9 -]*\Z", max_length=500_000)]


class PlacePoints(Struct, frozen=True):
    unit: Pixel
    # For a dislodged unit, while another stands in its place.
    aside: Pixel
    label: Pixel


class Link(Struct, frozen=True):
    """A line for a border that the shapes do not show, or that leads one way only."""

    origin: str
    target: str
    # Start, control point and end.
    curve: tuple[Pixel, Pixel, Pixel]
    units: Literal["army", "fleet", "both"]
    one_way: bool


class Geometry(Struct, frozen=True, omit_defaults=True):
    width: Extent
    height: Extent
    # The shapes of the land provinces, and of the seas. A sea's may reach under the land.
    outlines: dict[str, PathData]
    seas: dict[str, PathData]
    centres: dict[str, Pixel]
    places: dict[str, PlacePoints]
    # For two places that touch, in alphabetical order (`BUR MUN`): the control point of the arrow between them.
    bends: dict[str, Pixel] = {}
    links: Annotated[list[Link], Meta(max_length=20_000)] = []
    shallows: PathData = ""
    shore: PathData = ""
    impassable: PathData = ""
    hatching: PathData = ""
    sea_borders: PathData = ""
    country_borders: PathData = ""
    canals: PathData = ""
    crossings: PathData = ""
    # Borders between land provinces that only fleets can cross.
    straits: PathData = ""
    # Of a schematic map: a digest of the borders and points that it was made from. After an edit it is made anew.
    made_from: str = ""

    def bend(self, first: str, second: str) -> Pixel | None:
        return self.bends.get(" ".join(sorted((first, second))))
