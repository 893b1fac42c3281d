"""Pictures of the board: describe a `Scene`, and `draw` it as SVG."""

from spielleiter.diplomacy.drawing.geometry import with_map
from spielleiter.diplomacy.drawing.picture import draw
from spielleiter.diplomacy.drawing.scene import (
    Build,
    Convoy,
    Disband,
    Dislodged,
    Hold,
    Mark,
    Move,
    Retreat,
    Scene,
    StandOff,
    Support,
    Unit,
)
from spielleiter.diplomacy.model.board import shipped_board

# Of the standard board. They stay apart, and apart from white, in each of the three kinds of colour blindness.
POWER_COLOURS = dict(shipped_board().colours)

__all__ = [
    "POWER_COLOURS",
    "Build",
    "Convoy",
    "Disband",
    "Dislodged",
    "Hold",
    "Mark",
    "Move",
    "Retreat",
    "Scene",
    "StandOff",
    "Support",
    "Unit",
    "draw",
    "with_map",
]
