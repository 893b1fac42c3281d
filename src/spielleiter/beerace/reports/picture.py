"""The track and the line, as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from msgspec import Struct

from spielleiter.beerace.judge.round import Round
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import State, goal, round_number
from spielleiter.beerace.notation.orders import Orders, read_orders
from spielleiter.beerace.reports import messages as words
from spielleiter.core.pictures import FONT_FAMILY
from spielleiter.core.postal import Picture
from spielleiter.core.text import Language, Text

_INK, _MUTED, _GRID = "#2b2419", "#6b6252", "#e6dfcf"
_HONEY, _TRAIL, _RED, _GREEN, _BLUE = "#f5b82e", "#f9dc8c", "#b3372b", "#2a7544", "#2f5f9e"
_MARGIN, _TOP, _CELL, _LANE = 16, 66, 26, 36
_NARROWEST_LABEL, _WIDEST_LABEL, _NARROWEST_PICTURE = 80, 230, 720


class Lane(Struct, frozen=True, kw_only=True):
    swarm: str
    owner: str
    field: int
    came_from: int | None = None
    failed: int | None = None
    pending: int | None = None
    won: bool = False
    waiting: bool = False
    draft: str = ""


def round_picture(resolved: Round, language: Language) -> Picture:
    lanes = []
    for swarm in resolved.standings():
        count, field = resolved.counts.get(swarm), resolved.fields[swarm]
        lanes.append(
            Lane(
                swarm=swarm,
                owner=resolved.owners[swarm],
                field=field,
                came_from=field - count.distance if count and count.flies else None,
                failed=count.distance if count and not count.flies else None,
                pending=None if resolved.ends_race else resolved.new_orders[swarm].distance,
                won=swarm in resolved.winners,
            )
        )
    title = words.PICTURE_AFTER.format(number=round_number(resolved.rules, resolved.before))[language]
    step = 0 if resolved.ends_race else resolved.rules.line_step
    return _Drawing(resolved.rules.fields, lanes, resolved.goal, step, language).picture(title)


def standing_picture(rules: Rules, state: State, language: Language, draft: Mapping[str, str]) -> Picture:
    lanes = []
    for player in state.players:
        orders = read_orders(rules, state, state.names(), player, draft[player]) if player in draft else Orders()
        for swarm in state.enterable(player) or state.racing_swarms(player):
            racer, move = state.racing.get(swarm), orders.moves.get(swarm)
            distance = move if isinstance(move, int) else words.CONDITIONAL
            lanes.append(
                Lane(
                    swarm=swarm,
                    owner=player,
                    field=racer.field if racer else rules.start_field,
                    pending=racer.order if racer else None,
                    waiting=racer is None and swarm not in orders.entries,
                    draft="" if move is None else words.DRAFT.format(distance=distance)[language],
                )
            )
    lanes.sort(key=lambda lane: -lane.field)
    title = words.PICTURE_BEFORE.format(number=round_number(rules, state))[language]
    return _Drawing(rules.fields, lanes, goal(rules, state), rules.line_step, language).picture(title)


def _text_width(text: str, size: float) -> float:
    """A generous guess, since the font is the reader's."""
    return size * sum(
        0.33
        if letter in "iljtfrI .,'-"
        else 1
        if letter in "mwMW" or letter > "\u1fff"
        else 0.72
        if letter.isupper()
        else 0.6
        for letter in text
    )


def _shortened(text: str, size: float, room: float) -> str:
    """The middle goes, since similar names differ at their ends."""
    shown, keep = text, len(text)
    while _text_width(shown, size) > room:
        keep -= 1
        shown = f"{text[: keep - keep // 3].rstrip()}…{text[len(text) - keep // 3 :].lstrip()}"
    return shown


