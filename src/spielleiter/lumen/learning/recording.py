"""Turns an episode's order log into a replay."""

from collections.abc import Sequence

from spielleiter.core.position import Position
from spielleiter.core.replay import Replay
from spielleiter.lumen.engine.codes import ORDER_LETTERS
from spielleiter.lumen.game import GAME, SEATS
from spielleiter.lumen.learning.observing import Bytes
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import State


def replay_of(rules: Rules, profile: str, size: int, seed: int, names: Sequence[str], order_log: Bytes) -> Replay:
    start = State.new(rules, size, len(names), seed)
    position = Position(GAME, GAME.fitted(rules, start), start)
    replay = Replay.begin(position, profile, seed, dict(zip(SEATS, names, strict=False)))
    for line in order_log:
        orders = _orders(position.state, line.tolist())
        position, resolution = position.advance(orders)
        replay.record(position, resolution, orders)
    replay.conclude(position)
    return replay


def _orders(state: State, line: list[int]) -> dict[str, Orders]:
    orders = {seat: Orders({}, bool(build)) for seat, build in zip(GAME.seats(state), line, strict=False)}
    for ship, code in zip(state.ships, line[state.fleets :], strict=False):
        if code:
            orders[SEATS[ship.fleet]].ships[ship.id] = ORDER_LETTERS[code]
    return orders
