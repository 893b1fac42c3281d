"""What the numbers in observations and actions mean. Trained policies depend on every one of them."""

# Rises with any change to the planes, the numbers, the mask, the actions or the rewards.
VERSION = 1

PLANES = (
    "lumen",
    "start_lumen",
    "own_ships",
    "own_cargo",
    "rival_ships",
    "rival_cargo",
    "inspired",
    "own_yard",
    "own_ports",
    "rival_ports",
)
LUMEN, START_LUMEN, OWN_SHIPS, OWN_CARGO, RIVAL_SHIPS, RIVAL_CARGO, INSPIRED, OWN_YARD, OWN_PORTS, RIVAL_PORTS = range(
    len(PLANES)
)
# A plane's value for "yes" and for a full hold.
FULL = 255
LUMEN_PER_LEVEL = 4

NUMBERS = ("time_left", "lumen_left", "own_bank", "rival_bank", "own_ships", "rival_ships")
TIME_LEFT, LUMEN_LEFT, OWN_BANK, RIVAL_BANK, OWN_SHIP_COUNT, RIVAL_SHIP_COUNT = range(len(NUMBERS))
# Units that keep the numbers near the range from 0 to 1.
CELL_UNIT = 250
HOLDS_UNIT = 100
SHIPS_UNIT = 100

# An action has one order for each cell, row by row, and then whether to build.
ORDER_CHOICES = 6
BUILD_CHOICES = 2


def action_length(size: int) -> int:
    return size * size + 1


def mask_length(size: int) -> int:
    return size * size * ORDER_CHOICES + BUILD_CHOICES
