"""Takes a board through the steps of making its map, and settles the map's size and orientation."""

from collections.abc import Iterable, Mapping
from math import sqrt

import networkx as nx
import numpy as np

from spielleiter.core.errors import Refused
from spielleiter.diplomacy.drawing.schematic.anchored import anchored_mesh, completed, grid_mesh
from spielleiter.diplomacy.drawing.schematic.compass import Headings, find_headings
from spielleiter.diplomacy.drawing.schematic.links import Pair, find_bends, find_links, passable
from spielleiter.diplomacy.drawing.schematic.mesh import NOBODY, Floats, Mesh, Points, as_pairs
from spielleiter.diplomacy.drawing.schematic.placing import Placing, place_all
from spielleiter.diplomacy.drawing.schematic.planar import planar_mesh
from spielleiter.diplomacy.drawing.schematic.regions import Regions, cut
from spielleiter.diplomacy.drawing.sizes import GRID, UNIT_RADIUS, label_size
from spielleiter.diplomacy.model.background import picture_size
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board
from spielleiter.diplomacy.model.geometry import LARGEST_MAP, Geometry

# In pixels: the side of a square as large as an ordinary province, and the radius of the disc that the narrowest
# province should hold.
_PROVINCE = 120
_ROOM = 31
_NARROWEST_MAP = 1000
_MARGIN = 16
# The distance between an author's closest points: what is aimed at, and what is refused.
_SPACING = 76
_LEAST_SPACING = 30


def make_geometry(board: Board, landmarks: Mapping[str, complex]) -> Geometry:
    """Provinces that have the English name of a landmark show which way is north."""
    codes = sorted(board.provinces)
    index: dict[str, int] = {code: number for number, code in enumerate(codes)}
    graph: nx.Graph[int] = nx.empty_graph(len(codes))
    graph.add_edges_from((index[a], index[b]) for a in codes for b in sorted(board.neighbours[a]) if a != b)
    given = {index[code]: complex(*at) for code in codes if (at := board.provinces[code].at)}
    headings = find_headings(board, landmarks)
    anchors: dict[str, complex] = {}
    if len(given) > 1 or board.file.picture:
        points, size = _authors_points(board, graph, given, headings)
        regions = cut(anchored_mesh(graph, points, size, sqrt(size.real * size.imag / len(codes))))
        anchors = {codes[number]: points[number] for number in given}
    else:
        regions = cut(_free_mesh(board, graph, headings))
        size = _fit(regions, len(codes))

    contacts: dict[Pair, Points] = {(codes[a], codes[b]): points for (a, b), points in regions.contacts().items()}
    placing = Placing(codes, regions, size)
    places, centres = place_all(board, placing, contacts, anchors)
    shapes = {code: _path(regions.outline(index[code])) for code in codes}
    sea = [code in board.seas for code in codes]
    armies, fleets = (
        {(index[a], index[b]) for pair in passable(board, kind) for a, b in (pair, pair[::-1])}
        for kind in (ARMY, FLEET)
    )
    along_land = {(a, b) for a, b in fleets if a < b and not (sea[a] or sea[b])}
    rivers = {(a, b) for a, b in along_land & armies if not any(sea[c] and c in graph[b] for c in graph[a])}
    straits = along_land - armies
    return Geometry(
        width=round(size.real),
        height=round(size.imag),
        outlines={code: shape for code, shape in shapes.items() if code not in board.seas},
        seas={code: shape for code, shape in shapes.items() if code in board.seas},
        centres=centres,
        places=places,
        bends=find_bends(contacts, places),
        links=find_links(board, placing, contacts, places, size),
        shore=_path(regions.between(lambda a, b: sea[b] and not sea[a])),
        impassable=_path(regions.outline(NOBODY)),
        canals=_path(regions.between(lambda a, b: (a, b) in rivers)),
        straits=_path(regions.between(lambda a, b: (a, b) in straits)),
    )


def _free_mesh(board: Board, graph: "nx.Graph[int]", headings: Headings) -> Mesh:
    """The layout from the borders alone."""
    codes = sorted(board.provinces)
    areas = [
        0.65
        + 0.06 * min(len(graph[number]), 14) * (1.3 if code in board.seas else 1)
        + 0.15 * (code in board.centres)
        + 0.25 * len(board.coasts.get(code, ()))
        + max(0, label_size(code)[0] - 40) / 60
        for number, code in enumerate(codes)
    ]
    return planar_mesh(graph, np.array(areas), [code in board.seas for code in codes], headings) or grid_mesh(graph)


