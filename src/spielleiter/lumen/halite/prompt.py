"""A round's message to the bots. It is compiled, because formatting numbers is most of a referee's work."""

import numpy as np
from numpy.typing import NDArray

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.engine.layout import MAX_SIZE, Board

Bytes = NDArray[np.uint8]
# Each cell can hold a ship and a relay, and have changed; none of those lines is longer than 32 bytes.
MAX_PROMPT_BYTES = 3 * 32 * MAX_SIZE**2 + 1024
_SPACE, _NEWLINE, _ZERO = b" \n0"


@compiled
def write_prompt(text: Bytes, board: Board, known: Board) -> int:
    """`known` is the board that the bots saw last. Returns the length of the text."""
    at = _put(text, 0, board.turn + 1, _NEWLINE)
    for fleet in range(board.fleets):
        at = _put_fleet(text, at, board, fleet)
    changes = 0
    for y in range(board.size):
        for x in range(board.size):
            changes += board.cells[y, x] != known.cells[y, x]
    at = _put(text, at, changes, _NEWLINE)
    for y in range(board.size):
        for x in range(board.size):
            if board.cells[y, x] != known.cells[y, x]:
                at = _put(text, _put_place(text, at, x, y, _SPACE), board.cells[y, x] + 0, _NEWLINE)
    return at


@compiled
def _put_fleet(text: Bytes, at: int, board: Board, fleet: int) -> int:
    ships = relays = 0
    for ship in range(board.ship_count):
        ships += board.ship_fleet[ship] == fleet
    for relay in range(board.relay_count):
        relays += board.port[board.relay_y[relay], board.relay_x[relay]] == fleet
    for number in (fleet, ships, relays):
        at = _put(text, at, number, _SPACE)
    at = _put(text, at, board.bank[fleet], _NEWLINE)
    for ship in range(board.ship_count):
        if board.ship_fleet[ship] == fleet:
            at = _put(text, at, board.ship_id[ship] + 0, _SPACE)
            at = _put_place(text, at, board.ship_x[ship] + 0, board.ship_y[ship] + 0, _SPACE)
            at = _put(text, at, board.ship_cargo[ship] + 0, _NEWLINE)
    for relay in range(board.relay_count):
        x, y = board.relay_x[relay] + 0, board.relay_y[relay] + 0
        if board.port[y, x] == fleet:
            at = _put_place(text, _put(text, at, relay, _SPACE), x, y, _NEWLINE)
    return at


@compiled
def _put_place(text: Bytes, at: int, x: int, y: int, ending: int) -> int:
    return _put(text, _put(text, at, x, _SPACE), y, ending)


@compiled
def _put(text: Bytes, at: int, number: int, ending: int) -> int:
    """Write a number that is not negative, and return where the next one starts."""
    end, rest = at + 1, number // 10
    while rest:
        end, rest = end + 1, rest // 10
    for place in range(end - 1, at - 1, -1):
        text[place] = _ZERO + number % 10
        number //= 10
    text[end] = ending
    return end + 1
