"""Rounds between external bots on one board, with nothing but compiled code between reply and prompt."""

from collections.abc import Sequence

import numpy as np

from spielleiter.core.bots import FastRoundLoop
from spielleiter.core.events import Expulsion
from spielleiter.jit.compiler import compiled
from spielleiter.lumen.engine.codes import NO_FAULT
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import ROUND_BUFFER, BoardMemory, Records, board_at, packed_array
from spielleiter.lumen.halite.prompt import MAX_PROMPT_BYTES, Bytes, write_prompt
from spielleiter.lumen.halite.replies import enter_replies
from spielleiter.lumen.resolution import expulsions_in
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import State


class HaliteFastLoop(FastRoundLoop[State]):
    """`known` has the cells as the bots last saw them; the loop keeps its copy `self.known` up to date."""

    def __init__(self, rules: Rules, state: State, known: State) -> None:
        self._board, self._known = state.memory.copy(), known.memory.copy()
        self._rules, self._packed_rules = rules, packed_array(rules, state.size)
        self._buffer = np.zeros(1, ROUND_BUFFER)
        self._text = np.empty(MAX_PROMPT_BYTES, np.uint8)
        self.known = State.of_memory(rules, state.size, self._known)

    def prompt(self) -> bytes:
        return self._text.data[: _prompt(self._text, self._board, self._known, self._buffer)].tobytes()

    def play(self, replies: Sequence[bytes]) -> bool:
        return _play(b"\n".join([*replies, b""]), self._board, self._packed_rules, self._buffer)

    def state(self) -> State:
        return State.of_memory(self._rules, self.known.size, self._board.copy())

    def expulsions(self) -> list[Expulsion]:
        return expulsions_in(self._buffer[0], ())


@compiled
def _prompt(text: Bytes, boards: BoardMemory, known_boards: BoardMemory, buffers: Records) -> int:
    board, known = board_at(boards, 0), board_at(known_boards, 0)
    for fleet in range(board.fleets):
        if board.over or buffers[0].expel[fleet] != NO_FAULT:
            return 0
    length = write_prompt(text, board, known)
    for cell in range(board.area):
        known.cells[cell] = board.cells[cell]
    return length


@compiled
def _play(text: bytes, boards: BoardMemory, rules: Records, buffers: Records) -> bool:
    plain = enter_replies(text, board_at(boards, 0), buffers[0])
    if plain:
        play_round(board_at(boards, 0), rules[0], buffers[0])
    return plain
