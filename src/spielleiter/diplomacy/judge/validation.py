"""Checks movement orders against the position and the power's own orders. Convoy orders are checked in `convoys`."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from spielleiter.diplomacy.judge.convoys import check_convoy_order, convoying_fleets, shortest_route
from spielleiter.diplomacy.judge.fleet_network import Fleets
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, LegalOrder, ParsedOrder
from spielleiter.diplomacy.model.places import Province, coast_of, on_coast, province_of
from spielleiter.diplomacy.model.rules import Rules


class Rejection(Struct, frozen=True):
    """An order that does not count, and why."""

    power: str
    order: ParsedOrder
    flaw: Flaw
    # The unit that holds because of it.
    unit: BoardUnit | None = None


def adjacent_place(board: Board, rules: Rules, unit: BoardUnit, target: str, wished_coast: str = "") -> str | Flaw:
    """The neighbouring place that a unit means by `target`."""
    steps = board.steps[unit.kind][unit.place]
    if target in steps:
        return target
    province = province_of(target)
    if unit.kind == ARMY and province in steps:
        return province
    coasts = [coast for coast in board.coasts.get(target, ()) if coast in steps]
    if len(coasts) < 2:
        return coasts[0] if coasts else Flaw(Cause.UNREACHABLE, target)
    if rules.missing_coast == "illegal":
        return Flaw(Cause.COAST_NEEDED, province)
    coast = wished_coast if wished_coast in coasts else on_coast(province, "SC")
    return coast if coast in coasts else Flaw(Cause.COAST_NEEDED, province)


class OrderValidator:
    """Sorts the parsed orders of one power after another into legal orders and rejections."""

    def __init__(self, board: Board, rules: Rules, units: Mapping[Province, BoardUnit]) -> None:
        self.board = board
        self._steps = board.steps
        self._rules = rules
        self._units = units
        self.legal_orders: dict[Province, LegalOrder] = {}
        self.rejections: list[Rejection] = []

    @cached_property
    def _fleets(self) -> Fleets:
        return convoying_fleets(self.board, self._units)

    def check(self, power: str, orders: Sequence[ParsedOrder]) -> None:
        units = self._units
        by_province: dict[Province, list[ParsedOrder]] = {}
        for order in orders:
            province = province_of(order.place)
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
            if len(given) > 1 and not self._choose_among_orders(given, unit, by_province):
                continue
            verdict = self._verdict(given[0], unit, by_province)
            if isinstance(verdict, LegalOrder):
                self.legal_orders[province] = verdict
            else:
                self.rejections.append(Rejection(power, given[0], verdict, unit))

    def unsupportable(self) -> set[Province]:
        """The provinces of units whose invalid move bars them from hold support."""
        if self._rules.support_invalid_moves:
            return set()
        return {each.unit.province for each in self.rejections if each.unit and each.order.verb == "move"}

    def _choose_among_orders(
        self, given: list[ParsedOrder], unit: BoardUnit, own: Mapping[Province, list[ParsedOrder]]
    ) -> bool:
        """Whether one of a unit's several orders counts; if so, it is left first in the list."""
        meant = [order for order in given if not order.doubtful] or given[:1]
        self.rejections += [
            Rejection(unit.power, order, order.flaw)
            for order in given
            if order.flaw and order.doubtful and order is not meant[0]
        ]
        wished = self._supported_coast(unit, own)
        verdicts = [self._verdict(order, unit, {}, wished) for order in meant]
        meanings = [v if isinstance(v, LegalOrder) else str(o) for o, v in zip(meant, verdicts, strict=True)]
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

    def _verdict(
        self, order: ParsedOrder, unit: BoardUnit, own: Mapping[Province, list[ParsedOrder]], wished: str = ""
    ) -> LegalOrder | Flaw:
        if order.flaw:
            return order.flaw
        if order.kind != unit.kind and not self._rules.accepts_kind(order.kind, unit.kind):
            return Flaw(Cause.WRONG_TYPE, str(unit))
        if order.verb == "move":
            if not order.via and order.target in self._steps[unit.kind][unit.place]:
                return LegalOrder("move", unit, order.target)
            return self._move(order, unit, wished or self._supported_coast(unit, own))
        if order.verb == "hold":
            return LegalOrder("hold", unit)
        other = self._units.get(province_of(order.other))
        if other is None:
            return Flaw(Cause.NO_UNIT, province_of(order.other))
        if order.other_kind != other.kind and not self._rules.accepts_kind(order.other_kind, other.kind):
            return Flaw(Cause.WRONG_TYPE, str(other))
        return (
            self._support(order, unit, other)
            if order.verb == "support"
            else check_convoy_order(self.board, self._fleets, order, unit, other)
        )

    def _supported_coast(self, unit: BoardUnit, own: Mapping[Province, list[ParsedOrder]]) -> str:
        """The one coast that the power's own legal supports name for this fleet."""
        if unit.kind == ARMY:
            return ""
        named = {
            order.target
            for province, given in own.items()
            for order in given
            if coast_of(order.target)
            and order.verb == "support"
            and province_of(order.other) == unit.province
            and isinstance(self._verdict(order, self._units[province], {}), LegalOrder)
        }
        return named.pop() if len(named) == 1 else ""

    def _move(self, order: ParsedOrder, unit: BoardUnit, wished_coast: str) -> LegalOrder | Flaw:
        place = adjacent_place(self.board, self._rules, unit, order.target, wished_coast)
        if isinstance(place, str) and not order.via:
            return LegalOrder("move", unit, place)
        if unit.kind == FLEET:
            return place if isinstance(place, Flaw) else Flaw(Cause.NOT_AN_ARMY)
        province = province_of(order.target)
        if shortest_route(self.board, self._fleets, unit.province, province):
            return LegalOrder("move", unit, province, None, order.via)
        by_sea = order.via or shortest_route(self.board, self.board.convoy_provinces, unit.province, province)
        return Flaw(Cause.NO_FLEETS if by_sea else Cause.UNREACHABLE, province)

    def _support(self, order: ParsedOrder, unit: BoardUnit, other: BoardUnit) -> LegalOrder | Flaw:
        aim = province_of(order.target or other.place)
        if aim not in self.board.reach[unit.kind][unit.place]:
            return Flaw(Cause.UNREACHABLE, aim)
        if other is unit:
            return Flaw(Cause.UNREADABLE)
        if not order.target:
            return LegalOrder("support", unit, "", other)
        target = aim if other.kind == ARMY else order.target
        if (
            (target in self.board.steps[FLEET][other.place])
            if coast_of(target)
            else (aim in self.board.reach[other.kind][other.place])
        ):
            return LegalOrder("support", unit, target, other)
        # A fleet cannot both carry an army and support it.
        if other.kind == ARMY and shortest_route(self.board, self._fleets - {unit.province}, other.province, aim):
            return LegalOrder("support", unit, aim, other)
        return Flaw(Cause.OTHER_CANNOT, str(other))
