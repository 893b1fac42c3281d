"""A scene as SVG."""

from spielleiter.core.pictures import FONT_FAMILY
from spielleiter.core.support.svg import element, placed, plain
from spielleiter.core.text import Language
from spielleiter.diplomacy.drawing import geometry, legend, palette
from spielleiter.diplomacy.drawing.pieces import draw_pieces
from spielleiter.diplomacy.drawing.scene import Scene
from spielleiter.diplomacy.drawing.terrain import draw_labels, draw_terrain


def draw(scene: Scene, language: Language) -> str:
    """The scene as an SVG picture, for a file of its own or inline in a page.

    Raises `Refused` for a power, place or centre that the board does not have.
    """
    board = geometry.load()
    key_top = legend.HEADER_HEIGHT + board.height
    height = key_top + legend.key_height(scene)
    # An inner `svg` cuts off what reaches beyond the map, and needs no id as a clip path would.
    board_map = element(
        "svg",
        draw_terrain(scene.owners),
        draw_pieces(scene),
        draw_labels(language),
        element("rect", width=board.width, height=board.height, fill="none", stroke=palette.INK, stroke_width=2),
        y=legend.HEADER_HEIGHT,
        width=board.width,
        height=board.height,
    )
    return element(
        "svg",
        element("title", plain(scene.title)),
        element("rect", width=board.width, height=height, fill=palette.PAPER),
        legend.draw_header(scene, language, board.width),
        board_map,
        placed(key_top * 1j, legend.draw_key(scene, language, board.width)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {board.width} {height}",
        width=board.width,
        height=height,
        role="img",
        lang=language,
        font_family=FONT_FAMILY,
        fill=palette.INK,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
