"""The adjudicator of a movement phase. A unit is known here by the province in which it starts.

Nothing is guessed and taken back. A convoying fleet does not move, so its fate hangs only on which convoys arrive to
cut supports, and that is settled first. After that a move can hang on one thing alone: whether the unit ahead leaves.
"""

from collections.abc import Collection, Mapping

from spielleiter.diplomacy.judge.paradox import failing_convoys
from spielleiter.diplomacy.model.board import REACH, STEPS, convoy_routes
from spielleiter.diplomacy.model.orders import Command
from spielleiter.diplomacy.model.state import Unit


class Movement:
    def __init__(
        self, units: Mapping[str, Unit], commands: Mapping[str, Command], unsupportable: Collection[str] = ()
    ) -> None:
        self.units = units
        self.commands = commands
        # The province that each moving unit aims at, and the units that aim at each province.
        self.targets: dict[str, str] = {}
        self.attackers: dict[str, list[str]] = {}
        # For each unit, the supports and convoys that match its order.
        self.supporters: dict[str, list[str]] = {}
        self.carriers: dict[str, set[str]] = {}
        # The armies that go by sea, with their fully ordered routes.
        self.routes: dict[str, list[frozenset[str]]] = {}
        # Those of them that do not arrive.
        self.stranded: frozenset[str] = frozenset()
        self.paradoxical: frozenset[str] = frozenset()
        self._results: dict[str, bool] = {}
        self._match_orders(unsupportable)
        if self.routes:
            self._settle_convoys()
        # The unit that enters each province, and those of them that dislodge another.
        self.arrivals = {target: origin for origin, target in self.targets.items() if self.succeeds(origin)}
        self.dislodgers = {
            target: origin
            for target, origin in self.arrivals.items()
            if target in units and not self._results.get(target)
        }

    def _match_orders(self, unsupportable: Collection[str]) -> None:
        commands, targets, attackers = self.commands, self.targets, self.attackers
        helping = []
        for province, command in commands.items():
            if command.verb == "move":
                target = targets[province] = command.target[:3]
                if target in attackers:
                    attackers[target].append(province)
                else:
                    attackers[target] = [province]
                if command.via or target not in REACH[command.unit.kind][command.unit.place]:
                    self.routes[province] = []
            elif command.other:
                helping.append((province, command, command.other.place[:3]))
        for province, command, other in helping:
            if not command.target:
                if other not in targets and other not in unsupportable:
                    self.supporters.setdefault(other, []).append(province)
            elif other in targets and command.target in (targets[other], commands[other].target):
                if command.verb == "support":
                    self.supporters.setdefault(other, []).append(province)
                else:
                    self.carriers.setdefault(other, set()).add(province)
                    if command.unit.power == self.units[other].power:
                        self.routes[other] = []

    def _settle_convoys(self) -> None:
        threatened = {}
        for army in self.routes:
            fleets = self.carriers.get(army, set())
            self.routes[army] = [route for route in convoy_routes(army, self.targets[army]) if route <= fleets]
            if self.routes[army] and not fleets.isdisjoint(self.attackers):
                threatened[army] = fleets
        unordered = frozenset(army for army, routes in self.routes.items() if not routes)

        def stands(army: str, failed: frozenset[str]) -> bool:
            self.stranded, self._results = unordered | failed, {}
            return any(not any(map(self._is_taken, route)) for route in self.routes[army])

        influences = {
            army: {other for other in threatened if self._aim_of_support(self.targets[other]) in fleets}
            for army, fleets in threatened.items()
        }
        failed, self.paradoxical = failing_convoys(influences, stands)
        self.stranded, self._results = unordered | failed, {}

    def _is_taken(self, province: str) -> bool:
        return any(map(self.succeeds, self.attackers.get(province, ())))

    def _aim_of_support(self, province: str) -> str | None:
        command = self.commands.get(province)
        if command is None or command.verb != "support" or command.other is None:
            return None
        return (command.target or command.other.place)[:3]

    def cutter(self, supporter: str) -> str | None:
        """A unit that cuts this support. One that the support aims at must dislodge it to do so."""
        for attacker in sorted(self.attackers.get(supporter, ())):
            if (
                self.units[attacker].power != self.units[supporter].power
                and attacker not in self.stranded
                and (attacker != self._aim_of_support(supporter) or self.succeeds(attacker))
            ):
                return attacker
        return None

    def strength(self, province: str, against: str = "") -> int:
        """The unit and its uncut supports, less those of the power `against`, which never helps to dislodge its own."""
        strength = 1
        for supporter in self.supporters.get(province, ()):
            if self.units[supporter].power != against and not (supporter in self.attackers and self.cutter(supporter)):
                strength += 1
        return strength

    def is_head_to_head(self, origin: str) -> bool:
        target = self.targets[origin]
        return self.targets.get(target) == origin and origin not in self.routes and target not in self.routes

    def contests(self, origin: str) -> bool:
        """Whether a move keeps others out of its target: not if it never arrives, or was beaten from there."""
        return origin not in self.stranded and not (
            self.is_head_to_head(origin) and self.succeeds(self.targets[origin])
        )

    def succeeds(self, origin: str) -> bool:
        result = self._results.get(origin)
        if result is None:
            result = self._results[origin] = origin not in self.stranded and self._prevails(origin)
        return result

    def _prevails(self, origin: str) -> bool:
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
        if force > 1 and force > resistance:
            return True
        # Should the units ahead lead back to this one, they all move in a ring.
        self._results[origin] = True
        return self.succeeds(target)

    def units_after(self) -> dict[str, Unit]:
        """The board without the dislodged units."""
        units = dict(self.units)
        for origin in self.arrivals.values():
            del units[origin]
        for target, origin in self.arrivals.items():
            command = self.commands[origin]
            units[target] = Unit(command.unit.power, command.unit.kind, command.target)
        return units

    def is_contested(self, province: str) -> bool:
        return any(map(self.contests, self.attackers.get(province, ())))

    def ways_out(self, province: str, occupied: Collection[str]) -> list[str]:
        """Where the unit that was dislodged from a province may retreat to."""
        unit, attacker = self.units[province], self.dislodgers[province]
        barred = "" if attacker in self.routes else attacker
        return [
            place
            for place in STEPS[unit.kind][unit.place]
            if place[:3] not in occupied and place[:3] != barred and not self.is_contested(place[:3])
        ]
