"""`Turn`: the position that a Python bot sees in a round, and the orders that it gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from spielleiter.lumen.api.engine_state import StateBuilder
from spielleiter.lumen.api.sea import MOVES, Cell, Direction, Fleet, Sea, Ship
from spielleiter.lumen.rules import Rules

if TYPE_CHECKING:
    from spielleiter.lumen.state import State

_LETTERS = dict(zip(Direction, "onsew", strict=True))
_CAPITALS = {direction: letter.upper() for direction, letter in _LETTERS.items()}
_DIRECTIONS = {letter: direction for direction, letter in _LETTERS.items()}


def _direction(given: Direction | str) -> Direction:
    direction = _DIRECTIONS.get(given.lower()) if isinstance(given, str) else given
    if not isinstance(direction, Direction):
        raise ValueError(f"{given!r} is no move; valid: a Direction, N, S, E, W, or O to wait")
    return direction


@dataclass
class GameContext:
    """The objects that every `Turn` of one game shares."""

    rules: Rules
    sea: Sea
    seat: int
    parameters: Mapping[str, float]
    random: Random
    say: Callable[[str], None]
    memory: dict[Any, Any] = field(default_factory=dict)
    states: StateBuilder = field(default_factory=StateBuilder)


class Turn:
    """A ship's later order replaces its earlier one, and a ship without one waits and mines.

    The methods that return a bool give an order only if it is legal and safe, so they never get a bot expelled.
    """

    def __init__(self, lasting: GameContext, number: int, fleets: list[Fleet]) -> None:
        context = lasting  # The argument keeps its released name.
        self.rules, self.sea, self.parameters = context.rules, context.sea, context.parameters
        # Seeded from the game's seed and the seat.
        self.random = context.random
        # The bot's own, kept for the whole game.
        self.memory = context.memory
        # Counted from 1; `rounds_left` includes this one.
        self.number = number
        self.rounds_left = self.rules.length(self.sea.size) - number + 1
        self.fleets = fleets
        self.me = fleets[context.seat]
        self.rivals = [fleet for fleet in fleets if fleet is not self.me]
        # The bank less what this round's orders cost.
        self.budget = self.me.bank
        self._write_log = context.say
        self._ships = {ship.cell: ship for fleet in fleets for ship in fleet.ships}
        self._ports = {port: fleet.id for fleet in fleets for port in fleet.ports}
        self._moves: dict[int, Direction] = {}
        self._relays: set[int] = set()
        self._builds = False
        # The own ships that will stand on each cell, by the orders so far.
        self._arrivals: dict[Cell, list[Ship]] = {ship.cell: [ship] for ship in self.me.ships}
        self._blocked: dict[int, list[Direction]] = {}
        self._states = context.states
        self._states.see(number, fleets)

    @cached_property
    def state(self) -> "State":
        """The position before this round's orders, as the engine and `Batch` take it."""
        if self._states.round != self.number:
            raise ValueError(f"round {self.number} is past; to keep its state, read turn.state in that round")
        return self._states.build(self.rules, self.sea, self.fleets)

    def what_if(
        self, orders: Mapping[Ship | int, Direction | str] | None = None, build: Iterable[int] | None = None
    ) -> "State":
        """The state after this round, if the own orders so far and these were all. It orders nothing.

        `orders` is for any fleet's ships or their ids: a move, or "R" for a relay. `build` lists the fleets that
        build a ship; by default that is the own one, if it has ordered one.
        """
        letters = {ship: _CAPITALS[move] for ship, move in self._moves.items()} | dict.fromkeys(self._relays, "R")
        for ship, order in (orders or {}).items():
            letter = order.upper() if isinstance(order, str) else _CAPITALS[_direction(order)]
            letters[ship.id if isinstance(ship, tuple) else ship] = letter
        return self.state.after(self.rules, letters, [self.me.id] * self._builds if build is None else build)

    def ship_at(self, cell: Cell) -> Ship | None:
        return self._ships.get(cell)

    def port_owner(self, cell: Cell) -> int | None:
        return self._ports.get(cell)

    def nearest_port(self, cell: Cell) -> Cell:
        return min(self.me.ports, key=lambda port: self.sea.distance(cell, port))

    def inspires(self, cell: Cell) -> bool:
        """Whether an own ship on this cell would be inspired in this round."""
        return self._inspired(cell, self.me.id)

    def _inspired(self, cell: Cell, fleet: int) -> bool:
        rules = self.rules
        rivals = (ship for ship in self._ships.values() if ship.fleet != fleet)
        near = (self.sea.distance(cell, ship.cell) <= rules.inspiration_radius for ship in rivals)
        return rules.inspiration and sum(near) >= rules.inspiration_ships

    def fuel(self, ship: Ship) -> int:
        """What it costs the ship to leave its cell."""
        divisor = self.rules.fuel_divisor
        if self.rules.inspired_fuel_divisor not in (None, divisor) and self._inspired(ship.cell, ship.fleet):
            divisor = self.rules.inspired_fuel_divisor or divisor
        return self.sea[ship.cell] // divisor

    def can_move(self, ship: Ship) -> bool:
        return ship.cargo >= self.fuel(ship)

    def is_free(self, cell: Cell) -> bool:
        """No own ship will stand there, and no rival does now. A rival on an own port may be rammed."""
        if self._arrivals.get(cell) or (self._builds and cell == self.me.yard):
            return False
        ship = self._ships.get(cell)
        return ship is None or ship.fleet == self.me.id or self._ports.get(cell) == self.me.id

    def safe_moves(self, ship: Ship) -> list[Direction]:
        """The moves that the ship can pay for and that end on a free cell."""
        return [move for move in MOVES if self.is_free(self.sea.step(ship.cell, move))] if self.can_move(ship) else []

    def move(self, ship: Ship, direction: Direction | str) -> None:
        """Order exactly this, safe or not: a `Direction`, or one of the letters N, S, E, W and O (wait)."""
        direction = _direction(direction)
        self._cancel_order(ship)
        self._moves[ship.id] = direction
        self._arrivals.setdefault(self._destination(ship), []).append(ship)

    def steer(self, ship: Ship, goal: Cell) -> bool:
        """Take the cheapest safe step toward the goal. Own ships that are in each other's way change places."""
        if not self.can_move(ship):
            return False
        sea, safe = self.sea, self.safe_moves(ship)
        wanted = sorted(sea.directions(ship.cell, goal), key=lambda move: sea[sea.step(ship.cell, move)])
        for move in wanted:
            if move in safe:
                self.move(ship, move)
                return True
        for move in wanted:
            other = self._ships.get(sea.step(ship.cell, move))
            if other and (back := sea.directions(other.cell, ship.cell)[0]) in self._blocked.get(other.id, ()):
                self.move(ship, move)
                self.move(other, back)
                return True
        self.move(ship, Direction.WAIT)
        self._blocked[ship.id] = wanted
        return False

    def relay_price(self, ship: Ship) -> int:
        credit = ship.cargo + self.sea[ship.cell] if self.rules.relay_credit else 0
        return max(0, self.rules.relay_cost - credit)

    def build_relay(self, ship: Ship) -> bool:
        """Turn the ship into a relay, if the budget allows it and its cell is no port. This order is final."""
        if ship.cell in self._ports or self.relay_price(ship) > self.budget:
            return False
        self._cancel_order(ship)
        self._relays.add(ship.id)
        self._ports[ship.cell] = self.me.id
        self.budget -= self.relay_price(ship)
        return True

    def build_ship(self, count_deliveries: bool = False) -> bool:
        """Order a ship, if the budget allows it and the yard will be free. Call it after ordering the ships.

        With `count_deliveries`, what this round's orders bring in may pay for it, unless `strict_orders` forbids that.
        """
        if not self.is_free(self.me.yard):
            return False
        funds, price = self.budget, self.rules.ship_cost
        if funds < price and count_deliveries and not self.rules.strict_orders:
            funds = self.what_if().banks[self.me.id]
        if funds < price:
            return False
        self._builds = True
        self.budget -= price
        return True

    def log(self, *things: object) -> None:
        """A line for this round's log in the replay. `print` does the same."""
        self._write_log(" ".join(map(str, things)))

    def note(self, cell: Cell, text: object) -> None:
        """A note on a cell, which the viewer shows for this round."""
        self._write_log(f"#note {cell[0] % self.sea.size} {cell[1] % self.sea.size} {' '.join(str(text).split())}")

    def reply(self) -> str:
        """The orders as the protocol's line."""
        moves = [f"m {ship} {_LETTERS[move]}" for ship, move in self._moves.items() if move is not Direction.WAIT]
        return " ".join([*moves, *(f"c {ship}" for ship in sorted(self._relays)), *["g"] * self._builds])

    def _destination(self, ship: Ship) -> Cell:
        move = self._moves.get(ship.id, Direction.WAIT)
        return self.sea.step(ship.cell, move) if self.can_move(ship) else ship.cell

    def _cancel_order(self, ship: Ship) -> None:
        """Take back the ship's order so far."""
        if self._ships.get(ship.cell) != ship or ship.fleet != self.me.id:
            raise ValueError(f"{ship} is not one of this round's own ships")
        if ship.id in self._relays:
            raise ValueError(f"ship {ship.id} is already becoming a relay")
        self._arrivals[self._destination(ship)].remove(ship)
        self._moves.pop(ship.id, None)
        self._blocked.pop(ship.id, None)
