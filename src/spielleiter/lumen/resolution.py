"""One round through the kernel, and its round buffer turned into objects on demand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused, one_of, quoted
from spielleiter.core.events import Event, Expulsion
from spielleiter.core.game import Resolution
from spielleiter.lumen import failures
from spielleiter.lumen.engine import codes
from spielleiter.lumen.engine.codes import ORDER_CODES
from spielleiter.lumen.engine.kernel import play_round
from spielleiter.lumen.engine.layout import ROUND_BUFFER, RoundBuffer, new_record, packed
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import Rules
from spielleiter.lumen.state import ShipRecord, State, header_of

_SHIP_COLUMNS = ("order", "fate", "fault", "x", "y", "fuel", "mined", "bonus", "delivered", "spilled")
_EXPLANATIONS = {
    codes.TOO_DEAR: failures.TOO_DEAR.en,
    codes.ON_PORT: failures.ON_PORT.en,
    codes.NOT_OWN_SHIP: failures.NOT_OWN_SHIP.en,
    codes.REPEATED: failures.REPEATED.en,
}


class ShipOutcome(NamedTuple):
    """`ship` is as before the round; `x` and `y` are where it got to. The codes are those of `codes`."""

    ship: ShipRecord
    order: int
    fate: int
    fault: int
    x: int
    y: int
    fuel: int
    mined: int
    bonus: int
    delivered: int
    spilled: int


class IgnoredOrder(NamedTuple):
    """An order that never reached the kernel. `ship` is None for a build."""

    fleet: int
    ship: int | None
    fault: int


def expulsions_in(buffer: RoundBuffer, ignored_orders: Sequence[IgnoredOrder]) -> list[Expulsion]:
    return [
        Expulsion(str(fleet), "illegal", _explanation(ignored_orders, fleet, fault))
        for fleet, fault in enumerate(buffer["expel"].tolist())
        if fault in _EXPLANATIONS
    ]


def _explanation(ignored_orders: Sequence[IgnoredOrder], fleet: int, fault: int) -> str:
    ships = [ignored.ship for ignored in ignored_orders if ignored.fleet == fleet and ignored.fault == fault]
    detail = _EXPLANATIONS[fault]
    return failures.OF_SHIP.format(detail=detail, ship=ships[0]).en if ships and ships[0] is not None else detail


class LumenResolution(Resolution[State]):
    def __init__(self, rules: Rules, before: State, orders: Mapping[str, Orders], events: Sequence[Event]) -> None:
        self.before = before
        self.orders = orders
        self._port_salvage = rules.port_salvage
        self.buffer = new_record(ROUND_BUFFER)
        self.ignored_orders: list[IgnoredOrder] = []
        self._enter_orders()
        if rules.strict_orders:
            for ignored in self.ignored_orders:
                if not before.record["expelled"][ignored.fleet]:
                    self.buffer["expel"][ignored.fleet] = ignored.fault
        for event in events:
            if isinstance(event, Expulsion):
                self.buffer["expel"][int(event.seat)] = codes.BOT_FAILED
        memory = before.memory.copy()
        play_round(header_of(memory), packed(rules, before.size), self.buffer)
        self.state = State.of_memory(rules, before.size, memory)
        # By fleet and figure.
        self._figures = (self.state.record["totals"] - before.record["totals"])[: before.fleets].tolist()

    def _enter_orders(self) -> None:
        board = self.before.record
        count = int(board["ship_count"])
        fleets = board["ship_fleet"][:count].tobytes()
        index_of = dict(zip(board["ship_id"][:count].tolist(), range(count), strict=True))
        entered = bytearray(count)
        for seat, given in self.orders.items():
            fleet = int(seat)
            self.buffer["build"][fleet] = given.build
            for ship_id, letter in given.ships.items():
                index = index_of.get(ship_id)
                if letter not in ORDER_CODES:
                    raise Refused(f"unknown order {quoted(letter)} for ship {ship_id}; valid: {one_of(ORDER_CODES)}")
                if index is None or fleets[index] != fleet:
                    self.ignored_orders.append(IgnoredOrder(fleet, ship_id, codes.NOT_OWN_SHIP))
                else:
                    entered[index] = ORDER_CODES[letter]
            self.ignored_orders += [IgnoredOrder(fleet, ship_id, codes.REPEATED) for ship_id in given.repeated]
        self.buffer["order"][:count] = entered

    def per_fleet(self, field: str) -> list[Json]:
        values: list[Json] = self.buffer[field][: self.before.fleets].tolist()
        return values

    def any_fleet_has(self, figure: int) -> bool:
        return any(row[figure] for row in self._figures)

    def ship_outcomes(self) -> list[ShipOutcome]:
        ships = self.before.ships
        return list(map(ShipOutcome, ships, *[self.buffer[column][: len(ships)].tolist() for column in _SHIP_COLUMNS]))

    def wrecks(self) -> dict[tuple[int, int], list[int]]:
        """The ids of the ships that were destroyed, by cell."""
        wrecks = defaultdict(list)
        if self.any_fleet_has(codes.WRECKS):
            for outcome in self.ship_outcomes():
                if outcome.fate == codes.WRECKED:
                    wrecks[outcome.x, outcome.y].append(outcome.ship.id)
            for fleet, wrecked in enumerate(self.per_fleet("build_wrecked")):
                if wrecked:
                    wrecks[self.before.yards[fleet]].append(self.per_fleet("built_id")[fleet])
        return dict(wrecks)

    def salvager(self, x: int, y: int) -> int | None:
        """The fleet whose bank gets the cargo that is wrecked on a cell. None if it spills into the sea."""
        port = int(self.state.record["port"][y, x])
        return port if self._port_salvage and port != codes.NOBODY else None

    def lost_cargo(self, outcome: ShipOutcome) -> int:
        """What the ship's wreck cost its fleet: the cargo, unless the fleet's own port salvaged it."""
        return outcome.spilled if outcome.spilled and self.salvager(outcome.x, outcome.y) != outcome.ship.fleet else 0

    def expulsions(self) -> list[Expulsion]:
        return expulsions_in(self.buffer, self.ignored_orders)

    def figures(self) -> Json:
        columns = zip(*self._figures, strict=True)
        figures: dict[str, Json] = dict(zip(codes.FIGURES, map(list, columns), strict=True))
        return figures | {"bank": self.state.banks, "bloom": int(self.buffer["bloom"])}

    def outcomes(self) -> Json:
        fleets = [self._fleet_outcome(fleet) for fleet in range(self.before.fleets)]
        for outcome in self.ship_outcomes():
            amounts = {name: amount for name in _SHIP_COLUMNS[5:] if (amount := getattr(outcome, name))}
            fleets[outcome.ship.fleet]["ships"][str(outcome.ship.id)] = {
                "order": codes.ORDER_LETTERS[outcome.order],
                "fate": codes.FATES[outcome.fate],
                "dropped": codes.FAULTS[outcome.fault],
                "inspired": bool(outcome.ship.inspired),
                "at": [outcome.x, outcome.y],
                **amounts,
            }
        return {"fleets": {str(fleet): outcome for fleet, outcome in enumerate(fleets)}, "figures": self.figures()}

    def _fleet_outcome(self, fleet: int) -> dict[str, Json]:
        outcome: dict[str, Json] = {"ships": {}}
        if (ship := self.per_fleet("built_id")[fleet]) != codes.NOBODY:
            outcome["build"] = {"ship": ship, "fate": "wrecked" if self.buffer["build_wrecked"][fleet] else "built"}
        elif self.buffer["build"][fleet]:
            outcome["build"] = {"dropped": codes.FAULTS[self.buffer["build_fault"][fleet]] or "expelled"}
        if ignored_orders := [ignored for ignored in self.ignored_orders if ignored.fleet == fleet]:
            outcome["ignored"] = [
                {"ship": ignored.ship, "dropped": codes.FAULTS[ignored.fault]} for ignored in ignored_orders
            ]
        if fault := self.buffer["expel"][fleet]:
            outcome["expelled"] = codes.FAULTS[fault]
        return outcome
