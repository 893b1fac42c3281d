"""Cuts a mesh into regions: a border crosses each edge between two owners, from one triangle's middle to the next."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spielleiter.diplomacy.drawing.schematic.mesh import NOBODY, Flags, Floats, Indices, Mesh, Points, cross, relax

_ROUNDS = 3
_SMOOTHING_PASSES = 3


@dataclass
class Regions:
    points: Points
    # Rows of start, end, the owner on one side and the owner on the other. Each segment is listed from both sides.
    segments: Indices

    def lines(self, chosen: Flags) -> list[Points]:
        """The chosen segments, joined end to end. A closed line ends with its first point."""
        ahead = defaultdict(list)
        for start, end in self.segments[chosen, :2].tolist():
            ahead[start].append(end)
        ends = set(self.segments[chosen, 1].tolist())
        lines = []
        for start in sorted(ahead, key=lambda point: point in ends):
            while ahead[start]:
                line = [start]
                while ahead[line[-1]]:
                    line.append(ahead[line[-1]].pop())
                lines.append(self.points[line])
        return lines

    def between(self, test: Callable[[int, int], bool]) -> list[Points]:
        """The borders between those two provinces that pass the test."""
        pairs = self.segments[:, 2:].tolist()
        return self.lines(np.array([NOBODY not in pair and test(*pair) for pair in pairs]))

    def outline(self, province: int) -> list[Points]:
        return self.lines(self.segments[:, 2] == province)

    def contacts(self) -> dict[tuple[int, int], Points]:
        """Points along the border of each two provinces that touch."""
        found = defaultdict(list)
        for start, end, a, b in self.segments.tolist():
            if NOBODY not in (a, b):
                found[a, b].append((self.points[start] + self.points[end]) / 2)
        return {pair: np.array(points) for pair, points in found.items()}

    def depth(self, province: int, spots: Points) -> Floats:
        """How far inside the province each spot lies; negative outside."""
        starts, ends = self.points[self.segments[self.segments[:, 2] == province, :2].T]
        offsets, steps = spots[:, None] - starts, ends - starts
        shares = np.clip((offsets / steps).real, 0, 1)
        passes = (starts.imag > spots.imag[:, None]) != (ends.imag > spots.imag[:, None])
        inside = (passes & (cross(steps, offsets) * steps.imag > 0)).sum(axis=1) % 2
        return np.asarray(np.abs(offsets - shares * steps).min(axis=1) * (2 * inside - 1))


def cut(mesh: Mesh) -> Regions:
    """Divides each triangle into six wedges, two for each node's cell, and makes the cells round and evenly sized."""
    nodes, count = mesh.triangles.ravel(), len(mesh.points)
    ahead = np.roll(mesh.triangles, -1, axis=1).ravel()
    edges, edge_of, uses = np.unique(np.sort(np.c_[nodes, ahead]), axis=0, return_inverse=True, return_counts=True)
    middles = count + edge_of.ravel()
    centres = count + len(edges) + np.arange(len(nodes)) // 3
    points = np.r_[mesh.points, mesh.points[edges].mean(axis=1), mesh.points[mesh.triangles].mean(axis=1)]
    pinned = np.r_[mesh.pinned, uses == 1, np.zeros(len(mesh.triangles), bool)]

    sides = np.bincount(nodes)
    sides[edges[uses == 1]] = 6
    turn = np.exp(1j * np.pi / sides)
    wedges = np.r_[np.c_[nodes, middles, centres], np.c_[ahead, centres, middles]]
    cells = wedges[:, 0]
    areas, weights = mesh.areas, mesh.weights
    for _ in range(_ROUNDS):
        radius = np.sqrt(areas / (sides * turn.imag))
        ideals = np.c_[0 * radius, radius, radius * turn][cells]
        points, _ = relax(points, wedges, ideals, weights[cells], pinned, 40)
        # A cell that came out narrow asks for more room in the next round. Its width is twice its area over its rim.
        site, start, end = points[wedges].T
        widths = np.bincount(cells, cross(start - site, end - site)) / np.bincount(cells, np.abs(end - start))
        provinces = mesh.weights == 1
        lack = np.where(provinces, np.clip(np.median(widths[provinces]) / widths, 0.85, 1.4), 1)
        areas, weights = areas * lack**1.5, weights * np.maximum(lack, 1) ** 2

    first, second = mesh.owners[nodes], mesh.owners[ahead]
    middles, centres, first, second = np.c_[middles, centres, first, second][first != second].T
    halves = len(points) + np.arange(len(middles))
    points = np.r_[points, (points[middles] + points[centres]) / 2]
    segments = np.r_[np.c_[middles, halves, first, second], np.c_[halves, centres, first, second]]
    segments = np.r_[segments, segments[:, [1, 0, 3, 2]]]
    return Regions(_smoothed(points, segments), segments)


def _smoothed(points: Points, segments: Indices) -> Points:
    """Rounds the borders. Where three regions meet, the point stays."""
    free = np.bincount(segments[:, 0], minlength=len(points)) == 2
    for _ in range(_SMOOTHING_PASSES):
        sums = np.zeros_like(points)
        np.add.at(sums, segments[:, 0], points[segments[:, 1]])
        points = np.where(free, points / 2 + sums / 4, points)
    return points
