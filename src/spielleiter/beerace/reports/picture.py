"""Draws the track and the finish line as SVG."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from spielleiter.beerace.judge.round import RaceRound
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import State, goal, round_number
from spielleiter.beerace.notation.orders import read_orders
from spielleiter.beerace.reports import messages as texts
from spielleiter.core.postal import Picture
from spielleiter.core.support import svg
from spielleiter.core.text import Language, Text

_INK, _MUTED, _GRID = "#2b2419", "#6b6252", "#e6dfcf"
_HONEY, _TRAIL, _RED, _GREEN, _BLUE = "#f5b82e", "#f9dc8c", "#b3372b", "#2a7544", "#2f5f9e"
_MARGIN, _TOP, _CELL, _LANE = 16, 66, 26, 36
_NARROWEST_LABEL, _WIDEST_LABEL, _NARROWEST_PICTURE = 80, 230, 720


class Lane(Struct, frozen=True, kw_only=True):
    """What the picture shows for one swarm."""

    swarm: str
    owner: str
    field: int
    came_from: int | None = None
    failed: int | None = None
    pending: int | None = None
    won: bool = False
    waiting: bool = False
    draft: str = ""


def round_picture(resolved: RaceRound, language: Language) -> Picture:
    """Draw the track after a round, with its flights and failed orders."""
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
    title = texts.PICTURE_AFTER.format(number=round_number(resolved.rules, resolved.before))[language]
    step = 0 if resolved.ends_race else resolved.rules.line_step
    return _TrackDrawing(resolved.rules.fields, lanes, resolved.goal, step, language).picture(title)


def state_picture(rules: Rules, state: State, language: Language, draft: Mapping[str, str]) -> Picture:
    """Draw the track before a round, with the move orders of the `draft` texts."""
    lanes = []
    for player in state.players:
        orders = read_orders(rules, state, state.names(), player, draft.get(player, ""))
        for swarm in state.enterable(player) or state.racing_swarms(player):
            racer, move = state.racing.get(swarm), orders.moves.get(swarm)
            distance = move if isinstance(move, int) else texts.CONDITIONAL
            lanes.append(
                Lane(
                    swarm=swarm,
                    owner=player,
                    field=racer.field if racer else rules.start_field,
                    pending=racer.order if racer else None,
                    waiting=racer is None and swarm not in orders.entries,
                    draft="" if move is None else texts.DRAFT.format(distance=distance)[language],
                )
            )
    lanes.sort(key=lambda lane: -lane.field)
    title = texts.PICTURE_BEFORE.format(number=round_number(rules, state))[language]
    return _TrackDrawing(rules.fields, lanes, goal(rules, state), rules.line_step, language).picture(title)


def _text_width(text: str, size: float) -> float:
    """Estimate the width generously, since the viewer's font is unknown."""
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
    """Shorten the text to fit by cutting its middle, since similar names tend to differ at their ends."""
    shown, keep = text, len(text)
    while _text_width(shown, size) > room:
        keep -= 1
        shown = f"{text[: keep - keep // 3].rstrip()}…{text[len(text) - keep // 3 :].lstrip()}"
    return shown


def _text(x: float, y: float, content: object, size: float, colour: str = _INK, **attributes: str) -> str:
    return svg.text(str(content), complex(x, y), font_size=size, fill=colour, **attributes)


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return svg.element("rect", x=x, y=y, width=width, height=height, fill=colour)


def _hexagon(x: float, y: float, fill: str, outline: str) -> str:
    path = f"M{x:g} {y - 13:g}l11.5 6.5v13l-11.5 6.5l-11.5 -6.5v-13z"
    return svg.element("path", d=path, fill=fill, stroke=outline, stroke_width=1.5, stroke_linejoin="round")


def _trail(start: float, end: float, y: float) -> str:
    return svg.stroke(f"M{start:g} {y:g}H{end:g}", _TRAIL, 10, stroke_linecap="round")


def _cross(x: float, y: float) -> str:
    return svg.stroke(f"M{x - 4:g} {y - 4:g}l8 8m0 -8l-8 8", _RED, 2, stroke_linecap="round")


def _arrow(start: float, end: float, y: float) -> str:
    return svg.stroke(f"M{start:g} {y:g}H{end:g}m-6 -5l6 5l-6 5", _BLUE, 2, stroke_linecap="round")


def _finish_line(x: float, top: float, height: float) -> str:
    return _box(x - 4, top, 8, height, "#fff") + "".join(
        svg.stroke(f"M{x + side:g} {top + shift:g}V{top + height:g}", _INK, 4, stroke_dasharray="4 4")
        for side, shift in ((-2, 0), (2, 4))
    )


