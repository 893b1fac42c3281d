"""Rounds between external bots on one board, with nothing but compiled code between reply and prompt."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.bots import FastRoundLoop
from spielleiter.core.events import Expulsion
from spielleiter.jit.compiler import compiled
from spielleiter.lumen.engine.codes import NO_FAULT
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import BOARD, ROUND_BUFFER, RULES, packed
from spielleiter.lumen.halite.prompt import MAX_PROMPT_BYTES, Bytes, write_prompt
from spielleiter.lumen.halite.replies import enter_replies
from spielleiter.lumen.resolution import expulsions_in
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import State, copy_of

# Records are passed as arrays of one: handing a bare record to compiled code takes longer than a round.
ArrayOfOne = NDArray[Any]


class HaliteFastLoop(FastRoundLoop[State]):
    """`known` has the cells as the bots last saw them; the loop keeps its copy `self.known` up to date."""

    def __init__(self, rules: Rules, state: State, known: State) -> None:
        self._board, self._known = (np.frombuffer(bytearray(one.board.data), BOARD) for one in (state, known))
        self._rules = np.frombuffer(bytearray(packed(rules, state.size).data), RULES)
        self._buffer = np.zeros(1, ROUND_BUFFER)
        self._text = np.empty(MAX_PROMPT_BYTES, np.uint8)
        self.known = State(self._known[0])

    def prompt(self) -> bytes:
        return self._text.data[: _prompt(self._text, self._board, self._known, self._buffer)].tobytes()

    def play(self, replies: Sequence[bytes]) -> bool:
        return _play(b"\n".join([*replies, b""]), self._board, self._rules, self._buffer)

    def state(self) -> State:
        return State(copy_of(self._board[0]))

    def expulsions(self) -> list[Expulsion]:
        return expulsions_in(self._buffer[0], ())


@compiled
def _prompt(text: Bytes, boards: ArrayOfOne, known_boards: ArrayOfOne, buffers: ArrayOfOne) -> int:
    board, known = boards[0], known_boards[0]
    for fleet in range(board.fleets):
        if board.over or buffers[0].expel[fleet] != NO_FAULT:
            return 0
    length = write_prompt(text, board, known)
    for y in range(board.size):
        for x in range(board.size):
            known.cells[y, x] = board.cells[y, x]
    return length


@compiled
def _play(text: bytes, boards: ArrayOfOne, rules: ArrayOfOne, buffers: ArrayOfOne) -> bool:
    plain = enter_replies(text, boards[0], buffers[0])
    if plain:
        play_round(boards[0], rules[0], buffers[0])
    return plain
