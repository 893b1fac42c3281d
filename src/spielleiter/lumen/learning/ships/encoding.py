"""What the numbers in a ship's observation mean. Trained policies depend on every one of them."""

from spielleiter.core.errors import BadSetting, quoted

# Rises with any change to the window, the numbers, the mask, the actions or the rewards.
SHIP_VERSION = 1

SHIP_PLANES = ("lumen", "own_ships", "own_cargo", "rival_ships", "rival_cargo", "own_ports", "rival_ports")
SHIP_NUMBERS = (
    "is_ship",
    "is_yard",
    "cargo",
    "inspired",
    "port_x",
    "port_y",
    "port_distance",
    "lumen_north",
    "lumen_south",
    "lumen_east",
    "lumen_west",
    "time_left",
    "lumen_left",
    "own_bank",
    "rival_bank",
    "own_ships",
    "rival_ships",
)
IS_SHIP, IS_YARD, CARGO, IS_INSPIRED, PORT_X, PORT_Y, PORT_DISTANCE, FAR_LUMEN = range(8)
FLEET_NUMBERS = SHIP_NUMBERS.index("time_left")
DISTANCE_UNIT = 16
DEFAULT_RADIUS = 4
# A wider window would show cells of the smallest map twice.
MAX_RADIUS = 7


def observation_length(radius: int) -> int:
    if type(radius) is not int or not 1 <= radius <= MAX_RADIUS:
        raise BadSetting(f"radius must be a whole number from 1 to {MAX_RADIUS}, not {quoted(radius)}")
    return len(SHIP_PLANES) * (2 * radius + 1) ** 2 + len(SHIP_NUMBERS)
