"""Keeps each ship in one slot for its whole life, and works out the slots' rewards."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.learning.encoding import OWN_PORTS
from spielleiter.lumen.learning.observing import Bytes
from spielleiter.lumen.learning.ships.windows import NO_PLACE, Flags, Numbers

# What a slot holds, if not a ship's id.
EMPTY, YARD = -1, -2


class Slots(NamedTuple):
    """Arrays by learner and slot."""

    holders: Numbers
    places: Numbers
    cargo: Numbers
    # Of the last round.
    gains: NDArray[np.float64]
    ended: Flags


class ShipArrays(NamedTuple):
    """`Batch`'s arrays by game and ship."""

    counts: NDArray[np.integer]
    id: NDArray[np.integer]
    owner: NDArray[np.integer]
    x: NDArray[np.integer]
    y: NDArray[np.integer]
    cargo: NDArray[np.integer]


def empty_slots(rows: int, slots: int) -> Slots:
    shape = (rows, slots)
    return Slots(
        np.full(shape, EMPTY),
        np.full(shape, NO_PLACE),
        np.zeros(shape, np.int64),
        np.zeros(shape),
        np.zeros(shape, bool),
    )


@compiled
def follow_ships(slots: Slots, ships: ShipArrays, rows: Numbers, seats: Numbers, planes: Bytes, price: int) -> None:
    """Updates the slots of some learners. A new ship takes the yard's slot, and the yard the first free one."""
    size, learners = planes.shape[-1], len(seats) // len(ships.counts)
    for row in rows:
        game, holders = row // learners, slots.holders[row]
        ids = ships.id[game, : ships.counts[game]]
        newest, yard, free = EMPTY, EMPTY, EMPTY
        for slot in range(len(holders)):
            newest = max(newest, holders[slot])
            yard = slot if holders[slot] == YARD else yard
            slots.gains[row, slot], slots.ended[row, slot] = 0, False
        # Ids rise, so only the learner's last ship can be new.
        last = len(ids) - 1
        while last >= 0 and ships.owner[game, last] != seats[row]:
            last -= 1
        if last >= 0 and ids[last] > newest:
            slot = max(yard, 0)
            holders[slot], slots.cargo[row, slot], slots.gains[row, slot] = ids[last], 0, -price * (yard != EMPTY)
            yard = EMPTY
        for slot in range(len(holders)):
            if holders[slot] >= 0:
                ship = np.searchsorted(ids, holders[slot])
                if ship < len(ids) and ids[ship] == holders[slot]:
                    x, y, cargo = np.int64(ships.x[game, ship]), np.int64(ships.y[game, ship]), ships.cargo[game, ship]
                    if not planes[row, OWN_PORTS, y, x]:
                        slots.gains[row, slot] += cargo - slots.cargo[row, slot]
                    slots.places[row, slot], slots.cargo[row, slot] = y * size + x, cargo
                else:
                    slots.gains[row, slot], slots.ended[row, slot] = -slots.cargo[row, slot], True
                    holders[slot], slots.places[row, slot], slots.cargo[row, slot] = EMPTY, NO_PLACE, 0
            if holders[slot] == EMPTY and free == EMPTY:
                free = slot
        if yard == EMPTY and free != EMPTY:
            holders[free], slots.places[row, free] = YARD, size * size
