"""Where the lines and labels of the score chart go."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from spielleiter.core.text import Text
from spielleiter.table.model.table import Table

History = Sequence[tuple[Text, Mapping[str, float]]]
WIDTH, HEIGHT = 400, 230
LEFT, RIGHT, TOP, BOTTOM = 42, 392, 12, 200
_LETTER_WIDTH = 7
_LEVELS = 5
# Seats with equal scores are drawn side by side, within this many pixels.
_SPREAD = 7
_GOLDEN_ANGLE = 137.5


class Line(Struct, frozen=True):
    title: Text
    colour: str
    points: list[tuple[float, float]]


class Chart(Struct, frozen=True):
    lines: list[Line]
    # Each with its place on its axis.
    levels: list[tuple[float, float]]
    rounds: list[tuple[Text, float]]
    frame: tuple[int, int, int, int] = (WIDTH, HEIGHT, LEFT, RIGHT)


def colours(table: Table, history: History) -> dict[str, str]:
    """For every seat that there ever was."""
    seats = dict.fromkeys([*(seat for _, scores in history for seat in scores), *table.seat_names])
    return {
        seat: table.game.seat_colour(seat) or f"hsl({(35 + index * _GOLDEN_ANGLE) % 360:.0f} 62% 44%)"
        for index, seat in enumerate(seats)
    }


def levels(low: float, high: float) -> list[float]:
    """Round values that enclose the range and zero."""
    low, high = min(low, 0), max(high, 1)
    rough = max((high - low) / _LEVELS, 1)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)]


def chart(table: Table, history: History) -> Chart:
    values = [score for _, scores in history for score in scores.values()]
    marks, seats, last = (
        levels(min(values, default=0), max(values, default=0)),
        colours(table, history),
        len(history) - 1,
    )

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(last, 1), 1)

    def y(score: float, shift: float = 0) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (score - marks[0]) / (marks[-1] - marks[0]) + shift, 1)

    lines = []
    for place, (seat, colour) in enumerate(seats.items()):
        shift = _SPREAD * ((place + 0.5) / len(seats) - 0.5)
        if points := [
            (x(index), y(scores[seat], shift)) for index, (_, scores) in enumerate(history) if seat in scores
        ]:
            lines.append(Line(table.title(seat), colour, points))
    # The last label ends at the edge and so takes half the room of the one before it.
    room = 1.5 * _LETTER_WIDTH * (1 + max(len(title[table.language]) for title, _ in history))
    labelled = range(last, -1, -math.ceil(room / (x(1) - x(0))))
    return Chart(lines, [(mark, y(mark)) for mark in marks], [(history[index][0], x(index)) for index in labelled])
