"""Lays out a board from its borders alone, with as many of them as can be drawn without crossing."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import TypeVar

import networkx as nx
import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import spsolve

from spielleiter.diplomacy.drawing.schematic import crossings
from spielleiter.diplomacy.drawing.schematic.compass import Headings, agreement
from spielleiter.diplomacy.drawing.schematic.mesh import NOBODY, Floats, Indices, Mesh, Points, cross, relax

_T = TypeVar("_T")

_ASPECT = 1.35
# Around a circle of radius 1.
_HEXAGON_AREA = sqrt(12)
# Edges passed to planarity tests, for the whole board. It bounds the time for boards that are far from planar.
_TEST_BUDGET = 250_000
_FILLER_AREA = 0.3
_FILLER_WEIGHT = 0.6
_MARGIN_WEIGHT = 0.2
_MARGIN = 0.35
_HEADINGS_WEIGHT = 0.3
# A board is cut open if a province gets less than this share of its area.
_LEAST_ROOM = 0.06
_MOST_CUTS = 2
# In sides of the board. A longer rim, as of a long chain, cannot be folded into the rectangle.
_LONGEST_RIM = 30


def planar_mesh(graph: "nx.Graph[int]", areas: Floats, seas: Sequence[bool], headings: Headings) -> Mesh | None:
    """None if a province cannot be given room. Parts that no border joins stand side by side, the largest first."""
    parts = sorted(map(sorted, nx.connected_components(graph)), key=lambda part: (-len(part), part))
    meshes = [mesh for part in parts if (mesh := _part_mesh(graph, part, areas, seas, headings))]
    if len(meshes) < len(parts):
        return None
    sizes = [complex(np.ptp(mesh.points.real), np.ptp(mesh.points.imag)) for mesh in meshes]
    width = max(sizes[0].real, sqrt(_ASPECT * sum(size.real * size.imag for size in sizes)))
    x = y = bottom = 0.0
    first = 0
    for mesh, size in zip(meshes, sizes, strict=True):
        if x + size.real / 2 > width:
            x, y = 0, bottom
        mesh.points += complex(x - mesh.points.real.min(), y - mesh.points.imag.min())
        mesh.triangles += first
        x, bottom, first = x + size.real, max(bottom, y + size.imag), first + len(mesh.points)
    return Mesh(*(np.concatenate([vars(mesh)[name] for mesh in meshes]) for name in vars(meshes[0])))


def _part_mesh(
    graph: "nx.Graph[int]", part: list[int], areas: Floats, seas: Sequence[bool], headings: Headings
) -> Mesh | None:
    borders: nx.Graph[int] = nx.empty_graph(len(part))
    index = {province: node for node, province in enumerate(part)}
    borders.add_edges_from((index[a], index[b]) for a, b in sorted(graph.edges(part)))
    kept = crossings.planar_subgraph(
        borders, [seas[province] for province in part], _TEST_BUDGET * len(part) // len(graph)
    )
    among = {(index[a], index[b]): to for (a, b), to in headings.items() if a in index and b in index}
    tries = []
    for _ in range(_MOST_CUTS + 1):
        mesh, frame = _triangulated(kept, borders, part, areas, seas)
        if len(frame) > _LONGEST_RIM * sqrt(len(part)):
            break
        _spread(mesh, frame, among)
        tries.append((_least_room(mesh, len(part)), mesh))
        if tries[-1][0] > _LEAST_ROOM or nx.is_tree(kept):
            break
        kept = crossings.cut_open(kept)
    room, best = max(tries, key=lambda found: found[0], default=(0, None))
    return best if room > _LEAST_ROOM / 2 else None


def _least_room(mesh: Mesh, provinces: int) -> float:
    """The share of its ideal area that the most squeezed province has."""
    first, second, third = mesh.points[mesh.triangles].T
    areas = np.bincount(mesh.triangles.ravel(), np.repeat(cross(second - first, third - first) / 6, 3))
    return float((areas / mesh.areas)[:provinces].min())


def _triangulated(
    kept: "nx.Graph[int]", borders: "nx.Graph[int]", part: list[int], areas: Floats, seas: Sequence[bool]
) -> tuple[Mesh, list[int]]:
    """A mesh of the kept borders, with fillers in the gaps and no points yet, and the ring of fillers around it."""
    outside, *faces = crossings.faces(kept)
    owners, triangles = list(part), []

    def add(owner: int) -> int:
        owners.append(owner)
        return len(owners) - 1

    def line(face: list[int], owner: int) -> list[int]:
        """Puts a ring of fillers along the inside of a face, and returns it."""
        # Each filler, with the node that it shares with the next filler.
        ring: list[tuple[int, int]] = []
        for here, ahead in _around(face):
            ring += [(add(owner), here) for _ in range({0: 6, 1: 3, 2: 1, 3: 1}.get(len(kept[here]), 0))]
            if ahead != here:
                ring.append((add(owner), ahead))
                triangles.append((here, ahead, ring[-1][0]))
        triangles.extend((node, after, filler) for (filler, node), (after, _) in _around(ring))
        return [filler for filler, _ in ring]

    for face in faces:
        if len(face) == 3:
            triangles.append((face[0], face[1], face[2]))
            continue
        # A province that borders all others around a gap can fill it, as a sea does around an island.
        able = [part[node] for node in face if set(face) <= {node, *borders[node]}]
        owner = max(able, key=lambda province: seas[province], default=NOBODY)
        rim = face if len(set(face)) == len(face) <= 8 else line(face, owner)
        middle = add(owner)
        triangles += [(a, b, middle) for a, b in _around(rim)]
    frame = line(outside, NOBODY)[::-1]

    fillers = len(owners) - len(part)
    mesh = Mesh(
        np.zeros(len(owners), complex),
        np.array(triangles),
        np.array(owners),
        np.r_[areas[part], np.full(fillers, _FILLER_AREA)],
        np.r_[np.ones(len(part)), np.full(fillers, _FILLER_WEIGHT)],
        np.isin(np.arange(len(owners)), frame),
    )
    mesh.weights[frame], mesh.areas[frame] = _MARGIN_WEIGHT, 2 * _FILLER_AREA
    return mesh, frame


def _around(items: list[_T]) -> list[tuple[_T, _T]]:
    return list(zip(items, items[1:] + items[:1], strict=True))


def _spread(mesh: Mesh, frame: list[int], headings: Headings) -> None:
    """Pins the outer ring to a rectangle, and spreads the rest inside.

    It turns and mirrors the ring so that cells are distorted little and the headings hold.
    """
    area = mesh.areas[~mesh.pinned].sum()
    width, height = sqrt(area * _ASPECT) + 2 * _MARGIN, sqrt(area / _ASPECT) + 2 * _MARGIN
    corners = np.array([0, width, width + height * 1j, height * 1j, 0])
    along = np.r_[0, np.cumsum(np.abs(np.diff(corners)))]
    ideals = _touching_circles(np.sqrt(mesh.areas / _HEXAGON_AREA)[mesh.triangles])
    weights = mesh.weights[mesh.triangles].min(axis=1)
    # A large province takes a longer stretch of the frame.
    stretches = np.zeros(len(mesh.points))
    np.maximum.at(stretches, mesh.triangles, np.sqrt(mesh.areas[mesh.triangles].max(axis=1, keepdims=True)))
    shares = (np.cumsum(stretches[frame]) - stretches[frame] / 2) / stretches[frame].sum()
    turns = min(8, ceil(1600 / len(mesh.points)) + 1, int((~mesh.pinned).sum()))
    tries = []
    for turn in range(turns):
        points = mesh.points.copy()
        points[frame] = np.interp((shares + turn / turns / 2) % 1 * along[-1], along, corners)
        points, distortion = relax(_tutte(points, mesh), mesh.triangles, ideals, weights, mesh.pinned, 80)
        fit = agreement(points, headings)
        tries.append((distortion * (1 - _HEADINGS_WEIGHT * (abs(fit.real) + abs(fit.imag))), points, fit))
    _, points, fit = min(tries, key=lambda found: found[0])
    east, south = (-1 if share < 0 else 1 for share in (fit.real, fit.imag))
    mesh.points, mesh.triangles = east * points.real + 1j * south * points.imag, mesh.triangles[:, :: east * south]


def _touching_circles(radii: Floats) -> Points:
    """For each three radii, the triangle between the middles of three such circles that touch."""
    first, second, third = (radii + np.roll(radii, -1, axis=1)).T
    angle = np.arccos((first**2 + third**2 - second**2) / (2 * first * third))
    return np.stack([0 * first, first, third * np.exp(1j * angle)], axis=1)


def _tutte(points: Points, mesh: Mesh) -> Points:
    """Each free node at the mean of its neighbours. Tutte proved that no edges cross then."""
    starts: Indices = mesh.triangles.ravel()
    ends = np.roll(mesh.triangles, -1, axis=1).ravel()
    joined = csr_array((np.ones(len(starts)), (starts, ends)))
    means = diags_array(np.where(mesh.pinned, 0, 1 / joined.sum(axis=1))) @ joined
    return np.asarray(spsolve((diags_array(np.ones(len(points), complex)) - means).tocsc(), points))
