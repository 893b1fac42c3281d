"""Halite III's constants, and how they map to rules."""

from collections.abc import Mapping

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, quoted, unknown
from spielleiter.core.settings import as_values, changed, settings_of
from spielleiter.lumen.engine.terrain import Terrain
from spielleiter.lumen.rules import HALITE3, Rules

ENGINE_VERSION = "1.2.2.finals"

DEFAULTS: Mapping[str, Json] = {
    "CAPTURE_ENABLED": False,
    "CAPTURE_RADIUS": 3,
    "DEFAULT_MAP_HEIGHT": 48,
    "DEFAULT_MAP_WIDTH": 48,
    "DROPOFF_COST": 4000,
    "DROPOFF_PENALTY_RATIO": 4,
    "EXTRACT_RATIO": 4,
    "FACTOR_EXP_1": 2.0,
    "FACTOR_EXP_2": 2.0,
    "INITIAL_ENERGY": 5000,
    "INSPIRATION_ENABLED": True,
    "INSPIRATION_RADIUS": 4,
    "INSPIRATION_SHIP_COUNT": 2,
    "INSPIRED_BONUS_MULTIPLIER": 2.0,
    "INSPIRED_EXTRACT_RATIO": 4,
    "INSPIRED_MOVE_COST_RATIO": 10,
    "MAX_CELL_PRODUCTION": 1000,
    "MAX_ENERGY": 1000,
    "MAX_PLAYERS": 16,
    "MAX_TURNS": 500,
    "MAX_TURN_THRESHOLD": 64,
    "MIN_CELL_PRODUCTION": 900,
    "MIN_TURNS": 400,
    "MIN_TURN_THRESHOLD": 32,
    "MOVE_COST_RATIO": 10,
    "NEW_ENTITY_ENERGY_COST": 1000,
    "PERSISTENCE": 0.7,
    "SHIPS_ABOVE_FOR_CAPTURE": 3,
    "STRICT_ERRORS": False,
}
_RULE_OF = {
    "DROPOFF_COST": "relay_cost",
    "EXTRACT_RATIO": "mine_divisor",
    "INITIAL_ENERGY": "start_bank",
    "INSPIRATION_ENABLED": "inspiration",
    "INSPIRATION_RADIUS": "inspiration_radius",
    "INSPIRATION_SHIP_COUNT": "inspiration_ships",
    "INSPIRED_BONUS_MULTIPLIER": "inspiration_bonus",
    "INSPIRED_EXTRACT_RATIO": "inspired_mine_divisor",
    "INSPIRED_MOVE_COST_RATIO": "inspired_fuel_divisor",
    "MAX_ENERGY": "hold",
    "MAX_TURNS": "turns",
    "MOVE_COST_RATIO": "fuel_divisor",
    "NEW_ENTITY_ENERGY_COST": "ship_cost",
}
# Rules that Halite III does not have go under their own names, in capitals.
_OWN_RULE_OF = {
    name.upper(): name for name in settings_of(Rules) if name not in _RULE_OF.values() or name == "inspiration"
}


def constants_for(rules: Rules, size: int, profile: str) -> dict[str, Json]:
    """Flat scalars only, with no space, comma or colon inside a value: some bots split the line on those."""
    values = as_values(rules) | {
        "turns": rules.length(size),
        "inspired_mine_divisor": rules.inspired_mine_divisor or rules.mine_divisor,
        "inspired_fuel_divisor": rules.inspired_fuel_divisor or rules.fuel_divisor,
    }
    constants = {**DEFAULTS, "DEFAULT_MAP_WIDTH": size, "DEFAULT_MAP_HEIGHT": size}
    constants |= {key: values[name] for key, name in _RULE_OF.items()}
    beyond_halite = any(values[name] != getattr(HALITE3, name) for key, name in _OWN_RULE_OF.items())
    if profile != "halite3" or beyond_halite:
        constants["PROFILE"] = "".join(c if c.isascii() and c.isalnum() else "_" for c in profile)
        constants |= {key: values[name] for key, name in _OWN_RULE_OF.items()}
    return constants


def merged_constants(given: Mapping[str, Json]) -> dict[str, Json]:
    for key in given:
        if key not in DEFAULTS and key not in ("game_seed", "map_width", "map_height"):
            raise Refused(unknown("constant", key, DEFAULTS))
    merged = {key: given.get(key, default) for key, default in DEFAULTS.items()}
    for key, value in merged.items():
        if not isinstance(value, int | float):
            raise Refused(f"{key} must be a number, true or false, not {quoted(value)}")
        if type(DEFAULTS[key]) is int and value % 1 == 0:
            merged[key] = int(value)  # Bots read these as whole numbers.
    return merged


def rules_from(constants: Mapping[str, Json]) -> Rules:
    """The rules of one game, whose length is `MAX_TURNS`."""
    for key in ("CAPTURE_ENABLED", "STRICT_ERRORS"):
        if constants.get(key):
            raise Refused(f"{key} is not supported; it must be false")
    rules = HALITE3
    for key, name in (_RULE_OF | _OWN_RULE_OF).items():
        if key in constants:
            try:
                rules = changed(rules, {name: constants[key]})
            except BadSetting as error:
                raise Refused(str(error).replace(name, key, 1)) from None
    return rules


def scaled_length(constants: Mapping[str, Json], size: int) -> int:
    """The official engine's game length, which runs from MIN_TURNS to MAX_TURNS between two map sizes."""
    least, most, small, large = (
        _number(constants, key, 1, 10**6)
        for key in ("MIN_TURNS", "MAX_TURNS", "MIN_TURN_THRESHOLD", "MAX_TURN_THRESHOLD")
    )
    return int(least) + (int((size - small) / (large - small) * (most - least)) if small < min(size, large) else 0)


def terrain_from(constants: Mapping[str, Json]) -> Terrain:
    lowest = int(_number(constants, "MIN_CELL_PRODUCTION", 0, 10**9))
    return Terrain(
        _number(constants, "FACTOR_EXP_1", 0, 10),
        _number(constants, "FACTOR_EXP_2", 0, 10),
        _number(constants, "PERSISTENCE", 0, 10),
        lowest,
        int(_number(constants, "MAX_CELL_PRODUCTION", lowest, 10**9)),
    )


def _number(constants: Mapping[str, Json], key: str, low: int, high: int) -> float:
    value = constants.get(key, DEFAULTS[key])
    if type(value) not in (int, float) or not low <= value <= high:
        raise Refused(f"{key} must be a number from {low} to {high}, not {quoted(value)}")
    return float(value)
