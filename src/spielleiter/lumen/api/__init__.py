"""The API for Lumen bots in Python. A bot is a file that imports from here and defines `play(turn: Turn)`."""

from spielleiter.core.bots import Parameter
from spielleiter.lumen.api.sea import MOVES, Cell, Direction, Fleet, Sea, Ship
from spielleiter.lumen.api.turn import Turn
from spielleiter.lumen.rules import Rules

__all__ = ["MOVES", "Cell", "Direction", "Fleet", "Parameter", "Rules", "Sea", "Ship", "Turn"]
