"""Draws what stands around the map: the title and the powers above it, the key to the symbols below."""

from collections import Counter

from spielleiter.core.support.svg import circle, element, placed, stroke, text
from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.drawing import messages, palette, symbols
from spielleiter.diplomacy.drawing.palette import GREY
from spielleiter.diplomacy.drawing.scene import Scene
from spielleiter.diplomacy.model.board import Board

HEADER_HEIGHT = 92
_MARGIN = 20
_ROW_HEIGHT = 40
_COLUMNS = 8
_TITLE_SIZE = 28
_LONGEST_TITLE = 110


def draw_header(board: Board, scene: Scene, language: Language, width: int) -> str:
    """The title, and each power with the number of its centres."""
    title = scene.title if len(scene.title) <= _LONGEST_TITLE else scene.title[: _LONGEST_TITLE - 1] + "…"
    # Bold letters are seldom wider than three quarters of their size.
    size = min(_TITLE_SIZE, (width - 2 * _MARGIN) / (0.75 * max(len(title), 1)))
    parts = [text(title, _MARGIN + 38j, font_size=size, font_weight="bold")]
    counts = Counter(scene.owners.values())
    holders = [(board.power_title(power), colour, counts[power]) for power, colour in board.colours.items()]
    holders.append((messages.NEUTRAL, palette.WHITE, len(board.centres) - len(scene.owners)))
    for index, (name, colour, count) in enumerate(holders):
        parts.append(
            placed(
                _column(index, width) + 14 + 68j,
                circle(0, 14, fill=colour, stroke=palette.INK),
                text(str(count), 5.5j, fill=palette.contrast(colour), text_anchor="middle", font_weight="bold"),
                text(name[language], 22 + 6j, font_size=17),
                font_size=15,
            )
        )
    return "".join(parts)


def key_height(scene: Scene) -> int:
    return -(-len(_entries(scene)) // _COLUMNS) * _ROW_HEIGHT + 16


def draw_key(scene: Scene, language: Language, width: int) -> str:
    parts = []
    for index, (symbol, meaning) in enumerate(_entries(scene)):
        row, column = divmod(index, _COLUMNS)
        at = _column(column, width) + 17 + (8 + (row + 0.5) * _ROW_HEIGHT) * 1j
        parts += [placed(at, symbol, scale=0.75), text(meaning[language], at + 24 + 5j)]
    return element("g", *parts, font_size=14)


def _column(index: int, width: int) -> float:
    return _MARGIN + index * (width - 2 * _MARGIN) / _COLUMNS


def _entries(scene: Scene) -> list[tuple[str, Text]]:
    army, fleet = symbols.unit("army", GREY, 0), symbols.unit("fleet", GREY, 0)
    impassable = element("rect", x=-16, y=-12, width=32, height=24, fill=palette.IMPASSABLE, stroke=palette.BORDER)
    impassable += stroke("M-16 0l12-12M-16 12l24-24M-4 12l20-20M8 12l8-8", palette.HATCHING, 1.4)
    entries = [
        (army, messages.ARMY),
        (fleet, messages.FLEET),
        (placed(0, symbols.centre(None, 0), scale=1.3), messages.CENTRE),
        (impassable, messages.IMPASSABLE),
    ]
    if not scene.marks:
        return entries
    line = [-21 + 0j, 21 + 0j]
    return [
        *entries,
        (symbols.move(line, GREY), messages.MOVE),
        (symbols.move(line, GREY, failed=True), messages.FAILED),
        (symbols.stand_off(0), messages.STAND_OFF),
        (symbols.hold(0, GREY) + army, messages.HOLD),
        (symbols.convoy(0) + fleet, messages.CONVOY),
        (symbols.dislodged(0) + army, messages.DISLODGED),
        (symbols.retreat(line), messages.RETREAT),
        (army + symbols.disband(0), messages.DISBAND),
        (army + symbols.build(0), messages.BUILD),
        (symbols.missing_move(line), messages.MISSING_MOVE),
        (symbols.support(line, GREY), messages.MOVE_SUPPORT),
        (symbols.support(line, GREY, of_hold=True), messages.HOLD_SUPPORT),
    ]
