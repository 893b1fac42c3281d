"""The kernel over a range of games. The functions that start with `thread` are jobs for `ThreadPool`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.chunks import WorkTable, all_finished, next_chunk, offer, request_in
from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.lanes import LANES, load, store
from spielleiter.jit.spans import Span, bytes_at, items_from, prefetch, span
from spielleiter.lumen.engine.codes import NO_FAULT, NOBODY, WAIT
from spielleiter.lumen.engine.inspiration import mark_inspired
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import (
    BOARD,
    CACHE_LINE,
    Board,
    BoardMemory,
    PackedRules,
    Records,
    RoundBuffer,
    board_at,
)
from spielleiter.lumen.engine.maps import start_game
from spielleiter.lumen.engine.ships import cell_of
from spielleiter.lumen.engine.terrain import Terrain

_TERRAIN = Terrain()
_HEADER_BYTES = BOARD.itemsize
# What thread 0 tells its helpers about a step. The arrays go by their addresses.
_ORDERS, _WIDTH, _BY_CELL, _BUILD, _RESTART = range(5)


class Planes(NamedTuple):
    """The ships again, as `[game, cell]`. A plane that nobody has asked for holds no games."""

    owner: NDArray[np.int8]
    cargo: NDArray[np.int32]
    inspired: NDArray[np.bool_]


class BatchArrays(NamedTuple):
    boards: BoardMemory
    # An array of one.
    rules: Records
    # By thread.
    buffers: Records
    seeds: NDArray[np.int64]
    planes: Planes


@subroutine
def erase_ships(board: Board, planes: Planes, game: int) -> None:
    """Take the ships off the planes. Whoever changes a board does this before, and `draw_ships` after."""
    owner, cargo, inspired = planes
    for ship in range(board.ship_count if len(owner) or len(cargo) or len(inspired) else 0):
        place = game * board.area + cell_of(board, ship)
        if len(owner):
            span(owner)[place] = NOBODY
        if len(cargo):
            span(cargo)[place] = 0
        if len(inspired):
            span(inspired)[place] = False


@subroutine
def draw_ships(board: Board, rules: PackedRules, planes: Planes, game: int) -> None:
    owner, cargo, inspired = planes
    for ship in range(board.ship_count if len(owner) or len(cargo) else 0):
        place = game * board.area + cell_of(board, ship)
        if len(owner):
            span(owner)[place] = board.ship_fleet[ship]
        if len(cargo):
            span(cargo)[place] = board.ship_cargo[ship]
    if len(inspired):
        mark_inspired(board, rules, items_from(span(inspired), (game, 0)), True)


@compiled
def redraw_games(first: int, end: int, batch: BatchArrays, draw: bool) -> None:
    """`erase_ships` or `draw_ships`, for Python code."""
    for game in range(first, end):
        if draw:
            draw_ships(board_at(batch.boards, game), batch.rules[0], batch.planes, game)
        else:
            erase_ships(board_at(batch.boards, game), batch.planes, game)


@compiled
def restart_game(board: Board, rules: PackedRules, seeds: NDArray[np.int64], game: int) -> None:
    seeds[game] = (seeds[game] + len(seeds)) & 0xFFFFFFFF
    start_game(board, rules, seeds[game], _TERRAIN)


@compiled
def restart_games(thread: int, first: int, end: int, batch: BatchArrays) -> None:
    boards, rules, seeds, planes = batch.boards, batch.rules[0], batch.seeds, batch.planes
    for game in range(first, end):
        board = board_at(boards, game)
        erase_ships(board, planes, game)
        restart_game(board, rules, seeds, game)
        draw_ships(board, rules, planes, game)


@compiled
def step_games(
    thread: int,
    table: WorkTable,
    batch: BatchArrays,
    orders: NDArray[np.uint8],
    by_cell: bool,
    build: NDArray[np.bool_],
    restart: bool,
) -> bool:
    """For `ThreadPool.share`. `orders` is `[game, cell]` or `[game, ship]`."""
    boards, seeds, planes = batch.boards, batch.seeds, batch.planes
    rules, buffer, request = batch.rules[0], batch.buffers[thread], request_in(table)
    if thread == 0:
        request[_ORDERS], request[_WIDTH], request[_BY_CELL] = orders.ctypes.data, orders.shape[1], by_cell
        request[_BUILD], request[_RESTART] = build.ctypes.data, restart
        offer(table, len(boards))
    first = end = 0
    while True:
        first, end, end_of_part = next_chunk(table, thread, end - first)
        if first == end:
            return all_finished(table)
        width = request[_WIDTH]
        given, builds = bytes_at(request[_ORDERS], width), bytes_at(request[_BUILD], build.shape[1])
        for game in range(first, end):
            board = board_at(boards, game)
            if board.over and not request[_RESTART]:
                continue
            prefetch_games(boards, planes, game, end_of_part)
            for place in range(0, width if game + 1 < end_of_part else 0, CACHE_LINE):
                prefetch(given, (game + 1, place))
            erase_ships(board, planes, game)
            if board.over:
                restart_game(board, rules, seeds, game)
            else:
                _enter_orders(board, buffer, given, width, request[_BY_CELL] != 0, builds, game)
                play_round(board, rules, buffer)
            draw_ships(board, rules, planes, game)


@subroutine
def _enter_orders(
    board: Board, buffer: RoundBuffer, orders: Span, width: int, by_cell: bool, build: Span, game: int
) -> None:
    if by_cell:
        for ship in range(board.ship_count):
            buffer.order[ship] = orders[game, cell_of(board, ship)]
    elif board.ship_count + LANES - 1 & -LANES <= width:
        for first in range(0, board.ship_count, LANES):
            store(span(buffer.order), first, load(orders, (game, first)))
    else:
        for ship in range(board.ship_count):
            buffer.order[ship] = orders[game, ship] if ship < width else WAIT
    for fleet in range(board.fleets):
        buffer.build[fleet], buffer.expel[fleet] = build[game, fleet], NO_FAULT


@subroutine
def prefetch_games(boards: BoardMemory, planes: Planes, game: int, end: int) -> None:
    """Load what the next games' rounds will read, in three stages, because each tells where the next one lies."""
    for place in range(0, _HEADER_BYTES if game + 3 < end else 0, CACHE_LINE):
        prefetch(span(boards), (game + 3, place))
    if game + 2 < end:
        board = board_at(boards, game + 2)
        for ship in range(0, board.ship_count + LANES - 1, LANES):
            prefetch(board.ship_id, ship)
            prefetch(board.ship_fleet, ship)
            prefetch(board.ship_x, ship)
            prefetch(board.ship_y, ship)
            prefetch(board.ship_cargo, ship)
    if game + 1 < end:
        board = board_at(boards, game + 1)
        for ship in range(board.ship_count):
            prefetch(board.cells, cell_of(board, ship))
        for ship in range(board.ship_count if len(planes.cargo) else 0):
            prefetch(span(planes.cargo), (game + 1, cell_of(board, ship)))
        for cell in range(0, board.area if len(planes.owner) else 0, CACHE_LINE):
            prefetch(span(planes.owner), (game + 1, cell))
        for cell in range(0, board.area if len(planes.inspired) else 0, CACHE_LINE):
            prefetch(span(planes.inspired), (game + 1, cell))
