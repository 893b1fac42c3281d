"""Checks a game's number of fleets, seed and map size, for the modules below `game.py`."""

from spielleiter.core.game import Setup, check_setup
from spielleiter.lumen.rules import FLEET_COUNTS, SIZES


def check_game_setup(fleets: int, seed: int, size: int | None = None) -> None:
    check_setup("lumen", FLEET_COUNTS, SIZES, Setup(fleets, seed, size))
