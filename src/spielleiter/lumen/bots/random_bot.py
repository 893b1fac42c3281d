"""`random`: its choices are a hash of the seed, the round and the ship, so it needs no memory."""

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.engine.codes import RELAY, WAIT
from spielleiter.lumen.engine.layout import Board, PackedRules, RoundBuffer


@compiled
def order_at_random(board: Board, rules: PackedRules, buffer: RoundBuffer, fleet: int, seed: int) -> None:
    for ship in range(board.ship_count):
        if board.ship_fleet[ship] == fleet:
            roll = _roll(seed, board.turn, board.ship_id[ship]) % 8
            buffer.order[ship] = roll if roll < RELAY else WAIT
    can_build = board.bank[fleet] >= rules.ship_cost and board.turn < rules.turns // 2
    buffer.build[fleet] = can_build and _roll(seed, board.turn, -1 - fleet) % 8 == 0


@compiled
def _roll(seed: int, turn: int, subject: int) -> int:
    word = seed
    for part in (turn, subject + 0, turn):
        word = (word ^ word >> 29 ^ part) * 0x2545F4914F6CDD1D + 0x632BE59BD9B4E019
    return word >> 33 & 0x3FFFFFFF