def _province_points(mesh: Mesh) -> Points:
    owners, first_nodes = np.unique(mesh.owners, return_index=True)
    return mesh.points[first_nodes[owners >= 0]]


def _fit(regions: Regions, count: int) -> complex:
    """Scales the regions to pixels, large enough for the narrow ones, and returns the size of the map."""
    used = regions.points[regions.segments[:, 0]]
    span = complex(np.ptp(used.real), np.ptp(used.imag))
    rooms = []
    for province in range(count):
        outline = np.concatenate(regions.outline(province))
        some = outline[:: 1 + len(outline) // 16]
        rooms.append(max(1e-9, regions.depth(province, (some[:, None] + some).ravel() / 2).max()))
    wanted = max(_ROOM / min(rooms), (_NARROWEST_MAP - 2 * _MARGIN) / span.real)
    largest = (LARGEST_MAP - 2 * _MARGIN - 1) / max(span.real, span.imag)
    # The map grows by half at most for comfort, and further only to make room for a unit.
    scale = min(max(min(wanted, 1.5 * _PROVINCE), _PROVINCE, (UNIT_RADIUS + 3) / min(rooms)), largest)
    size = complex(max(span.real * scale + 2 * _MARGIN, _NARROWEST_MAP), span.imag * scale + 2 * _MARGIN)
    regions.points = (regions.points - complex(used.real.min(), used.imag.min()) - span / 2) * scale + size / 2
    return size


def _authors_points(
    board: Board, graph: "nx.Graph[int]", given: dict[int, complex], headings: Headings
) -> tuple[Points, complex]:
    """Every province's point in pixels of the map, and the size of the map."""
    codes = sorted(board.provinces)
    size = complex(*picture_size(board.file.picture)) if board.file.picture else 0
    for number, code in enumerate(codes) if size else ():
        if number not in given:
            raise Refused(f"province {code}: with a picture, every province needs its point `at`")
        if not (0 <= given[number].real <= size.real and 0 <= given[number].imag <= size.imag):
            raise Refused(f"province {code}: `at` lies outside the picture of {size.real:g} x {size.imag:g} pixels")
    points = np.array(list(given.values()))
    gaps = _gaps(points)
    if gaps.min() * LARGEST_MAP <= _LEAST_SPACING * max(size.real, size.imag, *np.ptp(as_pairs(points), axis=0)):
        first, second = sorted(codes[list(given)[number]] for number in divmod(int(gaps.argmin()), len(gaps)))
        raise Refused(f"provinces {first} and {second}: their points `at` lie too close together")
    if len(given) < len(codes):
        points = completed(_province_points(_free_mesh(board, graph, headings)), given)
        gaps = _gaps(points)
    if not size:
        margin = 0.9 * np.median(gaps.min(axis=1)) * (1 + 1j)
        points = points - complex(points.real.min(), points.imag.min()) + margin
        size = complex(points.real.max(), points.imag.max()) + margin
    spacing = min(np.quantile(gaps.min(axis=1), 0.1), 1.4 * gaps.min())
    scale = min(max(_SPACING / spacing, _NARROWEST_MAP / size.real), LARGEST_MAP / max(size.real, size.imag))
    return points * scale, size * scale


def _gaps(points: Points) -> Floats:
    """The distance between each two different points."""
    return np.asarray(np.abs(points[:, None] - points) + np.diag(np.full(len(points), np.inf)))


def _path(lines: Iterable[Points]) -> str:
    """Short SVG path data: whole steps of the grid, each relative to the last point."""
    data = ""
    for line in lines:
        points, closed = np.round(as_pairs(line) / GRID).astype(int), bool(line[0] == line[-1])
        steps = " ".join(f"{dx} {dy}" for dx, dy in np.diff(points[: len(points) - closed], axis=0).tolist())
        data += f"M{points[0, 0]} {points[0, 1]}l{steps}{'z' * closed}"
    return data.replace(" -", "-")
