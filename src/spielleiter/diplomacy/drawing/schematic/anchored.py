"""Lays out a board around fixed points: those that its author gave, or a grid."""

from collections import deque
from collections.abc import Iterable, Sequence
from math import ceil, sqrt

import networkx as nx
import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial import Delaunay

from spielleiter.diplomacy.drawing.schematic.mesh import NOBODY, Flags, Indices, Mesh, Points, as_pairs, cross

# A border is left to a line if it passes another province's point more closely than this share of its length.
_CLEARANCE = 0.04
_FILLER_WEIGHT = 0.25


def completed(layout: Points, given: dict[int, complex]) -> Points:
    """A layout, turned, mirrored and bent so that the given provinces lie at their points. It needs two of them."""
    known, targets = list(given), np.array(list(given.values()))
    fits = []
    for points in (layout, layout.conj()):
        centred = points - points[known].mean()
        factor = np.vdot(centred[known], targets) / np.vdot(centred[known], centred[known])
        fits.append(centred * factor + targets.mean())
    fit = min(fits, key=lambda points: round(np.abs(points[known] - targets).sum() / np.ptp(targets.view(float)), 6))
    plane = as_pairs(layout)
    shifts = RBFInterpolator(plane[known], as_pairs(targets - fit[known]), kernel="linear")(plane)
    return np.asarray(fit + shifts[:, 0] + 1j * shifts[:, 1])


def anchored_mesh(graph: "nx.Graph[int]", points: Points, size: complex, spacing: float) -> Mesh:
    """A Delaunay triangulation, changed to hold the borders, the shortest first, and to part all other provinces."""
    count = len(points)
    corners = np.array([0, size.real, size, size.imag * 1j, 0]) * 1.0
    corners += np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]) * spacing / 2
    along = np.r_[0, np.cumsum(np.abs(np.diff(corners)))]
    frame = np.interp(np.linspace(0, along[-1], int(along[-1] / spacing), endpoint=False), along, corners)
    # Rounding the frame and shaking the points a little leaves no three of them on one line.
    frame += (frame - size / 2) / np.abs(frame - size / 2) * spacing / 10
    shaken = points + 1e-3 * spacing * np.exp(1j * np.arange(count) ** 2)
    triangulation = _Triangulation(np.r_[shaken, frame])
    for a, b in sorted(graph.edges, key=lambda edge: abs(points[edge[0]] - points[edge[1]])):
        triangulation.insert(a, b)
    for a, b in sorted(triangulation.left):
        if a < b < count and not graph.has_edge(a, b):
            triangulation.split(a, b)

    nodes = triangulation.points
    triangles = np.array([(a, b, c) for (a, b), c in triangulation.left.items() if a < min(b, c)])
    spans = nodes[triangles]
    thirds = cross(spans[:, 1] - spans[:, 0], spans[:, 2] - spans[:, 0]) / 6
    index = np.arange(len(nodes))
    areas = np.bincount(triangles.ravel(), np.repeat(thirds, 3)).astype(float)
    areas[:count] = 1.2 * np.maximum(areas[:count], np.median(areas[:count]) * 0.7)
    areas[count:] *= 0.5
    weights = np.where(index < count, 1, _FILLER_WEIGHT)
    return Mesh(nodes, triangles, np.where(index < count, index, NOBODY), areas, weights, index < count + len(frame))


def grid_mesh(graph: "nx.Graph[int]") -> Mesh:
    """The provinces in winding rows, in depth-first order. It shows fewer borders, but has room for any board."""
    columns = ceil(sqrt(1.2 * len(graph)))
    row, column = np.divmod(np.argsort(list(nx.dfs_preorder_nodes(graph))), columns)
    points = 1.2 * np.asarray(np.where(row % 2, columns - column, column + 0.5) + (row + 0.5) * 0.87j, complex)
    near = graph.copy()
    near.remove_edges_from((a, b) for a, b in graph.edges if abs(points[a] - points[b]) > 1.3)
    return anchored_mesh(near, points, complex(points.real.max() + 0.6, points.imag.max() + 0.6), 1.2)


class _Triangulation:
    def __init__(self, points: Points) -> None:
        self.points = points
        # For each directed edge, the third corner of the triangle on its positive side.
        self.left: dict[tuple[int, int], int] = {}
        self._add(Delaunay(as_pairs(points)).simplices.tolist())
        self._fixed: set[tuple[int, int]] = set()

    def insert(self, a: int, b: int) -> None:
        """Makes the edge by flipping those that cross it (Sloan, 1993), unless one of them was inserted before."""
        if (a, b) not in self.left:
            local = (np.delete(self.points, [a, b]) - self.points[a]) / (self.points[b] - self.points[a])
            if np.any((local.real > 0) & (local.real < 1) & (np.abs(local.imag) < _CLEARANCE)):
                return
            edges = np.array([edge for edge in self.left if edge[0] < edge[1]])
            crossing = deque((c, d) for c, d in edges[self._cross(a, b, *edges.T)].tolist())
            if self._fixed.intersection(crossing):
                return
            while crossing:
                c, d = crossing.popleft()
                e, f = self.left[c, d], self.left[d, c]
                if self._cross(c, d, e, f):
                    del self.left[c, d], self.left[d, c]
                    self._add([(c, f, e), (d, e, f)])
                    c, d = e, f
                if self._cross(a, b, c, d):
                    crossing.append((c, d))
        self._fixed |= {(a, b), (b, a)}

    def split(self, a: int, b: int) -> None:
        """Puts a new node in the middle of an edge."""
        middle, c, d = len(self.points), self.left.pop((a, b)), self.left.pop((b, a))
        self.points = np.r_[self.points, (self.points[a] + self.points[b]) / 2]
        self._add([(a, middle, c), (middle, b, c), (b, middle, d), (middle, a, d)])

    def _add(self, triangles: Iterable[Sequence[int]]) -> None:
        for a, b, c in triangles:
            self.left |= {(a, b): c, (b, c): a, (c, a): b}

    def _cross(self, a: int, b: int, c: int | Indices, d: int | Indices) -> Flags:
        p, q, r, s = (self.points[node] for node in (a, b, c, d))
        apart = (c != a) & (c != b) & (d != a) & (d != b)
        return apart & (cross(q - p, r - p) * cross(q - p, s - p) < 0) & (cross(s - r, p - r) * cross(s - r, q - r) < 0)
