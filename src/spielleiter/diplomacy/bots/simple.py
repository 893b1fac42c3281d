"""The bots `random` and `greedy`. They write `datc` notation, which both profiles read."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from spielleiter.core.bots import Player
from spielleiter.diplomacy.judge.convoys import convoying_fleets, destinations, shortest_route
from spielleiter.diplomacy.judge.legal_orders import legal_orders_by_unit, possible_builds
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model.board import ARMY, Board, BoardUnit
from spielleiter.diplomacy.model.orders import LegalOrder
from spielleiter.diplomacy.model.places import Province, province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State


class PriorityBot(Player[State, str]):
    """Gives its moves, and its retreats, builds and disbands as lists of priorities."""

    def __init__(self, rules: Rules, power: str, seed: int) -> None:
        self.rules = rules
        self.power = power
        self.random = Random(f"{seed} {power}")

    @abstractmethod
    def movement_orders(self, state: State) -> Sequence[LegalOrder]: ...

    @abstractmethod
    def place_value(self, state: State, kind: str, place: str) -> float:
        """How much the bot values having a unit of this kind in the place."""

    def orders(self, state: State) -> str:
        wanted = stages(self.rules, state.phase)
        lines = [str(legal_order) for legal_order in self.movement_orders(state)] if "movement" in wanted else []
        if "retreat" in wanted:
            lines += self._retreats(state)
        if "winter" in wanted:
            lines += self._adjustments(state)
        return "\n".join(lines)

    def _retreats(self, state: State) -> Iterator[str]:
        known = state.phase.stage == "retreat"
        for province, unit in sorted((state.dislodged if known else state.units).items()):
            if unit.power == self.power:
                places = state.retreats[province] if known else state.board.steps[unit.kind][unit.place]
                ranked = self._ranked(state, [BoardUnit.at(unit.power, unit.kind, place) for place in places])
                yield from (f"{unit} R {there.place}" for there in ranked[: 1 if known else None])

    def _adjustments(self, state: State) -> list[str]:
        known = state.phase.stage == "winter"
        homes = state.free_homes(self.power) if known else self._possible_sites(state)
        best: dict[Province, str] = {}
        for unit in self._ranked(state, possible_builds(state.board, self.power, homes)):
            best.setdefault(unit.province, f"{unit} B")
        disbands = [f"{unit} D" for unit in reversed(self._ranked(state, state.units_of(self.power)))]
        if not known:
            return [*best.values(), *disbands]
        due = state.balances()[self.power]
        return list(best.values())[:due] if due >= 0 else disbands[:-due]

    def _possible_sites(self, state: State) -> list[Province]:
        """Where it might be able to build after the moves."""
        board, power = state.board, self.power
        if board.file.build == "home":
            return list(board.homes[power])
        return state.centres_of(power)

    def _ranked(self, state: State, units: Sequence[BoardUnit]) -> list[BoardUnit]:
        return sorted(units, key=lambda unit: -self.place_value(state, unit.kind, unit.place))


class RandomBot(PriorityBot):
    def movement_orders(self, state: State) -> Sequence[LegalOrder]:
        return [self.random.choice(legal) for legal in legal_orders_by_unit(state, self.power).values()]

    def place_value(self, state: State, kind: str, place: str) -> float:
        return self.random.random()


@lru_cache(maxsize=4096)
def _pulls(board: Board, kind: str, place: str) -> list[tuple[Province, float]]:
    """How strongly each centre draws a unit in this place."""
    steps = board.distances(place, kind)
    return [(centre, 0.25 ** steps.get(centre, board.unreachable)) for centre in sorted(board.centres)]


class GreedyBot(PriorityBot):
    """Each unit heads for the nearest centres of others; a second unit that wants the same province supports it."""

    def place_value(self, state: State, kind: str, place: str) -> float:
        owners = state.owners
        pull = sum([pull for centre, pull in _pulls(state.board, kind, place) if owners.get(centre) != self.power])
        return (pull + self._is_threatened(state, province_of(place))) * self.random.uniform(0.7, 1.3)

    def _is_threatened(self, state: State, province: Province) -> bool:
        return state.owners.get(province) == self.power and any(
            unit and unit.power != self.power and province in state.board.reach[unit.kind][unit.place]
            for unit in map(state.units.get, state.board.approaches[province])
        )

    def movement_orders(self, state: State) -> Sequence[LegalOrder]:
        own = state.units_of(self.power)
        fleets = convoying_fleets(state.board, {unit.province: unit for unit in own})
        wishes = [
            (self.place_value(state, unit.kind, place), unit, place)
            for unit in own
            for place in (
                unit.place,
                *state.board.steps[unit.kind][unit.place],
                *(destinations(state.board, fleets, unit.province) if unit.kind == ARMY else ()),
            )
        ]
        chosen: dict[BoardUnit, LegalOrder] = {}
        claims: dict[Province, LegalOrder] = {}
        for _, unit, place in sorted(wishes, key=lambda wish: -wish[0]):
            if unit not in chosen:
                for legal_order in self._orders_to_reach(state, unit, place, claims, chosen):
                    chosen[legal_order.unit] = legal_order
                    claims[
                        province_of(legal_order.target if legal_order.verb == "move" else legal_order.unit.place)
                    ] = legal_order
        return [chosen.get(unit) or LegalOrder("hold", unit) for unit in own]

    def _orders_to_reach(
        self,
        state: State,
        unit: BoardUnit,
        place: str,
        claims: dict[Province, LegalOrder],
        chosen: dict[BoardUnit, LegalOrder],
    ) -> list[LegalOrder]:
        """The orders that bring a unit to a place, or that help whoever was sent there first."""
        province = province_of(place)
        occupant = state.units.get(province)
        is_near = province in state.board.reach[unit.kind][unit.place]
        if claim := claims.get(province):
            helps = is_near and claim.verb == "move" and occupant and occupant.power != self.power
            return [LegalOrder("support", unit, province, claim.unit)] if helps else []
        if place == unit.place:
            return [LegalOrder("hold", unit)]
        if occupant and occupant.power == self.power and (occupant not in chosen or claims.get(unit.province)):
            return []
        if is_near:
            return [LegalOrder("move", unit, place)]
        idle = {each.province: each for each in state.units_of(self.power) if each.kind != ARMY and each not in chosen}
        if route := shortest_route(state.board, convoying_fleets(state.board, idle), unit.province, province):
            convoys = [LegalOrder("convoy", idle[sea], place, unit) for sea in sorted(route)]
            return [LegalOrder("move", unit, place, via=True), *convoys]
        return []
