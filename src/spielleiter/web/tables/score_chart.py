"""The layout of the score chart; `templates/chart.html` draws it."""

import math
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from spielleiter.core.support.charts import Axis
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


class ScoreLine(Struct, frozen=True):
    title: Text
    colour: str
    points: list[tuple[float, float]]


class ScoreChart(Struct, frozen=True):
    lines: list[ScoreLine]
    # Each with its place on its axis.
    levels: list[tuple[float, float]]
    rounds: list[tuple[Text, float]]
    frame: tuple[int, int, int, int] = (WIDTH, HEIGHT, LEFT, RIGHT)


def colours(table: Table, history: History) -> dict[str, str]:
    """A colour for every seat, past or present."""
    seats = dict.fromkeys([*(seat for _, scores in history for seat in scores), *table.seat_names])
    return {
        seat: table.game.seat_colour(seat) or f"hsl({(35 + index * _GOLDEN_ANGLE) % 360:.0f} 62% 44%)"
        for index, seat in enumerate(seats)
    }


def score_axis(scores: Iterable[float]) -> Axis:
    """Encloses zero and every score, and ends at round values."""
    return Axis.around([0, 1, *scores], _LEVELS, round_ends=True)


def chart(table: Table, history: History) -> ScoreChart:
    axis = score_axis(score for _, scores in history for score in scores.values())
    seats, last = colours(table, history), len(history) - 1

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(last, 1), 1)

    def y(score: float, shift: float = 0) -> float:
        return round(axis.place(score, BOTTOM, TOP) + shift, 1)

    lines = []
    for place, (seat, colour) in enumerate(seats.items()):
        shift = _SPREAD * ((place + 0.5) / len(seats) - 0.5)
        if points := [
            (x(index), y(scores[seat], shift)) for index, (_, scores) in enumerate(history) if seat in scores
        ]:
            lines.append(ScoreLine(table.title(seat), colour, points))
    # The last label ends at the edge and so takes half the room of the one before it.
    room = 1.5 * _LETTER_WIDTH * (1 + max(len(title[table.language]) for title, _ in history))
    labelled = range(last, -1, -math.ceil(room / (x(1) - x(0))))
    return ScoreChart(
        lines, [(tick, y(tick)) for tick in axis.ticks], [(history[index][0], x(index)) for index in labelled]
    )
