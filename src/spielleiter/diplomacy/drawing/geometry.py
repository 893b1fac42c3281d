"""Gives a board its map: the shipped one, the one stored in its file, or a new schematic one."""

from functools import cache, lru_cache

import msgspec
from msgspec.structs import replace

from spielleiter.diplomacy.model.board import SHIPPED_BOARDS, Board, shipped_board
from spielleiter.diplomacy.model.geometry import Geometry
from spielleiter.diplomacy.model.map_checks import map_digest, stored_map


def with_map(board: Board) -> Board:
    """The board with its map stored in it, so that it is laid out only once and never looks different.

    Raises `Refused` if a stored map, or the author's points, do not fit the board.
    """
    if isinstance(board.file.geometry, str) or stored_map(board.file):
        return board
    return board.with_geometry(load(board))


@lru_cache(maxsize=16)
def load(board: Board) -> Geometry:
    if isinstance(board.file.geometry, str):
        return _shipped(board.file.geometry)
    if stored := stored_map(board.file):
        return stored
    from spielleiter.diplomacy.drawing.schematic import make_geometry

    standard = shipped_board()
    landmarks = {p.english: complex(*load(standard).places[code].unit) for code, p in standard.provinces.items()}
    return replace(make_geometry(board, landmarks), made_from=map_digest(board.file))


@cache
def _shipped(name: str) -> Geometry:
    return msgspec.json.decode((SHIPPED_BOARDS / name).read_bytes(), type=Geometry)
