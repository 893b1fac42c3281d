"""`admiral`'s parameters, its memory between rounds, and its workspace. A cell is one number: y × size + x."""

from typing import Any

import numpy as np

from spielleiter.jit.spans import record_reader
from spielleiter.lumen.bots.admiral.parameters import PARAMETERS
from spielleiter.lumen.engine.layout import CACHE_LINE, MAX_FLEETS, MAX_SHIPS, MAX_SIZE

CELLS = MAX_SIZE * MAX_SIZE
# Wait, north, south, east, west.
MOVES = 5
NOWHERE = -1
# Ships are remembered by their id, modulo this.
SLOTS = 1024
# So many rival ships are forecast in a round, each move from so many features.
WATCHED, FEATURES = 96, 16
# Tasks.
MINING, RETURNING, LAST_TRIP = range(3)

Tuning = Any
TUNING = np.dtype([(name, "f8") for name in PARAMETERS], align=True)

# Kept from round to round. It starts as zeros.
Memory = Any
MEMORY = np.dtype(
    [
        ("initialised", "?"),
        # Where the next relay is planned.
        ("site", "i8"),
        ("task", "i1", SLOTS),
        # On the way home: the fewest steps that have been left so far, and the rounds since.
        ("closest", "i2", SLOTS),
        ("stalled", "i2", SLOTS),
        ("last_target", "i2", SLOTS),
        ("last_cell", "i2", SLOTS),
        # For each fleet, how much more than usual each feature weighs in its choice of moves.
        ("learnt_weights", "f4", (MAX_FLEETS, FEATURES)),
        # The last round's forecasts, to learn from.
        ("watched_count", "i8"),
        ("watched_id", "i4", WATCHED),
        ("watched_features", "f4", (WATCHED, MOVES, FEATURES)),
        ("watched_odds", "f4", (WATCHED, MOVES)),
    ],
    align=True,
)

# Computed anew in each round.
Workspace = Any
_WORKSPACE_FIELDS = np.dtype(
    [
        ("fleet", "i8"),
        ("size", "i8"),
        ("cells", "i8"),
        ("rounds_left", "i8"),
        ("yard", "i8"),
        # At most two fleets. Only then does a rival's loss count in full, as a `spite` of 1.
        ("duel", "?"),
        ("spite", "f8"),
        # The Lumen that a round of one ship's time is worth, and what one more ship would earn from now on.
        ("pace", "f8"),
        ("ship_worth", "f8"),
        ("wants_ship", "?"),
        # Own ships, as indices of the board's ships. An `own_index` is one into this list, as for the next six fields.
        ("own_count", "i8"),
        ("own_ships", "i8", MAX_SHIPS),
        ("relay_builder", "i8"),
        ("home_port", "i8", MAX_SHIPS),
        ("bidding", "i1", MAX_SHIPS),
        # The range of cells that it may bid for.
        ("first_cell", "u4", MAX_SHIPS),
        ("end_cell", "u4", MAX_SHIPS),
        # After the first auction the cell that it makes for, and after the second its next cell.
        ("target", "i8", MAX_SHIPS),
        # By index of the board's ships.
        ("cell_of", "i8", MAX_SHIPS),
        # Of a rival: the chance of each move, the own ships that it lacks to be inspired, and its bonus if it is.
        ("odds", "f4", (MAX_SHIPS, MOVES)),
        ("lacking", "i8", MAX_SHIPS),
        ("bonus", "f8", MAX_SHIPS),
        # All fleets' ports.
        ("port_count", "i8"),
        ("own_ports", "i8"),
        ("ports", "i8", CELLS),
        # By cell.
        ("x", "f4", CELLS),
        ("y", "f4", CELLS),
        ("neighbour", "u2", (CELLS, MOVES)),
        ("ship_at", "i8", CELLS),
        ("port", "i1", CELLS),
        ("lumen", "f4", CELLS),
        # What the next bloom would add.
        ("growth", "f4", CELLS),
        # The rivals that would inspire a ship here, and the bonus that it would give them in a round.
        ("rivals_now", "f4", CELLS),
        ("rivals_later", "f4", CELLS),
        ("gift", "f4", CELLS),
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
        # As a target: a factor on its prize, what its area adds to that, and how much it is in rivals' hands.
        ("appeal", "f4", CELLS),
        ("prospect", "f4", CELLS),
        ("danger", "f4", CELLS),
        # Working space.
        ("gift_by_move", "f8", MOVES),
        ("scratch", "f4", CELLS),
        ("blurred", "f4", CELLS),
        ("carried", "f4", (2, MAX_SIZE)),
        ("price", "i4", CELLS),
        ("holder", "i4", CELLS),
        ("queue", "u2", CELLS),
    ],
    align=True,
)
# The arrays of whole cache lines go first, so that no vector instruction on them straddles two lines.
WORKSPACE = np.dtype(
    sorted(
        [(name, _WORKSPACE_FIELDS[name]) for name in _WORKSPACE_FIELDS.names or ()],
        key=lambda field: field[1].itemsize % CACHE_LINE != 0,
    ),
    align=True,
)
WORKSPACE_BYTES = WORKSPACE.itemsize
# (bytes, place), in compiled code.
workspace_at = record_reader(WORKSPACE)
