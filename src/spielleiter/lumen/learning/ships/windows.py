"""Cuts each ship's observation out of its fleet's.

A *place* is an index into an action of the encoding by cell: a ship's cell, or the last entry, which is the yard's.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.errors import Refused
from spielleiter.jit.compiler import compiled
from spielleiter.lumen.learning import encoding
from spielleiter.lumen.learning.encoding import FULL, LUMEN, NUMBERS, ORDER_CHOICES, OWN_PORTS, PLANES, mask_length
from spielleiter.lumen.learning.observing import Bytes, Floats, Mask
from spielleiter.lumen.learning.ships.encoding import (
    CARGO,
    DEFAULT_RADIUS,
    DISTANCE_UNIT,
    FAR_LUMEN,
    FLEET_NUMBERS,
    IS_INSPIRED,
    IS_SHIP,
    IS_YARD,
    PORT_DISTANCE,
    PORT_X,
    PORT_Y,
    SHIP_NUMBERS,
    SHIP_PLANES,
    observation_length,
)

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
NO_PLACE = -1
_SHOWN_PLANES = tuple(PLANES.index(name) for name in SHIP_PLANES)
_OWN_NUMBERS = len(SHIP_NUMBERS)
_LEVEL = np.float32(1 / FULL)


class ShipObservations(NamedTuple):
    """A row for each own ship, by cell, and a last one for the yard."""

    observations: Floats
    action_masks: Flags
    places: Numbers


def observe_ships(observation: Mapping[str, ArrayLike], radius: int = DEFAULT_RADIUS) -> ShipObservations:
    """From one learner's observation by cell. `action[places] = orders` turns the rows' orders into its action."""
    planes, numbers, mask = (
        np.require(observation[name], kind, ["C", "W"])
        for name, kind in (("planes", np.uint8), ("numbers", np.float32), ("action_mask", np.int8))
    )
    size = planes.shape[-1]
    if (planes.shape, numbers.shape, mask.shape) != ((len(PLANES), size, size), (len(NUMBERS),), (mask_length(size),)):
        raise Refused(f"observe_ships takes one learner's observation in one round, not planes of {planes.shape}")
    if not planes[encoding.OWN_YARD].any():
        raise Refused("this observation shows no own yard")
    places = np.append(np.flatnonzero(planes[encoding.OWN_SHIPS]), size * size)
    windows = np.empty((1, len(places), observation_length(radius)), np.float32)
    masks = np.empty((1, len(places), ORDER_CHOICES), np.bool_)
    write_windows(0, 0, 1, planes[None], numbers[None], mask[None], places[None], radius, windows, masks)
    return ShipObservations(windows[0], masks[0], places)


@compiled
def write_windows(
    thread: int,
    first: int,
    end: int,
    planes: Bytes,
    numbers: Floats,
    masks: Mask,
    places: Numbers,
    radius: int,
    windows: Floats,
    ship_masks: Flags,
) -> None:
    """A job for `ThreadPool.run`, over learners. `places`, `windows` and `ship_masks` are by learner and slot."""
    size = planes.shape[-1]
    sums, ports = np.zeros((2 * size + 1, 2 * size + 1), np.int32), np.empty(size * size, np.int64)
    for row in range(first, end):
        port_count, yard = _find_ports(planes[row], ports)
        _sum_lumen(planes[row, LUMEN], sums)
        for slot in range(places.shape[1]):
            place, window = places[row, slot], windows[row, slot]
            for order in range(ORDER_CHOICES):
                entry = place * ORDER_CHOICES + order
                ship_masks[row, slot, order] = order == 0 or (0 <= entry < masks.shape[1] and masks[row, entry] != 0)
            if place == NO_PLACE:
                for index in range(len(window)):
                    window[index] = 0
                continue
            is_yard = place == size * size
            y, x = divmod(yard if is_yard else place, size)
            _cut_window(planes[row], x, y, radius, window)
            own = window[-_OWN_NUMBERS:]
            own[IS_SHIP], own[IS_YARD] = not is_yard, is_yard
            own[CARGO] = planes[row, encoding.OWN_CARGO, y, x] * _LEVEL * (not is_yard)
            own[IS_INSPIRED] = planes[row, encoding.INSPIRED, y, x] != 0 and not is_yard
            _point_to_port(ports[:port_count], size, x, y, own)
            _write_far_lumen(sums, size, x, y, own)
            for index in range(numbers.shape[1]):
                own[FLEET_NUMBERS + index] = numbers[row, index]


@compiled
def _cut_window(planes: Bytes, x: int, y: int, radius: int, window: Floats) -> None:
    size, side, index = planes.shape[-1], 2 * radius + 1, 0
    left, top = (x - radius) % size, (y - radius) % size
    before_edge = min(side, size - left)
    for plane in _SHOWN_PLANES:
        for down in range(side):
            line = planes[plane, top + down - size * (top + down >= size)]
            # Unsigned indices spare Numba's test for counting from the end.
            for step in range(before_edge):
                window[np.uint64(index + step)] = np.float32(line[np.uint64(left + step)]) * _LEVEL
            for step in range(before_edge, side):
                window[np.uint64(index + step)] = np.float32(line[np.uint64(step - before_edge)]) * _LEVEL
            index += side


@compiled
def _find_ports(planes: Bytes, ports: Numbers) -> tuple[int, int]:
    """Lists the own ports' cells, and returns their number and the yard's cell."""
    count = yard = 0
    is_port, is_yard = planes[OWN_PORTS].reshape(-1), planes[encoding.OWN_YARD].reshape(-1)
    for cell in range(len(is_port)):
        if is_port[cell]:
            ports[count] = cell
            count += 1
            yard = cell if is_yard[cell] else yard
    return count, yard


@compiled
def _point_to_port(ports: Numbers, size: int, x: int, y: int, own: Floats) -> None:
    best_x = best_y = size
    for port in ports:
        to_x, to_y = (port - x + size // 2) % size - size // 2, (port // size - y + size // 2) % size - size // 2
        if abs(to_x) + abs(to_y) < abs(best_x) + abs(best_y):
            best_x, best_y = to_x, to_y
    own[PORT_X], own[PORT_Y] = best_x / DISTANCE_UNIT, best_y / DISTANCE_UNIT
    own[PORT_DISTANCE] = (abs(best_x) + abs(best_y)) / DISTANCE_UNIT


@compiled
def _sum_lumen(lumen: Bytes, sums: NDArray[np.int32]) -> None:
    """A summed-area table of the map repeated two by two, so that no rectangle has to wrap."""
    size = len(lumen)
    for y in range(2 * size):
        line, above, here, total = lumen[y % size], sums[y, 1:], sums[y + 1, 1:], 0
        for x in range(size):
            total += line[x]
            here[x] = total
        for x in range(size):
            here[size + x] = here[x] + total + above[size + x]
        for x in range(size):
            here[x] += above[x]


@compiled
def _write_far_lumen(sums: NDArray[np.int32], size: int, x: int, y: int, own: Floats) -> None:
    """The mean of a square beside the ship in each direction."""
    half = size // 8
    side = 2 * half + 1
    corners = ((x - half, y - side), (x - half, y + 1), (x + 1, y - half), (x - side, y - half))
    for index in range(len(corners)):
        left, top = corners[index][0] % size, corners[index][1] % size
        total = sums[top + side, left + side] - sums[top, left + side] - sums[top + side, left] + sums[top, left]
        own[FAR_LUMEN + index] = total / (side * side * FULL)
