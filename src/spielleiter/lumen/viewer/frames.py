"""A Lumen game as the page draws it: what never changes, and a frame for the start and for each round.

A frame holds what changed, in columns of small numbers, which pack well. `static/replay.js` reads it.
"""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from spielleiter.core.codec import Json
from spielleiter.core.events import Expulsion
from spielleiter.core.position import Position
from spielleiter.core.protocol.failures import failure_text
from spielleiter.core.referee.logs import shown_line, with_gaps_marked
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay, Round
from spielleiter.lumen.engine import codes
from spielleiter.lumen.resolution import LumenResolution
from spielleiter.lumen.state import State

_NOTE = re.compile(r"#note\s+(-?\d{1,9})\s+(-?\d{1,9})(?:\s+(.*))?", re.ASCII)
_MOVE_COLUMNS = ("order", "fate", "fault", "fuel", "mined", "bonus", "delivered")
_TOTALS = ("mined", "bonus", "fuel", "wrecks")


def replay_data(replay: Replay) -> dict[str, Json]:
    rounds = replayed(replay)
    start, _ = next(rounds)
    frames = [first_frame(start)]
    for recorded, (position, resolution) in zip(with_gaps_marked(replay.rounds), rounds, strict=True):
        assert isinstance(resolution, LumenResolution)
        frames.append(round_frame(position, resolution, recorded))
    return constant_data(start, replay.players) | {"frames": frames}


def constant_data(start: Position, players: Mapping[str, str]) -> dict[str, Json]:
    state: State = start.state
    return {
        "size": state.size,
        "players": [players.get(seat, seat) for seat in start.game.seats(state)],
        "yards": state.yards,
        "hold": start.rules.hold,
        "firstRound": state.turn,
        "length": max(0, start.rules.length(state.size) - state.turn),
        "names": {"order": list(codes.ORDER_LETTERS), "fate": codes.FATES, "fault": codes.FAULTS},
    }


def first_frame(start: Position) -> Json:
    return _state_frame(start, None)


def round_frame(after: Position, resolution: LumenResolution, recorded: Round) -> Json:
    outcomes, size = resolution.ship_outcomes(), resolution.before.size
    moves = {column: [getattr(outcome, column) for outcome in outcomes] for column in _MOVE_COLUMNS}
    moves["lost"] = list(map(resolution.lost_cargo, outcomes))
    moves["salvaged"] = [outcome.spilled - lost for outcome, lost in zip(outcomes, moves["lost"], strict=True)]
    # The shorter way round, so that a ship sails across the edge and not back over the whole map.
    moves["dx"] = [(outcome.x - outcome.ship.x + 1) % size - 1 for outcome in outcomes]
    moves["dy"] = [(outcome.y - outcome.ship.y + 1) % size - 1 for outcome in outcomes]
    extras = {
        "bloom": resolution.figures()["bloom"],
        "wrecks": [
            {"x": x, "y": y, "ships": ships, "salvager": resolution.salvager(x, y)}
            for (x, y), ships in resolution.wrecks().items()
        ],
        "dropped": _dropped(resolution),
        "expelled": [
            {"fleet": int(event.seat), "why": failure_text(event, after.game)}
            for event in (*recorded.events, *resolution.expulsions())
            if isinstance(event, Expulsion)
        ],
        "remarks": [
            {"fleet": int(seat), **_log_and_notes(lines, size)}
            for seat in after.game.seats(after.state)
            if (lines := recorded.remarks.get(seat))
        ],
    }
    return _state_frame(after, resolution.before) | {"moves": moves} | {k: v for k, v in extras.items() if v}


def _state_frame(position: Position, before: State | None) -> dict[str, Json]:
    state: State = position.state
    growth = (state.cells - (before.cells if before else 0)).ravel()
    changed = np.flatnonzero(growth)
    known = {ship.id for ship in before.ships} if before else set()
    standings, totals = position.standings().values(), state.totals
    return {
        "cells": {"gaps": np.diff(changed, prepend=0).tolist(), "growth": growth[changed].tolist()},
        "left": int(state.cells.sum()),
        "launched": [(ship.id, ship.fleet, ship.x, ship.y) for ship in state.ships if ship.id not in known],
        "cargo": [ship.cargo for ship in state.ships],
        "inspired": [int(ship.inspired) for ship in state.ships],
        "relays": [tuple(relay) for relay in state.relays[len(before.relays) if before else 0 :]],
        "fleets": {
            "bank": state.banks,
            "score": [standing.score for standing in standings],
            "rank": [standing.rank for standing in standings],
            "out": [int(left != codes.STILL_IN) for left in state.per_fleet("last_alive")],
            **{name: [fleet[name] for fleet in totals] for name in _TOTALS},
        },
        "over": state.over,
    }


def _dropped(resolution: LumenResolution) -> list[Json]:
    """Builds, and orders that reached no ship. A ship's own dropped order is among the moves."""
    builds = [(fleet, None, fault) for fleet, fault in enumerate(resolution.per_fleet("build_fault")) if fault]
    # A bot may name ships by the thousand, and each once is enough.
    dropped = dict.fromkeys([*builds, *resolution.ignored_orders])
    return [{"fleet": fleet, "ship": ship, "fault": codes.FAULTS[fault]} for fleet, ship, fault in dropped]


def _log_and_notes(lines: Sequence[str], size: int) -> dict[str, Json]:
    log, notes = [], []
    for line in lines:
        if note := _NOTE.fullmatch(line.strip()):
            notes.append({"x": int(note[1]) % size, "y": int(note[2]) % size, "text": note[3] or ""})
        else:
            log.append(shown_line(line))
    return {"log": log, "notes": notes}
