"""Meshes of triangles, and how to move their points until every triangle is close to its ideal shape."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

# The owner of the ground that belongs to no province.
NOBODY = -1
# How much a wrong area counts, against wrong angles.
_AREA_SHARE = 0.6


@dataclass
class Mesh:
    """Each node becomes a cell of the map, and cells touch where their nodes share an edge.

    Besides one node for each province there are fillers, which keep apart what does not border.
    """

    points: Points
    # Three nodes each, all in the same sense of rotation, which gives a positive `cross`.
    triangles: Indices
    # For each node: the index of its province or `NOBODY`, its cell's ideal area, how much its cell's shape counts,
    # and whether it must stay where it is.
    owners: Indices
    areas: Floats
    weights: Floats
    pinned: Flags


def as_pairs(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def cross(first: Points, second: Points) -> Floats:
    return np.asarray((np.conj(first) * second).imag)


def relax(
    points: Points, triangles: Indices, ideals: Points, weights: Floats, pinned: Flags, steps: int
) -> tuple[Points, float]:
    """The moved points, and the distortion that is left, from 1 up. If a triangle ends up turned over, nothing moves.

    `ideals` has three corners for each triangle. The energy is that of Garanzha and others, "Foldover-free maps in 50
    lines of code" (2021): it grows without bound as a triangle gets flat, the more steeply the lower `softness` is.
    """
    # The linear map from an ideal triangle to the real one is z -> turn * z + shear * conj(z).
    opposite = np.roll(ideals, -1, axis=1) - np.roll(ideals, 1, axis=1)
    factors = 1j * opposite / cross(ideals[:, 1] - ideals[:, 0], ideals[:, 2] - ideals[:, 0])[:, None] / 2
    count = len(triangles)
    values = np.r_[factors.conj(), factors].ravel()
    rows, columns = np.repeat(np.arange(2 * count), 3), np.tile(triangles.ravel(), 2)
    maps = csr_array((values, (rows, columns)), shape=(2 * count, len(points)))
    back = maps.conj().T.tocsr()[np.flatnonzero(~pinned)]
    moved = points.copy()

    def energy(free: Floats, softness: float) -> tuple[float, Floats]:
        moved[~pinned] = free.view(np.complex128)
        both = np.asarray(maps @ moved).reshape(2, count)
        turn, shear = both.real**2 + both.imag**2
        area = turn - shear
        root = np.sqrt(softness**2 + area**2)
        positive = np.where(area > 0, (root + area) / 2, softness**2 / (2 * (root + np.abs(area))))
        cost = ((1 - _AREA_SHARE) * (turn + shear) + _AREA_SHARE * (area**2 + 1) / 2) / positive
        by_size, by_area = (1 - _AREA_SHARE) / positive, _AREA_SHARE * area / positive - cost / root
        slope = 2 * weights * both * np.array([by_size + by_area, by_size - by_area])
        return float((weights * cost).sum()), (back @ slope.ravel()).view(np.float64)

    free, left = points[~pinned].view(np.float64), 0.0
    for softness in (0.5, 0.1, 0.01, 0.001):
        free, left = _minimum(partial(energy, softness=softness), free, steps)
    moved[~pinned] = free.view(np.complex128)
    corners = moved[triangles]
    if cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).min() <= 0:
        return points, np.inf
    return moved, float(left / weights.sum())


def _minimum(energy: Callable[[Floats], tuple[float, Floats]], at: Floats, steps: int) -> tuple[Floats, float]:
    """L-BFGS. SciPy's starts BLAS threads, which crawl on a busy machine and make the sums depend on its cores."""
    value, slope = energy(at)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=5)
    scale = 0.1 / (np.abs(slope).max() + 1e-9)
    for _ in range(steps):
        step, shares = -slope, []
        for moved, bent, curvature in reversed(history):
            shares.append((moved * step).sum() / curvature)
            step -= shares[-1] * bent
        step *= scale
        for moved, bent, curvature in history:
            step += (shares.pop() - (bent * step).sum() / curvature) * moved
        for _ in range(20):
            new_value, new_slope = energy(at + step)
            if new_value < value:
                break
            step /= 3
        else:
            break
        bent, gain = new_slope - slope, 1 - new_value / value
        at, value, slope = at + step, new_value, new_slope
        if gain < 1e-6:
            break
        if (curvature := (step * bent).sum()) > 0:
            history.append((step, bent, curvature))
            scale = curvature / (bent * bent).sum()
    return at, value
