"""Pictures of the board: describe a `Scene`, and `draw` it as SVG."""

from spielleiter.diplomacy.drawing.palette import POWER_COLOURS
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
]
