"""Draws the map under the pieces: seas, provinces, centres and labels."""

from collections.abc import Mapping

from spielleiter.core.errors import Refused, unknown
from spielleiter.core.support.svg import element, placed, stroke, text
from spielleiter.core.text import Language
from spielleiter.diplomacy.drawing import curves, geometry, messages, palette, symbols
from spielleiter.diplomacy.drawing.layout import colour_of
from spielleiter.diplomacy.drawing.sizes import COAST_FONT_SIZE, GRID, LABEL_FONT_SIZE
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.geometry import Geometry
from spielleiter.diplomacy.model.places import coast_of, province_of

_HATCHING_GAP = 12


def draw_terrain(board: Board, owners: Mapping[str, str]) -> str:
    shapes = geometry.load(board)
    for code in owners.keys() - shapes.centres.keys():
        raise Refused(unknown("supply centre", code, shapes.centres))
    colours = {code: colour_of(board, power) for code, power in owners.items()}
    fills = {
        code: palette.INLAND if shapes.made_from and province.type == "inland" else palette.LAND
        for code, province in board.provinces.items()
        if province.type != "sea"
    } | {code: palette.tint(colour) for code, colour in colours.items()}
    parts = [_schematic_ground(board, shapes, fills) if shapes.made_from else _drawn_ground(shapes, fills)]
    for link in shapes.links:
        start, control, end = (complex(*point) for point in link.curve)
        parts.append(symbols.link(curves.bent(start, control, end), link.units, link.one_way))
    for code, at in shapes.centres.items():
        if shapes.made_from and (home := board.provinces[province_of(code)].home):
            parts.append(symbols.home(board.colours[home], complex(*at)))
        parts.append(symbols.centre(colours.get(code), complex(*at)))
    return "".join(parts)


def _drawn_ground(shapes: Geometry, fills: Mapping[str, str]) -> str:
    return element("rect", width=shapes.width, height=shapes.height, fill=palette.SEA) + placed(
        0,
        _seas(shapes, fills, "none"),
        element("path", d=shapes.shallows, fill=palette.SHALLOWS),
        stroke(shapes.sea_borders, palette.SEA_BORDER, 1.3 / GRID, data_part="sea-borders"),
        # It takes clicks, which would otherwise reach the sea under it.
        element("path", d=shapes.impassable, fill=palette.IMPASSABLE, data_part="impassable", pointer_events="fill"),
        stroke(shapes.hatching, palette.HATCHING, 1 / GRID),
        _land(shapes, fills),
        stroke(shapes.country_borders, palette.COUNTRY_BORDER, 2 / GRID),
        stroke(shapes.canals, palette.SHORE, 4 / GRID),
        stroke(shapes.shore, palette.SHORE, 1.1 / GRID),
        stroke(shapes.canals, palette.SHALLOWS, 2.2 / GRID),
        stroke(shapes.crossings, palette.INK, 5.5 / GRID),
        stroke(shapes.crossings, palette.LAND, 3.5 / GRID),
        scale=GRID,
        fill_rule="evenodd",
    )


def _schematic_ground(board: Board, shapes: Geometry, fills: Mapping[str, str]) -> str:
    """The regions, on hatching that shows in the gaps, or pale over the author's picture."""
    width, height, picture = shapes.width, shapes.height, board.file.picture
    if picture:
        behind = element("image", href=picture, width=width, height=height, preserveAspectRatio="none")
    else:
        hatching = "".join(f"M{x} 0l-{height} {height}" for x in range(0, width + height, _HATCHING_GAP))
        behind = element("rect", width=width, height=height, fill=palette.IMPASSABLE)
        behind += stroke(hatching, palette.HATCHING, 0.6)
    return behind + placed(
        0,
        _seas(shapes, fills, palette.SEA, stroke=palette.SEA_BORDER, stroke_width=1.3 / GRID),
        "" if picture else stroke(shapes.shore, palette.WHITE, 11 / GRID, stroke_linecap="butt", stroke_opacity=0.3),
        _land(shapes, fills),
        stroke(shapes.shore, palette.SHORE, 1.6 / GRID),
        # Heavy, so that even a very narrow gap is not taken for a border.
        "" if picture else stroke(shapes.impassable, palette.COUNTRY_BORDER, 3 / GRID),
        symbols.waterway(shapes.canals, symbols.RIVER_WIDTH, 1 / GRID),
        symbols.waterway(shapes.straits, symbols.STRAIT_WIDTH, 1 / GRID),
        scale=GRID,
        fill_rule="evenodd",
        opacity=0.3 if picture else 1,
    )


def _seas(shapes: Geometry, fills: Mapping[str, str], water: str, **attributes: str | float) -> str:
    paths = [element("path", d=d, fill=fills.get(code, water), data_province=code) for code, d in shapes.seas.items()]
    return element("g", *paths, pointer_events="fill", **attributes)


def _land(shapes: Geometry, fills: Mapping[str, str]) -> str:
    paths = [element("path", d=d, fill=fills[code], data_province=code) for code, d in shapes.outlines.items()]
    return element("g", *paths, stroke=palette.BORDER, stroke_width=1 / GRID, pointer_events="fill", data_part="land")


def draw_labels(board: Board, language: Language) -> str:
    """They lie above the arrows, each on a pale rim that keeps it legible."""
    shapes = geometry.load(board)
    land: list[str] = []
    seas: list[str] = []
    coasts: list[str] = []
    for name, place in shapes.places.items():
        at, code = complex(*place.label), province_of(name)
        if coast := coast_of(name):
            words = messages.COASTS[coast][language]
            coasts.append(text(words, at + 0.3j * COAST_FONT_SIZE, data_province=code, data_coast=coast))
        else:
            (land if name in shapes.outlines else seas).append(
                text(name, at + 0.36j * LABEL_FONT_SIZE, data_province=code)
            )
    return element(
        "g",
        element("g", *land, fill=palette.INK, stroke=palette.PAPER),
        element("g", *seas, fill=palette.SEA_LABEL, stroke=palette.SHALLOWS),
        element("g", *coasts, fill=palette.SEA_LABEL, stroke=palette.SHALLOWS, font_size=COAST_FONT_SIZE),
        font_size=LABEL_FONT_SIZE,
        font_weight="bold",
        text_anchor="middle",
        stroke_width=3.2,
        stroke_opacity=0.9,
        paint_order="stroke",
        pointer_events="fill",
        data_part="labels",
    )
