"""Which movement orders are legal. That takes only the board and the power's own orders."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from spielleiter.diplomacy.model.board import ARMY, COASTS, FLEET, REACH, SEAS, STEPS, convoy_routes, south_coast
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Command, Flaw, Order
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import Unit


class Rejection(Struct, frozen=True):
    power: str
    order: Order
    flaw: Flaw
    # The unit that holds because of it.
    unit: Unit | None = None


def manned_routes(units: Mapping[str, Unit], origin: str, target: str) -> list[frozenset[str]]:
    """The convoy routes with a fleet in every sea."""
    occupied = units.keys()
    return [route for route in convoy_routes(origin, target) if occupied >= route]


def landing(rules: Rules, unit: Unit, target: str, wished_coast: str = "") -> str | Flaw:
    """The neighbouring place that a unit means by `target`."""
    steps = STEPS[unit.kind][unit.place]
    if target in steps:
        return target
    province = target[:3]
    if unit.kind == ARMY and province in steps:
        return province
    coasts = [coast for coast in COASTS.get(target, ()) if coast in steps]
    if len(coasts) < 2:
        return coasts[0] if coasts else Flaw(Cause.UNREACHABLE, target)
    if rules.missing_coast == "illegal":
        return Flaw(Cause.COAST_NEEDED, province)
    return wished_coast if wished_coast in coasts else south_coast(province)


class Legality:
    """Sorts the orders of one power after another into commands and rejections."""

    def __init__(self, rules: Rules, units: Mapping[str, Unit]) -> None:
        self._rules = rules
        self._units = units
        self.commands: dict[str, Command] = {}
        self.rejections: list[Rejection] = []

    def check(self, power: str, orders: Sequence[Order]) -> None:
        units = self._units
        by_province: dict[str, list[Order]] = {}
        for order in orders:
            province = order.place[:3]
            unit = units.get(province)
            if unit is None or unit.power != power:
                flaw = Flaw(Cause.FOREIGN_UNIT, str(unit)) if unit else Flaw(Cause.NO_UNIT, province)
                self.rejections.append(Rejection(power, order, order.flaw or flaw))
            elif province in by_province:
                by_province[province].append(order)
            else:
                by_province[province] = [order]
        for province, given in by_province.items():
            unit = units[province]
            if len(given) > 1 and not self._agree(given, unit, by_province):
                continue
            verdict = self._verdict(given[0], unit, by_province)
            if isinstance(verdict, Command):
                self.commands[province] = verdict
            else:
                self.rejections.append(Rejection(power, given[0], verdict, unit))

    def unsupportable(self) -> set[str]:
        """Where units stand that hold, but get no support because they tried to move."""
        if self._rules.support_invalid_moves:
            return set()
        return {each.unit.place[:3] for each in self.rejections if each.unit and each.order.verb == "move"}

    def _agree(self, given: list[Order], unit: Unit, own: Mapping[str, list[Order]]) -> bool:
        """Whether one of a unit's several orders counts; if so, it is left first in the list."""
        meant = [order for order in given if not order.doubtful] or given[:1]
        self.rejections += [
            Rejection(unit.power, order, order.flaw)
            for order in given
            if order.flaw and order.doubtful and order is not meant[0]
        ]
        wished = self._supported_coast(unit, own)
        verdicts = [self._verdict(order, unit, {}, wished) for order in meant]
        meanings = [v if isinstance(v, Command) else str(o) for o, v in zip(meant, verdicts, strict=True)]
        choice = self._rules.two_orders
        if choice == "hold" and len(set(meanings)) > 1:
            self.rejections += [Rejection(unit.power, order, Flaw(Cause.TWO_ORDERS), unit) for order in meant]
            return False
        counting = -1 if choice == "last" else 0
        self.rejections += [
            Rejection(unit.power, order, Flaw(Cause.TWO_ORDERS))
            for order, meaning in zip(meant, meanings, strict=True)
            if meaning != meanings[counting]
        ]
        given[0] = meant[counting]
        return True

    def _verdict(self, order: Order, unit: Unit, own: Mapping[str, list[Order]], wished: str = "") -> Command | Flaw:
        if order.flaw:
            return order.flaw
        if order.kind != unit.kind and not self._rules.accepts_kind(order.kind, unit.kind):
            return Flaw(Cause.WRONG_TYPE, str(unit))
        if order.verb == "move":
            if not order.via and order.target in STEPS[unit.kind][unit.place]:
                return Command("move", unit, order.target)
            return self._move(order, unit, wished or self._supported_coast(unit, own))
        if order.verb == "hold":
            return Command("hold", unit)
        other = self._units.get(order.other[:3])
        if other is None:
            return Flaw(Cause.NO_UNIT, order.other[:3])
        if order.other_kind != other.kind and not self._rules.accepts_kind(order.other_kind, other.kind):
            return Flaw(Cause.WRONG_TYPE, str(other))
        return self._support(order, unit, other) if order.verb == "support" else self._convoy(order, unit, other)

    def _supported_coast(self, unit: Unit, own: Mapping[str, list[Order]]) -> str:
        """The one coast that the power's own legal supports name for this fleet."""
        if unit.kind == ARMY:
            return ""
        named = {
            order.target
            for province, given in own.items()
            for order in given
            if "/" in order.target
            and order.verb == "support"
            and order.other[:3] == unit.place[:3]
            and isinstance(self._verdict(order, self._units[province], {}), Command)
        }
        return named.pop() if len(named) == 1 else ""

    def _move(self, order: Order, unit: Unit, wished_coast: str) -> Command | Flaw:
        place = landing(self._rules, unit, order.target, wished_coast)
        if isinstance(place, str) and not order.via:
            return Command("move", unit, place)
        if unit.kind == FLEET:
            return place if isinstance(place, Flaw) else Flaw(Cause.NOT_AN_ARMY)
        province = order.target[:3]
        if manned_routes(self._units, unit.place, province):
            return Command("move", unit, province, None, order.via)
        by_sea = order.via or convoy_routes(unit.place, province)
        return Flaw(Cause.NO_FLEETS if by_sea else Cause.UNREACHABLE, province)

    def _support(self, order: Order, unit: Unit, other: Unit) -> Command | Flaw:
        aim = (order.target or other.place)[:3]
        if aim not in REACH[unit.kind][unit.place]:
            return Flaw(Cause.UNREACHABLE, aim)
        if other is unit:
            return Flaw(Cause.UNREADABLE)
        if not order.target:
            return Command("support", unit, "", other)
        target = aim if other.kind == ARMY else order.target
        if (target in STEPS[FLEET][other.place]) if "/" in target else (aim in REACH[other.kind][other.place]):
            return Command("support", unit, target, other)
        # A fleet cannot both carry an army and support it.
        if other.kind == ARMY and any(unit.place not in way for way in manned_routes(self._units, other.place, aim)):
            return Command("support", unit, aim, other)
        return Flaw(Cause.OTHER_CANNOT, str(other))

    def _convoy(self, order: Order, unit: Unit, other: Unit) -> Command | Flaw:
        if unit.place not in SEAS:
            return Flaw(Cause.NOT_AT_SEA)
        if other.kind != ARMY:
            return Flaw(Cause.NOT_AN_ARMY)
        routes = manned_routes(self._units, other.place, order.target[:3])
        if any(unit.place in route for route in routes):
            return Command("convoy", unit, order.target[:3], other)
        return Flaw(Cause.FLEET_NOT_NEEDED) if routes else Flaw(Cause.NO_FLEETS, order.target[:3])
