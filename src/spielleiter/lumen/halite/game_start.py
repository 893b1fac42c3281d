"""Sets up a game from the command-line options of the official engine."""

from collections.abc import Mapping
from typing import NamedTuple

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.lumen.engine.twister import draws
from spielleiter.lumen.game_setup import check_game_setup
from spielleiter.lumen.halite.constants import rules_from, scaled_length, terrain_from
from spielleiter.lumen.halite.snapshot import read_snapshot
from spielleiter.lumen.rules import PROFILES, Rules
from spielleiter.lumen.state import State
from spielleiter.lumen.state_codec import read_state, write_state

_DRAWN_SIZES = (32, 40, 48, 56, 64)


class GameStart(NamedTuple):
    constants: dict[str, Json]
    rules: Rules
    seed: int
    # The seed's own start; `start` differs from it after a snapshot, or on a map for more players.
    generated: State
    start: State


def set_up_game(
    constants: Mapping[str, Json],
    *,
    bots: int,
    map_players: int,
    seed: int,
    width: int | None,
    height: int | None,
    turn_limit: int | None,
    snapshot: str | None,
) -> GameStart:
    check_game_setup(bots, seed)
    drawn_size = _DRAWN_SIZES[draws(seed, 1)[0] % len(_DRAWN_SIZES)]
    map_players = max(map_players, bots)
    position = None
    if snapshot:
        width, height, seed, position = read_snapshot(snapshot)
        map_players = len(position["fleets"])
        if bots > map_players:
            raise Refused(f"the snapshot has {map_players} players, so it cannot seat {bots} bots")
    if width is not None and height is not None and width != height:
        raise BadSetting(f"maps are square, so --width and --height must be equal, not {width} and {height}")
    size = next(side for side in (width, height, drawn_size) if side is not None)
    check_game_setup(map_players, seed, size)

    constants = {**constants, "DEFAULT_MAP_WIDTH": drawn_size, "DEFAULT_MAP_HEIGHT": drawn_size}
    if turn_limit is not None:
        PROFILES.by_name(None, {"turns": turn_limit})
        constants["MIN_TURNS"] = constants["MAX_TURNS"] = turn_limit
    constants["MAX_TURNS"] = scaled_length(constants, size)
    rules = rules_from(constants)
    generated = start = State.new(rules, size, map_players, seed, terrain_from(constants))
    if position or bots < map_players:
        position = position or write_state(generated)
        fleets = zip(position["fleets"][:bots], generated.per_fleet("lot"), strict=False)
        start = read_state(rules, position | {"fleets": [fleet | {"lot": lot} for fleet, lot in fleets]})
    return GameStart(constants, rules, seed, generated, start)
