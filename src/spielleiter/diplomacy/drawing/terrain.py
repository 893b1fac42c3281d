"""Draws the map under the pieces: seas, provinces, centres and labels."""

from collections.abc import Mapping

from spielleiter.core.errors import Refused, unknown
from spielleiter.core.support.svg import element, placed, stroke, text
from spielleiter.core.text import Language
from spielleiter.diplomacy.drawing import geometry, messages, palette, symbols
from spielleiter.diplomacy.drawing.geometry import COAST_FONT_SIZE, GRID, LABEL_FONT_SIZE
from spielleiter.diplomacy.drawing.layout import colour_of
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import coast_of


def draw_terrain(board: Board, owners: Mapping[str, str]) -> str:
    shapes = geometry.load(board)
    for code in owners.keys() - shapes.centres.keys():
        raise Refused(unknown("supply centre", code, shapes.centres))
    colours = {code: colour_of(board, power) for code, power in owners.items()}
    provinces = [
        element(
            "path", d=outline, fill=palette.tint(colours[code]) if code in colours else palette.LAND, data_land=code
        )
        for code, outline in shapes.outlines.items()
    ]
    ground = placed(
        0,
        element("path", d=shapes.shallows, fill=palette.SHALLOWS),
        stroke(shapes.sea_borders, palette.SEA_BORDER, 1.3 / GRID, data_part="sea-borders"),
        element("path", d=shapes.impassable, fill=palette.IMPASSABLE, data_part="impassable"),
        stroke(shapes.hatching, palette.HATCHING, 1 / GRID),
        element("g", *provinces, stroke=palette.BORDER, stroke_width=1 / GRID),
        stroke(shapes.country_borders, palette.COUNTRY_BORDER, 2 / GRID),
        stroke(shapes.canals, palette.SHORE, 4 / GRID),
        stroke(shapes.shore, palette.SHORE, 1.1 / GRID),
        stroke(shapes.canals, palette.SHALLOWS, 2.2 / GRID),
        stroke(shapes.crossings, palette.INK, 5.5 / GRID),
        stroke(shapes.crossings, palette.LAND, 3.5 / GRID),
        scale=GRID,
        fill_rule="evenodd",
    )
    centres = [symbols.centre(colours.get(code), complex(*at)) for code, at in shapes.centres.items()]
    return element("rect", width=shapes.width, height=shapes.height, fill=palette.SEA) + ground + "".join(centres)


def draw_labels(board: Board, language: Language) -> str:
    """They lie above the arrows, each on a pale rim that keeps it legible."""
    shapes = geometry.load(board)
    land: list[str] = []
    seas: list[str] = []
    coasts: list[str] = []
    for name, place in shapes.places.items():
        if coast := coast_of(name):
            coasts.append(text(messages.COASTS[coast][language], complex(*place.label) + 0.3j * COAST_FONT_SIZE))
        else:
            (land if name in shapes.outlines else seas).append(
                text(name, complex(*place.label) + 0.36j * LABEL_FONT_SIZE)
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
        data_part="labels",
    )
