"""The learning curve: how often the centre of the search beats each fixed rival, as the games go by."""

import itertools
import math
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import BadSetting, Refused, printable
from spielleiter.core.pictures import FONT_FAMILY, to_png
from spielleiter.core.support.files import prepare_to_write, write_atomically
from spielleiter.league.training.generation import Generation, Tally

# A point pools the latest generations until it has this many games, but reaches back a third of the way at most.
_POOLED_GAMES = 150
_NORMAL_95 = 1.96
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 800, 64, 770, 76, 376
_LEGEND_TOP, _LINE_HEIGHT = 446, 22
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_INK, _FAINT = "#1f2933", "#616e7c"


class Reading(Struct, frozen=True):
    # Played before this generation.
    games: int
    share: float
    low: float
    high: float


def readings(generations: Sequence[Generation]) -> dict[str, list[Reading]]:
    """By the rival's label."""
    lines: dict[str, list[Reading]] = {}
    tallies: dict[str, list[Tally]] = {}
    before = itertools.accumulate((generation.games for generation in generations), initial=0)
    for generation, games in zip(generations, before, strict=False):
        for label, tally in generation.tallies.items():
            tallies.setdefault(label, []).append(tally)
            lines.setdefault(label, []).append(_reading(games, _pooled(tallies[label])))
    return lines


def _pooled(tallies: Sequence[Tally]) -> Tally:
    pool = Tally()
    for tally in reversed(tallies[-math.ceil(len(tallies) / 3) :]):
        pool += tally
        if pool.games >= _POOLED_GAMES:
            break
    return pool


def _reading(games: int, tally: Tally) -> Reading:
    """With Wilson's interval."""
    share, extra = tally.wins / tally.games, _NORMAL_95**2 / tally.games
    middle = (share + extra / 2) / (1 + extra)
    reach = math.sqrt(max(0, share * (1 - share)) * extra + extra**2 / 4) / (1 + extra)
    return Reading(games, share, middle - reach, middle + reach)


def check_curve_path(path: Path, out: Path) -> None:
    if path.suffix.lower() not in (".svg", ".png"):
        raise BadSetting(f"the curve's name must end in .svg or .png, not {path.name}")
    if path.resolve() == out.resolve():
        raise Refused(f"{path} cannot hold both the bot and its curve")
    prepare_to_write(path)


def save_curve(title: str, generations: Sequence[Generation], path: Path) -> None:
    svg = draw_curve(title, generations)
    write_atomically(path, to_png(svg, 2 * _WIDTH) if path.suffix.lower() == ".png" else svg.encode())


def draw_curve(title: str, generations: Sequence[Generation]) -> str:
    lines = readings(generations)
    most = max([1, *(line[-1].games for line in lines.values())])
    height = _LEGEND_TOP + _LINE_HEIGHT * len(lines)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" height="{height}" '
        f'font-family="{FONT_FAMILY}" font-size="13"><rect width="100%" height="100%" fill="#fff"/>',
        _text(_LEFT, 32, _shortened(title), f'font-size="18" font-weight="bold" fill="{_INK}"'),
        _text(_LEFT, 54, "Games won by the centre of the search: a moving mean with its 95% interval"),
        *_axes(most),
    ]
    for place, ((label, line), colour) in enumerate(zip(lines.items(), itertools.cycle(_COLOURS))):
        y = _LEGEND_TOP + _LINE_HEIGHT * place
        parts += [
            *_line(line, most, colour),
            f'<path d="M{_LEFT} {y - 4}h24" stroke="{colour}" stroke-width="3"/>',
            _text(_LEFT + 32, y, f"against {_shortened(label)}: {line[-1].share:.0%}", f'fill="{_INK}"'),
        ]
    return "\n".join([*parts, "</svg>\n"])


def _axes(most: int) -> Iterator[str]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        stroke = 'stroke="#9aa5b1" stroke-dasharray="5 4"' if share == 0.5 else 'stroke="#e4e7eb"'
        yield f'<path d="M{_LEFT} {_y(share)}H{_RIGHT}" {stroke}/>'
        yield _text(_LEFT - 8, _y(share) + 4, f"{share:.0%}", f'text-anchor="end" fill="{_FAINT}"')
    step = next(
        digit * 10**power for power in itertools.count() for digit in (1, 2, 5) if most <= 7 * digit * 10**power
    )
    centred = f'text-anchor="middle" fill="{_FAINT}"'
    for games in range(0, most + 1, step):
        yield f'<path d="M{_x(games, most)} {_BOTTOM}v5" stroke="#9aa5b1"/>'
        yield _text(_x(games, most), _BOTTOM + 20, f"{games:,}", centred)
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 42, "games played", centred)


def _line(line: Sequence[Reading], most: int, colour: str) -> Iterator[str]:
    lows = [f"{_x(reading.games, most)},{_y(reading.low)}" for reading in line]
    highs = [f"{_x(reading.games, most)},{_y(reading.high)}" for reading in reversed(line)]
    shares = " ".join(f"{_x(reading.games, most)},{_y(reading.share)}" for reading in line)
    yield f'<polygon points="{" ".join(lows + highs)}" fill="{colour}" opacity="0.13"/>'
    yield f'<polyline points="{shares}" fill="none" stroke="{colour}" stroke-width="2.5" stroke-linejoin="round"/>'
    yield f'<circle cx="{_x(line[-1].games, most)}" cy="{_y(line[-1].share)}" r="4" fill="{colour}"/>'


def _x(games: int, most: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * games / most, 1)


def _y(share: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def _shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:25]}…{text[-34:]}"


def _text(x: float, y: float, text: str, style: str = f'fill="{_FAINT}"') -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(printable(text))}</text>'
