"""The built-in bots, declared without loading them. Compiled code chooses among them by their place in `BOTS`."""

from spielleiter.core.bots import BuiltIn, Parameter
from spielleiter.lumen.bots.admiral.parameters import PARAMETERS

IDLE, RANDOM, MINER, ADMIRAL = range(4)

BOTS = {
    "idle": BuiltIn("Gives no orders."),
    "random": BuiltIn("Moves and builds at random, but never illegally."),
    "miner": BuiltIn(
        "Mines the best cell nearby, comes home when full, and avoids its own ships.",
        {
            "full": Parameter(0.85, 0.3, 1.0),
            "leave_below": Parameter(0.5, 0.05, 1.5),
            "distance_cost": Parameter(1.0, 0.05, 3.0),
            "build_until": Parameter(0.5, 0.1, 0.9),
            "lumen_per_ship": Parameter(3.0, 0.5, 10.0),
        },
    ),
    "admiral": BuiltIn(
        "The strongest: assigns targets, seeks inspiration, plans relays and picks its fights.", PARAMETERS
    ),
}
