"""Lays out each board file, and prints the share of its borders that touching regions show, and the CPU time.

python benchmarks/schematic_maps.py BOARD.json...
"""

import argparse
import re
import time
from importlib import import_module
from itertools import accumulate
from pathlib import Path

import msgspec

from spielleiter.diplomacy.drawing import geometry
from spielleiter.diplomacy.model.board import load_board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("boards", type=Path, nargs="+")
    # Loading SciPy is no part of a layout's time.
    import_module("spielleiter.diplomacy.drawing.schematic")
    print("| board | provinces | borders | touching | seconds |\n|---|---|---|---|---|")
    for path in parser.parse_args().boards:
        content = msgspec.json.decode(path.read_bytes()) | {"geometry": None}
        board = load_board(msgspec.json.encode(content), path.parent)
        start = time.process_time()
        shapes = geometry.load(board)
        seconds = time.process_time() - start
        corners = {code: points(data) for code, data in (shapes.outlines | shapes.seas).items()}
        borders = {frozenset({a, b}) for a, others in board.neighbours.items() for b in others}
        touching = sum(len(corners[a] & corners[b]) > 1 for a, b in borders)
        share = f"{touching} ({touching / max(len(borders), 1):.1%})"
        print(f"| {path.stem} | {len(board.provinces)} | {len(borders)} | {share} | {seconds:.1f} |", flush=True)


def points(data: str) -> set[complex]:
    """The corners of an outline."""
    rings = [map(int, re.findall(r"-?\d+", ring)) for ring in data.split("M")]
    return {point for ring in rings for point in accumulate(map(complex, ring, ring))}


if __name__ == "__main__":
    main()
