"""Finds north on a layout, from the names of coasts and from provinces that the standard board has too."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from spielleiter.diplomacy.drawing.schematic.mesh import Points
from spielleiter.diplomacy.model.board import FLEET, Board
from spielleiter.diplomacy.model.places import coast_of, province_of

DIRECTIONS: dict[str | None, complex] = {"NC": -1j, "SC": 1j, "EC": 1, "WC": -1}

# The direction in which one province should lie from another, by their indices.
Headings = Mapping[tuple[int, int], complex]


def find_headings(board: Board, landmarks: Mapping[str, complex]) -> Headings:
    """`landmarks` has the points of known provinces, by their English names."""
    index = {code: number for number, code in enumerate(sorted(board.provinces))}
    known = {index[code]: landmarks[p.english] for code, p in board.provinces.items() if p.english in landmarks}
    headings = {(a, b): known[b] - known[a] for a, b in combinations(sorted(known), 2) if known[a] != known[b]}
    for code in sorted(board.coasts):
        for place in sorted(board.coasts[code]):
            for sea in sorted(board.reach[FLEET][place] & board.seas):
                pair = index[province_of(place)], index[sea]
                headings[pair] = headings.get(pair, 0) + DIRECTIONS[coast_of(place)]
    return headings


def agreement(points: Points, headings: Headings) -> complex:
    """From -1 to 1, how well the points follow the headings: from west to east, and as the imaginary part southward."""
    if not headings:
        return 0
    starts, ends = np.array(list(headings)).T
    real, wanted = np.sign(points[ends] - points[starts]), np.sign(np.array(list(headings.values()), complex))
    return complex((real.real * wanted.real).mean(), (real.imag * wanted.imag).mean())
