"""Plain replies, read straight into the round buffer. Anything out of the ordinary is left to `HaliteProtocol.read`."""

import numpy as np

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.engine.codes import EAST, NORTH, RELAY, SOUTH, WAIT, WEST
from spielleiter.lumen.engine.layout import Board, RoundBuffer

_SPACE, _RETURN, _NEWLINE, _ZERO, _NINE, _BUILD, _MOVE, _CONSTRUCT = b" \r\n09gmc"
_NO_ORDER = -1
_MOVES = np.full(256, _NO_ORDER, np.int8)
_MOVES[list(b"onsew")] = WAIT, NORTH, SOUTH, EAST, WEST


@compiled
def enter_replies(text: bytes, board: Board, buffer: RoundBuffer) -> bool:
    """`text` has one ended line for each fleet. False if an order is unreadable, repeated, or for no own ship."""
    for ship in range(board.ship_count):
        buffer.order[ship] = _NO_ORDER
    at = 0
    for fleet in range(board.fleets):
        buffer.build[fleet] = False
        at = _after_spaces(text, at)
        while text[at] != _NEWLINE:
            if text[at] == _BUILD and not buffer.build[fleet]:
                buffer.build[fleet] = True
                at += 1
            elif text[at] in (_MOVE, _CONSTRUCT):
                at = _enter_ship_order(text, at, board, buffer, fleet)
                if at < 0:
                    return False
            else:
                return False
            at = _after_spaces(text, at)
        at += 1
    for ship in range(board.ship_count):
        if buffer.order[ship] == _NO_ORDER:
            buffer.order[ship] = WAIT
    return True


@compiled
def _enter_ship_order(text: bytes, at: int, board: Board, buffer: RoundBuffer, fleet: int) -> int:
    """Returns where the order ends, or -1."""
    moves = text[at] == _MOVE
    first = at = _after_spaces(text, at + 1)
    ship_id = 0
    while _ZERO <= text[at] <= _NINE:
        ship_id = 10 * ship_id + text[at] - _ZERO
        at += 1
    if not 0 < at - first < 10:
        return -1
    order = RELAY
    if moves:
        at = _after_spaces(text, at) + 1
        order = _MOVES[text[at - 1]]
    ship, end = 0, board.ship_count
    while ship < end:  # Ships are listed by ascending id.
        middle = (ship + end) // 2
        ship, end = (middle + 1, end) if board.ship_id[middle] < ship_id else (ship, middle)
    own = ship < board.ship_count and board.ship_id[ship] == ship_id and board.ship_fleet[ship] == fleet
    if not own or order == _NO_ORDER or buffer.order[ship] != _NO_ORDER:
        return -1
    buffer.order[ship] = order
    return at


@compiled
def _after_spaces(text: bytes, at: int) -> int:
    while text[at] in (_SPACE, _RETURN):
        at += 1
    return at
