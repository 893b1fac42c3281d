"""Draws a scene's units and marks."""

from collections.abc import Iterator
from enum import IntEnum
from typing import assert_never

from spielleiter.core.support.svg import element
from spielleiter.diplomacy.drawing import symbols
from spielleiter.diplomacy.drawing.layout import SceneLayout, colour_of
from spielleiter.diplomacy.drawing.scene import (
    Build,
    Convoy,
    Disband,
    Dislodged,
    Hold,
    Mark,
    Move,
    Retreat,
    Scene,
    StandOff,
    Support,
    Unit,
)
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import province_of

_ASIDE_SCALE = 0.8


class _Layer(IntEnum):
    GROUND = 0
    FAILED_MOVES = 1
    MOVES = 2
    SUPPORTS = 3
    RINGS = 4
    UNITS = 5
    BADGES = 6


_Drawn = Iterator[tuple[_Layer, str]]


def draw_pieces(board: Board, scene: Scene) -> str:
    layout = SceneLayout(board, scene)
    drawn = [part for mark in scene.marks for part in _mark(mark, layout)]
    for unit, at in layout.positions.items():
        symbol = symbols.unit(unit.kind, colour_of(board, unit.power), at, _scale(unit, layout))
        name, code = f"{unit.power} {unit.kind} {unit.place}", province_of(unit.place)
        drawn.append((_Layer.UNITS, element("g", symbol, data_unit=name, data_province=code, pointer_events="fill")))
    # Two marks may ask for the same ring or the same missing move.
    return "".join(svg for _, svg in sorted(set(drawn)))


def _mark(mark: Mark, layout: SceneLayout) -> _Drawn:
    match mark:
        case Move():
            colour = layout.colour(mark.origin)
            arrow = symbols.move(layout.arrow(mark), colour, mark.failed, mark.convoyed, layout.labels)
            yield _Layer.FAILED_MOVES if mark.failed else _Layer.MOVES, arrow
        case Hold():
            yield _Layer.RINGS, symbols.hold(layout.point(mark.place), layout.colour(mark.place), mark.failed)
        case Support():
            yield from _support(mark, layout)
        case Convoy():
            yield _Layer.GROUND, symbols.convoy(layout.point(mark.place), mark.failed)
            if not layout.ordered_move(mark.origin, mark.target):
                yield _Layer.MOVES, symbols.missing_move(layout.arrow(Move(mark.origin, mark.target, convoyed=True)))
        case Dislodged() | Retreat():
            yield _Layer.RINGS, symbols.dislodged(layout.positions[mark.unit], _scale(mark.unit, layout))
            if isinstance(mark, Retreat):
                yield _Layer.SUPPORTS, symbols.retreat(layout.retreat_arrow(mark), mark.failed)
        case Disband():
            yield _Layer.BADGES, symbols.disband(layout.positions[mark.unit], _scale(mark.unit, layout))
        case Build():
            yield _Layer.BADGES, symbols.build(layout.positions[mark.unit])
        case StandOff():
            yield _Layer.GROUND, symbols.stand_off(layout.free_point(mark.place))
        case _:
            assert_never(mark)


def _support(support: Support, layout: SceneLayout) -> _Drawn:
    if support.target is None:
        line = layout.hold_support_line(support.place, support.origin)
    else:
        move = layout.ordered_move(support.origin, support.target)
        if not move:
            move = Move(support.origin, support.target)
            yield _Layer.MOVES, symbols.missing_move(layout.arrow(move))
        line = layout.move_support_line(support.place, move)
    colour = layout.colour(support.place)
    yield _Layer.SUPPORTS, symbols.support(line, colour, support.failed, support.target is None, layout.labels)


def _scale(unit: Unit, layout: SceneLayout) -> float:
    return _ASIDE_SCALE if layout.is_aside(unit) else 1
