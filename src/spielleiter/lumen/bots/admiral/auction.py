"""Gives each ship a cell of its own, so that the sum of their values is nearly the highest possible.

This is Bertsekas's auction: a ship without a cell takes the one that is best at today's prices, and raises its price
until its second choice would do as well. Whoever held that cell bids again.
"""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.records import Workspace

# Values are whole numbers, because processors compare many of those at once. This many stand for a round's work.
VALUE_SCALE = 128
MAX_VALUE = 2**17
FORBIDDEN = -(2**30)
_FIRST = np.int32(0)

# [ship, cell]
Values = NDArray[np.int32]


@subroutine
def auction(work: Workspace, values: Values, least_raise: np.int64) -> None:
    """Write each bidding ship's cell to `work.target`. Some placing must avoid all forbidden cells."""
    ships, cells = values.shape
    price, holder = work.price, work.holder
    for cell in range(cells):
        price[cell], holder[cell] = 0, -1
    for bidder in range(ships):
        ship, bids = bidder if work.bidding[bidder] else -1, 0
        while ship >= 0:
            best = second = np.int32(FORBIDDEN)
            choice, first, end = np.int32(0), work.first_cell[ship], work.end_cell[ship]
            for cell in range(first, end):
                best = max(best, np.int32(values[ship, cell] - price[cell]))
            for cell in range(first, end):
                choice = max(choice, np.int32(cell) if np.int32(values[ship, cell] - price[cell]) == best else _FIRST)
            before = price[choice]
            price[choice] = -FORBIDDEN
            for cell in range(first, end):
                second = max(second, np.int32(values[ship, cell] - price[cell]))
            # Raises grow as a contest drags on, which ends it soon.
            bids += 1
            price[choice] = before + min(best - second, 2 * MAX_VALUE) + least_raise * (1 + bids // 4)
            work.target[ship] = choice
            holder[choice], ship = ship, holder[choice]