def _next_finish_line(x: float, top: float, height: float) -> str:
    return svg.stroke(f"M{x:g} {top:g}v{height:g}", _MUTED, 1.5, stroke_dasharray="4 4")


class _TrackDrawing:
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
        """Return the x coordinate of a field's centre."""
        return self._left + (field - 0.5) * _CELL

    def picture(self, title: str) -> Picture:
        drafts = max([0, *(_text_width(lane.draft, 12) + 10 for lane in self._lanes if lane.draft)])
        width = round(max(_NARROWEST_PICTURE, self._right + drafts + _MARGIN))
        height = _TOP + self._height + 46
        parts = [
            svg.element("title", svg.plain(title)),
            _box(0, 0, width, height, "#fff"),
            _text(_MARGIN, 30, title, 18, font_weight="bold"),
            *self._background(),
            *(
                part
                for index, lane in enumerate(self._lanes)
                for part in self._lane(lane, _TOP + (index + 0.5) * _LANE)
            ),
            *self._legend(_TOP + self._height + 24),
        ]
        return Picture("track", title, svg.document(width, height, *parts, role="img"))

    def _background(self) -> Iterator[str]:
        line = self._x(self._goal - 0.5)
        for index in range(0, len(self._lanes), 2):
            yield _box(_MARGIN - 6, _TOP + index * _LANE, line - _MARGIN + 6, _LANE, "#fcf8ec")
        yield _box(line, _TOP, self._right - line, self._height, "#e6f3e6")
        grid = "".join(f"M{self._left + column * _CELL} {_TOP}v{self._height}" for column in range(self._fields + 1))
        yield svg.stroke(grid, _GRID, 1)
        for field in range(1, self._fields + 1):
            yield _text(
                self._x(field), _TOP - 8, field, 11, _GREEN if field >= self._goal else _MUTED, text_anchor="middle"
            )
        if self._next_goal != self._goal:
            yield _next_finish_line(self._x(self._next_goal - 0.5), _TOP, self._height)
        yield _finish_line(line, _TOP, self._height)

    def _lane(self, lane: Lane, y: float) -> Iterator[str]:
        x = self._x(lane.field)
        yield _text(
            _MARGIN,
            y - 1,
            _shortened(lane.swarm, 14, self._label),
            14,
            _GREEN if lane.won else _INK,
            font_weight="bold",
        )
        yield _text(_MARGIN, y + 12, _shortened(lane.owner, 11, self._label), 11, _MUTED)
        if lane.came_from is not None:
            yield _trail(self._x(lane.came_from), x, y)
        if lane.failed:
            yield _cross(self._x(lane.field + lane.failed), y - (10 if lane.pending else 0))
        if lane.pending:
            yield _arrow(x, self._x(lane.field + lane.pending) + 3, y)
        if lane.waiting:
            yield _hexagon(x, y, "#fff", _MUTED)
        else:
            yield _hexagon(x, y, _GREEN if lane.won else _HONEY, _INK)
            yield _text(
                x, y + 4, lane.field, 12, "#fff" if lane.won else _INK, text_anchor="middle", font_weight="bold"
            )
        if lane.draft:
            yield _text(self._right + 10, y + 4, lane.draft, 12, _BLUE, font_weight="bold")

    def _legend(self, y: float) -> Iterator[str]:
        """Draw the legend for the symbols that occur. Each symbol is drawn around the origin."""
        lanes = self._lanes
        symbols: list[tuple[bool, str, Text]] = [
            (any(lane.waiting for lane in lanes), _hexagon(0, 0, "#fff", _MUTED), texts.LEGEND_WAITING),
            (any(lane.came_from is not None for lane in lanes), _trail(-7, 7, 0), texts.LEGEND_FLIGHT),
            (any(lane.failed for lane in lanes), _cross(4, 0), texts.LEGEND_FAILED),
            (any(lane.pending for lane in lanes), _arrow(-10, 10, 0), texts.LEGEND_PENDING),
            (True, _finish_line(6, -8, 16), texts.LEGEND_LINE),
            (self._next_goal != self._goal, _next_finish_line(8, -8, 16), texts.LEGEND_NEXT_LINE),
        ]
        x = _MARGIN + 12.0
        for occurs, symbol, meaning in symbols:
            if occurs:
                yield svg.placed(complex(round(x), y), symbol)
                yield _text(round(x + 17), y + 4, meaning[self._language], 11, _MUTED)
                x += _text_width(meaning[self._language], 11) + 40
