"""The board record of release 0.1.0, which `State.board` and `Batch.boards` still give and `State` still takes.

It has one layout for every map size: only the top-left `size` × `size` corner of a grid is used.
"""

from typing import Any

import numpy as np

from spielleiter.lumen.engine.codes import FIGURE_COUNT

# The fields that today's header has too.
HEADER_FIELDS = [
    *[(name, "i8") for name in ("size", "fleets", "turn", "next_ship", "ship_count", "relay_count", "lumen_left")],
    ("over", "?"),
    *[(name, "i1", 4) for name in ("expelled", "rank", "yard_x", "yard_y")],
    ("ahead", "i1", (4, 4)),
    *[(name, "i8", 4) for name in ("bank", "last_alive", "exit_bank", "lot")],
    ("totals", "i8", (4, FIGURE_COUNT)),
]
GRID_FIELDS = {"cells": "i4", "start_cells": "i4", "port": "i1", "owner": "i1", "cargo": "i4", "inspired": "i1"}
_FIELDS: list[Any] = [
    *HEADER_FIELDS,
    *[(name, "i4", 4100) for name in ("ship_id", "ship_cargo")],
    *[(name, "i1", 4100) for name in ("ship_x", "ship_y", "ship_fleet", "ship_inspired")],
    *[(name, kind, (64, 64)) for name, kind in GRID_FIELDS.items()],
    *[(name, "i1", 4096) for name in ("relay_x", "relay_y")],
]
FIRST_BOARD = np.dtype(_FIELDS, align=True)
