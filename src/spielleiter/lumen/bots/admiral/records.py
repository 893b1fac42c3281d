"""What `admiral` remembers, and what it works out anew each round. A cell is one number: y × size + x."""

from typing import Any

import numpy as np

from spielleiter.lumen.bots.admiral.parameters import PARAMETERS
from spielleiter.lumen.layout import MAX_FLEETS, MAX_SHIPS, MAX_SIZE

CELLS = MAX_SIZE * MAX_SIZE
# Wait, north, south, east, west.
MOVES = 5
NOWHERE = -1
# Ships are remembered by their id, modulo this.
SLOTS = 1024
# So many rival ships are studied in a round, each move by so many traits.
WATCHED, TRAITS = 96, 16

Tuning = Any
TUNING = np.dtype([(name, "f8") for name in PARAMETERS], align=True)

Log = Any
LOG = np.dtype(
    [
        ("opened", "?"),
        # Where the next relay is planned.
        ("site", "i8"),
        ("homebound", "i1", SLOTS),
        ("last_cell", "i2", SLOTS),
        # For each fleet, the weight of each trait in its choice of moves.
        ("habits", "f4", (MAX_FLEETS, TRAITS)),
        # The last round's forecasts, to learn from.
        ("watched_count", "i8"),
        ("watched_id", "i4", WATCHED),
        ("watched_traits", "f4", (WATCHED, MOVES, TRAITS)),
        ("watched_odds", "f4", (WATCHED, MOVES)),
    ],
    align=True,
)

Chart = Any
CHART = np.dtype(
    [
        ("fleet", "i8"),
        ("size", "i8"),
        ("cells", "i8"),
        ("rounds_left", "i8"),
        ("duel", "?"),
        # The Lumen that a round of one ship's time is worth, and what one more ship would earn from now on.
        ("pace", "f8"),
        ("ship_worth", "f8"),
        ("wants_ship", "?"),
        # The ship that sails to the planned relay, by its place in `crew`.
        ("founder", "i8"),
        # Own ships, by their place on the board; the next two arrays follow this order.
        ("crew_count", "i8"),
        ("crew", "i8", MAX_SHIPS),
        ("target", "i8", MAX_SHIPS),
        ("step_worth", "f8", MAX_SHIPS),
        # All ships, by their place on the board.
        ("cell_of", "i8", MAX_SHIPS),
        ("odds", "f4", (MAX_SHIPS, MOVES)),
        # All fleets' ports.
        ("port_count", "i8"),
        ("ports", "i8", CELLS),
        # By cell.
        ("x", "f4", CELLS),
        ("y", "f4", CELLS),
        ("beside", "u2", (CELLS, MOVES)),
        ("ship_at", "i2", CELLS),
        ("port", "i1", CELLS),
        ("lumen", "f4", CELLS),
        # Lumen with the bonus, as rivals stand now and as they may stand on arrival; and the latter's local mean.
        ("worth_now", "f4", CELLS),
        ("worth_later", "f4", CELLS),
        ("area", "f4", CELLS),
        # Free holds nearby, which could pick up a spill.
        ("own_force", "f4", CELLS),
        ("rival_force", "f4", CELLS),
        # Steps to the nearest own port, and the cost in Lumen of the best way there.
        ("home_steps", "f4", CELLS),
        ("home_cost", "f4", CELLS),
        # Working space.
        ("spare", "f4", CELLS),
        ("blurred", "f4", CELLS),
        ("carried", "f4", (2, MAX_SIZE)),
        ("price", "i4", CELLS),
        ("holder", "i4", CELLS),
        ("queue", "u2", CELLS),
    ],
    align=True,
)
