"""A scene as SVG."""

from spielleiter.core.support.svg import document, element, placed, plain
from spielleiter.core.text import Language
from spielleiter.diplomacy.drawing import geometry, legend, palette
from spielleiter.diplomacy.drawing.pieces import draw_pieces
from spielleiter.diplomacy.drawing.scene import Scene
from spielleiter.diplomacy.drawing.terrain import draw_labels, draw_terrain
from spielleiter.diplomacy.model.board import Board, shipped_board


def draw(scene: Scene, language: Language, board: Board | None = None) -> str:
    """The scene as an SVG picture, for a file of its own or inline in a page. The default board is the standard one.

    Raises `Refused` for a power, place or centre that the board does not have.
    """
    board = board or shipped_board()
    shapes = geometry.load(board)
    top = legend.header_height(board)
    key_top = top + shapes.height
    height = key_top + legend.key_height(board, scene)
    # An inner `svg` cuts off what reaches beyond the map, and needs no id as a clip path would.
    board_map = element(
        "svg",
        draw_terrain(board, scene.owners),
        draw_pieces(board, scene),
        draw_labels(board, language),
        element("rect", width=shapes.width, height=shapes.height, fill="none", stroke=palette.INK, stroke_width=2),
        y=top,
        width=shapes.width,
        height=shapes.height,
        # Only provinces, units and labels take clicks.
        pointer_events="none",
    )
    return document(
        shapes.width,
        height,
        element("title", plain(scene.title)),
        element("rect", width=shapes.width, height=height, fill=palette.PAPER),
        legend.draw_header(board, scene, language),
        board_map,
        placed(key_top * 1j, legend.draw_key(board, scene, language)),
        role="img",
        lang=language,
        fill=palette.INK,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
