"""Boards of many shapes, to be drawn."""

import json
import random
import struct
import zlib
from base64 import b64encode

import networkx as nx
import numpy as np
from scipy.spatial import Delaunay

from spielleiter.diplomacy.model.board import SHIPPED_BOARDS, load_board


def board_of(content):
    return load_board(json.dumps(content).encode())


def content_of(graph, seas=(), powers=2, code="P{}".format):
    """A board file with the graph's borders. The first land provinces are the powers' homes."""
    graph = nx.convert_node_labels_to_integers(graph, ordering="sorted")
    wet = {node for node in graph if node in seas or any(other in seas for other in graph[node])}
    homes = dict(zip((node for node in graph if node not in seas), range(powers), strict=False))
    provinces = {
        code(node): {
            "english": f"Province {node}",
            "type": "sea" if node in seas else "coast" if node in wet else "inland",
            "centre": node in homes or (node % 3 == 0 and node not in seas),
            "home": f"POWER{homes[node]}" if node in homes else None,
            "army": [code(other) for other in graph[node] if node not in seas and other not in seas],
            "fleet": [
                code(other)
                for other in graph[node]
                if any(sea in seas for sea in {node, other} | (set(graph[node]) & set(graph[other])))
            ],
        }
        for node in graph
    }
    starts = {f"POWER{power}": {"english": f"Power {power}", "start": [f"A {code(n)}"]} for n, power in homes.items()}
    return {"title": "Test", "first_year": 1901, "centres_to_win": 2, "powers": starts, "provinces": provinces}


def scattered(count, seed, tunnels=0, at=False, **options):
    """Provinces at random points that border their neighbours, with a few gaps, and tunnels between far ones."""
    chance = random.Random(seed)
    side = round(count**0.5)
    points = [
        (50 + 60 * (n % side) + chance.uniform(-20, 20), 50 + 60 * (n // side) + chance.uniform(-20, 20))
        for n in range(count)
    ]
    graph = nx.empty_graph(count)
    for triangle in Delaunay(points).simplices.tolist():
        nx.add_cycle(graph, triangle)
    far = [(a, b) for a, b in graph.edges if np.hypot(*np.subtract(points[a], points[b])) > 110]
    graph.remove_edges_from(far + chance.sample(sorted(graph.edges), count // 10))
    graph.add_edges_from(chance.sample(range(count), 2) for _ in range(tunnels))
    content = content_of(graph, set(chance.sample(range(count), count // 4)), **options)
    for province, point in zip(content["provinces"].values(), points, strict=True) if at else ():
        province["at"] = point
    return content


def undrawn_standard():
    return json.loads((SHIPPED_BOARDS / "standard.json").read_bytes()) | {"geometry": None}


def png(width, height):
    """A green picture."""

    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    rows = zlib.compress((b"\0" + b"\x40\xa0\x60" * width) * height)
    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def address(data):
    return "data:image/png;base64," + b64encode(data).decode()
