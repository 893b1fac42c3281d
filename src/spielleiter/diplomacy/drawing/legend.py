"""Draws what stands around the map: the title and the powers above it, the key to the symbols below."""

from collections import Counter

from spielleiter.core.support.svg import Point, circle, element, placed, stroke, text
from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.drawing import geometry, messages, palette, symbols
from spielleiter.diplomacy.drawing.palette import GREY
from spielleiter.diplomacy.drawing.scene import Scene
from spielleiter.diplomacy.model.board import Board

_TITLE_HEIGHT = 56
_POWER_HEIGHT = 36
_MARGIN = 20
_ROW_HEIGHT = 40
_COLUMN_WIDTH = 160
_NAME_SIZE = 17
_LONGEST_NAME = 24
_TITLE_SIZE = 28
_LONGEST_TITLE = 110


def header_height(board: Board) -> int:
    return _TITLE_HEIGHT + _POWER_HEIGHT * _rows(board, len(board.powers) + 1)


def draw_header(board: Board, scene: Scene, language: Language) -> str:
    """The title, and each power with the number of its centres."""
    title, width = _shortened(scene.title, _LONGEST_TITLE), geometry.load(board).width
    # Bold letters are seldom wider than three quarters of their size.
    size = min(_TITLE_SIZE, (width - 2 * _MARGIN) / (0.75 * max(len(title), 1)))
    parts = [text(title, _MARGIN + 38j, font_size=size, font_weight="bold")]
    counts = Counter(scene.owners.values())
    holders = [(board.power_title(power), colour, counts[power]) for power, colour in board.colours.items()]
    holders.append((messages.NEUTRAL, palette.WHITE, len(board.centres) - len(scene.owners)))
    for index, (name, colour, count) in enumerate(holders):
        words = _shortened(name[language], _LONGEST_NAME)
        size = _fitting_size(words, _NAME_SIZE)
        parts.append(
            placed(
                _cell(board, index, _POWER_HEIGHT) + 14 + 68j,
                circle(0, 14, fill=colour, stroke=palette.INK),
                text(str(count), 5.5j, fill=palette.contrast(colour), text_anchor="middle", font_weight="bold"),
                text(words, 22 + 6j, font_size=_NAME_SIZE if name is messages.NEUTRAL else size),
                font_size=15,
            )
        )
    return "".join(parts)


def key_height(board: Board, scene: Scene) -> int:
    return _rows(board, len(_entries(board, scene))) * _ROW_HEIGHT + 16


def draw_key(board: Board, scene: Scene, language: Language) -> str:
    parts = []
    for index, (symbol, meaning) in enumerate(_entries(board, scene)):
        at = _cell(board, index, _ROW_HEIGHT) + 17 + (8 + _ROW_HEIGHT / 2) * 1j
        words = meaning[language]
        parts += [placed(at, symbol, scale=0.75), text(words, at + 24 + 5j, font_size=_fitting_size(words, 14))]
    return element("g", *parts)


def _fitting_size(words: str, largest: float) -> float:
    """The font size at which words fit their column: letters are seldom wider, on average, than 0.56 of their size."""
    return min(largest, (_COLUMN_WIDTH - 40) / (0.56 * max(len(words), 1)))


def _shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"


def _columns(board: Board) -> int:
    return max(1, (geometry.load(board).width - 2 * _MARGIN) // _COLUMN_WIDTH)


def _rows(board: Board, entries: int) -> int:
    return -(-entries // _columns(board))


def _cell(board: Board, index: int, height: int) -> Point:
    row, column = divmod(index, _columns(board))
    return complex(_MARGIN + column * (geometry.load(board).width - 2 * _MARGIN) / _columns(board), row * height)


def _patch(colour: str) -> str:
    return element("rect", x=-16, y=-12, width=32, height=24, fill=colour, stroke=palette.BORDER)


def _schematic_entries(board: Board) -> list[tuple[str, Text]]:
    """Only for what this map has."""
    shapes, line = geometry.load(board), [-18 + 0j, 18 + 0j]
    if not shapes.made_from:
        return []
    entries = [(placed(0, symbols.home(GREY, 0), symbols.centre(None, 0), scale=1.3), messages.HOME)]
    if not board.file.picture:
        entries += [(_patch(palette.LAND), messages.COASTAL), (_patch(palette.INLAND), messages.INLAND)]
    for data, width, meaning in (
        (shapes.canals, symbols.RIVER_WIDTH, messages.RIVER),
        (shapes.straits, symbols.STRAIT_WIDTH, messages.STRAIT),
    ):
        if data:
            entries.append((_patch(palette.LAND) + symbols.waterway("M0-12V12", width), meaning))
    entries += [(symbols.link(line, units), messages.LINKS[units]) for units in sorted({k.units for k in shapes.links})]
    if any(link.one_way for link in shapes.links):
        entries.append((symbols.link(line, "both", one_way=True), messages.ONE_WAY))
    return entries


def _entries(board: Board, scene: Scene) -> list[tuple[str, Text]]:
    army, fleet = symbols.unit("army", GREY, 0), symbols.unit("fleet", GREY, 0)
    impassable = _patch(palette.IMPASSABLE)
    impassable += stroke("M-16 0l12-12M-16 12l24-24M-4 12l20-20M8 12l8-8", palette.HATCHING, 1.4)
    entries = [
        (army, messages.ARMY),
        (fleet, messages.FLEET),
        (placed(0, symbols.centre(None, 0), scale=1.3), messages.CENTRE),
        (impassable, messages.IMPASSABLE),
        *_schematic_entries(board),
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
