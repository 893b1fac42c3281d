"""Colours for the powers whose board gives them none."""

from collections.abc import Mapping
from math import dist

# The standard board's seven; each later one is far from all before it, and from the map's land and sea, in CIELAB.
_COLOURS = (
    *("#d3381c", "#2343ad", "#f5cf2f", "#2a936c", "#a95a9f", "#66ccfa", "#32302f", "#10fa92", "#ac78fa"),
    *("#e0925e", "#5e2a10", "#fa2a78", "#78ac2a", "#fa44c6", "#105e92", "#faacc6", "#787844", "#921044"),
    *("#acacfa", "#fa9210", "#781092", "#442a5e", "#104410", "#c6e092", "#10e0e0", "#927892", "#ac5e5e"),
    *("#447878", "#78e0ac", "#ac922a", "#107810", "#1092fa", "#c6e02a", "#faacfa"),
)


def power_colours(chosen: Mapping[str, str | None]) -> dict[str, str]:
    """Each power's colour as `#rrggbb`: the chosen one, or else one that is unlike the chosen ones."""
    free = list(_COLOURS)
    for colour in filter(None, chosen.values()):
        free.remove(min(free, key=lambda other: dist(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))))
    return {power: colour or free.pop(0) for power, colour in chosen.items()}
