"""The learning curve: the win rate of the search's centre against each fixed rival, by games played."""

import itertools
import math
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.pictures import to_png
from spielleiter.core.support import svg
from spielleiter.core.support.charts import Axis
from spielleiter.core.support.files import prepare_to_write, write_atomically
from spielleiter.league.training.generation import Generation, Tally

# A point pools the latest generations until it has this many games, but reaches back a third of the way at most.
_POOLED_GAMES = 150
_NORMAL_95 = 1.96
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 800, 64, 770, 76, 376
_LEGEND_TOP, _LINE_HEIGHT = 446, 22
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_TEXT, _FAINT_TEXT, _TICK, _GRID = "#1f2933", "#616e7c", "#9aa5b1", "#e4e7eb"


class CurvePoint(Struct, frozen=True):
    # Played before this generation.
    games: int
    share: float
    low: float
    high: float


def curve_points(generations: Sequence[Generation]) -> dict[str, list[CurvePoint]]:
    """One line of points for each rival's label."""
    lines: dict[str, list[CurvePoint]] = {}
    tallies: dict[str, list[Tally]] = {}
    before = itertools.accumulate((generation.games for generation in generations), initial=0)
    for generation, games in zip(generations, before, strict=False):
        for label, tally in generation.tallies.items():
            tallies.setdefault(label, []).append(tally)
            lines.setdefault(label, []).append(_wilson_point(games, _pooled(tallies[label])))
    return lines


def _pooled(tallies: Sequence[Tally]) -> Tally:
    pool = Tally()
    for tally in reversed(tallies[-math.ceil(len(tallies) / 3) :]):
        pool += tally
        if pool.games >= _POOLED_GAMES:
            break
    return pool


def _wilson_point(games: int, tally: Tally) -> CurvePoint:
    """The win rate with Wilson's 95% interval."""
    share, extra = tally.wins / tally.games, _NORMAL_95**2 / tally.games
    middle = (share + extra / 2) / (1 + extra)
    half_width = math.sqrt(max(0, share * (1 - share)) * extra + extra**2 / 4) / (1 + extra)
    return CurvePoint(games, share, middle - half_width, middle + half_width)


def check_curve_path(path: Path, out: Path) -> None:
    if path.suffix.lower() not in (".svg", ".png"):
        raise BadSetting(f"the curve's name must end in .svg or .png, not {path.name}")
    if path.resolve() == out.resolve():
        raise Refused(f"{path} cannot hold both the bot and its curve")
    prepare_to_write(path)


def save_curve(title: str, generations: Sequence[Generation], path: Path) -> None:
    picture = draw_curve(title, generations)
    write_atomically(path, to_png(picture, 2 * _WIDTH) if path.suffix.lower() == ".png" else picture.encode())


def draw_curve(title: str, generations: Sequence[Generation]) -> str:
    lines = curve_points(generations)
    axis = Axis.around([0, *(line[-1].games for line in lines.values())], 7)
    subtitle = "Games won by the centre of the search: a moving mean with its 95% interval"
    parts = [
        svg.element("rect", width="100%", height="100%", fill="#fff"),
        svg.text(_shortened(title), complex(_LEFT, 32), font_size=18, font_weight="bold", fill=_TEXT),
        svg.text(subtitle, complex(_LEFT, 54), fill=_FAINT_TEXT),
        *_draw_axes(axis),
    ]
    legend = complex(_LEFT, _LEGEND_TOP)
    for (label, line), colour in zip(lines.items(), itertools.cycle(_COLOURS)):
        parts += [
            *_draw_line(line, axis, colour),
            svg.stroke(svg.polyline([legend - 4j, legend + 24 - 4j]), colour, 3),
        ]
        # Wrapped and not cut, since rivals' names may differ anywhere.
        for words in textwrap.wrap(f"against {label}: {line[-1].share:.0%}", 80):
            parts.append(svg.text(words, legend + 32, fill=_TEXT))
            legend += _LINE_HEIGHT * 1j
    return svg.document(_WIDTH, round(legend.imag), *parts, font_size=13)


def _draw_axes(axis: Axis) -> Iterator[str]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        left = _position(axis, 0, share)
        level = svg.polyline([left, _position(axis, axis.high, share)])
        yield svg.stroke(level, _TICK, 1, stroke_dasharray="5 4") if share == 0.5 else svg.stroke(level, _GRID, 1)
        yield svg.text(f"{share:.0%}", left - 8 + 4j, text_anchor="end", fill=_FAINT_TEXT)
    for games in axis.ticks:
        tick = _position(axis, games, 0)
        yield svg.stroke(svg.polyline([tick, tick + 5j]), _TICK, 1)
        yield svg.text(f"{games:,}", tick + 20j, text_anchor="middle", fill=_FAINT_TEXT)
    yield svg.text("games played", _position(axis, axis.high / 2, 0) + 42j, text_anchor="middle", fill=_FAINT_TEXT)


def _draw_line(line: Sequence[CurvePoint], axis: Axis, colour: str) -> Iterator[str]:
    lows = [_position(axis, point.games, point.low) for point in line]
    highs = [_position(axis, point.games, point.high) for point in reversed(line)]
    shares = [_position(axis, point.games, point.share) for point in line]
    yield svg.element("path", d=svg.polyline(lows + highs), fill=colour, opacity="0.13")
    if len(shares) > 1:
        yield svg.stroke(svg.polyline(shares), colour, 2.5, stroke_linejoin="round")
    yield svg.circle(shares[-1], 4, fill=colour)


def _position(axis: Axis, games: float, share: float) -> svg.Point:
    return complex(axis.place(games, _LEFT, _RIGHT), _BOTTOM - (_BOTTOM - _TOP) * share)


def _shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:25]}…{text[-34:]}"