def _text(x: float, y: float, content: object, size: float, colour: str = _INK, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{colour}"{extra}>{escape(str(content))}</text>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'


def _stroke(path: str, colour: str, width: float, dashes: str = "", round_ends: bool = True) -> str:
    look = (f' stroke-dasharray="{dashes}"' if dashes else "") + (' stroke-linecap="round"' if round_ends else "")
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{look}/>'


def _comb(x: float, y: float, fill: str, outline: str) -> str:
    path = f"M{x:g} {y - 13:g}l11.5 6.5v13l-11.5 6.5l-11.5 -6.5v-13z"
    return f'<path d="{path}" fill="{fill}" stroke="{outline}" stroke-width="1.5" stroke-linejoin="round"/>'


def _trail(start: float, end: float, y: float) -> str:
    return _stroke(f"M{start:g} {y:g}H{end:g}", _TRAIL, 10)


def _cross(x: float, y: float) -> str:
    return _stroke(f"M{x - 4:g} {y - 4:g}l8 8m0 -8l-8 8", _RED, 2)


def _arrow(start: float, end: float, y: float) -> str:
    return _stroke(f"M{start:g} {y:g}H{end:g}m-6 -5l6 5l-6 5", _BLUE, 2)


def _chequered(x: float, top: float, height: float) -> str:
    return _box(x - 4, top, 8, height, "#fff") + "".join(
        _stroke(f"M{x + side:g} {top + shift:g}V{top + height:g}", _INK, 4, "4 4", round_ends=False)
        for side, shift in ((-2, 0), (2, 4))
    )


def _coming_line(x: float, top: float, height: float) -> str:
    return _stroke(f"M{x:g} {top:g}v{height:g}", _MUTED, 1.5, "4 4", round_ends=False)


_CENTRED, _BOLD = ' text-anchor="middle"', ' font-weight="bold"'


class _Drawing:
    def __init__(self, fields: int, lanes: Sequence[Lane], first_beyond: int, step: int, language: Language) -> None:
        self._lanes, self._language = lanes, language
        self._goal = max(1, first_beyond)
        self._next_goal = max(1, first_beyond - step)
        self._fields = fields
        self._columns = max([fields, *(lane.field + max(lane.pending or 0, lane.failed or 0) for lane in lanes)])
        names = [max(_text_width(lane.swarm, 14), _text_width(lane.owner, 11)) for lane in lanes]
        self._label = min(_WIDEST_LABEL, max([_NARROWEST_LABEL, *names]))
        self._left = round(_MARGIN + self._label + 12)
        self._right = self._left + self._columns * _CELL
        self._height = max(1, len(lanes)) * _LANE

    def _x(self, field: float) -> float:
        """The middle of a field."""
        return self._left + (field - 0.5) * _CELL

    def picture(self, title: str) -> Picture:
        drafts = max([0, *(_text_width(lane.draft, 12) + 10 for lane in self._lanes if lane.draft)])
        width = round(max(_NARROWEST_PICTURE, self._right + drafts + _MARGIN))
        height = _TOP + self._height + 46
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
            f'role="img" font-family="{FONT_FAMILY}"><title>{escape(title)}</title>',
            _box(0, 0, width, height, "#fff"),
            _text(_MARGIN, 30, title, 18, extra=_BOLD),
            *self._ground(),
            *(
                part
                for index, lane in enumerate(self._lanes)
                for part in self._lane(lane, _TOP + (index + 0.5) * _LANE)
            ),
            *self._key(_TOP + self._height + 24),
            "</svg>",
        ]
        return Picture("track", title, "\n".join(parts))

    def _ground(self) -> Iterator[str]:
        line = self._x(self._goal - 0.5)
        for index in range(0, len(self._lanes), 2):
            yield _box(_MARGIN - 6, _TOP + index * _LANE, line - _MARGIN + 6, _LANE, "#fcf8ec")
        yield _box(line, _TOP, self._right - line, self._height, "#e6f3e6")
        grid = "".join(f"M{self._left + column * _CELL} {_TOP}v{self._height}" for column in range(self._fields + 1))
        yield _stroke(grid, _GRID, 1, round_ends=False)
        for field in range(1, self._fields + 1):
            yield _text(self._x(field), _TOP - 8, field, 11, _GREEN if field >= self._goal else _MUTED, _CENTRED)
        if self._next_goal != self._goal:
            yield _coming_line(self._x(self._next_goal - 0.5), _TOP, self._height)
        yield _chequered(line, _TOP, self._height)

    def _lane(self, lane: Lane, y: float) -> Iterator[str]:
        x = self._x(lane.field)
        yield _text(_MARGIN, y - 1, _shortened(lane.swarm, 14, self._label), 14, _GREEN if lane.won else _INK, _BOLD)
        yield _text(_MARGIN, y + 12, _shortened(lane.owner, 11, self._label), 11, _MUTED)
        if lane.came_from is not None:
            yield _trail(self._x(lane.came_from), x, y)
        if lane.failed:
            yield _cross(self._x(lane.field + lane.failed), y - (10 if lane.pending else 0))
        if lane.pending:
            yield _arrow(x, self._x(lane.field + lane.pending) + 3, y)
        if lane.waiting:
            yield _comb(x, y, "#fff", _MUTED)
        else:
            yield _comb(x, y, _GREEN if lane.won else _HONEY, _INK)
            yield _text(x, y + 4, lane.field, 12, "#fff" if lane.won else _INK, _CENTRED + _BOLD)
        if lane.draft:
            yield _text(self._right + 10, y + 4, lane.draft, 12, _BLUE, _BOLD)

    def _key(self, y: float) -> Iterator[str]:
        """Explains the signs that occur. Each is drawn around 0, 0."""
        lanes = self._lanes
        signs: list[tuple[bool, str, Text]] = [
            (any(lane.waiting for lane in lanes), _comb(0, 0, "#fff", _MUTED), words.KEY_WAITING),
            (any(lane.came_from is not None for lane in lanes), _trail(-7, 7, 0), words.KEY_FLIGHT),
            (any(lane.failed for lane in lanes), _cross(4, 0), words.KEY_FAILED),
            (any(lane.pending for lane in lanes), _arrow(-10, 10, 0), words.KEY_PENDING),
            (True, _chequered(6, -8, 16), words.KEY_LINE),
            (self._next_goal != self._goal, _coming_line(8, -8, 16), words.KEY_NEXT_LINE),
        ]
        x = _MARGIN + 12.0
        for occurs, sign, meaning in signs:
            if occurs:
                yield f'<g transform="translate({x:.0f} {y:g})">{sign}</g>'
                yield _text(round(x + 17), y + 4, meaning[self._language], 11, _MUTED)
                x += _text_width(meaning[self._language], 11) + 40
