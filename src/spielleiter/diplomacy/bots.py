"""The built-in bots. They write `datc` notation, which both profiles read."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from spielleiter.core.bots import Player
from spielleiter.diplomacy.judge.legal_orders import legal_commands, possible_builds, voyages
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model.board import ARMY, CENTRES, FAR_AWAY, HOMES, REACH, STEPS, distances
from spielleiter.diplomacy.model.orders import Command
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State, Unit


class Bot(Player[State, str]):
    """Gives its moves, and its retreats, builds and disbands as lists of priorities."""

    def __init__(self, rules: Rules, power: str, seed: int) -> None:
        self.rules = rules
        self.power = power
        self.random = Random(f"{seed} {power}")

    @abstractmethod
    def commands(self, state: State) -> Sequence[Command]: ...

    @abstractmethod
    def worth(self, state: State, kind: str, place: str) -> float:
        """How much the bot would like a unit there."""

    def orders(self, state: State) -> str:
        wanted = stages(self.rules, state.phase)
        lines = [str(command) for command in self.commands(state)] if "movement" in wanted else []
        if "retreat" in wanted:
            lines += self._retreats(state)
        if "winter" in wanted:
            lines += self._adjustments(state)
        return "\n".join(lines)

    def _retreats(self, state: State) -> Iterator[str]:
        known = state.phase.stage == "retreat"
        for province, unit in sorted((state.dislodged if known else state.units).items()):
            if unit.power == self.power:
                places = state.retreats[province] if known else STEPS[unit.kind][unit.place]
                ranked = self._ranked(state, [Unit(unit.power, unit.kind, place) for place in places])
                yield from (f"{unit} R {there.place}" for there in ranked[: 1 if known else None])

    def _adjustments(self, state: State) -> list[str]:
        known = state.phase.stage == "winter"
        homes = state.free_homes(self.power) if known else list(HOMES[self.power])
        best: dict[str, str] = {}
        for unit in self._ranked(state, possible_builds(self.power, homes)):
            best.setdefault(unit.place[:3], f"{unit} B")
        disbands = [f"{unit} D" for unit in reversed(self._ranked(state, state.units_of(self.power)))]
        if not known:
            return [*best.values(), *disbands]
        due = state.balances()[self.power]
        return list(best.values())[:due] if due >= 0 else disbands[:-due]

    def _ranked(self, state: State, units: Sequence[Unit]) -> list[Unit]:
        return sorted(units, key=lambda unit: -self.worth(state, unit.kind, unit.place))


class RandomBot(Bot):
    def commands(self, state: State) -> Sequence[Command]:
        return [self.random.choice(legal) for legal in legal_commands(state, self.power).values()]

    def worth(self, state: State, kind: str, place: str) -> float:
        return self.random.random()


class GreedyBot(Bot):
    """Each unit heads for the nearest centres of others; a second unit that wants the same province supports it."""

    def worth(self, state: State, kind: str, place: str) -> float:
        steps = distances(place, kind)
        wanted = (centre for centre in sorted(CENTRES) if state.owners.get(centre) != self.power)
        pull = sum(0.25 ** steps.get(centre, FAR_AWAY) for centre in wanted)
        return (pull + self._is_threatened(state, place[:3])) * self.random.uniform(0.7, 1.3)

    def _is_threatened(self, state: State, province: str) -> bool:
        return state.owners.get(province) == self.power and any(
            unit.power != self.power and province in REACH[unit.kind][unit.place] for unit in state.units.values()
        )

    def commands(self, state: State) -> Sequence[Command]:
        own = state.units_of(self.power)
        fleets = {unit.place: unit for unit in own if unit.kind != ARMY}
        wishes = [
            (self.worth(state, unit.kind, place), unit, place)
            for unit in own
            for place in (unit.place, *STEPS[unit.kind][unit.place], *voyages(fleets, unit))
        ]
        chosen: dict[Unit, Command] = {}
        claims: dict[str, Command] = {}
        for _, unit, place in sorted(wishes, key=lambda wish: -wish[0]):
            if unit not in chosen:
                for command in self._way_to(state, unit, place, claims, chosen):
                    chosen[command.unit] = command
                    claims[(command.target if command.verb == "move" else command.unit.place)[:3]] = command
        return [chosen.get(unit) or Command("hold", unit) for unit in own]

    def _way_to(
        self, state: State, unit: Unit, place: str, claims: dict[str, Command], chosen: dict[Unit, Command]
    ) -> list[Command]:
        """The orders that bring a unit to a place, or that help whoever was sent there first."""
        province = place[:3]
        occupant = state.units.get(province)
        is_near = province in REACH[unit.kind][unit.place]
        if claim := claims.get(province):
            helps = is_near and claim.verb == "move" and occupant and occupant.power != self.power
            return [Command("support", unit, province, claim.unit)] if helps else []
        if place == unit.place:
            return [Command("hold", unit)]
        if occupant and occupant.power == self.power and (occupant not in chosen or claims.get(unit.place[:3])):
            return []
        if is_near:
            return [Command("move", unit, place)]
        idle = {each.place: each for each in state.units_of(self.power) if each.kind != ARMY and each not in chosen}
        for route in voyages(idle, unit).get(place, ()):
            convoys = [Command("convoy", idle[sea], place, unit) for sea in sorted(route)]
            return [Command("move", unit, place, via=True), *convoys]
        return []
