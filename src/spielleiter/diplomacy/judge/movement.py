"""Resolves the legal moves, supports and convoys of a phase. A unit is identified by its starting province.

There is no backtracking. A convoying fleet does not move, so whether it is dislodged depends only on which convoyed
armies arrive to cut supports, and that is resolved first. After that, a move depends on at most one other move: that of
the unit in its target.
"""

from collections.abc import Collection, Mapping

from spielleiter.diplomacy.judge.convoy_paradox import failing_convoys
from spielleiter.diplomacy.judge.convoys import shortest_route
from spielleiter.diplomacy.judge.fleet_network import Fleets
from spielleiter.diplomacy.model.board import Board, BoardUnit
from spielleiter.diplomacy.model.orders import LegalOrder
from spielleiter.diplomacy.model.places import Place, Province, province_of


class Movement:
    """The results of one movement phase, computed on construction."""

    def __init__(
        self,
        board: Board,
        units: Mapping[Province, BoardUnit],
        legal_orders: Mapping[Province, LegalOrder],
        unsupportable: Collection[Province] = (),
    ) -> None:
        self.board = board
        self.units = units
        self.legal_orders = legal_orders
        # The province that each moving unit aims at, and the units that aim at each province.
        self.targets: dict[Province, Province] = {}
        self.attackers: dict[Province, list[Province]] = {}
        # For each unit, the supports and convoys that match its order.
        self.supporters: dict[Province, list[Province]] = {}
        self.convoying_fleets: dict[Province, set[Province]] = {}
        # The armies that go by sea, with the fleets that convoy them; with none, if those make no route.
        self.routes: dict[Province, Fleets] = {}
        # Those of them that do not arrive.
        self.not_arriving: frozenset[Province] = frozenset()
        self.paradoxical: frozenset[Province] = frozenset()
        self._results: dict[Province, bool] = {}
        self._match_orders(unsupportable)
        if self.routes:
            self._resolve_convoys()
        # The unit that enters each province, and those of them that dislodge another.
        self.arrivals = {target: origin for origin, target in self.targets.items() if self.succeeds(origin)}
        self.dislodgers = {
            target: origin
            for target, origin in self.arrivals.items()
            if target in units and not self._results.get(target)
        }

    def _match_orders(self, unsupportable: Collection[Province]) -> None:
        """Record the moves, and the supports and convoys that match an order."""
        legal_orders, targets, attackers = self.legal_orders, self.targets, self.attackers
        reach, helping = self.board.reach, []
        for province, legal_order in legal_orders.items():
            if legal_order.verb == "move":
                target = targets[province] = province_of(legal_order.target)
                if target in attackers:
                    attackers[target].append(province)
                else:
                    attackers[target] = [province]
                if legal_order.via or target not in reach[legal_order.unit.kind][legal_order.unit.place]:
                    self.routes[province] = frozenset()
            elif legal_order.other:
                helping.append((province, legal_order, legal_order.other.province))
        for province, legal_order, other in helping:
            if not legal_order.target:
                if other not in targets and other not in unsupportable:
                    self.supporters.setdefault(other, []).append(province)
            elif other in targets and legal_order.target in (targets[other], legal_orders[other].target):
                if legal_order.verb == "support":
                    self.supporters.setdefault(other, []).append(province)
                else:
                    self.convoying_fleets.setdefault(other, set()).add(province)
                    if legal_order.unit.power == self.units[other].power:
                        self.routes[other] = frozenset()

    def _resolve_convoys(self) -> None:
        """Decide which convoyed armies arrive: those with an ordered route on which no fleet is dislodged."""
        threatened = {}
        for army in self.routes:
            fleets = frozenset(self.convoying_fleets.get(army, ()))
            if shortest_route(self.board, fleets, army, self.targets[army]):
                self.routes[army] = fleets
                if not fleets.isdisjoint(self.attackers):
                    threatened[army] = fleets
        unordered = frozenset(army for army, routes in self.routes.items() if not routes)

        def stands(army: Province, failed: frozenset[Province]) -> bool:
            self.not_arriving, self._results = unordered | failed, {}
            standing = frozenset(fleet for fleet in self.routes[army] if not self._is_dislodged(fleet))
            return bool(shortest_route(self.board, standing, army, self.targets[army]))

        # A convoyed army may cut a support that concerns a convoying fleet, or attack one that stands on a coast.
        touched = {army: {self.targets[army], self._supported_province(self.targets[army])} for army in threatened}
        influences = {
            army: {other for other in threatened if not fleets.isdisjoint(touched[other])}
            for army, fleets in threatened.items()
        }
        failed, self.paradoxical = failing_convoys(influences, stands)
        self.not_arriving, self._results = unordered | failed, {}

    def _is_dislodged(self, province: Province) -> bool:
        return any(map(self.succeeds, self.attackers.get(province, ())))

    def _supported_province(self, province: Province) -> Province | None:
        legal_order = self.legal_orders.get(province)
        if legal_order is None or legal_order.verb != "support" or legal_order.other is None:
            return None
        return province_of(legal_order.target or legal_order.other.place)

    def cutter(self, supporter: Province) -> Province | None:
        """A unit that cuts this support. One that the support aims at must dislodge it to do so."""
        for attacker in sorted(self.attackers.get(supporter, ())):
            if (
                self.units[attacker].power != self.units[supporter].power
                and attacker not in self.not_arriving
                and (attacker != self._supported_province(supporter) or self.succeeds(attacker))
            ):
                return attacker
        return None

    def strength(self, province: Province, against: str = "") -> int:
        """The unit and its uncut supports, less those of the power `against`, which never helps to dislodge its own."""
        strength = 1
        for supporter in self.supporters.get(province, ()):
            if self.units[supporter].power != against and not (supporter in self.attackers and self.cutter(supporter)):
                strength += 1
        return strength

    def is_head_to_head(self, origin: Province) -> bool:
        target = self.targets[origin]
        return self.targets.get(target) == origin and origin not in self.routes and target not in self.routes

    def contests(self, origin: Province) -> bool:
        """Whether a move keeps others out of its target: not if it never arrives, or was beaten from there."""
        return origin not in self.not_arriving and not (
            self.is_head_to_head(origin) and self.succeeds(self.targets[origin])
        )

    def succeeds(self, origin: Province) -> bool:
        """Whether the move from this province succeeds."""
        result = self._results.get(origin)
        if result is not None:
            return result
        # A loop, since a column of units can be longer than Python's stack is deep.
        column = []
        while result is None:
            result = origin not in self.not_arriving and self._move_succeeds(origin)
            column.append(origin)
            if result is None:
                # Should the units ahead lead back to this one, they all move in a ring.
                self._results[origin] = True
                origin = self.targets[origin]
                result = self._results.get(origin)
        for member in column:
            self._results[member] = result
        return result

    def _move_succeeds(self, origin: Province) -> bool | None:
        """None if it succeeds exactly when the unit in its target leaves."""
        target = self.targets[origin]
        rivals = self.attackers[target]
        resistance = 0
        if len(rivals) > 1:
            for rival in rivals:
                if rival != origin and self.contests(rival):
                    resistance = max(resistance, self.strength(rival))
            if self.strength(origin) <= resistance:
                return False
        occupant = self.units.get(target)
        if occupant is None:
            return True
        force = 0 if occupant.power == self.units[origin].power else self.strength(origin, occupant.power)
        if target not in self.targets or self.is_head_to_head(origin):
            return force > 1 and force > resistance and force > self.strength(target)
        return True if force > 1 and force > resistance else None

    def units_after(self) -> dict[Province, BoardUnit]:
        """The board without the dislodged units."""
        units = dict(self.units)
        for origin in self.arrivals.values():
            del units[origin]
        for target, origin in self.arrivals.items():
            legal_order = self.legal_orders[origin]
            units[target] = BoardUnit(legal_order.unit.power, legal_order.unit.kind, legal_order.target, target)
        return units

    def is_contested(self, province: Province) -> bool:
        return any(map(self.contests, self.attackers.get(province, ())))

    def retreat_options(self, province: Province, occupied: Collection[Province]) -> list[Place]:
        """Where the unit that was dislodged from a province may retreat to."""
        unit, attacker = self.units[province], self.dislodgers[province]
        barred = "" if attacker in self.routes else attacker
        return [
            place
            for place in self.board.steps[unit.kind][unit.place]
            if province_of(place) not in occupied
            and province_of(place) != barred
            and not self.is_contested(province_of(place))
        ]
