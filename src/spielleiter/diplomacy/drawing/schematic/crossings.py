"""Chooses the borders that can be drawn without crossing, and finds the faces between them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import shortest_path

Edge = tuple[int, int]


def faces(graph: "nx.Graph[int]") -> list[list[int]]:
    """The nodes around each face of a drawing without crossings, the longest face first."""
    embedding = cast("nx.PlanarEmbedding[int]", nx.check_planarity(graph)[1])
    seen: set[Edge] = set()
    found = [embedding.traverse_face(a, b, seen) for a, b in sorted(embedding.edges) if (a, b) not in seen]
    return sorted(found, key=lambda face: (-len(face), sum(len(graph[node]) for node in face))) or [[0]]


def planar_subgraph(graph: "nx.Graph[int]", seas: Sequence[bool], budget: int) -> "nx.Graph[int]":
    """A connected graph with most of the edges. `budget` is the number of edges that planarity tests may look at.

    It takes the edges in turn, the most local first, and leaves out each that would cross an earlier one. Then it
    gives up single edges for better ones. Finding the largest such graph is NP-hard.
    """
    if nx.is_planar(graph):
        return graph
    # Two provinces lie close together if the rest of the board is about equally far from both.
    steps = shortest_path(nx.to_scipy_sparse_array(graph, weight=None), unweighted=True)
    for a, b, data in graph.edges(data=True):
        data["weight"] = np.abs(steps[a] - steps[b]).mean() + (not set(graph[a]) & set(graph[b]))
    kept = nx.minimum_spanning_tree(graph)

    def missing() -> list[Edge]:
        return sorted((e for e in graph.edges if e not in kept.edges), key=lambda edge: graph.edges[edge]["weight"])

    def add(edges: list[Edge]) -> list[Edge]:
        """Adds those that fit, trying many at once, and returns them."""
        nonlocal budget
        if budget <= 0 or not edges:
            return []
        kept.add_edges_from(edges)
        budget -= kept.number_of_edges()
        if nx.is_planar(kept):
            return edges
        kept.remove_edges_from(edges)
        half = len(edges) // 2
        return add(edges[:half]) + add(edges[half:]) if half else []

    def worth(edges: list[Edge]) -> int:
        # A shore counts a little more: a line is easier to read as a bridge or a canal than as a coast.
        return sum(10 + (seas[a] != seas[b]) for a, b in edges)

    add(missing())
    for edge, blocked in _blockers(kept, missing()).items() if budget > 0 else ():
        if worth(blocked := [other for other in blocked if other not in kept.edges]) > worth([edge]):
            kept.remove_edge(*edge)
            if worth(added := add(blocked)) <= worth([edge]) or not nx.is_connected(kept):
                kept.remove_edges_from(added)
                kept.add_edge(*edge)
    return kept


def cut_open(graph: "nx.Graph[int]") -> "nx.Graph[int]":
    """The graph without the edges between its outside and its deepest face, as a tube is slit to lay it flat."""
    found = faces(graph)
    left = {(face[i - 1], face[i]): number for number, face in enumerate(found) for i in range(len(face))}
    dual: nx.Graph[int] = nx.empty_graph(len(found))
    dual.add_edges_from((face, left[b, a], {"border": (a, b)}) for (a, b), face in left.items())
    way = max(nx.single_source_shortest_path(dual, 0).values(), key=len)
    opened = graph.copy()
    opened.remove_edges_from(dual.edges[step]["border"] for step in pairwise(way))
    return opened


def _blockers(graph: "nx.Graph[int]", missing: list[Edge]) -> dict[Edge, list[Edge]]:
    """For an edge of the graph, the missing edges that would cross nothing else."""
    left = {(face[i - 1], face[i]): nodes for face in faces(graph) for nodes in [set(face)] for i in range(len(face))}
    ends = defaultdict(set)
    for a, b in missing:
        ends[a].add(b)
    blockers: dict[Edge, list[Edge]] = defaultdict(list)
    for (a, b), nodes in left.items():
        if nodes is not left[b, a]:
            blockers[min(a, b), max(a, b)] += [(c, d) for c in sorted(nodes) for d in sorted(ends[c] & left[b, a])]
    return {edge: sorted(set(blocked)) for edge, blocked in sorted(blockers.items(), key=lambda item: -len(item[1]))}
