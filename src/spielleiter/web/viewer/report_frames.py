"""The default renderer: a game's own pictures and reports, for each round and language."""

import html
import re
from collections.abc import Sequence
from typing import Any

import msgspec

from spielleiter.core.codec import Json
from spielleiter.core.events import Expulsion
from spielleiter.core.game import AnyGame, Renderer, Resolution, Standing
from spielleiter.core.position import Position
from spielleiter.core.postal import Picture, Played, Postal
from spielleiter.core.protocol.failures import failure_text
from spielleiter.core.referee.logs import shown_line, with_gaps_marked
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay, Round
from spielleiter.core.text import LANGUAGES, Text
from spielleiter.web.viewer.page import STATIC

_BEFORE_TAG = re.compile(r"(?=<[^/])")


class _Pieces:
    """Stores each piece of markup once. Pictures repeat the same shapes, further apart than gzip looks back."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def of(self, markup: str) -> list[int]:
        return [self.numbers.setdefault(piece, len(self.numbers)) for piece in _BEFORE_TAG.split(markup)]

    def sheet(self, report: str, pictures: Sequence[Picture]) -> Json:
        return {"report": self.of(report), "pictures": [{"title": p.title, "svg": self.of(p.svg)} for p in pictures]}


def _replay_data(replay: Replay) -> dict[str, Json]:
    history = list(replayed(replay))
    positions = [position for position, _ in history]
    start, game = positions[0], positions[0].game
    postal = game if isinstance(game, Postal) else None
    # Players may join a game that is under way.
    seats = list(dict.fromkeys(seat for position in positions for seat in game.seats(position.state)))
    pieces = _Pieces()

    frames = [_first_frame(start, pieces)]
    for recorded, (_, resolution) in zip(with_gaps_marked(replay.rounds), history[1:], strict=True):
        assert resolution
        frames.append(
            _round_frame(positions[: len(frames) + 1], resolution, recorded, frames[-1], pieces)
            | _logs_and_expulsions(game, recorded, resolution, seats)
            | {"messages": recorded.messages}
        )
    # The chart shows running scores to the end, even where the final ones are counted otherwise.
    *earlier, last = (position.standings() for position in positions)
    final = {seat: Standing(last.get(seat, stored).score, stored.rank) for seat, stored in replay.standings.items()}
    for frame, standings in zip(frames, [*earlier, final], strict=True):
        frame["standings"] = [standings.get(seat) for seat in seats]
    return {
        "seats": [
            {
                "id": seat,
                "title": postal.seat_title(seat) if postal else Text.same(seat),
                "colour": postal and postal.seat_colour(seat),
                "player": replay.players.get(seat, ""),
            }
            for seat in seats
        ],
        "scoreTitle": (postal or Postal).score_title,
        "profileWords": postal and postal.words.get(replay.profile),
        "finished": replay.finished,
        "ending": replay.ending and replay.ending.kind,
        "frames": frames,
        "laterMessages": replay.later_messages or [],
        "pieces": list(pieces.numbers),
    }


def _first_frame(start: Position, pieces: _Pieces) -> dict[str, Json]:
    game = start.game
    if not isinstance(game, Postal):
        return _plain_frame(game.write_state(start.state), pieces)
    return {"sheets": {lang: pieces.sheet("", [game.picture(start.rules, start.state, lang)]) for lang in LANGUAGES}}


def _round_frame(
    positions: Sequence[Position], resolution: Resolution[Any], recorded: Round, previous: Json, pieces: _Pieces
) -> dict[str, Json]:
    before, after = positions[-2].amended(recorded.events), positions[-1]
    game = after.game
    if not isinstance(game, Postal):
        return _plain_frame({"state": game.write_state(after.state), "outcomes": resolution.outcomes()}, pieces)
    played = Played(before.rules, before.state, before.read_orders(recorded.orders), recorded.events, after.state)
    earlier = [position.state for position in positions[:-2]]
    reports = {language: game.report(played, language, earlier) for language in LANGUAGES}
    sheets = {
        language: pieces.sheet(report.html, report.pictures or [game.picture(after.rules, after.state, language)])
        for language, report in reports.items()
    }
    if not game.plays_on_board(before.rules, before.state):
        for language, sheet in sheets.items():
            sheet["pictures"] = previous["sheets"][language]["pictures"]
    return {"title": game.round_title(before.rules, before.state), "sheets": sheets}


def _plain_frame(data: Json, pieces: _Pieces) -> dict[str, Json]:
    """For a game without pictures and reports of its own."""
    text = msgspec.json.format(msgspec.json.encode(data)).decode()
    return {"sheets": dict.fromkeys(LANGUAGES, pieces.sheet(f"<pre>{html.escape(text)}</pre>", []))}


def _logs_and_expulsions(
    game: AnyGame, recorded: Round, resolution: Resolution[Any], seats: Sequence[str]
) -> dict[str, Json]:
    return {
        "logs": [list(map(shown_line, recorded.remarks.get(seat, []))) for seat in seats],
        "expelled": [
            {"seat": seats.index(event.seat), "why": failure_text(event, game)}
            for event in (*recorded.events, *resolution.expulsions())
            if isinstance(event, Expulsion)
        ],
    }


REPORT_RENDERER = Renderer(STATIC / "postal/main.js", _replay_data)
